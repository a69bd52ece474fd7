"""The table page under house rules, played by taps."""

import pytest
from playwright.sync_api import expect

from game.catalogue import CATALOGUE, HOUSES
from tests.browser.taps import button, cell, expect_count, numbers, prize
from tests.support import client

BRITISH = {"order": "stages", "prizes": {"any_line": 20, "two_lines": 40, "full_house": 70}}
OWN_NAME = "<b>Didi's</b> 3"
OWN = {"own_1": {"name": OWN_NAME, "places": [[1], [3], [5]]}}
PLAIN = [key for key in CATALOGUE if key not in (*HOUSES, "early_three")]
THIRTY = dict.fromkeys([*PLAIN[:28], "early_three", "full_house"], 10)


def draw_until(game, done):
    while not done(set(game.called)):
        game.draw()
    expect_count(game.page, len(game.called))


def mark_for_me(page):
    page.get_by_role("switch", name="Mark for me").tap()
    expect(page.locator("#auto-mark")).to_have_attribute("aria-checked", "true")


def win(game, key):
    expect(prize(game.page, key)).to_have_attribute("data-hint", "ready")
    prize(game.page, key).tap()
    return game.host.wait_for("won", prize=key)


def finish(game):
    game.host.send("next", seen=len(game.called))
    expect(game.page.locator("#results-body .ticket").first).to_be_attached()
    return game.host.wait_for("ended")


def test_a_british_game_is_played_stage_by_stage(server, phone, evening):
    page = phone()
    game = evening(server, page, marking="auto", **BRITISH)
    rows = [set(game.numbers[start : start + 5]) for start in (0, 5, 10)]
    fingerprint = page.locator("#fingerprint").text_content()

    for lines, key, after in [(1, "any_line", "two_lines"), (2, "two_lines", "full_house")]:
        draw_until(game, lambda called, lines=lines: sum(row <= called for row in rows) >= lines)
        expect(prize(page, after)).to_contain_text("Not open yet")
        prize(page, after).tap()
        expect(page.locator("#notice")).to_have_text("That prize has not opened yet.")
        win(game, key)
        game.draw()
        name = CATALOGUE[after].name
        expect(page.locator("#notice")).to_have_text(f"Now playing for {name}.")
        expect(page.locator("#said-now")).to_contain_text(f"Now playing for {name}.")

    draw_until(game, lambda called: called >= set(game.numbers))
    win(game, "full_house")
    ended = finish(game)
    assert ended["scores"][0]["points"] == 130
    assert page.evaluate(f"localStorage['tambola.fingerprint.{ended['game']}']") == fingerprint


def test_a_complete_ticket_is_ready_only_on_the_call_that_opens_its_stage(server, phone, evening):
    page = phone()
    stages = {"early_five": 20, "early_three": 10, "full_house": 70}
    game = evening(server, page, marking="auto", order="stages", prizes=stages)
    for hits in (2, 3, 5):
        game.draw_until_hits(hits)
        assert prize(page, "early_three").get_attribute("data-hint") is None
    win(game, "early_five")
    game.draw()
    expect(prize(page, "early_three")).to_have_attribute("data-hint", "ready")
    page.reload()
    expect(prize(page, "early_three")).to_have_attribute("data-hint", "ready")
    game.draw()
    expect_count(page, len(game.called))
    assert prize(page, "early_three").get_attribute("data-hint") is None


def test_six_tickets_win_a_host_s_own_prize_and_one_across_three(server, phone, evening):
    page = phone()
    prizes = {"own_1": 15, "big_love_line": 25, "full_house": 70}
    game = evening(server, page, tickets=6, own=OWN, prizes=prizes, late_claim="allowed")
    hand = [game.numbers[start : start + 15] for start in range(0, 90, 15)]
    expect(prize(page, "own_1")).to_contain_text(OWN_NAME)

    page.locator("#bar-rules").tap()
    entry = page.locator("#table-rules li", has_text=OWN_NAME)
    expect(entry).to_contain_text("15 points")
    button(entry, "Show on my ticket").tap()
    wanted = [[ticket[0], ticket[7], ticket[14]] for ticket in hand]
    assert numbers(page, "#tickets .lit") == [number for three in wanted for number in three]
    button(page, f"Stop showing {OWN_NAME}").tap()
    assert numbers(page, "#tickets .lit") == []

    game.draw()
    expect(cell(page, game.called[0])).to_be_in_viewport(ratio=0.9)
    draw_until(game, lambda called: called >= set(wanted[3]))
    prize(page, "own_1").tap()
    page.locator("#chooser .stub").nth(3).tap()
    assert game.host.wait_for("won", prize="own_1")["shown"]["pattern"] == sorted(wanted[3])

    mark_for_me(page)
    page.locator("#bar-rules").tap()
    page.locator("[data-lights=big_love_line]").tap()
    across = set(numbers(page, "#tickets .lit"))
    draw_until(game, lambda called: called >= across)
    assert set(win(game, "big_love_line")["shown"]["pattern"]) == across
    expect(page.locator("#win .ticket")).to_have_count(3)

    draw_until(game, lambda called: any(called >= set(ticket) for ticket in hand))
    complete = [at for at, ticket in enumerate(hand) if set(game.called) >= set(ticket)]
    expect(prize(page, "full_house")).to_have_attribute("data-hint", "ready")
    prize(page, "full_house").tap()
    if len(complete) > 1:
        page.locator("#chooser .ready").first.tap()
    game.host.wait_for("won", prize="full_house")
    assert finish(game)["scores"][0]["points"] == 110


@pytest.mark.parametrize("tickets", [1, 6])
def test_thirty_prizes_fit_a_small_phone_and_nothing_moves(server, phone, evening, tickets):
    page = phone(viewport={"width": 360, "height": 640})
    game = evening(server, page, tickets=tickets, prizes=THIRTY, marking="auto")
    parts = [page.locator(one) for one in (".stage", "#claim-ready", "#tickets", "#prizes")]
    expect(page.locator("#claim-ready")).to_have_text("Nothing ready")
    expect(page.locator("#prizes")).to_have_css("overflow-y", "auto")
    for part in [*parts, page.locator(".controls")]:
        expect(part).to_be_in_viewport(ratio=1)
    before = [part.bounding_box() for part in parts]

    hand = [set(game.numbers[start : start + 15]) for start in range(0, 15 * tickets, 15)]
    draw_until(game, lambda called: any(len(called & ticket) == 3 for ticket in hand))
    page.locator("#claim-ready").tap()
    expect(prize(page, "early_three")).to_have_class("prize yours")
    prize(page, "full_house").scroll_into_view_if_needed()
    assert [part.bounding_box() for part in parts] == before


def test_a_claim_counts_from_the_tap_on_the_prize_not_from_the_choice(server, phone, evening):
    page, sent = phone(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    game = evening(server, page, tickets=2, wrong_claim="ticket_out")
    prize(page, "full_house").tap()
    game.draw()
    expect_count(page, 1)
    page.locator("#chooser .stub").last.tap()
    expect(page.locator("#notice")).to_have_text("Not complete yet. No harm done.")
    assert any('"seen":0' in frame for frame in sent)

    prize(page, "full_house").tap()
    page.locator("#chooser .stub").last.tap()
    owners = page.locator("#tickets .ticket-owner")
    expect(owners).to_have_text(["Amit", "Amit · Out of the game"])


def test_the_host_lets_a_seat_claim_automatically_and_all_can_see(server, phone):
    page = phone()
    page.goto(f"{server.url}/new/")
    page.locator("[name=name]").fill("Maya")
    button(page, "Make the table").tap()
    code = page.locator("#code").text_content()
    client.join(server, code, "Hajurama")
    button(page, "People").tap()
    button(page, "Change Hajurama").tap()
    page.get_by_role("switch", name="Claim automatically").tap()
    expect(page.locator("#assist")).to_have_attribute("aria-checked", "true")

    page.goto(f"{server.url}/t/{code}/?watch=1")
    expect(page.locator("#lobby-seats li", has_text="Hajurama")).to_contain_text("Auto claim")
    button(page, "Rules and prizes").tap()
    expect(page.locator("#table-rules")).to_contain_text("Hajurama claims automatically.")
    expect(page.locator("#table-rules .prize-picture")).to_have_count(6)


def test_a_table_s_rules_are_a_page_of_their_own(server):
    seat = client.make_table(server, ties="first", own=OWN, prizes={"own_1": 7}, columns="1-10")
    html = client.get(server, f"/t/{seat.code}/rules/").text
    for words in ("&lt;b&gt;Didi", "7 points", "Only the first good claim", "hold 1 to 10"):
        assert words in html
    assert "share the points" not in html
    assert client.get(server, "/t/BBBBBB/rules/").status_code == 404
