"""Searching the catalogue, replaying a game and checking its draw, in Chromium."""

import pytest
from playwright.sync_api import expect

from game.draw import fingerprint
from rooms.language.translate import say
from tests.support.browser import plain_url
from tests.support.party import play_a_party


@pytest.fixture(scope="module")
def party(server):
    return play_a_party(server)


def tamper(page, name, value):
    """From the next load on, change what the page says before its scripts can read it."""
    change = f"document.querySelector('[data-{name}]').dataset.{name} = '{value}'"
    page.add_init_script(f"document.addEventListener('readystatechange', () => {{ {change} }})")


def test_the_catalogue_is_searched_as_you_type(server, phone):
    page = phone()
    page.goto(plain_url(server) + "/prizes/?q=laddu")
    shown = page.locator(".card:visible")
    expect(shown).to_have_id("centre")
    for typed, key in {
        "Queen’s": "queens_corner",
        "jaldi ५": "early_five",
        say("hi", "Breakfast"): "breakfast",
    }.items():
        page.get_by_role("searchbox").fill(typed)
        expect(shown).to_have_id(key)
    expect(page.get_by_role("status")).to_have_text("Showing 1 of 89.")
    page.get_by_role("searchbox").fill("zzz")
    expect(page.get_by_text("No prize has that name")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    expect(shown).to_have_count(89)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_replay_inks_tickets_and_gives_prizes_call_by_call(server, phone, party):
    page = phone()
    page.goto(f"{plain_url(server)}/g/{party['game']}/")
    inked, won = page.locator(".cell.inked"), page.locator(".cell.pattern")
    at_the_end = page.locator(".cell").evaluate_all("(all) => all.map((one) => one.className)")
    page.get_by_role("slider").fill("0")
    expect(inked).to_have_count(0)
    expect(won).to_have_count(0)
    page.get_by_role("button", name="One call on").tap()
    expect(inked).to_have_text([str(party["called"][0])] * 2)
    expect(won).to_have_count(2)
    expect(page.locator(".replay-news")).to_have_text("Love at first call: Maya, Amit")
    total = len(party["called"])
    page.get_by_role("slider").fill(str(total - 2))
    page.get_by_role("button", name="Replay").tap()
    expect(page.locator(".replay-count")).to_have_text(f"Call {total} of {total}")
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    after = page.locator(".cell").evaluate_all("(all) => all.map((one) => one.className)")
    assert [set(each.split()) for each in after] == [set(each.split()) for each in at_the_end]


@pytest.mark.parametrize("is_secure", [False, True])
def test_the_browser_checks_the_draw_and_notices_tampering(server, phone, party, is_secure):
    page = phone()
    url = f"{server.url if is_secure else plain_url(server)}/g/{party['game']}/"
    page.goto(url)
    assert page.evaluate("Boolean(crypto.subtle)") == is_secure

    def findings(seen=None):
        if seen:
            key = f"tambola.fingerprint.{party['game']}"
            page.evaluate("([key, seen]) => localStorage.setItem(key, seen)", [key, seen])
            page.reload()
        shown = page.locator("[data-finding]:visible")
        expect(shown.first).to_be_visible()
        return shown.evaluate_all("(all) => all.map((one) => one.dataset.finding)")

    assert findings() == ["agrees", "unseen"]
    assert findings(party["fingerprint"]) == ["agrees", "seen-agrees"]
    assert findings(fingerprint("another")) == ["seen-differs"]
    expect(page.get_by_text("saw a different fingerprint")).to_be_in_viewport()

    first, second, *rest = party["called"]
    tamper(page, "called", " ".join(map(str, [second, first, *rest])))
    assert findings(party["fingerprint"]) == ["order-differs"]
    tamper(page, "secret", "0" * 64)
    assert findings(party["fingerprint"]) == ["secret-differs", "order-differs"]
