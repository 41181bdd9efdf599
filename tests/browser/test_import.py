"""A file whose headers c8site has never seen, from the drop to a finished event."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from c8site.load import load
from tests.browser.test_desk_screens import serve  # noqa: F401
from tests.importing.test_shapes import POINTS, SEVERAL, points, rows
from tests.web.browsers import room_app

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_from_the_drop_to_a_finished_event(serve, monkeypatch):  # noqa: F811
    Path("events").mkdir()
    page = serve(room_app(), "")
    page.evaluate(DROP, ["kerho.csv", rows("Vuoro,Eka,Toka,T,E", "{r},{a},{b},{y},{x}", "{r},{a},BYE,,")])
    expect(page.locator("#would-make tbody tr").first).to_contain_text("Tia")
    page.get_by_label("Role of T", exact=True).select_option("Wins 2")
    expect(page.locator("#would-make tbody tr").first).to_contain_text("Sol")
    assert Axe().run(page).violations_count == 0
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    page.get_by_role("button", name="Make the event").click()
    expect(page.get_by_role("heading", name="Spring Cup")).to_be_visible()
    results = load(Path("events/spring-cup.xlsx")).results
    assert (points(results), results.status) == (POINTS, "finished")

    monkeypatch.setattr("c8site.web.desk.importing.STEP_SECONDS", 0)
    page.get_by_role("link", name="Events", exact=True).click()
    page.get_by_label("or a spreadsheet of old results").wait_for()
    page.evaluate(DROP, ["more.csv", SEVERAL["by name"][0].replace("Sol", "Yan")])
    page.get_by_role("button", name="Make 2 events").click()
    expect(page.locator("#last-said")).to_contain_text("Imported 2 events from more.csv")
