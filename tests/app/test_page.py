"""The static page in Chromium. Starting Python is costly, so the tests share one browser's storage, as visits do."""

import base64
import io
import json
import re
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from bundle import build
from c8site.club.folder import MANIFEST, WORKFLOW
from tests.app.hosting import PATIENCE, Tab, hosted, launch
from tests.helpers import ROOT, c8, document, tree, write
from tests.publish import github_mock

# A picked folder and the browser's own storage have one interface, so a folder in the one stands in for the other.
STAND_INS = """
window.picked = async () => (await navigator.storage.getDirectory()).getDirectoryHandle(localStorage.picked, {create: true});
window.showDirectoryPicker = picked;
if (window.FileSystemHandle) {
  FileSystemHandle.prototype.queryPermission = async () => localStorage.permission ?? "granted";
  FileSystemHandle.prototype.requestPermission = async () => (localStorage.permission = "granted");
}
window.fileAt = async (path) => {
  let folder = await picked();
  for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, {create: true});
  return folder.getFileHandle(path.split("/").pop(), {create: true});
};
"""
WRITE = """async ([path, data]) => {
  const draft = await (await fileAt(path)).createWritable();
  await draft.write(Uint8Array.from(atob(data), (letter) => letter.charCodeAt()));
  await draft.close();
}"""
READ = "async (path) => [...new Uint8Array(await (await (await fileAt(path)).getFile()).arrayBuffer())]"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    top = tmp_path_factory.mktemp("host")
    with github_mock.running() as github, hosted(top) as server, sync_playwright() as playwright:
        build.write_app(build.app_files(github.address), top / "club" / "app")
        address, browser = f"{server.address}/club/app/", launch(playwright)
        yield SimpleNamespace(github=github, server=server, top=top, address=address, browser=browser)


@pytest.fixture(scope="module")
def first(world):
    context, faults = world.browser.new_context(), []
    context.set_default_timeout(PATIENCE)
    context.add_init_script(STAND_INS)
    context.on("weberror", lambda fault: faults.append(fault.error))
    allowed = (world.address, world.github.address, "data:")
    context.on("request", lambda request: request.url.startswith(allowed) or faults.append(request.url))
    tab = Tab(context.new_page(), world.address)
    tab.page.get_by_role("button", name="In this browser").click()
    tab.ready().wait_for_bytecode()
    yield tab
    assert faults == []
    assert all(re.fullmatch(r"GET /club/app/[\w.-]*(\?\w+)?", line) for line in world.server.asked)


@pytest.fixture
def tab(first):
    """In the browser's own storage."""
    if first.page.locator("#in-folder").is_visible():
        first.page.get_by_role("button", name="Change place").click()
        with first.page.expect_navigation():
            first.page.get_by_role("button", name="In this browser").click()
    return first.ready()


def put(tab, path, data):
    tab.page.evaluate(WRITE, [path, base64.b64encode(data).decode()])


def pick(tab, name, files):
    tab.page.evaluate("name => localStorage.picked = name", name)
    for path, data in files.items():
        put(tab, path, data)
    tab.page.get_by_role("button", name="Change place").click()
    with tab.page.expect_event("load"):
        tab.page.get_by_role("button", name="In a folder").click()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_whole_event_with_no_network_and_a_reload_in_the_middle(world, tab):
    expect(tab.page.get_by_text("Your events are in this browser only.")).to_be_visible()
    world.server.is_up = False
    tab.page.context.set_offline(True)
    try:
        slug = tab.start_event("Friday")
        tab.record(1)
        tab.page.reload()
        tab.ready().shows(1, "2-0")
        tab.record(2, "1-2")
        tab.record(3, "2-1")
        for round_ in (2, 3):
            tab.desk.locator("#pair-button").click()
            expect(tab.desk.locator("#last-said")).to_contain_text(f"aired round {round_}")
            tab.record(1)
            tab.record(2)
            tab.tap(3)
        expect(tab.desk.get_by_text("Do this now")).to_be_visible()
        book = write("friday.xlsx", tab.download(tab.desk.get_by_role("link", name="Download")))
        shown = tab.page.evaluate("slug => fetch(`run/events/${slug}/results.json`).then(r => r.json())", slug)
        folder = unzipped(tab.download(tab.page.get_by_role("link", name="Download a copy")))
    finally:
        world.server.is_up = True
        tab.page.context.set_offline(False)
    read = document(book)
    assert read["status"] == "finished" and len(read["standings"]) == 6 and read["standings"] == shown["standings"]
    assert folder[f"events/{slug}.xlsx"] == book.read_bytes() and "c8site.yaml" in folder


def test_further_windows_share_one_desk(tab):
    slug = tab.start_event("Windows")
    second = Tab(tab.page.context.new_page(), tab.address).ready()
    second.go(f"events/{slug}/share")
    with second.page.expect_popup() as projector:
        second.desk.get_by_role("link", name="Projector").click()
    expect(projector.value.get_by_text("Łukasz").first).to_be_visible()
    second.desk.get_by_role("link", name="Round", exact=True).click()
    assert second.page.workers == []
    second.record(1, "0-2")
    tab.record(2)
    tab.shows(1, "0-2")
    with second.page.expect_worker():  # the second tab takes over
        tab.page.close()
    second.record(3)
    second.shows(2, "2-0")
    projector.value.close()
    vars(tab).update(vars(second))


def test_full_storage_records_nothing_and_says_so(world, tab):
    slug = tab.start_event("Full")
    tools = tab.page.context.new_cdp_session(tab.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": world.server.address, "quotaSize": 1})
    tab.tap(1)
    expect(tab.page.locator("#trouble")).to_contain_text("That was not recorded. The storage is full.")
    tab.go(f"events/{slug}/")
    expect(tab.table(1).locator("[aria-pressed]")).to_have_count(0)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": world.server.address})
    tab.record(1, "2-1")
    expect(tab.page.locator("#trouble")).to_be_hidden()


def test_a_dropped_workbook_is_saved_to_github_and_the_token_goes_nowhere_else(world, tab):
    data = (ROOT / "events" / "sample-double-elimination.xlsx").read_bytes()
    tab.go("")
    drop = """(body, data) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(data)], "dropped.xlsx"));
      body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    tab.desk.locator("body").evaluate(drop, list(data))
    tab.desk.get_by_role("link", name="Share", exact=True).click()
    tab.desk.get_by_role("link", name="Save to GitHub").click()
    tab.desk.get_by_label("Repository").fill(github_mock.NAME)
    tab.desk.get_by_label("Token").fill(github_mock.TOKEN)
    for box in tab.desk.get_by_label("All of this may be public").all():
        box.check()
    tab.desk.get_by_role("button", name="Save to GitHub").click()
    expect(tab.desk.locator("#saved")).to_be_visible(timeout=PATIENCE)
    assert world.github.files["events/dropped.xlsx"] == data and WORKFLOW in world.github.files
    (wheel,) = (data for name, data in world.github.files.items() if name.endswith(".whl"))
    assert unzipped(wheel)["c8site/cli.py"] == (ROOT / "c8site" / "cli.py").read_bytes()
    assert any(b"Requires-Dist: jinja2" in part for name, part in unzipped(wheel).items() if name.endswith("METADATA"))

    world.github.files["events/dropped.xlsx"] = b"newer"  # which the browser's cache must not hide
    for box in tab.desk.get_by_label("All of this may be public").all():
        box.check()
    tab.desk.get_by_role("button", name="Save to GitHub").click()
    expect(tab.desk.get_by_text("It was left alone")).to_be_visible()

    stored = """async function all(folder) {
      const texts = [JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])];
      for await (const entry of (folder ?? await navigator.storage.getDirectory()).values()) {
        texts.push(entry.kind === "file" ? await (await entry.getFile()).text() : await all(entry));
      }
      return texts.join();
    }"""
    assert github_mock.NAME in (texts := tab.page.evaluate(stored)) and github_mock.TOKEN not in texts
    with hosted(world.top) as other:
        for place in (tab.page, tab.page.frame("desk"), *tab.page.workers):
            assert (
                place.evaluate("to => fetch(to, {mode: 'no-cors'}).then(() => 'sent', () => 'held')", other.address)
                == "held"
            )
        assert other.asked == []


def test_the_sample_site_in_a_picked_folder_builds_to_the_same_bytes(tab):
    shutil.copytree(ROOT / "events", "events")
    extras = {"ratings": "yes", "time zone": "Europe/Warsaw"}  # so that every library has a part
    settings = (ROOT / "c8site.yaml").read_text("utf-8")
    write(
        "c8site.yaml", settings + "".join(f"{key}: {value}\n" for key, value in extras.items() if key not in settings)
    )
    write("pages/about.md", "# Café\n[Rules](../rules/index.html) & <b>more</b>".encode("cp1252"))
    pick(tab, "samples", tree("."))
    expect(tab.ready().page.locator("#in-folder")).to_contain_text("Your events are in the folder samples.")
    tab.go("site")
    built = unzipped(tab.download(tab.desk.get_by_role("link", name="The built site")))
    c8("build")
    installed = {name: data for name, data in tree("site").items() if name != MANIFEST}
    assert built.keys() == installed.keys() and len(built) > 100
    assert [name for name in built if built[name] != installed[name]] == []


def test_a_picked_folder_with_outside_changes_a_lapsed_permission_and_a_new_version(world, first):
    tab, listing = first, world.top / "club" / "app" / build.LISTING
    listing.write_text(json.dumps(json.loads(listing.read_text()) | {"build": "next"}))
    tab.page.evaluate("localStorage.permission = 'prompt'")
    tab.page.evaluate("localStorage.picked = 'documents'")
    put(tab, "taxes.pdf", b"")
    tab.page.get_by_role("button", name="Change place").click()
    tab.page.get_by_role("button", name="In a folder").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("The folder documents holds other things")
    tab.page.get_by_role("button", name="Back to the desk").click()
    pick(tab, "club", {})
    expect(tab.page.locator("#trouble")).to_contain_text("needs your permission")
    assert Axe().run(tab.page).violations_count == 0
    tab.page.get_by_role("button", name="Allow the folder").click()
    path = f"events/{tab.ready().start_event('Real')}.xlsx"
    tab.record(1)
    write(path, bytes(tab.page.evaluate(READ, path)))
    c8("score", path, "--table", "2", "--result", "0-2")
    put(tab, "events/notes.txt", b"mine")
    put(tab, path, Path(path).read_bytes())
    tab.shows(2, "0-2")
    expect(tab.page.locator("#outside")).to_contain_text(f"Another program saved {path}")

    (worker,) = tab.page.workers
    worker.evaluate("""() => {
      const { prototype } = FileSystemFileHandle, { createWritable } = prototype;
      self.failOnce = (act) => (prototype.createWritable = async function () {
        if (!this.name.startsWith("0") && this.name.endsWith(".xlsx")) {
          prototype.createWritable = createWritable;
          await act(this);
        }
        return createWritable.call(this);
      });
      failOnce(() => Promise.reject(new DOMException("", "NotAllowedError")));
    }""")
    tab.tap(3)
    expect(tab.page.locator("#trouble")).to_contain_text("That was not recorded. The browser needs your permission")
    tab.page.get_by_role("button", name="Allow the folder").click()
    c8("score", path, "--table", "3", "--result", "1-2")
    save = "data => void failOnce(file => file.createWritable().then(w => w.write(Uint8Array.from(data)).then(() => w.close())))"
    worker.evaluate(save, list(Path(path).read_bytes()))
    tab.tap(3)
    expect(tab.page.locator("#trouble")).to_contain_text(f"Another program changed {path} just now")
    tab.shows(3, "1-2")
    assert bytes(tab.page.evaluate(READ, "events/notes.txt")) == b"mine"

    in_use = "fetch('files.json').then(r => r.json()).then(listing => listing.build)"
    expect(tab.page.locator("#update")).to_be_visible()
    tab.page.reload()
    assert tab.ready().page.evaluate(in_use) != "next"
    c8("set", path, "--finished")
    put(tab, path, Path(path).read_bytes())
    tab.page.reload()
    assert tab.ready().page.evaluate(in_use) == "next"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("delete window.WebAssembly", "This browser can’t run the desk"),
        ("caches.match = () => Promise.reject(new DOMException('', 'SecurityError'))", "refuses to store anything"),
        ("Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'))", "storage is full"),
        ("crypto.subtle.digest = async () => new ArrayBuffer(32)", "could not be downloaded whole"),
    ],
)
def test_a_browser_that_cannot_run_it_says_why(world, script, said):
    with world.browser.new_context() as context:
        context.add_init_script(script)
        page = Tab(context.new_page(), world.address).page
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator("#choose")).to_be_hidden()
