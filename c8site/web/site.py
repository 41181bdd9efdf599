"""A site folder, as it is now. Whatever is asked for is brought up to date first, so nothing here needs a thread."""

import time
from pathlib import Path

from werkzeug.exceptions import NotFound

from c8site.club.folder import SETTINGS_FILE
from c8site.club.load import Club
from c8site.club.model import SiteSettings
from c8site.club.settings import read_site_settings
from c8site.editing.session import Session
from c8site.load import Loaded
from c8site.problems import Problems
from c8site.room.follow import follow_event
from c8site.room.state import Room, rooms_changed_since
from c8site.web.event_file import LiveFile, LiveFiles, LiveSession
from c8site.web.host import Host
from c8site.web.keys import Keys
from c8site.web.public import PublicSite

BREAK_SECONDS = 6 * 3600  # a room that has been still for longer has gone home


class LiveSite:
    def __init__(self, root: Path, host: Host) -> None:
        self.root, self.keys, self.files = root, Keys(root), LiveFiles(root)
        self.public = PublicSite(root, self.files, host)
        self._rooms: dict[str, Room] = {}
        self._followed: dict[str, Loaded] = {}

    def paths(self) -> dict[str, Path]:
        """The events' files by slug, without reading any."""
        return {slug: file.path for slug, file in self.files.scan().items()}

    def events(self) -> dict[str, Loaded]:
        return {slug: file.current() for slug, file in self.files.scan().items()}

    def event(self, slug: str) -> Loaded:
        """With real names. An unknown slug is answered with a 404."""
        return self._file(slug).current()

    def session(self, slug: str, device: str) -> Session:
        return LiveSession(self._file(slug), device)

    def room(self, slug: str) -> Room:
        """Without what has lapsed, so that an undo does not bring a report back."""
        file = self._file(slug)
        with file.lock:
            if slug not in self._rooms:
                self._rooms[slug] = Room(self.root, slug)
            room, loaded = self._rooms[slug], file.current()
            if self._followed.get(slug) is not loaded and loaded.results and room.version:
                follow_event(room, loaded.results)
                self._followed[slug] = loaded
            return room

    def awaited_at(self) -> str:
        """The address at which phones are still looking, if the last run stopped in the middle of an event."""
        for slug in rooms_changed_since(self.root, time.time() - BREAK_SECONDS):
            if self.files.find(slug) and (state := self.room(slug).state).claims and not state.fingerprint.finished:
                return state.url
        return ""

    def with_rooms(self) -> list[str]:
        """The events whose room has been looked at since the start."""
        return [slug for slug in list(self._rooms) if self.files.known(slug)]

    def version(self, slug: str) -> str:
        """Changes with the file and its room, and when a spreadsheet program opens or closes it."""
        is_open = self.session(slug, "").open_in_office()
        return self._file(slug).version + self.room(slug).version + ("-open" if is_open else "")

    def settings(self) -> SiteSettings:
        return read_site_settings(self.root / SETTINGS_FILE, Problems())

    def club(self) -> Club:
        """Every event. It costs more with each, so a page that has to be quick does without."""
        return self.public.now(whole=True).club

    def _file(self, slug: str) -> LiveFile:
        if (file := self.files.find(slug)) is None:
            raise NotFound("There is no such event. Its file may have been renamed or removed.")
        return file
