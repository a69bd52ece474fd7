import os
import re
import signal
import subprocess
from random import Random

import psutil
import pytest
from django.core.management import CommandError, call_command

from tambola_site.loadtest import reckoning
from tambola_site.loadtest.player import Player
from tambola_site.loadtest.reckoning import Claim
from tambola_site.loadtest.report import Report
from tests.support.server import MANAGE

DRAWN = """
     1  . 21  . 41  . 61  . 81
     . 12  . 32  . 52  . 72 82
     3 13 23  . 43  . 63  .  .
"""
GRID = [
    [None if cell == "." else int(cell) for cell in row.split()]
    for row in DRAWN.strip().splitlines()
]
CALLED = [1, 21, 41, 61, 81, 90, 89]  # The top line, on the fifth call.


def loadtest(folder, *args):
    elsewhere = {"DATABASE_URL": "not a database", "TMPDIR": str(folder)}
    return subprocess.Popen(
        [*MANAGE, "loadtest", *args],
        env={**os.environ, **elsewhere},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.served
def test_thirty_players_play_to_the_end_on_a_server_that_leaves_nothing_behind(tmp_path):
    process = loadtest(tmp_path, "--players", "30", "--pace", "manual")
    output, _ = process.communicate(timeout=300)
    assert process.returncode == 0, output
    assert int(re.search(r"Played +(\d+) calls", output)[1]) >= 15
    assert re.search(r"Verdicts checked .* good", output)
    assert "\r" not in output
    assert not list(tmp_path.iterdir())


@pytest.mark.served
def test_ctrl_c_ends_the_server_and_deletes_its_data(tmp_path):
    process = loadtest(tmp_path, "--players", "2", "--pace", "slow")
    assert any("Calling" in line for line in process.stdout)
    [server] = psutil.Process(process.pid).children()
    assert {each.laddr.ip for each in server.net_connections()} == {"127.0.0.1"}
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 130, output
    assert "Traceback" not in output
    assert not server.is_running()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("seen", "answered_on", "won_on", "fair"),
    [
        (4, 4, None, {"wrong"}),
        (5, 5, 5, {"good"}),
        (6, 6, None, {"late"}),
        (6, 6, 6, {"late"}),
        (5, 5, 4, {"taken"}),
        (4, 5, None, {"wrong"}),
        (5, 6, None, {"good", "late"}),
        (5, 6, 5, {"good", "taken"}),
    ],
)
def test_only_a_claim_that_crosses_a_call_has_a_choice_of_verdicts(seen, answered_on, won_on, fair):
    claim = Claim(1, GRID, "top_line", seen, answered_on=answered_on)
    assert reckoning.fair_verdicts(claim, CALLED, won_on) == fair


def checked(counts=range(1, 8), result="good", won_on=5, holders=(1,)):
    player = Player(Random(0))
    player.heard = [(count, CALLED[count - 1]) for count in counts]
    player.claims = [Claim(1, GRID, "top_line", 5, result, 5)]
    prize = {"key": "top_line", "count": won_on, "tickets": list(holders)}
    report = Report()
    report.add_game([player], {"called": CALLED, "prizes": [prize]})
    return report


@pytest.mark.parametrize(
    ("flaw", "fault"),
    [
        ({"counts": [1, 2, 4, 5, 6, 7]}, "Calls missed: 1."),
        ({"counts": [1, 2, 3, 4, 5]}, "Calls missed: 2."),
        ({"counts": [1, 3, 2, 4, 5, 6, 7]}, "Calls out of order: 1."),
        ({"counts": [1, 2, 2, 3, 4, 5, 6, 7]}, "Calls out of order: 1."),
        ({"result": "late", "won_on": None, "holders": []}, "got late, not good"),
        ({"result": "no answer", "won_on": None, "holders": []}, "got no answer, not good"),
        ({"result": "taken", "won_on": 4, "holders": [2]}, "the good claims were []"),
        ({"won_on": 6}, "is recorded on call 6"),
    ],
)
def test_a_missed_call_or_a_wrong_verdict_fails_the_command(flaw, fault, monkeypatch):
    assert checked().faults == []
    report = checked(**flaw)
    assert fault in "\n".join(report.lines())
    monkeypatch.setattr("tambola_site.management.commands.loadtest.Command._run", lambda *_: report)
    with pytest.raises(CommandError, match="failed"):
        call_command("loadtest")


@pytest.mark.parametrize("words", ["--players 10001", "--tables 0", "--pace 0.1", "--pace nan"])
def test_a_bad_option_is_named(words):
    with pytest.raises(CommandError, match=f"{words.split()[0]}: Give"):
        call_command("loadtest", *words.split())
