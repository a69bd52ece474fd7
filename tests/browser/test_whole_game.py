"""From the home page to the results, by tapping."""

import re

from playwright.sync_api import expect

from tests.browser import taps
from tests.browser.taps import button, cell, expect_count, prize
from tests.support import client


def patterns(numbers):
    top, middle, bottom = numbers[:5], numbers[5:10], numbers[10:]
    return {
        "top_line": top,
        "middle_line": middle,
        "bottom_line": bottom,
        "four_corners": [top[0], top[-1], bottom[0], bottom[-1]],
        "full_house": numbers,
    }


def completed_by_newest(numbers, called):
    done = [
        key
        for key, pattern in patterns(numbers).items()
        if called[-1] in pattern and set(pattern) <= set(called)
    ]
    return ["early_five", *done] if len(set(numbers) & set(called)) == 5 else done


def play_to_full_house(host, phones):
    """Returns the name of each prize's winner. One strip serves both, so no prize is shared."""
    tickets = {name: taps.ticket_numbers(page) for name, page in phones.items()}
    called, winners = [], {}
    while "full_house" not in winners:
        taps.tap_next(host)
        expect_count(host, len(called) + 1)
        called.append(int(host.locator("#token").text_content()))
        for name, page in phones.items():
            if called[-1] not in tickets[name]:
                continue
            expect(page.locator("#tickets .newest")).to_have_text(str(called[-1]))
            cell(page, called[-1]).tap()
            for key in completed_by_newest(tickets[name], called):
                if key not in winners:
                    winners[key] = name
                    prize(page, key).tap()
                    for anyone in phones.values():
                        expect(prize(anyone, key)).to_contain_text(name)
    expect(phones[winners["full_house"]].locator("#tickets .inked")).to_have_count(15)
    return winners


def test_two_phones_play_to_the_results_and_then_play_again(server, phone):
    maya, amit = phone(), phone()
    maya.clock.install()
    code = taps.make_table(maya, server.url)
    amit.goto(server.url)
    amit.get_by_label("Have a code?").fill(f"{code[:3]}-{code[3:]}".lower())
    button(amit, "Join").tap()
    taps.take_seat(amit, "Amit")
    expect(maya.locator("#lobby-seats b")).to_have_text(["Maya", "Amit"])
    expect(amit.get_by_text("Waiting for Maya to start the game.")).to_be_visible()

    taps.start(maya)
    first_ticket = taps.ticket_numbers(amit)
    winners = play_to_full_house(maya, {"Maya": maya, "Amit": amit})
    taps.tap_next(maya, "Finish the game")
    for page in (maya, amit):
        expect(page.locator("#results-body .ticket")).to_have_count(2)
    expect(button(amit, "Play again")).to_be_hidden()

    button(amit, "Menu").tap()
    path = amit.locator("#past a", has_text=re.compile("wins!|Joint winners")).get_attribute("href")
    summary = client.get(server, f"/api/games/{path.split('/')[2]}").json()
    assert {one["key"]: one["holders"][0]["name"] for one in summary["prizes"]} == winners

    button(maya, "Play again").tap()
    taps.start(maya)
    expect_count(amit, 0)
    expect(amit.locator("#menu")).to_be_hidden()
    expect(amit.locator("#tickets .inked")).to_have_count(0)
    assert taps.ticket_numbers(amit) != first_ticket


def test_one_tap_starts_a_game_against_the_computer(server, phone):
    page = phone()
    page.goto(server.url)
    button(page, "Play the computer").tap()
    assert len(set(taps.ticket_numbers(page))) == 15
    expect(page.locator("#board .latest")).to_have_count(1)
    expect(page.locator("#game-seats .computer").first).to_be_attached()

    button(page, "Pause").tap()
    expect(page.locator("#paused")).to_be_visible()
    called = page.locator("#board .called").count()
    button(page, "Carry on").tap()
    expect(page.locator("#board .called").nth(called)).to_be_attached()


def test_the_host_deletes_this_and_earlier_results_pages(server, phone):
    page = phone()
    code = taps.host_table(page, server)
    client.join(server, code)
    token = next(one["value"] for one in page.context.cookies() if code in one["path"])
    games = []
    for _ in range(2):
        # A socket for each game, since two games' commands at once would be too fast for one.
        with client.Player(server, code, token) as other_tab:
            other_tab.send("again")
            taps.start(page)
            waiting, count = set(taps.ticket_numbers(page)), 0
            while waiting:
                assert other_tab.send("next", seen=count)["ok"]
                count += 1
                waiting.discard(other_tab.wait_for("call", count=count)["number"])
            expect_count(page, count)
            prize(page, "full_house").tap()
            other_tab.wait_for("won")
            other_tab.send("next", seen=count)
            games.append(other_tab.wait_for("ended")["game"])

    def statuses():
        return [client.get(server, f"/g/{game}/").status_code for game in games]

    button(page, "Delete the results page").tap()
    assert statuses() == [200, 200]
    button(page, "Delete").tap()
    expect(page.get_by_text("The results page has been deleted.")).to_be_visible()
    expect(page.get_by_text("The game goes to Maya!")).to_be_visible()
    assert statuses() == [200, 404]

    button(page, "Menu").tap()
    expect(page.locator("#past a")).to_contain_text("Maya")
    expect(page.locator("#past time")).to_contain_text(":")
    button(page, "Delete").tap()
    button(page.locator("#confirm"), "Delete").tap()
    expect(page.locator("#past")).to_be_hidden()
    assert statuses() == [404, 404]
