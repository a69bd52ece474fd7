"""Players' names, in any script."""

import unicodedata
from collections.abc import Container
from itertools import count

import regex

from game.typed import normalized
from game.words import Refused, text

LONGEST_NAME = 24
MOST_CODE_POINTS = 200
_MOST_TYPED = 4 * MOST_CODE_POINTS

# Controls, direction overrides and the like. Joiners and emoji tags belong to letters, and stay.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\u2060\ufeff\ufffe\uffff]")
_INVISIBLE = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
_LETTERS = regex.compile(r"\X")


def clean_name(typed: str) -> str:
    """The name as it is stored and shown, or a refusal that says what is wrong with it."""
    spaced = " ".join(typed.split())
    if len(spaced) > _MOST_TYPED:
        raise _too_long()
    name = normalized(" ".join(_UNWANTED.sub("", spaced).split()), "NFC")
    if all(unicodedata.category(each)[0] == "M" for each in _INVISIBLE.sub("", name)):
        raise Refused("bad_name", text("Please type a name that others can see."))
    if len(name) > MOST_CODE_POINTS or len(_LETTERS.findall(name)) > LONGEST_NAME:
        raise _too_long()
    return name


def _too_long() -> Refused:
    message = text("A name can have %(most)s characters at most.")
    return Refused("bad_name", message, most=LONGEST_NAME)


def likeness(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return _INVISIBLE.sub("", normalized(name[:_MOST_TYPED])).casefold()


def told_apart(name: str, taken: Container[str]) -> str:
    """A second Amit becomes "Amit 2". `taken` holds the likenesses of the names in use."""
    like = likeness(name)
    if like not in taken:
        return name
    return next(f"{name} {number}" for number in count(2) if f"{like}{number}" not in taken)
