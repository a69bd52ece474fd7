"""What each part of the table page shows and does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import taps
from tests.browser.taps import button, cell, expect_count, prize
from tests.support import client
from tests.support.browser import plain_url

BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { left, top, right, bottom };
})"""
TAPPED = "#tickets button, #prizes button"


def host_a_game(server, page, **options):
    code = taps.host_table(page, server, **options)
    taps.start(page)
    return code


def test_a_small_phone_shows_the_whole_game_and_nothing_moves(server, phone):
    page = phone()
    page.clock.install()
    host_a_game(server, page, name="Wilhelmina Featherstone")
    parts = f".caller, #last-calls, #count, {TAPPED}, #auto-mark, #host-action"
    before = page.evaluate(BOXES, parts)
    assert len(before) == 3 + 15 + 6 + 2
    for box in before:
        assert 0 <= box["left"] < box["right"] <= 360
        assert 0 <= box["top"] < box["bottom"] <= 640

    def thumb(box):
        # A locator's tap may scroll to its target, which a thumb does not.
        page.touchscreen.tap((box["left"] + box["right"]) / 2, (box["top"] + box["bottom"]) / 2)

    *_, full_house, _, next_button = before
    for count in (1, 2, 3):
        page.clock.fast_forward(taps.REST_MS)
        thumb(next_button)
        expect_count(page, count)
    thumb(full_house)
    expect(page.locator("#notice")).to_have_attribute("data-tone", "refused")
    page.clock.fast_forward(taps.REST_MS)
    expect(page.locator("#host-action")).to_have_css("transform", "none")
    expect(prize(page, "full_house")).to_have_css("transform", "none")
    assert page.evaluate(BOXES, parts) == before
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_wide_screen_has_the_board_beside_the_ticket(server, phone, evening):
    page = phone(viewport={"width": 1280, "height": 720}, is_mobile=False)
    game = evening(server, page)
    game.draw_until_hits(2)
    ticket, board = page.evaluate(BOXES, "#tickets, #board")
    assert ticket["right"] < board["left"]
    assert max(ticket["bottom"], board["bottom"]) <= 720
    assert taps.numbers(page, "#board .called") == sorted(game.called)


def test_only_a_called_number_takes_ink_and_a_second_tap_clears_it(server, phone, evening):
    page = phone()
    game = evening(server, page)
    cell(page, game.numbers[0]).tap()
    expect(page.locator("#notice")).to_have_text(f"{game.numbers[0]} has not been called yet.")
    expect(page.locator("#tickets .inked")).to_have_count(0)

    game.draw_until_hits(1)
    for pressed in ("true", "false"):
        cell(page, game.hits[0]).tap()
        expect(cell(page, game.hits[0])).to_have_attribute("aria-pressed", pressed)
    game.draw_until_hits(2)
    expect(cell(page, game.hits[0])).to_be_focused()


def test_mark_for_me_inks_earlier_and_later_calls(server, phone, evening):
    page = phone()
    game = evening(server, page)
    game.draw_until_hits(2)
    page.get_by_role("switch", name="Mark for me").tap()
    expect(page.locator("#tickets .inked")).to_have_count(2)
    game.draw_until_hits(4)
    assert set(taps.numbers(page, "#tickets .inked")) == set(game.hits)


def test_a_win_shows_its_pattern_as_text_and_covers_nothing_that_is_tapped(server, phone, evening):
    page, watcher = phone(), phone()
    game = evening(server, page, name="<b>x</b>")
    watcher.goto(f"{game.url}?watch=1")
    expect(watcher.get_by_text("You are watching this game.")).to_be_visible()
    expect(prize(watcher, "early_five")).to_be_disabled()
    for one in (page, watcher):
        one.clock.install()
        one.clock.pause_at(4_000_000_000)
    game.draw_until_hits(5)
    prize(page, "early_five").tap()

    expect(page.locator("#notice")).to_have_attribute("data-tone", "good")
    expect(page.locator("#win-headline")).to_have_text("Early five is yours!")
    expect(page.locator("#tickets .ticket-owner")).to_have_text("<b>x</b>")
    expect(watcher.locator("#win-headline")).to_have_text("Early five goes to <b>x</b>!")
    expect(prize(watcher, "early_five")).to_contain_text("<b>x</b>")
    expect(watcher.locator("#game-seats")).to_contain_text("<b>x</b>20 points")
    assert set(taps.numbers(watcher, "#win .pattern")) == set(game.hits)
    lowest = max(box["bottom"] for box in page.evaluate(BOXES, "#win, #win-confetti"))
    assert 0 < lowest < min(box["top"] for box in page.evaluate(BOXES, TAPPED))


def test_a_bogey_is_explained_and_shown_on_its_prize(server, phone, evening):
    page = phone()
    evening(server, page, wrong_claim="bogey").draw_until_hits(1)
    prize(page, "top_line").tap()
    expect(page.locator("#notice")).to_contain_text(re.compile("bogey", re.IGNORECASE))
    expect(prize(page, "top_line")).to_contain_text("Bogey")
    expect(prize(page, "middle_line")).to_contain_text("30 points")


def test_a_guest_has_no_new_game_and_the_host_is_asked_first(server, phone):
    host, guest = phone(), phone()
    code = taps.host_table(host, server)
    taps.sit(guest, client.join(server, code))
    taps.start(host)
    expect_count(guest, 0)
    button(guest, "Menu").tap()
    expect(guest.locator("#fingerprint")).to_have_text(re.compile("^[0-9a-f]{64}$"))
    for name in ("New game", "Next", "Slow"):
        expect(button(guest, name)).to_be_hidden()

    button(host, "Menu").tap()
    button(host, "New game").tap()
    button(host, "Keep playing").tap()
    button(host, "Next").tap()
    expect_count(guest, 1)

    button(host, "Menu").tap()
    button(host, "New game").tap()
    button(host, "Stop this game").tap()
    expect(guest.locator("#lobby")).to_be_visible()


def test_next_rests_for_two_seconds_after_a_call(server, phone):
    page = phone()
    page.clock.install()
    host_a_game(server, page)
    page.clock.pause_at(4_000_000_000)
    button(page, "Next").tap()
    expect_count(page, 1)
    page.clock.run_for(1999)
    expect(button(page, "Next")).to_be_disabled()
    page.clock.run_for(1)
    expect(button(page, "Next")).to_be_enabled()


def test_the_host_sets_any_pace_and_a_bad_one_keeps_what_was_typed(server, phone):
    page = phone()
    host_a_game(server, page)
    button(page, "Menu").tap()
    seconds = page.get_by_label("Or seconds between numbers")
    seconds.fill("45")
    button(page, "Set").tap()
    expect(page.get_by_text("Type a number of seconds from 1 to 30.")).to_be_visible()
    expect(seconds).to_have_value("45")
    seconds.fill(" 12,5 ")
    button(page, "Set").tap()
    expect(page.locator("#menu-rules")).to_contain_text("A number every 12.5 seconds.")
    button(page, "Slow").tap()
    expect(button(page, "Slow")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(button(page, "Menu")).to_be_focused()
    expect(button(page, "Pause")).to_be_visible()


def test_the_lobby_shows_who_has_come_and_the_empty_seats(server, phone):
    page = phone()
    code = taps.host_table(page, server, seats=4)
    client.join(server, code, "<b>x</b>")
    names = ["Maya", "<b>x</b>", "Empty seat", "Empty seat"]
    expect(page.locator("#lobby-seats b")).to_have_text(names)
    expect(page.locator(".lobby-qr svg")).to_be_visible()


@pytest.mark.parametrize("secure", [True, False], ids=["localhost", "plain http"])
def test_the_link_can_be_copied_and_shared(server, phone, secure):
    page = phone(permissions=["clipboard-read", "clipboard-write"])
    code = taps.host_table(page, server, url=server.url if secure else plain_url(server))
    assert page.evaluate("isSecureContext") is secure
    link = page.locator("#lobby-link").input_value()
    assert link.endswith(f"/t/{code}/")
    button(page, "Copy the link").tap()
    expect(button(page, "Copied!")).to_be_visible()
    if not secure:
        button(page, "Share the link").tap()
        text_message = page.get_by_role("link", name="Text message")
        expect(text_message).to_have_attribute("href", re.compile(f"^sms:.*{code}%2F$"))
    page.goto(server.url)
    assert page.evaluate("navigator.clipboard.readText()") == link
