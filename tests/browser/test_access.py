"""The game by ear, by keyboard and in large print."""

import json
import re

from playwright.sync_api import expect

from tests.browser.listener import Listener
from tests.browser.taps import REST_MS, button, cell, prize
from tests.support import client
from tests.support.browser import WAIT_MS, plain_url

QUICK = "button: Mark, or claim what is ready"
WATCH_WAKE_LOCKS = """
window.locks = [];
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
navigator.wakeLock.request = async (type) => locks[locks.push(await request(type)) - 1];
window.show = (shown) => {
  Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def flip(page, name):
    button(page, "Menu").tap()
    page.get_by_role("switch", name=name).tap()
    page.keyboard.press("Escape")


def make_table_by_ear(player, url):
    player.page.goto(url)
    with player.page.expect_navigation():
        player.use("link: Play with friends")
    player.tab_to("textbox: Your name")
    player.page.keyboard.type("Asha")
    player.use("The guests")
    player.tab_to("radio: 6")
    while not player.focus().startswith("radio: 2"):
        player.press("ArrowLeft")
    player.page.locator("[name=name]").focus()
    for fold in ("The games", "Pace and house rules"):
        player.use(fold)
    player.tab_to("radio: Normal")
    for _ in range(5):
        if not re.match("radio: (Manual|I draw)", player.focus()):
            player.press("ArrowRight")
    with player.page.expect_navigation():
        player.use("button: Make the table")
    code = player.page.get_by_role("img", name="The table’s code is").aria_snapshot()
    return "".join(re.findall(r"\b[A-Z]\b", code)[:6])


def test_a_blind_player_goes_from_the_home_page_to_a_win_and_a_rematch(server, phone):
    page = phone()
    page.clock.install()
    asha = Listener(page)
    client.join(server, make_table_by_ear(asha, plain_url(server)), "Amit")
    asha.hear("New at the table: Amit")
    asha.use("button: Start the game")
    asha.hear("The game begins")
    assert asha.focus() == "region: Game"
    asha.press("Tab")
    assert asha.focus() == QUICK
    asha.press("t")
    ticket = numbers_in(asha.hear("^Top row: .* Middle row: .* Bottom row: "))
    assert len(ticket) == 15

    waiting, won = set(ticket), []
    while waiting:
        page.clock.fast_forward(REST_MS)
        asha.press("n")
        call = asha.hear(r"^\d+, ")
        number = numbers_in(call)[0]
        assert call.startswith(f"{number}, yours!" if number in ticket else f"{number}, not yours.")
        assert asha.interrupted == (number in ticket)
        if number not in ticket:
            continue
        waiting.remove(number)
        asha.press("Enter")
        asha.hear(f"^Marked {number}")
        # An announcement is made with the ink, so there is nothing to wait for.
        hints = " ".join(said["text"] for said in page.evaluate("heard.splice(0)"))
        if ready := re.findall("Claim (.+?)!", hints):
            asha.press("Enter")
            won += [asha.hear(f"^{name} is yours!") for name in ready]
        if len(waiting) == 1:
            assert f"Full house needs {min(waiting)}." in hints
    assert len(won) == 6
    assert asha.focus() == QUICK

    page.clock.fast_forward(REST_MS)
    asha.press("n")
    assert asha.hear("^Game over") == "Game over, won by Asha. Your score: 200 points."
    assert asha.focus() == "region: Results"
    asha.use("button: Play again")
    asha.hear("Back in the lobby")
    assert asha.focus() == "region: Lobby"
    asha.use("button: Start the game")
    asha.hear("The game begins")
    asha.press("t")
    assert numbers_in(asha.hear("^Top row")) != ticket


def test_the_keys_work_the_ticket_until_they_are_switched_off(server, phone, evening):
    player = Listener(phone())
    game = evening(server, player.page)
    player.tab_to(rf"button: {game.numbers[0]} \(Top row\)")
    for key, place in [("ArrowUp", 0), ("ArrowDown", 5), ("End", 9), ("ArrowRight", 10)]:
        player.press(key)
        assert numbers_in(player.focus()) == [game.numbers[place]]
    player.press("Tab")
    assert player.focus().startswith("button: Early five")

    game.draw_until_hits(1)
    square = cell(player.page, game.hits[0])
    player.press("t")
    player.hear(f"Called but not marked: {game.hits[0]}\\.")
    square.press("Space")
    expect(square).to_have_attribute("aria-pressed", "true")
    player.press("w")
    player.hear("Early five: 4 to go")
    player.press("l")
    assert numbers_in(player.hear("^Newest first")) == game.called[::-1][:5]
    player.press("c")
    player.hear("Nothing to claim")
    game.host.send("pause")
    player.hear("Game paused")
    game.host.send("resume")
    player.hear("The game carries on")

    game.draw_until_hits(5)
    player.press("i")
    expect(cell(player.page, game.hits[4])).to_have_attribute("aria-pressed", "true")
    player.press("1")
    player.hear("Early five is yours!")
    player.press("?")
    player.use("switch: Single-key shortcuts")
    player.press("Escape")
    player.press("i")
    assert player.page.locator("#tickets .inked").count() == 2


def test_hints_follow_the_ink_and_never_invite_a_late_claim(server, phone, evening):
    page = phone()
    game = evening(server, page)
    early_five = prize(page, "early_five")
    game.draw_until_hits(5)
    for number, note in zip(game.hits, ["20 points"] * 3 + ["One to go", "Ready!"], strict=True):
        cell(page, number).tap()
        expect(early_five).to_have_accessible_name(f"Early five {note}")
    flip(page, "Hints")
    expect(early_five).to_have_accessible_name("Early five 20 points")
    flip(page, "Hints")
    expect(early_five).to_have_accessible_name("Early five Ready!")
    game.draw()
    expect(early_five).to_have_accessible_name("Early five 20 points")


def test_the_large_view_is_three_rows_of_five_big_squares_and_is_remembered(server, phone, evening):
    page = phone()
    game = evening(server, page)
    flip(page, "Large view")
    page.reload()
    boxes = [cell(page, number).bounding_box() for number in game.numbers]
    tops = [box["y"] for box in boxes]
    assert tops == sorted(list(set(tops)) * 5)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    expect(prize(page, "full_house")).to_be_in_viewport(ratio=1)


def test_the_wake_lock_is_taken_again_when_the_page_is_shown(server, phone, evening):
    page = phone(permissions=["screen-wake-lock"])
    page.add_init_script(WATCH_WAKE_LOCKS)
    evening(server, page)
    page.wait_for_function("() => locks.length === 1 && !locks[0].released")
    page.evaluate("show(false)")
    page.wait_for_function("() => locks[0].released")
    page.evaluate("show(true)")
    page.wait_for_function("() => locks.length === 2 && !locks[1].released")
    button(page, "Menu").tap()
    expect(page.locator("#may-sleep")).to_be_hidden()


def test_on_plain_http_the_menu_says_that_the_screen_may_sleep(server, phone):
    page = phone()
    page.goto(f"{plain_url(server)}/t/{client.make_table(server).code}/?watch=1")
    button(page, "Menu").tap()
    expect(page.get_by_text("We cannot keep your screen awake")).to_be_visible()


def test_the_ring_runs_for_as_long_as_the_server_says(server, phone, evening):
    page = phone()
    told = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: told.append(text)))
    game = evening(server, page)

    def expect_ring_to_follow(kind):
        for _ in range(WAIT_MS // 20):
            if last := [one for one in map(json.loads, told) if one["type"] == kind]:
                break
            page.wait_for_timeout(20)
        page.wait_for_function(
            "(ms) => Math.abs(ring.getAnimations()[0]?.effect.getTiming().duration - ms) < 1",
            arg=last[-1]["next_in_s"] * 1000,
        )

    game.draw_until_hits(1)
    told.clear()
    game.host.send("pace", pace=30)
    expect_ring_to_follow("state")
    told.clear()
    page.reload()
    expect_ring_to_follow("state")
    prize(page, "full_house").tap()
    expect_ring_to_follow("held")
