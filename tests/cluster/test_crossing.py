"""What is not in the journal also reaches a player on another server."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.cluster.rig import Rig
from tests.support.client import Player, get, join, make_table, post
from tests.support.playing import called, draw, draw_until, numbers_of, start


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    env = {"TAMBOLA_HAND_OVER_SECONDS": "0.5"}
    with Rig(tmp_path_factory.mktemp("cluster"), callers=0, env=env) as made:
        yield made


@pytest.fixture
def servers(rig):
    return rig.servers


def test_marks_reach_a_second_tab_and_a_returning_phone_on_the_other_server(servers):
    here, there = servers
    seat = make_table(here, pace="manual")
    with seat.connect() as phone, Player(there, seat.code, seat.token) as tab:
        tab.wait_for("state")
        ticket = start(phone)
        draw_until(phone, ticket, 1)
        [number] = numbers_of(ticket) & set(called(phone))
        assert phone.send("mark", ticket=ticket["ticket"], number=number, on=True)["ok"]
        tab.wait_for("ticket", marks=[number])
    with Player(there, seat.code, seat.token) as back:
        assert back.state["tickets"][0]["marks"] == [number]


def test_presence_and_the_controls_pass_between_servers(servers):
    here, there = servers
    seat = make_table(here, pace="manual")
    with seat.connect() as host:
        start(host)
        with join(there, seat.code).connect() as guest:
            assert guest.state["connected"] == [1, guest.state["you"]]
            host.wait_for("presence", connected=guest.state["connected"])
            host.close()
            guest.wait_for("presence", connected=[guest.state["you"]])
            guest.wait_for("state", host=guest.state["you"], owner=1)
            number = draw(guest)
            with seat.connect() as back:
                assert back.wait_for("state", host=1)["called"] == [number]
                assert guest.send("next", seen=1)["error"] == "not_host"


def test_a_halls_console_shows_a_claim_made_through_the_other_server(servers):
    here, there = servers
    seat = make_table(here, seats=100, pace="manual")
    with seat.connect() as host, join(there, seat.code, "Sita").connect() as guest:
        start(host)
        [ticket] = guest.wait_for("state", phase="playing")["tickets"]
        guest.wait_for("call", number=draw(host))
        guest.send("claim", ticket=ticket["ticket"], prize="full_house", seen=1)
        [claim] = host.wait_for("claims")["claims"]
    assert (claim["name"], claim["prize"], claim["result"]) == ("Sita", "full_house", "wrong")


def test_a_table_that_a_frozen_process_holds_keeps_no_other_waiting(rig):
    seat, other = (make_table(rig.servers[0], pace="manual") for _ in range(2))
    with seat.connect() as held, other.connect() as free:
        start(held)
        start(free)
        with psycopg.connect(rig.postgres.url) as frozen:
            frozen.execute("UPDATE rooms_table SET head = head WHERE code = %s", [seat.code])
            held.socket.send(json.dumps({"type": "next", "id": "held", "seen": 0}))
            assert held.send("probe")["ok"]
            draw(free)
            assert called(held) == []
        assert held.wait_for("reply", id="held")["ok"]


def test_the_controls_pass_on_when_the_hosts_server_dies(servers):
    here, there = servers
    seat = make_table(here, pace="manual")
    with seat.connect() as host:
        assert host.state["host"] == 1
        with join(there, seat.code).connect() as guest:
            host.wait_for("presence", connected=[1, 2])
            here.kill()
            try:
                guest.wait_for("state", host=2, owner=1)
            finally:
                here.start()


def test_a_reaction_reaches_the_other_server_once(servers):
    here, there = servers
    seat = make_table(here)
    with seat.connect() as host, join(there, seat.code).connect() as guest:
        host.wait_for("presence", connected=[1, guest.state["you"]])
        assert host.send("react", emoji="👏")["ok"]
        guest.wait_for("reactions", counts={"👏": 1})
        assert guest.send("react", emoji="🎉")["ok"]
        host.wait_for("reactions", counts={"🎉": 1})
        assert [each["counts"] for each in host.of_type("reactions")] == [{"👏": 1}, {"🎉": 1}]


def test_whatever_is_asked_as_postgresql_stalls_is_refused_while_it_still_does(rig):
    here, there = rig.servers
    seat = make_table(here, pace="manual")
    with seat.connect() as host, ThreadPoolExecutor(4) as pool:
        start(host)
        with rig.postgres.stalled():
            asked = [
                pool.submit(post, here, "/api/tables", {"name": "Maya"}),
                pool.submit(post, here, f"/api/tables/{seat.code}/seats", {"name": "Sita"}),
                pool.submit(get, there, f"/t/{seat.code}/"),
                pool.submit(get, there, "/g/abc/"),
            ]
            assert host.send("next", seen=0)["error"] == "unavailable"
            assert [each.result().status_code for each in asked] == [503] * 4
        host.wait_for("trouble", message=None)
        assert host.send("next", seen=0)["ok"]
        assert (len(called(host)), host.state["players"]) == (1, 1)
