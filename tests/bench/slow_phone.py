"""How long a first visit takes on a slow phone, from the link to a ticket that can be tapped."""

import time

from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, PHONE
from tests.support.client import make_table
from tests.support.programs import find

# Chromium's own "Slow 3G" preset.
SLOW_3G = {
    "offline": False,
    "latency": 2000,
    "downloadThroughput": 50_000,
    "uploadThroughput": 50_000,
}
CPU_SLOWED = 4


def first_visit(servers):
    with servers.start("daphne") as server, sync_playwright() as playwright:
        url = f"http://127.0.0.1:{server.port}"
        seat = make_table(url, pace="manual")
        with seat.connect() as host:
            host.send("start")
        browser = playwright.chromium.launch(
            executable_path=find("chromium-headless-shell"), args=FLAGS
        )
        page = browser.new_context(**PHONE).new_page()
        page.set_default_timeout(180_000)
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_3G)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        began = time.monotonic()
        page.goto(f"{url}/t/{seat.code}/", wait_until="commit")
        page.get_by_label("Your name").fill("Amit")
        invited = time.monotonic()
        page.keyboard.press("Enter")
        page.locator("#tickets button.cell").first.wait_for()
        playable = time.monotonic()
        browser.close()
    return {"invitation_s": invited - began, "playable_s": playable - began}


def files_of_a_first_visit(server):
    """The static files that Chromium fetches, from the invitation to the lobby."""
    url, paths = f"http://127.0.0.1:{server.port}", []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find("chromium-headless-shell"), args=FLAGS
        )
        page = browser.new_context(**PHONE).new_page()
        page.on("request", lambda request: paths.append(request.url.removeprefix(url)))
        page.goto(f"{url}/t/{make_table(url, seats=100).code}/")
        page.get_by_label("Your name").fill("Amit")
        page.keyboard.press("Enter")
        page.locator("#lobby").wait_for()
        page.wait_for_load_state("networkidle")
        browser.close()
    return [path for path in dict.fromkeys(paths) if path.startswith("/static/")]
