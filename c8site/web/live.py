"""A site kept in memory and brought up to date after each save."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from c8site.club.folder import SETTINGS_FILE, files_in
from c8site.club.load import Club, Published, load_club
from c8site.club.settings import url_from_environment
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded, load
from c8site.problems import Place, Problems, Refused, refuse
from c8site.render.event import event_pages
from c8site.render.frame import Frame
from c8site.render.rounds import copyable
from c8site.render.site import shared_pages
from c8site.render.theme import Theme, digest
from c8site.storage import display_path, read_bytes

SOURCES = ("events", "pages", "templates")
RENAME_SECONDS = 1.0  # Excel saves by moving the file away and another into its place
RESCAN_SECONDS = 2.0  # network and cloud drives don't always report a change


def fingerprint(root: Path, names: tuple[str, ...]) -> list[tuple[Path, int, int]]:
    found = []
    for name in names:
        for path in files_in(root / name) or [root / name]:
            try:
                found.append((path, (status := path.stat()).st_mtime_ns, status.st_size))
            except OSError:
                continue
    return found


def _may_hide_names(loaded: Loaded) -> bool:
    """A file that can't be read at all, but speaks of `shown as`. Until it can, any page might give a name away."""
    return (
        loaded.event is None
        and is_yaml(loaded.path)
        and b"shown" in loaded.path.read_bytes().replace(b"\0", b"").lower()
    )


class LiveSite:
    """`files` and `panel` are only ever replaced whole, so that the server's threads need no lock."""

    def __init__(self, root: Path, url: str = "") -> None:
        self.root, self.url = root, url
        self.files: dict[str, bytes] = {}
        self.panel: dict[str, Any] = {"problems": [], "proposals": []}  # for the organizer's eyes only
        self.problems = Problems()
        self.changed = threading.Event()
        self._club: Club | None = None
        self._loaded: dict[Path, tuple[str, Loaded]] = {}
        self._theme: tuple[object, Theme] | None = None
        self._events: dict[str, tuple[object, dict[str, bytes]]] = {}
        self._shared: dict[str, bytes] = {}
        self._seen: object = None

    def follow(self, stop: threading.Event, updated: Callable[[], None]) -> None:
        threading.Thread(target=self._watch, args=(stop,), daemon=True).start()
        while not stop.is_set():
            if self.changed.wait(RESCAN_SECONDS) or self._seen != fingerprint(self.root, (*SOURCES, SETTINGS_FILE)):
                self.changed.clear()
                self.update()
                updated()

    def _watch(self, stop: threading.Event) -> None:
        from watchfiles import watch

        def matters(_: object, path: str) -> bool:
            parts = Path(path).parts[len(self.root.resolve().parts) :]
            is_source = bool(parts) and (parts[0] in SOURCES or (len(parts) == 1 and parts[0] != "site"))
            return is_source and not parts[-1].startswith((".", "~"))

        try:
            for _ in watch(
                self.root.resolve(), watch_filter=matters, step=25, stop_event=stop, ignore_permission_denied=True
            ):
                self.changed.set()
        except (OSError, RuntimeError):  # the system has no watches to spare: the rescan carries on alone
            return

    def update(self) -> None:
        """The changed events' pages are served as soon as they are made, and the rest follows."""
        give_up = time.monotonic() + RENAME_SECONDS
        while not all(path.exists() for path in self._loaded) and time.monotonic() < give_up:
            time.sleep(0.05)
        self._seen = fingerprint(self.root, (*SOURCES, SETTINGS_FILE))
        problems = Problems()
        try:
            club = self._club = load_club(self.root, self._load, self._club)
            self._loaded = {path: self._loaded[path] for e in club.loaded if (path := e.path) in self._loaded}
            problems += club.problems
            if club.settings_read and not any(
                map(_may_hide_names, (e for e in club.loaded if e.path not in club.good))
            ):
                self._render(club, problems)
        except Refused as refusal:
            problems += refusal.problems
        except OSError as error:
            problems.error(Place(str(error.filename or "")), "unreadable", f"{error.strerror}. Save it again.")
        self._tell(problems)

    def _load(self, path: Path) -> Loaded:
        try:
            data = read_bytes(path)
        except Refused as refusal:
            if path in self._loaded:
                self._seen = None  # another program has it for a moment, so look again soon
            return Loaded(path, refusal.problems)
        if not data and path in self._loaded and self._loaded[path][0] != digest(data):
            return Loaded(
                path, refuse(Place(display_path(path)), "unreadable", "this file is now empty. Save it again.").problems
            )
        if self._loaded.get(path, ("",))[0] != (version := digest(data)):
            self._loaded[path] = version, load(path, data)
        return self._loaded[path][1]

    def _render(self, club: Club, problems: Problems) -> None:
        look = fingerprint(self.root, ("templates",))
        if self._theme is None or self._theme[0] != look:
            self._theme = look, Theme(self.root)
        frame = Frame(club, self._theme[1], self.url or club.settings.url or url_from_environment())

        def key(event: Published) -> object:
            return look, vars(frame.site), event.results.event, event.who

        self._events = {e.slug: self._events[e.slug] for e in club.events if e.slug in self._events}
        stale = [event for event in club.events if self._events.get(event.slug, (None,))[0] != key(event)]
        for event in sorted(stale, key=lambda event: event.results.status != "running"):
            self._events[event.slug] = key(event), dict(event_pages(frame, event))
            self.files = self.files | self._events[event.slug][1] | frame.theme.assets
        self._tell(problems)
        pages = {path: content for _, its in self._events.values() for path, content in its.items()}
        self.files = self._shared | pages | frame.theme.assets
        shared = {}
        for path, content in shared_pages(frame, club, list(pages)):
            if self.changed.is_set() and self._shared:  # a newer save comes first
                return
            shared[path] = content
        self._shared, self.files = shared, shared | pages

    def _tell(self, problems: Problems) -> None:
        self.problems = Problems(problem for problem in problems.in_order() if problem.code != "private-data")
        proposals = []
        for loaded in self._club.loaded if self._club else ():
            if loaded.results and (proposal := loaded.results.next_round):
                round_, (rows, yaml) = proposal.round, copyable(loaded.results.event, proposal)
                proposals.append({
                    "slug": loaded.path.stem,
                    "running": loaded.results.status == "running",
                    "title": f"{loaded.results.settings.name}: round {round_.number}",
                    "tables": [f"{table.number}. {' v '.join(table.players)}" for table in round_.tables]
                    + [f"Bye: {bye.player}" for bye in round_.byes],
                    "text": f"\n{yaml}" if is_yaml(loaded.path) else rows,
                    "where": "at the file's end" if is_yaml(loaded.path) else f"at Round {round_.number}!A1",
                })  # fmt: skip
        listed = [
            {"severity": p.severity, "file": Path(p.place.file).stem, "text": str(p)} for p in self.problems[:100]
        ]
        self.panel = {"problems": listed, "proposals": proposals}
