"""The static page beside the installed desk, in one browser, on one workbook."""

import gzip
import subprocess
import time
from pathlib import Path
from statistics import median

from benchmarks.measure import C8SITE, ratio, show

PLAYERS, STARTS, TAPS = 64, 3, 15
ROUND = "desk/events/open/"
# From the click until the page shows the result as recorded.
TAP = """(body, number) => new Promise((done) => {
  const start = performance.now();
  const shown = ({ detail }) => done(detail.ok && (performance.now() - start) / 1000);
  document.addEventListener("c8:sent", shown, { once: true });
  document.querySelector(`.table[data-number="${number}"] button[value="2-0"]`).click();
})"""


def run() -> None:
    from playwright.sync_api import sync_playwright

    from bundle.build import app_files, write_app
    from tests.app.hosting import PATIENCE, Tab, hosted, launch

    write_app(files := app_files(), Path("host/app"))
    size = sum(len(gzip.compress(data, 6)) for data in files.values()) / 1e6
    show("first visit, gzipped", f"{size:.1f} MB", "at most 15 MB", size <= 15)
    Path("club/events").mkdir(parents=True)
    names = ",".join(f"Player {number}" for number in range(PLAYERS))
    for command in (["new", "events/open.xlsx", "--players", names], ["pair"]):
        subprocess.run([*C8SITE, *command], cwd="club", check=True, capture_output=True)

    with hosted(Path("host").resolve()) as server, sync_playwright() as playwright:
        context = launch(playwright).new_context()
        context.set_default_timeout(PATIENCE)
        start, tab = time.perf_counter(), Tab(context.new_page(), f"{server.address}/app/")
        tab.page.get_by_role("button", name="In this browser").click()
        tab.ready()
        show("first visit to a usable desk, on loopback", f"{time.perf_counter() - start:.1f} s")
        tab.desk.locator("[type=file]").set_input_files("club/events/open.xlsx")
        tab.desk.get_by_role("button", name="Bring it in").click()
        tab.desk.get_by_role("link", name="Round", exact=True).click()
        tab.table(1).wait_for()
        tab.wait_for_bytecode()
        installed, starts, taps = context.new_page(), [], []
        for visit in range(1, STARTS + 1):
            start = time.perf_counter()
            tab.page.reload()
            tab.table(1).wait_for()
            ours = time.perf_counter() - start
            tab.page.wait_for_timeout(ours * 1000)  # it gets ready for later requests, which would slow the other
            start = time.perf_counter()
            with subprocess.Popen(
                [*C8SITE, "serve", "--port", "0"], cwd="club", stdout=subprocess.PIPE, text=True
            ) as desk:
                try:
                    address = next(line.split()[-1] for line in desk.stdout if line.startswith("Your view"))
                    installed.goto(f"{address.rstrip('/')}/{ROUND}")
                    starts.append((ours, time.perf_counter() - start))
                    if visit == STARTS:
                        bodies = (tab.desk.locator("body"), installed.locator("body"))
                        taps = [[body.evaluate(TAP, number) for body in bodies] for number in range(1, TAPS + 1)]
                    installed.goto("about:blank")
                finally:
                    desk.kill()
    assert all(map(all, taps)), "a tap was refused"
    ratio("return visit to a usable desk, beside starting the program", *map(median, zip(*starts, strict=True)))
    ratio(f"a tap with {PLAYERS} players, beside the installed desk", *map(median, zip(*taps, strict=True)), 5)
