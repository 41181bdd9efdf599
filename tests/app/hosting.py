"""The static page on a plain server, and an organizer in front of it."""

import contextlib
import functools
import http.server
import os
import threading

from playwright.sync_api import expect

from tests.browser.conftest import CHROMES, QUIET, Cached
from tests.helpers import program

PATIENCE = 180_000  # ms; a first start compiles Python's library
NAMES = ["Ada", "Ben", "Zoë", "Dee", "Łukasz", "Flo"]


def launch(playwright):
    """No name resolves, so nothing can reach another host, whatever the page tries."""
    path = program("Chromium", "chromium", "google-chrome", "chromium-browser", *CHROMES)
    closed = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, closed])


class Unpluggable(Cached):
    def handle(self):
        if self.server.is_up:
            with contextlib.suppress(ConnectionError):  # a page may close in the middle of a download
                super().handle()

    def log_request(self, *arguments):
        self.server.asked.append(f"{self.command} {self.path}")


@contextlib.contextmanager
def hosted(top):
    handler = functools.partial(Unpluggable, directory=os.fspath(top))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.is_up, server.asked, server.address = True, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Tab:
    def __init__(self, page, address):
        self.page, self.address, self.desk = page, address, page.frame_locator("#desk")
        page.goto(address)

    def ready(self):
        expect(self.page.locator("#desk")).to_be_visible(timeout=PATIENCE)
        return self

    def go(self, path):
        self.page.frame("desk").goto(f"{self.address}run/desk/{path}")

    def start_event(self, name):
        """Gives its slug, with round 1 of 3 paired."""
        self.go("")
        if not self.desk.get_by_label("Name", exact=True).count():
            self.desk.get_by_role("link", name="New event").click()
        self.desk.get_by_label("Name", exact=True).fill(name)
        self.desk.get_by_label("Players", exact=True).fill("\n".join(NAMES))
        for offered in self.desk.get_by_label("First table").all():  # while an earlier test's event is running
            offered.fill("")
        self.desk.get_by_role("button", name="Create the event").click()
        self.desk.get_by_label("Rounds", exact=True).fill("3")
        self.desk.locator("#pair-button").click()
        self.table(1).wait_for()
        return self.page.frame("desk").url.split("/events/")[1].split("/")[0]

    def table(self, number):
        return self.desk.locator(f'.table[data-number="{number}"]')

    def tap(self, number, score="2-0"):
        self.table(number).locator(f'button[value="{score}"]').click()

    def record(self, number, score="2-0"):
        self.tap(number, score)
        self.shows(number, score)

    def shows(self, number, score):
        expect(self.table(number).locator(f'button[value="{score}"]')).to_have_attribute("aria-pressed", "true")

    def download(self, link):
        with self.page.expect_download() as download:
            link.click()
        return download.value.path().read_bytes()

    def wait_for_bytecode(self):
        """After this, a start is a return visit's."""
        while not self.page.evaluate("caches.match('bytecode.tar').then(Boolean)"):
            self.page.wait_for_timeout(200)


def publish_first_event(desk, token):
    """Goes from a new club's first screen to its live site. That is six clicks, two of them into a field."""
    desk.get_by_label("Players", exact=True).fill("\n".join(NAMES))
    desk.get_by_role("button", name="Create the event").click()
    desk.locator("#pair-button").wait_for()
    desk.get_by_role("link", name="Publish", exact=True).click()
    desk.get_by_role("link", name="Make a token").hover()  # it leads to GitHub, where no test goes
    desk.get_by_label("Token").fill(token)
    desk.get_by_role("button", name="Publish", exact=True).click()
    expect(desk.get_by_text("GitHub says that it was last brought up to date")).to_be_visible(timeout=PATIENCE)
    expect(desk.get_by_role("img", name="A QR code")).to_be_visible()
