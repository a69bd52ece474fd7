"""Table codes, and the tokens that stand for a device at a table."""

import re
import secrets
from hashlib import sha256

from game.typed import LONGEST_PASTE, normalized

# No vowels, so that no code spells a word.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 6
SEAT_COOKIE = "tambola_seat"
KEY_COOKIE = "tambola_key"

_CODE = f"[{LETTERS}]{{{LENGTH}}}"
_HALF = f"[{LETTERS}]{{3}}"
_IN_HALVES = rf"({_HALF})[^\w\n]?({_HALF})(?![A-Za-z0-9])"
_SPELLED_OUT = r"[^\w\n]".join([f"([{LETTERS}])"] * LENGTH) + "(?![A-Za-z0-9])"
_START = "(?<![A-Za-z0-9])"
# The surest sign first: "pls txt" would also pass for a code.
_SIGNS = [
    re.compile(rf"(?:/t/|code=)({_CODE})(?![A-Za-z0-9])", re.IGNORECASE),
    re.compile(rf"(?:code|table|कोड|टेबल|टेबुल)(?: is| हो| है)?\W{{0,4}}{_IN_HALVES}", re.IGNORECASE),
    re.compile(rf"{_START}({_CODE})(?![A-Za-z0-9])"),
    re.compile(rf"{_START}({_CODE})(?![A-Za-z0-9])", re.IGNORECASE),
    re.compile(_START + _IN_HALVES),
    re.compile(_START + _SPELLED_OUT, re.IGNORECASE),
    re.compile(_START + _IN_HALVES, re.IGNORECASE),
]


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def is_code(word: str) -> bool:
    return re.fullmatch(_CODE, word) is not None


def read_code(typed: str) -> str | None:
    """The code in what a person typed or pasted: any case, spaced out, or in an invitation."""
    plain = normalized(typed[:LONGEST_PASTE])
    if is_code(bare := re.sub(r"[\W_]", "", plain).upper()):
        return bare
    found = next(filter(None, (sign.search(plain) for sign in _SIGNS)), None)
    return "".join(found.groups()).upper() if found else None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    """What is stored in a token's place."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]
