"""The pages around a table, on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.taps import take_seat
from tests.support.browser import plain_url
from tests.support.client import make_table


def test_no_page_is_wider_than_a_small_phone(server, phone):
    page = phone(viewport={"width": 320, "height": 568})
    invitation = f"/t/{make_table(server, 'W' * 24).code}/"
    for path in ("/", "/rules/", "/help/", "/new/", "/computer/", "/join/", "/x/", invitation):
        page.goto(plain_url(server) + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path


@pytest.mark.parametrize("name", ["Play with friends", "Play the computer", "Join"])
def test_each_way_to_play_is_on_the_first_screen(server, phone, name):
    page = phone()
    page.goto(plain_url(server))
    expect(page.get_by_text(name, exact=True)).to_be_in_viewport(ratio=1)


def test_the_forms_work_without_javascript(server, phone):
    host, guest = phone(java_script_enabled=False), phone(java_script_enabled=False)
    host.goto(plain_url(server))
    host.get_by_role("link", name="Play with friends").tap()
    host.get_by_label("Your name").fill("Maya")
    host.get_by_text("The guests").tap()
    host.get_by_role("group", name="Seats").get_by_role("radio", name=re.compile("^2")).tap()
    host.get_by_role("button", name="Make the table").tap()
    host.wait_for_url("**/t/*/")

    guest.goto(plain_url(server))
    guest.get_by_label("Have a code?").fill(host.url.split("/")[-2].lower())
    guest.get_by_role("button", name="Join").tap()
    guest.get_by_label("Your name").fill("Amit")
    with guest.expect_navigation():
        guest.get_by_role("button", name="Take a seat").tap()

    third = phone()
    third.goto(host.url)
    take_seat(third, "Sita")
    expect(third.locator("#lobby-seats b")).to_have_text(["Maya", "Amit", "Sita"])
