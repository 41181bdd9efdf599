import contextlib
import functools
import http.server
import os
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from tests.helpers import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# Chromium loads pages of its own for each window's address bar, which would be much of a test's work.
QUIET += [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,PaintHolding",
]
CHROMES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("Chromium", "chromium", "google-chrome", "chromium-browser", *CHROMES)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, serve_app):  # its pages close before their servers do
    """Opens a page in a browser of its own. A console error, or a request to another host, fails the test."""
    faults = []
    with contextlib.ExitStack() as contexts:

        def visit(address, width=360, height=740, **options):
            context = contexts.enter_context(
                browser.new_context(viewport={"width": width, "height": height}, **options)
            )
            page = context.new_page()
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", faults.append)
            page.on(
                "request", lambda r: r.url.startswith(("http://127.0.0.1", "file:", "data:")) or faults.append(r.url)
            )
            if address:
                page.goto(address)
            return page

        yield visit
    assert faults == []


@pytest.fixture
def serve_app():
    """Serves an app from this process, and gives its address."""
    servers = []

    def serve_app(app):
        servers.append(server := make_server("127.0.0.1", 0, app, threaded=True))
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        return f"http://127.0.0.1:{server.port}/"

    yield serve_app
    for server in servers:
        server.shutdown()


class Cached(http.server.SimpleHTTPRequestHandler):
    """Answers as GitHub Pages does, with ten minutes of caching."""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A folder, and the address at which its `club` sub-folder is served."""
    top = tmp_path_factory.mktemp("host")
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Cached, directory=os.fspath(top))
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield top / "club", f"http://127.0.0.1:{server.server_port}/club/"
        server.shutdown()
