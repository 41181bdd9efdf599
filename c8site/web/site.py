"""A site folder, as it is now. Whatever is asked for is brought up to date first, so nothing here needs a thread."""

import unicodedata
from pathlib import Path
from threading import RLock

from werkzeug.exceptions import NotFound

from c8site.club.folder import SETTINGS_FILE, event_files
from c8site.club.load import Club, load_club
from c8site.club.model import SiteSettings
from c8site.club.settings import read_site_settings
from c8site.editing.session import Session
from c8site.load import Loaded
from c8site.model import Event
from c8site.problems import Problems
from c8site.web.event_file import EventFile, LiveSession
from c8site.web.keys import Keys
from c8site.web.room.state import Room
from c8site.web.room.tables import open_tables


class LiveSite:
    def __init__(self, root: Path) -> None:
        self.root, self.keys = root, Keys(root)
        self._lock = RLock()
        self._files: dict[str, EventFile] = {}
        self._rooms: dict[str, Room] = {}
        self._followed: dict[str, Loaded] = {}
        self._club: Club | None = None

    def paths(self) -> dict[str, Path]:
        """The events' files by slug, without reading any."""
        found = {unicodedata.normalize("NFC", path.stem): path for path in event_files(self.root, Problems())}
        old = {file.path: file for file in self._files.values()}
        self._files = {slug: old.get(path) or EventFile(path) for slug, path in found.items()}
        return found

    def events(self) -> dict[str, Loaded]:
        return {slug: self.event(slug) for slug in self.paths()}

    def event(self, slug: str) -> Loaded:
        """With real names. An unknown slug is answered with a 404."""
        return self._file(slug).current()

    def session(self, slug: str, device: str) -> Session:
        return LiveSession(self._file(slug), device)

    def room(self, slug: str) -> Room:
        """Without the reports that have lapsed, so that an undo does not bring them back."""
        file = self._file(slug)
        with file.lock:
            room, loaded = self._rooms.setdefault(slug, Room(self.root, slug)), file.current()
            if self._followed.get(slug) is not loaded and loaded.results:
                self._followed[slug] = loaded
                _let_lapse(room, loaded.results.event)
            return room

    def version(self, slug: str) -> str:
        """Changes with the file and its room, and when a spreadsheet program opens or closes it."""
        is_open = self.session(slug, "").open_in_office()
        return self._file(slug).version + self.room(slug).version + ("-open" if is_open else "")

    def settings(self) -> SiteSettings:
        return read_site_settings(self.root / SETTINGS_FILE, Problems())

    def club(self) -> Club:
        """Every event. It costs more with each, so a page that has to be quick does without."""
        with self._lock:
            loaded = {each.path: each for each in self.events().values()}
            self._club = load_club(self.root, loaded.__getitem__, self._club)
            return self._club

    def _file(self, slug: str) -> EventFile:
        if (slug not in self._files or not self._files[slug].path.exists()) and slug not in self.paths():
            raise NotFound("There is no such event. Its file may have been renamed or removed.")
        return self._files[slug]


def _let_lapse(room: Room, event: Event) -> None:
    if room.state.reports or room.state.drops:
        out, playing = open_tables(event), {player.name for player in event.players if player.dropped_after is None}
        with room.changing() as state:
            state.reports = [report for report in state.reports if report.table in out]
            state.drops = [name for name in state.drops if name in playing]
