"""The app in this process, and browsers that reach it from made-up addresses."""

import html
import re
from itertools import count
from pathlib import Path

from c8site.web.app import create_app
from c8site.web.site import Host

ROOM = "http://192.0.2.1:8000/"
_addresses = count(2)


def room_app():
    return create_app(Path.cwd(), Host(room_url=ROOM))


def site_of(app):
    return app.extensions["c8site.site"]


def keys_of(app):
    return app.extensions["c8site.keys"]


def words(page):
    """What a page shows, without its hidden notices."""
    shown = re.sub(r"<(p|summary) [^>]*hidden>.*?</\1>|</?bdi[^>]*>", "", page.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", shown)).split())


def value(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


class Browser:
    def __init__(self, app, address="127.0.0.1", url="http://127.0.0.1:8000/"):
        self.client, self.url = app.test_client(), url
        self.client.environ_base["REMOTE_ADDR"] = address

    def get(self, path, **options):
        return self.client.get(path, **{"base_url": self.url, **options})

    def open(self, path, method, **options):
        return self.client.open(path, method=method, **{"base_url": self.url, **options})


class Phone(Browser):
    def __init__(self, app, name=None, slug="e", address=None):
        super().__init__(app, address or f"192.0.2.{next(_addresses) % 240 + 2}", ROOM)
        self.home = f"/events/{slug}/me/"
        self.token = value(self.page(), "csrf")
        if name:
            assert self.send("claim", name=name).status_code == 200

    def page(self):
        return self.get(self.home)

    def version(self):
        return self.get(f"{self.home}version").text

    def send(self, form, **fields):
        return self.open(self.home + form, "POST", data={"csrf": self.token, **fields}, follow_redirects=True)

    def report(self, **fields):
        return self.send("report", **{"table": value(self.page(), "table"), **fields})

    def confirm(self):
        page = self.page()
        return self.send("confirm", table=value(page, "table"), report=value(page, "report"))
