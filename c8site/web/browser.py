"""The app inside a browser's worker, under Pyodide. templates/app/ is the other half."""

import datetime
import importlib
import io
import json
import os
import py_compile
import sys
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemBytecodeCache
from werkzeug.test import Client

from c8site.club.folder import enclosing_root
from c8site.load import Loaded
from c8site.publish.background import Publisher
from c8site.publish.club_files import is_event
from c8site.publish.starter import start_bare_site
from c8site.publish.steps import Request, Response
from c8site.transaction import settle_cut_off_change
from c8site.web.app import create_app
from c8site.web.site import Host, LiveSite


class Buffer(Protocol):
    """JavaScript's bytes, as Pyodide hands them over."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    """The app, with the methods that the worker's JavaScript calls."""

    def __init__(self, root: str, address: str, github: str, kept: int) -> None:
        """Makes the app for the service worker to show at `address`. `github` is the address of GitHub's API.

        `kept` is the number of files of bytecode that an earlier visit left.
        """
        self._kept = kept
        Path(root).mkdir(exist_ok=True)
        os.chdir(root)  # messages name files from here
        self._address = address
        self._app = create_app(Path(root), Host(in_browser=True, github=github))
        self._site: LiveSite = self._app.extensions["c8site.site"]
        self._publisher: Publisher = self._app.extensions["c8site.publisher"]
        self._client = Client(self._app)  # it keeps the cookies, which a service worker can't set
        _cache_compiled_templates(self._app.jinja_env)
        self._unprepared = precompile(self._app.jinja_env)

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
            if method == "GET":  # for `ask` in live.js
                response.headers["X-Address"] = url.partition("#")[0]
            return response.status_code, response.headers.to_wsgi_list(), response.data

    def is_between_events(self) -> bool:
        return not any(map(is_under_way, self._site.events().values()))

    def has_finished_event(self, names: str) -> bool:
        """Whether one of these files, given as a JSON list of paths, holds an event that has ended."""
        paths = (self._site.root / name for name in json.loads(names) if is_event(name))
        events = (self._site.files.get(path).loaded for path in paths if path.exists())
        return any(loaded.results and loaded.results.status == "finished" for loaded in events)

    def recover(self) -> bool:
        """Takes back a change of several files that was stored only in part. Gives whether there was one."""
        return settle_cut_off_change(self._site.root)

    def is_busy(self) -> bool:
        return self._publisher.is_busy

    def advance(self, answer: str) -> str:
        """The next step of publishing as JSON, after the answer to the last one."""
        step = self._publisher.advance(Response(*json.loads(answer)) if answer else None)
        if isinstance(step, Request):
            # The empty condition keeps the browser from answering out of its cache, where GitHub's answers stay.
            step = replace(step, headers=step.headers | {"If-None-Match": ""})
        return json.dumps(step and vars(step))

    def stop(self, why: str) -> None:
        self._publisher.stop(why)

    def prepare(self) -> bool:
        """Compiles one more template or module in an idle moment. Gives whether more are left."""
        return next(self._unprepared, None) is not None

    def new_bytecode(self) -> bytes | None:
        """All the compiled files as one archive to keep for the next visit, if there are more than were last given."""
        if len(files := _compiled_files()) == self._kept:
            return None
        self._kept = len(files)
        return _as_tar(files)


def is_under_way(loaded: Loaded) -> bool:
    """Whether an event is being played. Today's counts from its check-in, and one with errors may be half-way."""
    if loaded.event is None or (loaded.results and loaded.results.status == "finished"):
        return False
    settings, today = loaded.event.settings, datetime.date.today()
    return (bool(loaded.event.rounds) and not settings.is_long_league(today)) or settings.date == today


# What the first workbook and the first pairing need, which would otherwise keep a room waiting.
SOON_NEEDED = ("python_calamine", "filelock", "c8site.formats.workbook.edit.book", "openpyxl", "rustworkx")


def _cache_compiled_templates(jinja: Environment) -> None:
    (folder := _bytecode_folder() / "templates").mkdir(parents=True, exist_ok=True)
    jinja.bytecode_cache = FileSystemBytecodeCache(str(folder), "%s.pyc")


def precompile(jinja: Environment) -> Iterator[str]:
    """Compiles the desk's templates and modules, and yields each name. Compiling is most of a start in a browser."""
    for name in jinja.list_templates(filter_func=lambda name: name.startswith("desk/") and name.endswith(".html")):
        jinja.get_template(name)
        yield name
    for name in SOON_NEEDED:
        importlib.import_module(name)
        yield name
    for name, module in list(sys.modules.items()):  # Pyodide imports its own before bytecode may be written
        spec = getattr(module, "__spec__", None)
        if spec and spec.cached and spec.has_location and not Path(spec.cached).exists():
            py_compile.compile(spec.origin, spec.cached)
            yield name


def _compiled_files() -> list[Path]:
    return sorted(_bytecode_folder().rglob("*.pyc"))


def _as_tar(paths: list[Path]) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in paths:
            member, data = tarfile.TarInfo(path.relative_to(_bytecode_folder()).as_posix()), path.read_bytes()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


def _bytecode_folder() -> Path:
    assert sys.pycache_prefix
    return Path(sys.pycache_prefix)
