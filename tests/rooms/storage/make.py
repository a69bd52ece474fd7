"""Makes the kept database of the present format: `python -m tests.rooms.storage.make`.

Run it once for each new format version. The files of earlier versions are never made again.
"""

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path

from rooms.storage.codec import FORMAT_VERSION
from tests.support.client import get, join, make_party, make_table
from tests.support.playing import called, count_of, draw, draw_until, numbers_of, start
from tests.support.server import Server, checked
from tests.support.store import sql

KEPT = Path(__file__).parent / "kept"
RULES = {
    "pace": "manual",
    "wrong_claim": "bogey",
    "prizes": {"own_1": 15, "top_line": 30, "full_house": 70},
    "own": {"own_1": {"name": "तीन तारा", "count": 3}},
}


def half_a_game(server, stack):
    """Paper, a bogey, a win and some ink. Returns the seats, sockets and host's ticket."""
    seats = [make_table(server, "माया", seats=3, **RULES)]
    seats.append(join(server, seats[0].code, "सीता देवी"))
    host, guest = players = [stack.enter_context(seat.connect()) for seat in seats]
    assert host.send("arrange", seats=4)["ok"]
    assert host.send("arrange", seats=3, grow=True)["ok"]
    assert host.send("print", printed=0, count=1, names=["हजुरआमा"])["ok"]
    assert host.send("hand_out", ranges=[[1001, 1001]])["ok"]
    ticket = start(host)
    [other] = guest.wait_for("state", phase="playing")["tickets"]
    draw(host)
    assert (
        guest.send("claim", ticket=other["ticket"], prize="top_line", seen=1)["result"] == "bogey"
    )
    seen = draw_until(host, ticket, 3)
    assert host.send("claim", ticket=ticket["ticket"], prize="own_1", seen=seen)["result"] == "good"
    for number in numbers_of(ticket) & set(called(host)):
        assert host.send("mark", ticket=ticket["ticket"], number=number)["ok"]
    return seats, players, ticket


def a_party_with_a_bag(server, stack):
    """Between its rounds: a face, a switch, a guest list, and a slip that was taken back."""
    party = {"title": "तिहारको साँझ", "teams": ["Kitchen"], "theme": "lights"}
    seats = [make_party(server, party=party, rounds=[{}, {}], rules={"draw": "bag"})]
    host = stack.enter_context(seats[0].connect())
    for kind, fields in [
        ("invite", {"guests": [{"name": "Sita", "team": "Kitchen"}]}),
        ("face", {"seat": 1, "face": "🚀"}),
        ("start", {}),
        ("arrange", {"rules": {"reactions": False}}),
        ("call", {"number": 47, "seen": 0}),
        ("call", {"number": 8, "seen": 1}),
        ("undo", {"number": 8, "seen": 2}),
        ("finish", {}),
    ]:
        assert host.send(kind, **fields)["ok"]
    return seats


def as_seen(seats):
    seen = []
    for seat in seats:
        with seat.connect() as player:
            seen.append({"token": seat.token, "state": player.state})
    return seen


def main():
    database = KEPT / f"format-{FORMAT_VERSION}.db"
    assert not database.exists(), f"{database.name} stands for what is in use: keep it."
    with tempfile.TemporaryDirectory() as folder:
        with checked(Server(folder)) as server, ExitStack() as stack:
            server.start()
            finished, (host, _), ticket = half_a_game(server, stack)
            draw_until(host, ticket, 15)
            host.send("claim", ticket=ticket["ticket"], prize="full_house", seen=count_of(host))
            host.send("finish")
            game = host.wait_for("ended")["game"]
            half_played, (host, _), _ = half_a_game(server, stack)
            kept = {
                "summary": get(server, f"/api/games/{game}").json(),
                "finished": as_seen(finished),
                "half_played": as_seen(half_played),
                "party": as_seen(a_party_with_a_bag(server, stack)),
                "paper": host.send("inspect", serial="हजुरआमा"),
            }
        sql(server, "VACUUM INTO ?", str(database))
    written = json.dumps(kept, ensure_ascii=False)
    database.with_suffix(".json").write_text(written + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
