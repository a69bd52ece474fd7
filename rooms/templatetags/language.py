"""`{% digits %}` prints numbers as the reader likes them; `{% words %}` carries a catalogue."""

import json
from functools import cache
from pathlib import Path

from django import template
from django.template.context import Context
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from rooms.language.digits import in_devanagari, script_of

LOCALE = Path(__file__).resolve().parent.parent / "locale"

register = template.Library()


@register.simple_tag(takes_context=True)
def digits_script(context: Context) -> str:
    return script_of(context.get("request"))


@register.simple_block_tag(takes_context=True)
def digits(context: Context, content: str) -> SafeString:
    """A block, so that it reaches the numbers inside translated sentences too."""
    return mark_safe(in_devanagari(content) if digits_script(context) == "devanagari" else content)


@register.simple_tag
def words() -> SafeString:
    return _words(get_language())


@cache
def _words(language: str) -> SafeString:
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=[str(LOCALE)])
    return script_of_words(view.get_catalog())


def script_of_words(catalogue: object) -> SafeString:
    # Django's json_script would spell each Devanagari letter in six bytes.
    text = json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return mark_safe(f'<script id="words" type="application/json">{text}</script>')
