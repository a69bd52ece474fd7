"""Setting a table up on a phone."""

from playwright.sync_api import expect

from tests.browser.taps import button, reveal


def test_a_host_designs_a_prize_and_makes_a_table_with_it(server, phone):
    page = phone()
    page.goto(f"{server.url}/new/")
    expect(button(page, "Make the table")).to_be_in_viewport()
    page.get_by_label("Your name").fill("Maya")
    reveal(page.locator("#preset-british")).tap()
    button(page, "Choose prizes, points and gifts").tap()
    button(page, "Add prizes").tap()
    page.get_by_label("Search by any name").fill("jaldi five")
    page.locator(".picker label:visible").tap()
    expect(page.locator("#picker-tally")).to_have_text("4 of 30")
    button(page, "Done").tap()
    button(page, "More points for Early five").tap()

    button(page, "Design your own").tap()
    page.get_by_label("Name of the prize").fill("दादी")
    page.get_by_label("47: row 2, place 3").tap()
    expect(page.locator("#own-preview text")).to_have_text(["47"])
    expect(page.locator("#own-preview")).to_contain_text("Suggested points")
    button(page, "Keep this prize").tap()
    stages = ["1 दादी", "2 Early five", "3 Any line", "4 Two lines", "5 Full house"]
    expect(page.locator(".chosen-name")).to_have_text(stages)
    button(page, "Keep this set-up as a link").tap()
    expect(button(page, "Copy")).to_be_focused()

    button(page, "Make the table").tap()
    expect(page.locator("#lobby")).to_be_visible()
    page.get_by_role("link", name="Change the set-up").tap()
    reveal(page.locator("#setup-list")).tap()
    expect(page.locator(".chosen-name")).to_have_text(stages)
    expect(page.get_by_label("Points for Early five", exact=True)).to_have_value("25")
