"""What the worker's JavaScript calls."""

import datetime
import json
import os
from collections.abc import Callable
from email import message_from_string
from functools import partial
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from werkzeug.test import Client

from c8site.club.folder import enclosing_root
from c8site.load import Loaded
from c8site.publish.github import Answer, Connection
from c8site.publish.starter import start_bare_site
from c8site.web.app import create_app
from c8site.web.browser import bytecode
from c8site.web.context import current_site
from c8site.web.host import Host

Carry = Callable[[str, str, str, str | None], str]


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Bridge:
    def __init__(self, root: str, address: str, github: str, carry: Carry, kept: int) -> None:
        """`address` is where the service worker shows the app, and `carry` sends a request to GitHub.

        `kept` is the number of files of bytecode that an earlier visit left.
        """
        self._kept = kept
        Path(root).mkdir(exist_ok=True)
        os.chdir(root)  # messages name files from here
        self._address = address
        self._app = create_app(Path(root), Host(in_browser=True))
        self._app.extensions["c8site.github"] = Connection(github, partial(_send, carry))
        self._client = Client(self._app)  # it keeps the cookies, which a service worker can't set
        bytecode.keep_templates(self._app.jinja_env)
        self._unprepared = bytecode.prepare(self._app.jinja_env)

    def start_site(self) -> None:
        if not enclosing_root(Path.cwd()):
            start_bare_site(Path.cwd())

    def answer(self, method: str, url: str, headers: str, body: Buffer) -> tuple[int, list[tuple[str, str]], bytes]:
        asked = urlsplit(url.removeprefix(self._address))
        with self._client.open(
            asked.path,
            self._address,
            asked.query,
            method=method,
            headers=[tuple(header) for header in json.loads(headers)],
            data=body.to_bytes(),
        ) as response:
            return response.status_code, response.headers.to_wsgi_list(), response.data

    def is_between_events(self) -> bool:
        with self._app.app_context():
            return not any(map(is_under_way, current_site().events().values()))

    def prepare(self) -> bool:
        """One small step. Gives whether more are left."""
        return next(self._unprepared, None) is not None

    def new_bytecode(self) -> bytes | None:
        """All of it, if there is more than was last given."""
        if len(files := bytecode.files()) == self._kept:
            return None
        self._kept = len(files)
        return bytecode.packed(files)


def is_under_way(loaded: Loaded) -> bool:
    """Today's event counts from its check-in. One with a mistake in its file may be half-way."""
    if loaded.event is None or (loaded.results and loaded.results.status == "finished"):
        return False
    return bool(loaded.event.rounds) or loaded.event.settings.date == datetime.date.today()


def _send(carry: Carry, method: str, url: str, headers: dict[str, str], body: str | None) -> Answer:
    # The empty condition keeps the browser from answering out of its cache, where GitHub's answers stay for a minute.
    answer = json.loads(carry(method, url, json.dumps([*headers.items(), ("If-None-Match", "")]), body))
    if answer is None:
        raise OSError("no answer")
    status, fields, text = answer
    return Answer(status, message_from_string(fields), text)
