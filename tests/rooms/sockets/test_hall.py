import contextlib

from tests.support.client import join, make_table
from tests.support.playing import called, draw, draw_until, numbers_of, start


def test_a_hall_gathers_joins_and_wins_and_shows_the_host_every_claim(server):
    seat = make_table(server, seats=100, pace="manual", late_claim="allowed")
    with seat.connect() as host, contextlib.ExitStack() as stack:
        seats = [join(server, seat.code, f"Guest {number}") for number in range(40)]
        guests = [stack.enter_context(each.connect()) for each in seats]
        host.wait_for("crowd", players=41, here=41)
        assert len(host.of_type("state")) == 1
        assert len(host.of_type("crowd")) < 40
        assert [each["name"] for each in guests[7].state["seats"]] == ["Maya", "Guest 7"]
        found = host.send("roster", query="guest 3")
        assert (found["total"], found["seats"][0]["connected"]) == (11, True)
        assert guests[0].send("roster")["error"] == "not_host"

        draw_until(host, start(host), 5)
        tickets = [guest.wait_for("state", phase="playing")["tickets"][0] for guest in guests]
        assert guests[0].send("claim", ticket=2, prize="full_house", seen=1)["result"] == "wrong"
        assert host.wait_for("claims")["claims"][0]["name"] == "Guest 0"
        while min(len(numbers_of(ticket) & set(called(host))) for ticket in tickets) < 5:
            draw(host)
        seen = len(called(host))
        for guest, ticket in zip(guests, tickets, strict=True):
            reply = guest.send("claim", ticket=ticket["ticket"], prize="early_five", seen=seen)
            assert reply["result"] == "good"
        draw(host)
        wins = host.of_type("won")
        assert len(wins) < 40
        assert (len(wins[-1]["tickets"]), len(wins[-1]["holders"])) == (40, 5)
        assert not guests[0].of_type("claims")
