"""Runs an event in the web page in Firefox and in WebKit, with its host unplugged and a reload in the middle.

This is a longer check, which `python dev.py test` leaves out. It needs selenium, Firefox with geckodriver, and WebKitGTK
with its driver and a display: `xvfb-run pytest tests/app/other_browsers.py`. WebKit runs twice, the second time with no
`createWritable`, as Safari is before version 26.
"""

import zipfile
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from bundle import build
from tests.app.hosting import hosted
from tests.helpers import eventually, program
from tests.publish import github_mock


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("network.dns.forceResolve", "127.0.0.1")  # so that it reaches no other host
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver", "geckodriver")))


def webkit(*features):
    """WebKitGTK has Safari's storage, but switched off."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument(f"--features=StorageAPI,FileSystem,AccessHandle{''.join(f',{name}' for name in features)}")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKit's driver", "WebKitWebDriver")))


BROWSERS = {
    "firefox": firefox,
    "webkit": lambda downloads: webkit("FileSystemWritableStream"),
    "older": lambda downloads: webkit("-FileSystemWritableStream"),
}


class Visitor:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector, frame="desk", then=lambda element: None):
        def shown(browser):
            browser.switch_to.default_content()
            if frame:
                browser.switch_to.frame(browser.find_element("id", frame))
            then(next(each for each in browser.find_elements("css selector", selector) if each.is_displayed()))
            return True

        try:
            WebDriverWait(self.browser, 90, 0.3, (WebDriverException, StopIteration)).until(shown)
        except WebDriverException:
            self.browser.switch_to.default_content()
            pytest.fail(f"No {selector}. The page says: {self.browser.find_element('tag name', 'body').text}")

    def click(self, selector, frame="desk"):
        self.find(selector, frame, lambda element: self.browser.execute_script("arguments[0].click()", element))

    def type(self, selector, text):
        self.find(
            selector,
            "desk",
            lambda element: self.browser.execute_script("arguments[0].value = arguments[1]", element, text),
        )

    def reload(self):
        """As the reload button does. Firefox's driver would force it, which goes past any service worker."""
        self.browser.switch_to.default_content()
        old = self.browser.find_element("tag name", "body")
        self.browser.execute_script("location.reload()")
        WebDriverWait(self.browser, 90).until(staleness_of(old))

    def record(self, round_, table):
        self.click(f'[id^="table-{round_}-{table}-"] button[value="2-0"]')
        self.find(f'[id^="table-{round_}-{table}-"] [aria-pressed=true]')


@pytest.mark.parametrize("name", BROWSERS)
def test_an_event_with_no_host_and_a_reload_ends_with_a_copy_and_is_published(name, folder):
    with github_mock.running() as github, hosted(folder) as server, BROWSERS[name](folder) as browser:
        build.write_app(build.app_files(github.address), folder / "app")
        browser.get(f"{server.address}/app/")
        (visitor := Visitor(browser)).click("#own", None)
        assert browser.execute_script("return 'createWritable' in FileSystemFileHandle.prototype") == (name != "older")
        visitor.type("[name=players]", "Ada\nBen\nZoë\nDee")
        server.is_up = False
        visitor.click("#new button.primary")
        visitor.click("#pair-button")
        visitor.record(1, 1)
        visitor.reload()
        visitor.find('.table[data-number="1"] [aria-pressed=true]')
        visitor.record(1, 2)
        address = browser.execute_script("return top.location.href")
        browser.get("about:blank")
        browser.get(address)
        visitor.click("#pair-button")
        visitor.record(2, 1)
        visitor.record(2, 2)
        visitor.click("#pair-button")
        visitor.record(3, 1)
        visitor.click('[id^="table-3-2-"] button[value="2-0"]')
        visitor.find("#copied", None)
        if name == "firefox":  # WebKit's test browser saves no download
            copy = eventually(lambda: next(filter(zipfile.is_zipfile, folder.glob("club-*.zip")), None))
            assert any(each.startswith("events/") for each in zipfile.ZipFile(copy).namelist())
        visitor.click('nav a[href$="/publish"]')
        visitor.type("[name=token]", github_mock.TOKEN)
        visitor.click("#set-up button.primary")
        visitor.find("#live")
    assert [bool(each.files("gh-pages")) for each in github.repositories.values()] == [False, True]
