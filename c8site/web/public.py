"""The site as the room may see it. A page is made when it is first asked for, and kept until something changes."""

import math
import secrets
import time
from functools import cached_property
from pathlib import Path
from threading import RLock

from c8site.club.files import stamp
from c8site.club.folder import files_in
from c8site.club.load import Club, ClubLoader
from c8site.club.settings import url_from_environment
from c8site.problems import Problems, Refused
from c8site.render.site import Site
from c8site.render.theme import BUILT_IN, Theme
from c8site.web.event_file import LiveFiles
from c8site.web.host import Host

FEW = 30  # up to this many events, a first page waits for them all
FIRST_READ = 3  # with more, for those that were saved last
# Seconds for which one look at the folder serves every poll. `serve` looks more often itself, so that none has to.
FOLDER_AGE = 1.0
PHONE_PAGE = "me/"  # beside an event's own


class Snapshot:
    """The folder at one moment."""

    def __init__(self, club: Club, theme: Theme, room_url: str) -> None:
        self.club, self.theme, self.room_url = club, theme, room_url
        self.token = secrets.token_hex(8)  # tells it from any other, after a restart too
        self.pages: dict[str, bytes] = {}
        self.failures = Problems()  # of the club's own templates, as far as pages were asked for

    @cached_property
    def site(self) -> Site:
        return self.dressed_in(self.theme)

    def dressed_in(self, theme: Theme) -> Site:
        site = Site(self.club, theme, self.room_url or self.club.settings.url or url_from_environment())
        site.frame.scan = PHONE_PAGE if self.room_url else ""
        return site

    @property
    def problems(self) -> Problems:
        return Problems(p for p in Problems(self.club.problems + self.failures).in_order() if p.code != "private-data")


class PublicSite:
    def __init__(self, root: Path, files: LiveFiles, host: Host) -> None:
        self._root, self._files, self._host = root, files, host
        self._loader, self.lock = ClubLoader(root, files.at), RLock()
        self._now: Snapshot | None = None
        self._looked = -math.inf
        self._theme: tuple[object, Theme] | None = None
        self._worked_with: dict[str, Theme] = {}  # by page

    def now(self, slug: str = "", *, whole: bool = False, age: float = 0) -> Snapshot:
        """That event is as its file is; the rest of the folder was looked at no more than `age` seconds ago.

        Unless `whole`, events that nobody has asked for yet may be missing.
        """
        with self.lock:
            now, file = self._now, self._files.known(slug)
            if now is None or time.monotonic() - self._looked >= age or (whole and now.club.pending):
                now = self._look(slug, whole)
            elif file and file.is_news:
                now = self._of(self._loader.reload(file.path), now.theme)
            self._now = now
            return now

    def _look(self, slug: str, whole: bool) -> Snapshot:
        if self._files.are_mid_save() and self._now:  # for that moment the file would hide nobody
            return self._now
        only = None
        if not whole and (self._now is None or self._now.club.pending):
            saved = {name: stamp(file.path) for name, file in self._files.scan().items()}
            only = [slug, *sorted(saved, key=saved.__getitem__)[-FIRST_READ:]] if len(saved) > FEW else None
        templates = [(path, stamp(path)) for path in files_in(self._root / "templates")]
        if self._theme is None or self._theme[0] != templates:
            self._theme = templates, Theme(self._root)
        club = self._loader.load(only)
        if self._now and self._now.club.good.keys() - club.good.keys():  # a save may have begun since the first look
            if self._files.are_mid_save():
                self._looked = -math.inf
                return self._now
            club = self._loader.load(only)
        self._looked = time.monotonic()
        return self._of(club, self._theme[1])

    def _of(self, club: Club, theme: Theme) -> Snapshot:
        now, room_url = self._now, self._host.room_url
        is_same = now and now.club is club and now.theme is theme and now.room_url == room_url
        return now if now and is_same else Snapshot(club, theme, room_url)

    def page(self, now: Snapshot, path: str) -> bytes | None:
        """Where one of the club's own templates fails, the page is made with those that last worked."""
        with self.lock:
            if path not in now.pages:
                page = self._make(now, path)
                if page is None or path in now.club.files:  # a picture is read afresh, and fills no memory
                    return page
                now.pages[path] = page
            return now.pages[path]

    def _make(self, now: Snapshot, path: str) -> bytes | None:
        try:
            page = now.site.page(path)
        except OSError:  # a picture that has gone since the last look
            return None
        except Refused as refusal:
            now.failures += refusal.problems
            return now.dressed_in(self._worked_with.get(path) or Theme(BUILT_IN)).page(path)
        if page is not None:
            self._worked_with[path] = now.theme
        return page
