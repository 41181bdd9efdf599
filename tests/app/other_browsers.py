"""Runs an event in the web page in Firefox and in WebKit, with its host unplugged and a reload in the middle.

This is a longer check, which `python dev.py test` leaves out. It needs Firefox, and WebKitGTK's MiniBrowser with a
display: `xvfb-run pytest tests/app/other_browsers.py`. A script in the page does the clicking, because WebDriver gives
WebKit a private window with no storage, and makes Firefox reload past the service worker. WebKitGTK has no
`createSyncAccessHandle`, which Safari needs before version 26, so test_page.py tries that way in Chromium.
"""

import hashlib
import json
import os
import signal
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest

from bundle import build
from tests.app.hosting import hosted
from tests.helpers import eventually, program, write
from tests.publish import github_mock

ENVIRONMENT = dict(os.environ)  # with the display, which is taken away from tests


def firefox(folder, port):
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(folder), "network.dns.disabled": True}
    settings |= {"network.proxy.type": 1}  # whatever it would send to another host ends at the test's own server
    for kind in ("http", "ssl"):
        settings |= {f"network.proxy.{kind}": "127.0.0.1", f"network.proxy.{kind}_port": port}
    write("profile/user.js", "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in settings.items()))
    return [program("Firefox", "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", folder / "profile"]


def webkit():
    """WebKitGTK has Safari's storage, but switched off."""
    path = program("WebKitGTK", "MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    return [path, "--features=StorageAPI,FileSystem,AccessHandle,+FileSystemWritableStream"]


def with_script(files):
    script = Path(__file__).with_suffix(".js").read_bytes().replace(b"TOKEN", github_mock.TOKEN.encode())
    page = files["index.html"].replace(b"</head>", b'<script type="module" src="evening.js"></script></head>')
    listing, changed = json.loads(files[build.LISTING]), {"evening.js": script, "index.html": page}
    for name, data in changed.items():
        listing["files"][name] = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    return files | changed | {build.LISTING: json.dumps(listing).encode()}


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_an_event_with_no_host_and_a_reload_ends_with_a_copy_and_is_published(name, folder):
    with github_mock.running() as github, hosted(folder) as server:
        build.write_app(with_script(build.app_files(github.address)), folder / "app")
        command = firefox(folder, server.server_port) if name == "firefox" else webkit()
        home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}

        def reports():
            said = [unquote(line.partition("?")[2]) for line in server.asked if line.startswith("GET /report")]
            if "unplug" in said and (folder / "app").exists():
                (folder / "app").rename(folder / "unplugged")
            return said if said and said[-1].startswith("end") else None

        with subprocess.Popen([*command, f"{server.address}/app/"], env=ENVIRONMENT | home, process_group=0) as browser:
            try:
                said = eventually(reports, 280)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
    assert said[-1] == "end: done"
    assert [bool(each.files("gh-pages")) for each in github.repositories.values()] == [False, True]
    if name == "firefox":  # WebKit's sample browser asks where to save it
        (copy,) = folder.glob("club-*.zip")
        assert any(each.startswith("events/") for each in zipfile.ZipFile(copy).namelist())
