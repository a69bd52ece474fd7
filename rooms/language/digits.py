"""Devanagari digits, for those who choose them. js/language/digits.js is the browser's half."""

import re

from django.http import HttpRequest

COOKIE = "digits"
SCRIPTS = ("latin", "devanagari")

_DEVANAGARI = str.maketrans("0123456789", "०१२३४५६७८९")
_NUMBER_OR_KEPT = re.compile(
    r"""
      <(bdi|code)\b.*?</\1>   # names and codes
    | <[^>]*> | &\#?\w+;      # markup
    | [0-9]*[A-Z][A-Z0-9-]+   # SHA-256
    | (?P<number>[0-9]+)
    """,
    re.VERBOSE | re.DOTALL,
)


def script_of(request: HttpRequest | None) -> str:
    chosen = request.COOKIES.get(COOKIE, "") if request else ""
    return chosen if chosen in SCRIPTS else SCRIPTS[0]


def in_devanagari(html: str) -> str:
    """Rewrite the numbers that `html` shows, apart from those in <bdi> and <code>."""
    return _NUMBER_OR_KEPT.sub(
        lambda found: found[0].translate(_DEVANAGARI) if found["number"] else found[0], html
    )
