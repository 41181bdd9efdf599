"""The one site that a server shows, made from the cache of its files, and how a view reaches it.

Whatever is asked for is brought up to date first, so nothing here needs a thread. A public page is made when it is
first asked for, and kept until the cache's version changes.
"""

import datetime
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock

from flask import current_app
from werkzeug.exceptions import NotFound

from c8site.club.directory import Directory
from c8site.club.files import FEW, FileCache
from c8site.club.load import Club, directory_of, make_club, note_files_hiding_nobody
from c8site.club.settings import SiteSettings, url_from_environment
from c8site.editing.session import Session
from c8site.load import Loaded
from c8site.problems import Problems, Refused
from c8site.publish.background import Publisher
from c8site.publish.github import api_address
from c8site.publish.records import SiteRecord
from c8site.render.site import Site
from c8site.render.theme import BUILT_IN, Theme
from c8site.room.follow import update_room_from_event
from c8site.room.state import Room, rooms_changed_since
from c8site.storage import digest

BREAK_SECONDS = 6 * 3600  # a room that has been still for longer has gone home
# Seconds for which one look at the folder serves every poll. `serve` looks more often itself, so that none has to.
FOLDER_AGE = 1.0
PHONE_PAGE = "me/"  # beside an event's own


@dataclass
class Host:
    """What the program that runs the app can do: `c8site serve` on a computer, or Python inside a browser."""

    # The app runs inside one person's browser: every request is the organizer's, and there is no room, git or thread.
    in_browser: bool = False
    # Where the room's phones reach the app, ending in a slash. Empty while the room is not let in.
    room_url: str = ""
    # Starts listening on the room's network and sets `room_url`, or raises `Refused`.
    let_room_in: Callable[[], None] | None = None
    # Where GitHub's API is.
    github: str = field(default_factory=api_address)


class LiveSite:
    """A site folder as it is now: the events with real names, their rooms, and the public pages."""

    def __init__(self, root: Path, host: Host) -> None:
        self.root, self.files, self._host = root, FileCache(root), host
        self.lock = RLock()  # held while the public site or one of its pages is made
        self._rooms_lock = RLock()
        self._rooms: dict[str, Room] = {}
        self._followed: dict[str, Loaded] = {}  # the state of each file that its room was last checked against
        self._public: Site | None = None
        self._directory: tuple[object, Directory] | None = None  # with what it was made from
        self._room_url, self._looked = "", -math.inf  # what that was made for, and when the folder was looked over
        self._chosen: dict[str, int] = {}  # the round that the organizer has gone on to, by a round robin's slug
        self._pages: dict[str, bytes] = {}
        self._failures = Problems()  # of the club's own templates, as far as pages were asked for
        self._theme: tuple[object, Theme] | None = None  # with the stamps of its files
        self._worked_with: dict[str, Theme] = {}  # by page

    def paths(self) -> dict[str, Path]:
        """The events' files by slug, without reading any."""
        return self.files.scan()

    def name_of(self, path: Path) -> str:
        """A file's path from the site's top, such as `events/friday.xlsx`, by which addresses and forms name it."""
        return path.relative_to(self.root).as_posix()

    def events(self) -> dict[str, Loaded]:
        return {slug: self.files.get(path).loaded for slug, path in self.files.scan().items()}

    def events_at_hand(self) -> tuple[dict[str, Loaded], int]:
        """The events that a page can have without keeping the organizer waiting, and how many others there are.

        On a large site these are the ones read already, those saved last, and any with today's date in its slug.
        """
        paths, today = self.files.scan(), datetime.date.today().isoformat()
        unread = {slug for slug, path in paths.items() if not self.files.cached(path)}
        left = {slug for slug in unread if today not in slug} - set(self.files.latest()) if len(unread) > FEW else ()
        return {slug: self.files.get(path).loaded for slug, path in paths.items() if slug not in left}, len(left)

    def event(self, slug: str) -> Loaded:
        """An event with its real names. An unknown slug is answered with a 404."""
        return self.files.get(self._path(slug)).loaded

    def session(self, slug: str, device: str) -> Session:
        """The way to change an event. It shares the cache's readings, so a change is parsed once."""
        return Session(self._path(slug), device=device, loader=self.files.parse)

    def room(self, slug: str) -> Room:
        """An event's room, without the reports that its file has overtaken, so that an undo brings none back."""
        with self._rooms_lock:
            loaded = self.event(slug)
            if slug not in self._rooms:
                self._rooms[slug] = Room(self.root, slug)
            room = self._rooms[slug]
            if self._followed.get(slug) is not loaded and loaded.results and room.version:
                update_room_from_event(room, loaded.results)
                self._followed[slug] = loaded
            return room

    def address_that_phones_poll(self) -> str:
        """The address at which phones are still looking, if the last run stopped in the middle of an event."""
        for slug in rooms_changed_since(self.root, time.time() - BREAK_SECONDS):
            if self.files.find(slug) and (state := self.room(slug).state).claims and not state.fingerprint.finished:
                return state.url
        return ""

    def with_rooms(self) -> list[str]:
        """The events whose room has been looked at since the start."""
        return [slug for slug in list(self._rooms) if slug in self.files.folder.events]

    def version(self, slug: str = "") -> str:
        """A text that changes whenever a page must be drawn again. With no slug, it is the whole folder's.

        An event's changes with its file and its room, and when a spreadsheet program opens or closes the file.
        """
        if not slug:
            return self.club().version
        loaded, is_open = self.event(slug), self.session(slug, "").open_in_office()
        return f"{digest(loaded.data)}-{len(loaded.problems)}-{self.room(slug).version}{'-open' if is_open else ''}"

    def settings(self) -> SiteSettings:
        """What c8site.yaml says now, with real names."""
        return self.files.settings(Problems())

    def directory_without(self, slug: str) -> Directory:
        """The club's people in all events but one. It takes no look at the folder, and lasts through that event."""
        if len(self.files.all_cached()) < max(2, len(self.files.folder.events)):
            self.events_at_hand()
        own = self.files.folder.events.get(slug)
        key = self.settings(), [file for file in self.files.all_cached() if file.loaded.path != own]
        if (known := self._directory) is None or known[0] != key:
            known = self._directory = key, directory_of(*key)
        return known[1]

    def forget(self) -> None:
        """Drops all that was read and made, so that nothing in memory brings back a name that was erased."""
        with self.lock, self._rooms_lock:
            self.files.clear()
            self._public, self._directory, self._pages, self._failures = None, None, {}, Problems()
            self._rooms, self._followed, self._looked = {}, {}, -math.inf

    def club(self) -> Club:
        """The whole club. It costs more with each event, so a page that has to be quick does without."""
        return self.public(whole=True).club

    def public(self, slug: str = "", *, whole: bool = False, age: float = 0) -> Site:
        """The site as the room may see it. The same object comes back while nothing has changed.

        That event is as its file is now, and the rest of the folder was looked at no more than `age` seconds ago.
        Unless `whole`, events that nobody has asked for yet may be missing.
        """
        with self.lock:
            before = self._public.club if self._public else None
            is_partial = before is None or bool(before.pending)
            if time.monotonic() - self._looked >= age or (whole and is_partial):
                self.files.refresh([slug, *self.files.latest()] if is_partial and not whole else None)
                self._looked = time.monotonic()
            elif path := self.files.folder.events.get(slug):
                self.files.get(path)
            club = make_club(self.files, before)
            chosen = self._with_chosen_round(club, slug)
            is_as_before = club is before and (self._room_url, self._chosen) == (self._host.room_url, chosen)
            if self._public is None or not is_as_before:
                self._room_url, self._chosen, self._pages, self._failures = self._host.room_url, chosen, {}, Problems()
                self._public = self._with_theme(club, self._current_theme())
            if is_partial:
                note_files_hiding_nobody(club)
            return self._public

    def page(self, public: Site, path: str) -> bytes | None:
        """A file of the public site. Where one of the club's own templates fails, those that last worked are used."""
        with self.lock:
            pages = self._pages if public is self._public else {}
            if path in pages:
                return pages[path]
            try:
                page = public.page(path)
                if page is not None:
                    self._worked_with[path] = public.frame.theme
            except OSError:  # a picture that has gone since the last look
                return None
            except Refused as refusal:
                self._failures += refusal.problems
                page = self._with_theme(public.club, self._worked_with.get(path) or Theme(BUILT_IN)).page(path)
            if page is not None and path not in public.club.files:  # pictures would fill the memory
                pages[path] = page
            return page

    def problems(self) -> Problems:
        """What was wrong when the public site was last made, and with the pages asked for since."""
        found = Problems([*(self._public.club.problems if self._public else ()), *self._failures])
        return Problems(problem for problem in found.in_order() if problem.code != "private-data")

    def _current_theme(self) -> Theme:
        stamps = [each for each in self.files.folder.stamps.items() if each[0].is_relative_to(self.root / "templates")]
        if self._theme is None or self._theme[0] != stamps:
            self._theme = stamps, Theme(self.root)
        return self._theme[1]

    def _with_theme(self, club: Club, theme: Theme) -> Site:
        url = self._room_url or club.settings.url or url_from_environment() or SiteRecord.load(self.root).address
        site = Site(club, theme, url)
        site.frame.qr_suffix = PHONE_PAGE if self._room_url else ""
        for slug, number in self._chosen.items():
            site.choose_round(slug, number)
        return site

    def _with_chosen_round(self, club: Club, slug: str) -> dict[str, int]:
        """The rounds that the organizer has gone on to, with this event's as its room has it now."""
        results = club.good.get(self.files.folder.events.get(slug, self.root))
        if not (results and results.in_any_order):
            return self._chosen
        number = self.room(slug).state.chosen_round
        return self._chosen | {slug: number} if number != self._chosen.get(slug, 0) else self._chosen

    def _path(self, slug: str) -> Path:
        if (path := self.files.find(slug)) is None:
            raise NotFound("There is no such event. Its file may have been renamed or removed.")
        return path


def current_site() -> LiveSite:
    site: LiveSite = current_app.extensions["c8site.site"]
    return site


def current_host() -> Host:
    host: Host = current_app.extensions["c8site.host"]
    return host


def current_publisher() -> Publisher:
    publisher: Publisher = current_app.extensions["c8site.publisher"]
    return publisher
