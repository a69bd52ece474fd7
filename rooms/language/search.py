"""Finding a prize by any of its names. js/language/search.js is the browser's half."""

import unicodedata
from functools import cache

from django.conf import settings

from game.catalogue import CATALOGUE
from game.typed import normalized
from rooms.language.translate import say

_LONGEST = 200
_FIGURES = {"two": "2", "three": "3", "four": "4", "five": "5", "seven": "7"}
_ALSO_CALLED = {
    "top": ("first", "1st", "upper"),
    "middle": ("second", "2nd", "centre", "center"),
    "bottom": ("third", "3rd", "last", "lower"),
    "centre": ("center",),
    "line": ("row",),
}
# Devanagari digits, and the marks that people type in more than one way or leave out.
_SPELLINGS = str.maketrans("०१२३४५६७८९\u0901", "0123456789\u0902", "\u093c")


def words_of(typed: str) -> list[str]:
    """Without capitals or punctuation, so that "QUEEN’S" is "queens"."""
    plain = normalized(typed[:_LONGEST], "NFKD").lower().translate(_SPELLINGS)
    kept = (each for each in plain if each.isspace() or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).split()


@cache
def names_of(key: str) -> str:
    """All of a prize's names in every language, each run together as one word."""
    prize = CATALOGUE[key]
    names = [
        words_of(say(language, name))
        for language, _ in settings.LANGUAGES
        for name in (prize.name, *prize.other_names)
    ]
    in_figures = [[_FIGURES.get(word, word) for word in name] for name in names]
    others = [other for name in names for word in name for other in _ALSO_CALLED.get(word, ())]
    return " ".join(dict.fromkeys([*map("".join, names + in_figures), *others]))


def matches(key: str, typed: str) -> bool:
    return all(word in names_of(key) for word in words_of(typed))
