"""Latecomers, moved seats, and what the host can do about people."""

from playwright.sync_api import expect

from tests.browser import taps
from tests.browser.taps import button, cell, host_table, picture


def change(host, name):
    button(host, f"Change {name}").tap()
    expect(host.locator("#person-title")).to_have_text(name)


def test_a_seat_moves_with_its_ticket_and_ink_and_can_then_be_left(server, phone, evening):
    old, new = phone(), phone()
    game = evening(server, old)
    game.draw_until_hits(1)
    cell(old, game.hits[0]).tap()
    taps.open_menu(old, "Move my seat")
    expect(old.locator("#move")).to_be_visible()
    old.locator("#move-qr").evaluate("(picture) => picture.decode()")

    new.goto(old.locator("#move-link").input_value())
    expect(new.get_by_role("heading", name="Play here as Amit?")).to_be_visible()
    button(new, "Move the seat here").tap()
    assert taps.ticket_numbers(new) == game.numbers
    expect(new.locator("#tickets .inked")).to_have_text([str(game.hits[0])])
    expect(old.locator("#failure-text")).to_have_text("Your seat has moved to another browser.")
    expect(old.locator(".sheet:visible")).to_have_count(0)

    taps.open_menu(new, "Leave the table")
    button(new, "Leave").tap()
    expect(new.get_by_role("link", name="Play with friends")).to_be_visible()
    new.goto(game.url)
    new.locator("[name=name]").fill("Amit")
    button(new, "Take a seat").tap()
    assert taps.ticket_numbers(new) == game.numbers


def test_the_host_seats_a_latecomer_then_renames_restores_locks_and_removes(server, phone):
    host, guest = phone(), phone()
    taps.host_table(host, server, seats=3)
    host.get_by_role("link", name="Change the set-up").tap()
    taps.choose(host, "seats", 2)
    button(host, "Save").tap()
    expect(host.locator("#lobby-count")).to_have_text("1 of 2 seats")
    expect(host.locator("#lobby-rules")).to_contain_text("The host draws each number.")
    taps.start(host)

    guest.goto(host.url)
    guest.locator("[name=name]").fill("Amti")
    button(guest, "Watch, and play next").tap()
    expect(guest.locator("#notice")).to_have_text("You will get a ticket in the next game.")

    taps.open_menu(host, "People")
    change(host, "Amti")
    host.locator("#rename-name").fill(" ")
    button(host, "Rename").tap()
    expect(host.locator("#rename-problem")).to_have_text("Please type a name that others can see.")
    host.locator("#rename-name").fill("<b>Amit</b>")
    button(host, "Rename").tap()
    expect(guest.locator("#game-seats")).to_contain_text("<b>Amit</b>")

    host.get_by_role("switch", name="Lock the table").tap()
    expect(host.locator("#lock")).to_be_checked()
    guest.context.clear_cookies()
    guest.reload()
    expect(guest.get_by_role("heading", name="This table is locked")).to_be_visible()
    change(host, "<b>Amit</b>")
    button(host, "Give this seat back").tap()
    expect(host.locator("#move")).to_be_visible()
    guest.goto(host.locator("#move-link").input_value())
    button(guest, "Move the seat here").tap()
    expect(guest.locator("#game")).to_be_visible()

    host.keyboard.press("Escape")
    change(host, "<b>Amit</b>")
    button(host, "Remove from the table").tap()
    button(host, "Remove").tap()
    expect(guest.locator("#failure-text")).to_have_text("You no longer have a seat at this table.")
    expect(host.locator("#people-list b")).to_have_text(["Maya"])


def test_a_host_at_the_servers_own_computer_chooses_the_address_for_phones(server, phone, audit):
    page = phone()
    code = host_table(page, server)
    page.get_by_role("link", name="Phones cannot open the link?").tap()
    page.locator("[name=address]").fill("my wifi")
    button(page, "Use this address").tap()
    expect(page.locator("#id_address_error")).to_contain_text("not an address")
    audit(page, "the address")
    picture(page, "address")
    page.locator("[name=address]").fill("192.168.1.7")
    button(page, "Use this address").tap()
    site = f"192.168.1.7:{server.port}"
    expect(page.locator("#lobby-link")).to_have_value(f"http://{site}/t/{code}/")
    page.goto(f"{page.url}screen/")
    expect(page.locator(".gather-site")).to_have_text(site)
