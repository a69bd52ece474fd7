"""Table codes, and the tokens that stand for a device at a table."""

import re
import secrets
import unicodedata
from hashlib import sha256

# No vowels, so that no code spells a word.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 6
SEAT_COOKIE = "tambola_seat"

_CODE = f"[{LETTERS}]{{{LENGTH}}}"
_HALF = f"[{LETTERS}]{{3}}"
_IN_A_LINK = re.compile(rf"(?:/T/|CODE=)({_CODE})(?![A-Z0-9])")
_IN_A_SENTENCE = re.compile(rf"(?<![A-Z0-9])({_HALF})[^\w\n]?({_HALF})(?![A-Z0-9])")


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def is_code(word: str) -> bool:
    return re.fullmatch(_CODE, word) is not None


def read_code(typed: str) -> str | None:
    """The code in what a person typed or pasted: any case, spaced out, or in an invitation."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    if is_code(bare := re.sub(r"[\W_]", "", plain)):
        return bare
    found = _IN_A_LINK.search(plain) or _IN_A_SENTENCE.search(plain)
    return "".join(found.groups()) if found else None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    """What is stored in a token's place."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]
