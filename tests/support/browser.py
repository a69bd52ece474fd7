"""Real Chromium, in windows the size of a small phone."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

# Unlike localhost this is no secure context, just as a phone finds a server on the home network.
PLAIN_HOST = "tambola.test"
WAIT_MS = 20_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# With no graphics card, drawing the animations would take most of the tests' time.
USUAL = {"locale": "en-GB", "reduced_motion": "reduce"}
FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`);
});
"""


def plain_url(server):
    return f"http://{PLAIN_HOST}:{server.port}"


@pytest.fixture(scope="module")
def browser():
    """Ends with the module: while Playwright runs, its loop makes `asyncio.run` fail."""
    path = program("chromium-headless-shell")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # That loop also trips the ORM's guard, though nothing here is asynchronous.
        # `Server` keeps this from the servers, where the guard must stay on.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        expect.set_options(timeout=WAIT_MS)
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    """`phone(**context_options)` gives a page on a new phone, with cookies of its own.

    An uncaught error or a CSP violation in any of its tabs fails the test.
    """
    contexts = []

    def note_violation(message):
        if message.text.startswith("CSP violation"):
            make.faults.append(message.text)

    def make(**options):
        context = browser.new_context(**{**PHONE, **USUAL, **options})
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note_violation)
        context.on("weberror", lambda web: make.faults.append(web.error.stack or str(web.error)))
        return context.new_page()

    make.faults = []
    yield make
    for context in contexts:
        context.close()
    assert not make.faults, "\n".join(make.faults)
