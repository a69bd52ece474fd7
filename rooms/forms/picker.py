"""The whole catalogue as a list to tick. js/setup/picker.js searches it in the same way."""

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext

from game.catalogue import GROUPS
from game.prizes import Prize
from rooms.language.translate import say


class Entry(NamedTuple):
    prize: Prize
    sentence: str
    other_names: str
    names: str
    """Every name in every language, as it is searched."""
    is_ticked: bool
    is_found: bool


class Group(NamedTuple):
    title: str
    entries: list[Entry]

    @property
    def is_found(self) -> bool:
        return any(entry.is_found for entry in self.entries)


def _plain(name: str) -> str:
    """Letters and digits alone, so that "kings corner" finds "King's corner"."""
    letters = (each for each in unicodedata.normalize("NFKD", name).lower() if each.isalnum())
    return "".join(str(int(each)) if each.isdecimal() else each for each in letters)


def groups(ticked: Collection[str], search: str) -> list[Group]:
    words = [_plain(word) for word in search.split()]

    def entry(prize: Prize) -> Entry:
        every = (prize.name, *prize.other_names)
        spoken = (_plain(say(tag, name)) for tag, _ in settings.LANGUAGES for name in every)
        names = " ".join(dict.fromkeys(spoken))
        others = ", ".join(map(gettext, prize.other_names))
        is_found = all(word in names for word in words)
        return Entry(prize, gettext(prize.sentence), others, names, prize.key in ticked, is_found)

    return [Group(gettext(title), list(map(entry, prizes))) for title, prizes in GROUPS.items()]
