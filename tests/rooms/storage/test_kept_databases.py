"""A database that an earlier version made opens whole. Its tokens are good for nothing else."""

import json
import shutil
import time
from pathlib import Path

import pytest

from rooms.storage.codec import FORMAT_VERSION
from tests.support.client import Player, get
from tests.support.playing import called, draw_until
from tests.support.store import FILE_NAME, sql

KEPT = Path(__file__).parent / "kept"
OF_THE_MOMENT = {"connected", "here", "next_in_s", "id"}


def within(kept, now):
    """`now`, without the fields that have been added since `kept` was written."""
    if isinstance(kept, dict) and isinstance(now, dict):
        return {key: within(kept[key], now[key]) for key in kept if key in now}
    if isinstance(kept, list) and isinstance(now, list) and len(kept) == len(now):
        return [within(*pair) for pair in zip(kept, now, strict=True)]
    return now


def assert_same(kept, now):
    kept = {key: value for key, value in kept.items() if key not in OF_THE_MOMENT}
    assert within(kept, now) == kept


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_kept_database_opens_whole_and_its_game_goes_on(new_server, version):
    kept = json.loads((KEPT / f"format-{version}.json").read_text(encoding="utf-8"))
    server = new_server(start=False)
    server.data_dir.mkdir()
    shutil.copy(KEPT / f"format-{version}.db", server.data_dir / FILE_NAME)
    sql(server, "UPDATE rooms_table SET expires_at = ?", time.time() + 3600)
    server.start()

    game = kept["summary"]["game"]
    assert_same(kept["summary"], get(server, f"/api/games/{game}").json())
    for page in ("", "winners/", "winners.csv"):
        assert "तीन तारा" in get(server, f"/g/{game}/{page}").text
    for seat in kept["finished"] + kept["half_played"] + kept.get("party", []):
        with Player(server, seat["state"]["code"], seat["token"]) as player:
            assert_same(seat["state"], player.state)

    seat, guest = kept["half_played"]
    [ticket], before = seat["state"]["tickets"], seat["state"]["called"]
    assert len(ticket["marks"]) == 3
    assert guest["state"]["tickets"][0]["out"] == ["top_line"]
    with Player(server, seat["state"]["code"], seat["token"]) as host:
        paper = host.send("inspect", serial="हजुरआमा")
        assert (paper["number"], paper["handed_out"]) == (1001, True)
        if version > 1:  # The first sample recorded a refusal in its place.
            assert_same(kept["paper"], paper)
        seen = draw_until(host, ticket, 15)
        claim = host.send("claim", ticket=ticket["ticket"], prize="full_house", seen=seen)
        assert claim["result"] == "good"
        assert host.send("finish")["ok"]
        summary = get(server, f"/api/games/{host.wait_for('ended')['game']}").json()
        assert summary["called"] == called(host)
    assert summary["called"][: len(before)] == before
    assert len(set(summary["called"])) == len(summary["called"])
    assert summary["fingerprint"] == seat["state"]["fingerprint"]
    assert summary["scores"][0] == {"seat": seat["state"]["you"], "points": 85}
