"""One table, and each phone in its own language and digits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.taps import button, prize
from tests.support import client
from tests.support.browser import plain_url
from tests.support.server import ROOT

DEVANAGARI = str.maketrans("0123456789", "०१२३४५६७८९")


def sit(page, name, words):
    page.locator("[name=name]").fill(name)
    button(page, words).tap()
    expect(page.locator("#lobby")).to_be_visible()


def test_one_table_mixes_the_languages(server, phone):
    seat = client.make_table(server, name="माया", seats=3, pace="manual")
    url = f"{plain_url(server)}/t/{seat.code}/"
    nepali, hindi, fonts = phone(), phone(locale="hi-IN"), []
    nepali.on("request", lambda one: fonts.extend(re.findall(r"-(\w+)\.\w+\.woff2", one.url)))

    # A font is asked for only once the page is laid out, which can be after the network is idle.
    with nepali.expect_request(re.compile(r"\.woff2")):
        nepali.goto(plain_url(server), wait_until="networkidle")
    assert fonts == ["switcher"]
    nepali.goto(url)
    nepali.locator("header").get_by_role("button", name="नेपाली").tap()
    expect(nepali.locator("html")).to_have_attribute("lang", "ne")
    sit(nepali, "आमा 2", "सिटमा बस्नुहोस्")
    hindi.goto(url)
    sit(hindi, "दादी", "सीट लें")

    with seat.connect() as host:
        host.send("start")
        expect(nepali.locator("#tickets .ticket-grid button")).to_have_count(15)
        ticket = nepali.locator("#tickets .ticket-grid button").all_text_contents()
        button(nepali, "मेनु").tap()
        button(nepali, "देवनागरी अङ्क १२३").tap()
        expect(nepali.locator("#tickets .ticket-grid button")).to_have_text(
            [number.translate(DEVANAGARI) for number in ticket]
        )
        expect(nepali.locator("#tickets .ticket-owner")).to_have_text("आमा 2")

        prize(hindi, "full_house").tap()
        expect(hindi.locator("#notice")).to_have_text("अभी पूरा नहीं हुआ। कोई बात नहीं।")
        prize(nepali, "full_house").tap()
        expect(nepali.locator("#notice")).to_have_text("अझै पूरा भएको छैन। केही बिग्रेन।")

        count, waiting = 0, set(map(int, ticket))
        while waiting:
            assert host.send("next", seen=count)["ok"]
            count += 1
            waiting.discard(number := host.wait_for("call", count=count)["number"])
        expect(nepali.locator("#token")).to_have_text(str(number).translate(DEVANAGARI))
        expect(nepali.locator("#count")).to_have_text(f"90 मध्ये {count}".translate(DEVANAGARI))
        expect(hindi.locator("#count")).to_have_text(f"90 में से {count}")
        assert not re.search("[0-9]", nepali.locator("#game").inner_text().replace("आमा 2", ""))
        for page in (nepali, hindi):
            assert not re.search("[A-Za-z]", page.locator("#game").inner_text())
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            last = prize(page, "full_house").bounding_box()
            assert last["y"] + last["height"] <= 640

        prize(nepali, "full_house").tap()
        host.wait_for("won", prize="full_house")
        expect(prize(hindi, "full_house")).to_contain_text(re.compile("फ़ुल हाउस.*आमा 2"))
        host.send("next", seen=count)

    expect(nepali.locator(".results-winner h2")).to_have_text("आमा 2 को जित!")
    expect(nepali.locator(".results-scores .won")).to_contain_text(re.compile("आमा 2.*७०"))
    expect(hindi.locator(".results-scores .won td")).to_have_text("70")
    for page in (nepali, hindi):
        assert not re.search("[A-Za-z]", page.locator("#results").inner_text())
    assert {"regular", "bold"} <= set(fonts)


@pytest.mark.parametrize(("language", "singular"), [("en", [1]), ("ne", [1]), ("hi", [0, 1])])
def test_the_browser_takes_its_plural_rule_from_the_catalogue(server, phone, language, singular):
    page = phone(locale=language, service_workers="block")
    page.goto(f"{plain_url(server)}/caller/")
    source = ROOT / "rooms" / "frontend" / "js" / "language"
    page.route(
        "**/source/*", lambda route: route.fulfill(path=source / route.request.url.split("/")[-1])
    )
    counts = [0, 1, 2, 2.5, 101, 1001]
    forms = page.evaluate(
        """async (counts) => {
          const words = document.getElementById("words");
          const sentence = words.textContent === "{}" ? {} : {one: ["one", "many"]};
          words.textContent = JSON.stringify({...JSON.parse(words.textContent), ...sentence});
          const {ngettext} = await import("/source/words.js");
          return counts.map((count) => ngettext("one", "many", count));
        }""",
        counts,
    )
    assert forms == ["one" if count in singular else "many" for count in counts]
