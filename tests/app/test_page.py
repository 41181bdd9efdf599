"""The static page in Chromium. Starting Python is costly, so the tests share one browser's storage, as visits do."""

import base64
import io
import json
import re
import shutil
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from bundle import build
from c8site.club.folder import MANIFEST
from tests.app.hosting import PATIENCE, Tab, hosted, launch, publish_first_event
from tests.helpers import ROOT, c8, document, serving, tree, write
from tests.importing.test_shapes import EVENING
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


def own_events(tab):
    """What the browser's own storage holds, whatever Python takes it to hold."""
    return tab.page.evaluate("""async () => {
      const top = await (await navigator.storage.getDirectory()).getDirectoryHandle("c8site%2Fclub%2Fapp%2F");
      const files = await Array.fromAsync((await top.getDirectoryHandle("events")).values(), (each) => each.getFile());
      return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await file.text()])));
    }""")


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_whole_event_with_no_network_and_a_reload_in_the_middle(world, tab):
    expect(tab.page.get_by_text("Your events are in this browser only.")).to_be_visible()
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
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
        expect(tab.page.locator("#copied")).to_contain_text("went to your downloads")
        while not downloads:
            tab.page.wait_for_timeout(50)
        (copy,) = (unzipped(download.path().read_bytes()) for download in downloads)
        tab.page.get_by_role("button", name="OK").click()
        book = write("friday.xlsx", copy[f"events/{slug}.xlsx"])
        shown = tab.page.evaluate("slug => fetch(`run/events/${slug}/results.json`).then(r => r.json())", slug)
        folder = unzipped(tab.download(tab.page.get_by_role("button", name="Download a copy")))
    finally:
        world.server.is_up = True
        tab.page.context.set_offline(False)
    read = document(book)
    assert read["status"] == "finished" and len(read["standings"]) == 6 and read["standings"] == shown["standings"]
    assert folder[f"events/{slug}.xlsx"] == book.read_bytes() and "c8site.yaml" in folder


def test_old_results_are_imported_step_by_step(tab):
    book = openpyxl.Workbook()
    book.active.append(["Event", "Round", "Home", "Away", "Result"])
    for night in range(1, 31):
        for number, one, other, *games in EVENING:
            book.active.append([f"Night {night}", number, one, other or "BYE", other and "{}-{}".format(*games)])
    book.save("nights.xlsx")
    tab.go("")
    tab.desk.get_by_label("or a spreadsheet of old results").set_input_files("nights.xlsx")
    tab.desk.get_by_role("button", name="Bring it in").click()
    expect(tab.desk.locator("#would-make")).to_contain_text("Sol", timeout=PATIENCE)
    tab.desk.get_by_role("button", name="Make 30 events").click()
    expect(tab.desk.locator("#last-said")).to_contain_text("Imported 30 events", timeout=PATIENCE)
    assert sum(name.startswith("night-") for name in own_events(tab)) == 30
    tab.desk.get_by_role("button", name="Undo").click()
    expect(tab.desk.get_by_role("link", name="Night 30")).to_have_count(0, timeout=PATIENCE)
    assert not any(name.startswith("night-") for name in own_events(tab))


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


def test_with_no_createwritable_a_change_of_several_files_is_still_all_or_nothing(tab):
    """As in Safari before version 26. The renamed file is cut off half-way, and then the old one can't be deleted."""
    slug = tab.start_event("Safari")
    (worker,) = tab.page.workers
    worker.evaluate("""() => {
      const { createWritable } = FileSystemFileHandle.prototype, { removeEntry } = FileSystemDirectoryHandle.prototype;
      delete FileSystemFileHandle.prototype.createWritable;
      const { write } = FileSystemSyncAccessHandle.prototype;
      self.cutOff = (starts) => (FileSystemSyncAccessHandle.prototype.write = function (data, options) {
        if (options.at || data[0] !== 80 || starts--) return write.call(this, data, options); // 80 starts a workbook
        return write.call(this, data.subarray(0, 99).map(() => 0), options);
      });
      self.keepFile = (wanted) => (FileSystemDirectoryHandle.prototype.removeEntry = function (name, options) {
        if (name !== wanted) return removeEntry.call(this, name, options);
        wanted = null;
        return Promise.reject(new DOMException("", "NoModificationAllowedError"));
      });
      self.mend = () => (FileSystemFileHandle.prototype.createWritable = createWritable);
    }""")
    tab.record(1)
    before = own_events(tab)
    worker.evaluate("void cutOff(1)")  # the copy for undo comes first
    tab.tap(2)
    expect(tab.page.locator("#trouble")).to_contain_text("That was not recorded. The storage is full.")
    assert own_events(tab) == before
    worker.evaluate("name => void keepFile(name)", f"{slug}.xlsx")
    tab.go(f"events/{slug}/settings")
    tab.desk.get_by_label("Rename it").fill("Other")
    tab.desk.get_by_role("button", name="Rename").click()
    expect(tab.page.locator("#trouble")).to_contain_text("That was not recorded. A file is read-only")
    tab.go(f"events/{slug}/")
    assert own_events(tab) == before
    tab.record(2)
    worker.evaluate("void mend()")


def test_from_an_empty_folder_to_a_live_site_and_back_from_its_backup(world, first):
    pick(tab := first, "published", {})
    publish_first_event(tab.ready().desk, github_mock.TOKEN)
    site, backup = (world.github.repositories[f"club/crazier-eights-events{end}"] for end in ("", "-backup"))
    (event,) = (name for name in backup.files("main") if name.startswith("events/"))
    assert backup.files("main")[event] == bytes(tab.page.evaluate(READ, event)) and "index.html" in site.files(
        "gh-pages"
    )

    # The desk answers while GitHub does not. A newer backup must get past the browser's cache.
    tab.go(f"events/{Path(event).stem}/")
    answering = threading.Event()
    world.github.before = lambda *_: answering.wait(60)
    backup.commit_by_hand("main", {"pages/news.md": b"# News"})
    tab.desk.get_by_role("button", name="Publish now").click()
    tab.desk.locator("#pair-button").click()
    tab.record(1)
    expect(tab.desk.locator("#published")).to_contain_text("Publishing")
    answering.set()
    expect(tab.desk.locator("#published")).to_contain_text("Site is up to date", timeout=PATIENCE)
    assert "pages/news.html" in site.files("gh-pages")

    stored = """async function all(folder) {
      const texts = [JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])];
      for await (const entry of (folder ?? await navigator.storage.getDirectory()).values()) {
        texts.push(entry.kind === "file" ? await (await entry.getFile()).text() : await all(entry));
      }
      return texts.join();
    }"""
    assert site.name in (texts := tab.page.evaluate(stored)) and github_mock.TOKEN not in texts
    with hosted(world.top) as other:
        for place in (tab.page, tab.page.frame("desk"), *tab.page.workers):
            assert (
                place.evaluate("to => fetch(to, {mode: 'no-cors'}).then(() => 'sent', () => 'held')", other.address)
                == "held"
            )
        assert other.asked == []

    pick(tab, "restored", {})
    tab.ready().desk.get_by_role("link", name="Open a club that exists").click()
    tab.desk.get_by_label("The backup’s repository").fill(backup.name)
    tab.desk.get_by_label("Token").fill(github_mock.TOKEN)
    tab.desk.get_by_role("button", name="Open the backup").click()
    tab.desk.locator(".events a").first.click()
    tab.shows(1, "2-0")


def test_the_installed_desk_goes_the_same_way(world, monkeypatch):
    with github_mock.running() as github, world.browser.new_context() as context:
        monkeypatch.setenv("C8SITE_GITHUB_API", github.address)
        c8("init")
        with serving() as address:
            (page := context.new_page()).goto(f"{address}desk/")
            publish_first_event(page, github_mock.TOKEN)
            assert Axe().run(page).violations_count == 0
    assert "index.html" in github.repositories["club/crazier-eights-events"].files("gh-pages")


def test_the_sample_site_in_a_picked_folder_builds_to_the_same_bytes(first):
    shutil.copytree(ROOT / "events", "events")
    extras = {"ratings": "yes", "time zone": "Europe/Warsaw"}  # so that every library has a part
    settings = (ROOT / "c8site.yaml").read_text("utf-8")
    write(
        "c8site.yaml", settings + "".join(f"{key}: {value}\n" for key, value in extras.items() if key not in settings)
    )
    write("pages/about.md", "# Café\n[Rules](../rules/index.html) & <b>more</b>".encode("cp1252"))
    pick(tab := first, "samples", tree("."))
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

    tab.record(3)
    put(tab, path, Path(path).read_bytes())  # as a window that was left open saves it
    tab.desk.get_by_role("button", name="Put it back").click()
    tab.shows(3, "2-0")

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
