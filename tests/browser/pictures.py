"""Draws each theme's preview, and the README's picture, from the real site: `make pictures`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from rooms.themes import FOLDER, THEMES
from tests.browser.taps import draw_until, expect_count, prize, sit, ticket_numbers
from tests.support import client
from tests.support.browser import FLAGS, PHONE, USUAL
from tests.support.programs import program
from tests.support.server import ROOT, Server, checked

PREVIEW = {"width": 800, "height": 420}
TALL_PHONE = {"width": 390, "height": 844}
MARGIN = 30
CARD = """() => {
  const art = document.querySelector(".hero-art").outerHTML;
  const name = '<p><i class="emblem"></i>Tambola</p>';
  document.body.innerHTML = `<main class="garland">${name}${art}</main>`;
}"""
CARD_STYLE = """
main { height: 100vh; display: flex; align-items: center; max-width: none; margin: 0;
  padding: 60px 50px 0 40px;
  background: repeating-conic-gradient(at 22% 50%, var(--dusk) 0 10deg, var(--deep) 0 20deg); }
main::before { zoom: 2; }
main > p { margin: 0 40px 0 0; color: var(--marigold); font-size: 64px;
  font-weight: 900; text-align: center; }
main .emblem { display: block; width: 170px; height: 170px; margin: 0 auto; }
main .hero-art { flex: 1; margin: 0; }
"""


def shot(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def draw_previews(server, browser):
    for name in THEMES:
        page = browser.new_page(viewport=PREVIEW, bypass_csp=True, **USUAL)
        page.goto(server.url)
        page.add_style_tag(url=f"/theme/{name}.css")
        page.add_style_tag(content=CARD_STYLE)
        page.evaluate(CARD)
        few_colours = shot(page).quantize(256, Image.Quantize.FASTOCTREE)
        few_colours.save(FOLDER / name / "preview.png", optimize=True)


def draw_readme(server, browser):
    page = browser.new_page(**{**PHONE, **USUAL, "viewport": TALL_PHONE})
    rules = {"pace": "manual", "marking": "auto", "late_claim": "allowed"}
    party = {"title": "Diwali at home", "theme": "lights"}
    seat = client.make_party(server, party=party, rules=rules)
    guests = [client.join(server, seat.code, name) for name in ("Tara", "Amit", "सीता")]
    sit(page, guests[0])
    with seat.connect() as host, guests[1].connect() as amit:
        expect(page.locator("#lobby-seats")).to_contain_text("सीता")
        shots = [shot(page)]
        host.send("start")
        numbers, called = {*ticket_numbers(page)}, []
        draw_until(host, called, lambda: len(numbers & {*called}) == 5)
        expect_count(page, len(called))
        prize(page, "early_five").tap()
        expect(page.locator("#win")).to_be_visible()
        shots.append(shot(page))
        draw_until(host, called, lambda: len(called) == 90)
        for player, key in ((amit, "top_line"), (host, "four_corners")):
            player.send("claim", ticket=player.state["tickets"][0]["ticket"], prize=key, seen=90)
        prize(page, "full_house").tap()
        host.wait_for("won", prize="full_house")
        host.send("next", seen=90)
        expect(page.locator(".podium")).to_be_visible()
        shots.append(shot(page))
    step = TALL_PHONE["width"] + MARGIN
    size = (3 * step + MARGIN, TALL_PHONE["height"] + 2 * MARGIN)
    whole = Image.new("RGB", size, "#1c1452")
    for place, each in enumerate(shots):
        whole.paste(each, (MARGIN + place * step, MARGIN))
    whole.save(ROOT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        checked(Server(folder)) as site,
        sync_playwright() as playwright,
    ):
        path = program("chromium-headless-shell")
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        draw_previews(site.start(), chromium)
        draw_readme(site, chromium)
