"""One whole game in each of the other two engines."""

import pytest

from tests.support import client
from tests.support.other_browsers import firefox, webkit
from tests.support.playing import called, draw


def text_of(selector):
    return f"document.querySelector('{selector}')?.innerText"


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_guest_joins_marks_claims_and_sees_the_results(server, engine, tmp_path):
    seat = client.make_table(server, pace="manual", prizes={"early_five": 20, "full_house": 70})
    with seat.connect() as host, engine(tmp_path) as tab:
        tab.go(f"{server.url}/t/{seat.code}/")
        tab.run("document.querySelector('[name=name]').value = 'सीता'")
        tab.click("form .button.primary")
        tab.wait(f"{text_of('#lobby-seats')}.includes('सीता')")
        host.send("start")
        tab.wait("document.querySelectorAll('#tickets button').length")
        cells = "[...document.querySelectorAll('#tickets button')]"
        numbers = tab.run(f"return {cells}.map((cell) => Number(cell.dataset.number))")

        for hits in range(1, 16):
            while (number := draw(host)) not in numbers:
                pass
            tab.wait(f"{text_of('#count')} === '{len(called(host))} of 90'")
            tab.click(f"#tickets [data-number='{number}']")
            tab.wait(f"document.querySelectorAll('#tickets .inked').length === {hits}")
            if prize := {5: "early_five", 15: "full_house"}.get(hits):
                tab.click(f"[data-prize={prize}][data-hint=ready]")
                assert host.wait_for("won", prize=prize)["holders"][0]["name"] == "सीता"
        blot = "getComputedStyle(document.querySelector('#tickets .inked'), '::before')"
        assert "data:image/svg" in tab.run(f"return {blot}.backgroundImage")
        assert tab.run("return document.querySelector('#may-sleep').hidden")

        host.send("next", seen=len(called(host)))
        tab.wait(f"{text_of('#results-body')}.includes('सीता')")
        assert host.wait_for("ended")["scores"][0]["points"] == 90
