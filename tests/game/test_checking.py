import json

import pytest

from game.checking import check, problems
from game.tickets import drawn
from game.typed import read_grid, read_numbers, read_ticket
from game.words import Refused
from tests.game.rigged import ONE


@pytest.mark.parametrize(
    "typed",
    [
        "3,21, 90",
        "3 21 90",
        "3\r\n21\r\n90\r\n",
        "03;021;90.",
        "३, २१, ९०।",
        "\ufeff[3\t21 - ９０]",
    ],
)
def test_numbers_as_people_type_them(typed):
    assert read_numbers(typed) == [3, 21, 90]


@pytest.mark.parametrize(
    ("typed", "named"),
    [("3 21 03", "3 is there twice"), ("3 91", "91"), ("0", "0"), ("3 2l", "2l")],
)
def test_a_slip_is_named(typed, named):
    with pytest.raises(Refused, match=named):
        read_numbers(typed)


@pytest.mark.parametrize("between", ["\n", " ", "\r\n\r\n"])
def test_a_ticket_typed_row_by_row_finds_its_columns(between):
    assert read_ticket(between.join(["3 21 44 62 81", "12,27,47,55,70", "8 36 58 69 90"])) == ONE


def test_a_row_typed_short_is_named():
    with pytest.raises(Refused, match="row 2 has 4"):
        read_ticket("3 21 44 62 81\n12 27 47 55\n8 36 58 69 90")


def test_a_shops_ticket_of_the_other_convention_has_no_problems():
    assert problems([read_ticket("10 11 30 50 80\n12 35 55 65 85\n20 40 60 70 90")]) == []


def test_a_misprinted_ticket_is_judged_and_its_problems_named():
    grid = drawn("""
        8  .  21  .  44  .  62  .  81
        . 12  27  .  47 55   . 70   .
        3 36   .  .   . 58  69  .  90
    """)
    assert check([grid], [8, 21, 44, 62, 81], "top_line")[0] == "good"
    assert [message % values for message, values in problems([grid])] == [
        "Column 1 does not rise from top to bottom.",
        "36 does not belong in column 2.",
        "Column 4 is empty.",
    ]


def test_a_check_shows_what_is_missing_or_the_call_that_completed_it():
    result, standing = check([ONE], [12, 27, 47, 3], "any_line")
    assert (result, standing.missing, standing.to_go) == ("wrong", [55, 70], 2)
    result, standing = check([ONE], [12, 27, 47, 3, 55, 70, 1], "any_line")
    assert (result, standing.completed_on, standing.pattern) == ("late", 6, [12, 27, 47, 55, 70])


def written(blank, between=" ", edge=""):
    rows = (between.join(str(square or blank) for square in row) for row in ONE)
    return "\n".join(f"{edge}{row}{edge}" for row in rows)


@pytest.mark.parametrize(
    "typed",
    [
        *(written(blank) for blank in ("x", "XX", "0", "00", "-", "__", "*", ".", "□", "×")),
        written("", ","),
        written("", "\t").replace("\n", "\r\n"),
        "+--+--+\n" + written(" ", " | ", "|").replace("\n", "\n+==+==+\n") + "\n+--+--+",
        "┌──┬──┐\n" + written(" ", "│", "│") + "\n└──┴──┘",
        "Ticket 12\n" + written("-"),
        "Row 1: 3 21 44 62 81\nRow 2: 12 27 47 55 70\nRow 3: 8 36 58 69 90",
        json.dumps(ONE),
        json.dumps({"ticket": 7, "grid": ONE}, indent=2),
    ],
)
def test_a_ticket_with_any_usual_blank_or_border(typed):
    assert read_ticket(typed) == read_grid(typed) == ONE


@pytest.mark.parametrize("blank", [0, "", "x"])
def test_a_program_may_write_blanks_its_own_way(blank):
    assert read_grid([[square or blank for square in row] for row in ONE]) == ONE
