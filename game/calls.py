"""A list of calls as people paste it: bare, labelled, numbered or in a table.

The danger is a list's own numbering, which read as calls could make a false claim look good.
"""

import re
from collections.abc import Iterable
from itertools import dropwhile

from game.typed import plain, read_numbers, without_labels, words_in
from game.words import Refused, text

Line = list[object]

_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?"
_STAMP = re.compile(
    rf"\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}(?:,? |T)\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|{_TIME} ?[ap]m",
    re.IGNORECASE,
)
_TIME_IN_A_TABLE = re.compile(
    r"(?<=[\t,;|]) ?\d\d:[0-5]\d(?::\d\d)?|^\d\d:\d\d(?::\d\d)?(?=[\t,;|])"
)
_PLACE_IN_WORDS = re.compile(
    r"(?:\b(?:call|ball|draw|number|no\.?)|कल|कॉल|#) ?#?(\d{1,3}) ?(?:[:)=]|[.–-] )"
    r"|#(\d{1,3}) (?= ?\d)|(\d{1,3})(?:st|nd|rd|th)\b:?",
    re.IGNORECASE,
)
_PLACE = re.compile(r"(?<![\d.:])\d{1,3} ?(?:\)|[.:।](?!\S)|(?<= )[–-]\s)")
_JOINING = {"and", "then", "&", "र", "अनि", "और", "फिर", "तथा", ">", "→"}


def read_calls(given: str | Iterable[object]) -> list[int]:
    """The numbers called, first to last. Raises Refused rather than guess."""
    if not isinstance(given, str):
        return read_numbers(given)
    typed = _PLACE_IN_WORDS.sub(lambda found: f" {found[found.lastindex or 0]}) ", plain(given))
    lines = [without_labels(line) for line in _STAMP.sub(" ", typed).splitlines()]
    if any(map(_numbers_in, lines)) and not _numbers_in(lines[0]):  # A title, or headings.
        below = dropwhile(lambda line: not _numbers_in(line), lines)
        lines = [_TIME_IN_A_TABLE.sub(" ", line) for line in below]
    words = [found for line in lines if (found := _words_of(line))]
    placed = _marked(" \n".join(lines)) or _counted(words)
    if placed is None:
        return read_numbers(word for line in words for word in line)
    return read_numbers(_in_order(placed))


def _words_of(line: str) -> Line:
    return [word for word in words_in(line) if str(word).lower() not in _JOINING]


def _numbers_in(line: str) -> list[int]:
    return [word for word in words_in(line) if isinstance(word, int)]


def _marked(typed: str) -> list[tuple[int, Line]] | None:
    """Such as "1. 21  2. 44". A nickname may follow a call, and later places may be empty."""
    before, *entries = _PLACE.split(typed)
    if not entries or words_in(before):
        return None
    places = [_numbers_in(found)[0] for found in _PLACE.findall(typed) if _numbers_in(found)]
    calls = [[word for word in words_in(entry) if re.search(r"\d", str(word))] for entry in entries]
    # In "3. 21. 44" the full stops only separate.
    if len(places) != len(calls) or not calls[0]:
        return None
    return [(place, line) for place, line in zip(places, calls, strict=True) if line]


def _counted(lines: list[Line]) -> list[tuple[int, Line]] | None:
    """A table in which one column, or the top row, counts the calls."""
    if len(lines) == 2 and len(lines[0]) > 2:
        across = [[word for word in line if isinstance(word, int)] for line in lines]
        if len(across[0]) == len(across[1]) and _counts(across[0]):
            lines = [[*pair] for pair in zip(*across, strict=True)]
    elif len(lines) == 1 and len(lines[0]) >= 6 and _counts(lines[0][::2]):
        lines = [lines[0][at : at + 2] for at in range(0, len(lines[0]), 2)]
    rows = [[word for word in line if re.search(r"\d", str(word))] for line in lines]
    rows = [row for row in rows if row]
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return None
    for column in (0, -1):
        places = [row[column] for row in rows]
        if not _counts(places) or (len(rows) < 3 and max(map(len, rows)) > 2):
            continue
        calls = [row[1:] if column == 0 else row[:-1] for row in rows]
        if max(map(len, calls)) > 1:
            message = text("The list has several columns of numbers. Paste only the calls.")
            raise Refused("bad_number", message)
        return [(int(str(at)), line) for at, line in zip(places, calls, strict=True) if line]
    return None


def _counts(words: Iterable[object]) -> bool:
    """Whether these go from 1 upwards, or down to 1."""
    found = list(words)
    return [*range(1, len(found) + 1)] in (found, found[::-1])


def _in_order(placed: list[tuple[int, Line]]) -> Line:
    if len({place for place, _ in placed}) > 1:  # Some editors number every line "1."
        placed = sorted(placed, key=lambda each: each[0])
        for expected, (place, _) in enumerate(placed, 1):
            if place != expected:
                message = text("The calls are numbered, and the numbering goes wrong at %(place)s.")
                raise Refused("bad_number", message, place=min(place, expected))
    return [word for _, line in placed for word in line]
