"""The one cache: a site folder's files as they were last read, each read again only when it has changed.

Nothing here watches the disk. A caller asks for one event (`get`) or for the whole folder (`refresh`), and pays for a
look at each file's time and size. `version` then says whether anything that was made from the files is out of date.
"""

import datetime
import secrets
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import RLock

from c8site.club import remembered
from c8site.club.copies import EventIdentity, identity_of
from c8site.club.folder import SETTINGS_FILE, event_files, event_slug, files_in
from c8site.club.settings import SiteSettings, read_site_settings
from c8site.club.unread_names import unread_column_errors, unread_file_errors, unread_settings_problems
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.problems import Place, Problem, Problems, Refused, refuse
from c8site.rules.placings import has_placings_only
from c8site.rules.results import Results
from c8site.storage import Stamp, display_path, file_stamp, read_bytes

RENAME_SECONDS = 1.0  # Excel saves by moving the file away and another into its place
COARSE_SECONDS = 2.5  # a memory stick keeps a file's time to two seconds, so a second save may not show in it
FEW = 30  # up to this many events, a first page waits for them all
FIRST_READ = 3  # with more, it waits for those that were saved last


@dataclass(frozen=True, eq=False)
class EventFile:
    """One reading of an event's file, with what is still known from earlier ones."""

    loaded: Loaded
    good: Results | None  # its last state without errors
    unread: list[Problem]  # where it may hide a name that was not read, which holds the whole site back

    @cached_property
    def events(self) -> list[Event]:
        """The file's states that may hide a name: the last without errors, then the latest if that has some."""
        latest = None if self.loaded.results else self.loaded.event
        return [event for event in (self.good and self.good.event, latest) if event]

    @cached_property
    def may_hide_names(self) -> bool:
        return bool(self.unread) or any(event.shown_as for event in self.events)

    @cached_property
    def date(self) -> datetime.date | None:
        return self.events[-1].settings.date if self.events else None

    @cached_property
    def identity(self) -> EventIdentity | None:
        event = self.loaded.event or (self.good and self.good.event)
        return identity_of(self.loaded.path, event) if event else None

    @cached_property
    def roster_key(self) -> object:
        """The facts of this file on which other events' pages and problems depend. A new result leaves them equal."""
        return [
            (
                (event.settings.name, event.settings.date, event.settings.season, event.settings.seed),
                (event.settings.rated, has_placings_only(event)),
                dict(event.stated),
                [(player.name, player.shown_as, player.place) for player in event.players],
            )
            for event in self.events
        ]


def read_event_file(path: Path) -> EventFile:
    return _next_reading(None, load(path))


def _next_reading(before: EventFile | None, loaded: Loaded) -> EventFile:
    """Makes a file's next reading. One that breaks keeps its last good state, and so goes on hiding its names."""
    if before and before.good and not loaded.event:
        return EventFile(loaded, before.good, before.unread)
    good = loaded.results or (before.good if before else None)
    return EventFile(loaded, good, [*unread_column_errors(loaded), *(() if good else unread_file_errors(loaded))])


@dataclass(frozen=True)
class FolderState:
    """Everything in a site folder but the contents of its events."""

    events: dict[str, Path] = field(default_factory=dict)  # by slug
    listing_problems: Problems = field(default_factory=Problems)
    settings: SiteSettings | None = None  # the last without errors
    settings_problems: Problems = field(default_factory=Problems)
    stamps: dict[Path, Stamp] = field(default_factory=dict)  # of pages, templates, the logo and the like


class FileCache:
    """A site folder's files, shared by the desk, the phones and the public pages. Any thread may use it."""

    def __init__(self, root: Path, read_already: Iterable[EventFile] = ()) -> None:
        self.root, self.folder = root, FolderState()
        self.version = secrets.token_hex(8)  # random, so that a page from before a restart is out of date too
        self._files = {file.loaded.path: file for file in read_already}
        self._stamps: dict[Path, Stamp] = {}  # while a file's is the same, its bytes need no reading
        self._missed: dict[Path, float] = {}  # when each file was first found gone
        self._left_unread: set[Path] = set()
        self._parsed: Loaded | None = None  # the latest parse, which after an edit is the file's next state
        self._settings: tuple[bytes | None, SiteSettings, Problems] | None = None  # with the bytes that they are from
        self._lock = RLock()
        self._locks: dict[Path, RLock] = {}

    def clear(self) -> None:
        """Forgets all that was read. Unlike `remove`, it remembers no hidden name."""
        with self._lock:
            self.folder, self.version = FolderState(), secrets.token_hex(8)
            self._files, self._stamps, self._left_unread, self._parsed, self._settings = {}, {}, set(), None, None

    def cached(self, path: Path) -> EventFile | None:
        """A file as it was last read, with no look at the disk."""
        return self._files.get(path)

    def all_cached(self) -> list[EventFile]:
        return list(self._files.values())

    def same_day(self, path: Path) -> list[EventFile]:
        """The other events of a file's date, as far as they were read. It takes no look at the disk."""
        own = self.get(path).loaded.event
        dated = (file for file in self.all_cached() if file.events and own and file.date == own.settings.date)
        return [file for file in dated if file.loaded.path != path]

    def settings(self, problems: Problems) -> SiteSettings:
        """What c8site.yaml says now. A register of thousands is parsed again only when the file has changed."""
        path = self.root / SETTINGS_FILE
        known = self._settings
        try:
            data = read_bytes(path)
        except Refused:
            data = None
        is_same = known and known[0] == data and not known[2]
        if not (known and is_same and (not known[1].logo or (self.root / known[1].logo).is_file())):
            known = self._settings = data, read_site_settings(path, found := Problems(), data), found
        problems += known[2]
        return known[1]

    def get(self, path: Path) -> EventFile:
        """A file as it is now."""
        with self._locks.setdefault(path, RLock()):  # a room full of phones causes one reading
            before, now = self._files.get(path), file_stamp(path)
            if before and (self._is_mid_save(path, now) or (now and now == self._stamps.get(path))):
                return before
            loaded = self._read(path, before)
            is_settled = now and abs(time.time() - now[0] / 1e9) > COARSE_SECONDS
            self._stamps[path] = now if is_settled and loaded.event else ()
            if before is None or (loaded.data, loaded.problems) != (before.loaded.data, before.loaded.problems):
                self._files[path] = _next_reading(before, loaded)
                self.version = secrets.token_hex(8)
            return self._files[path]

    def parse(self, path: Path, data: bytes, earlier: Loaded | None = None) -> Loaded:
        """Loads these bytes, unless that was done already. So an edit that was read back here is not parsed again."""
        for known in (self._parsed, (file := self._files.get(path)) and file.loaded):
            if known and known.event and known.path == path and known.data == data:
                return known
        self._parsed = loaded = load(path, data, earlier)
        return loaded

    def _read(self, path: Path, before: EventFile | None) -> Loaded:
        known = before.loaded.data if before else b""
        try:
            data = read_bytes(path)
            if known and not data:  # caught in the middle of a save
                raise refuse(Place(display_path(path)), "unreadable", "this file is now empty. Save it again.")
        except Refused as refusal:
            return Loaded(path, refusal.problems, data=known)
        return self.parse(path, data)

    def _is_mid_save(self, path: Path, now: Stamp) -> bool:
        """Whether a file is gone, but so lately that it may come back."""
        if now:
            self._missed.pop(path, None)
            return False
        since = self._missed.setdefault(path, time.monotonic())
        is_recent = time.monotonic() - since < RENAME_SECONDS
        return is_recent and not self._was_removed(path)

    def _was_removed(self, path: Path) -> bool:
        """Whether c8site itself took a file away."""
        return remembered.Removals.load(self.root).has_file(path.relative_to(self.root).as_posix())

    def scan(self) -> dict[str, Path]:
        """The events' files by slug. It looks the folder over, and reads no event."""
        with self._lock:
            before, listing_problems, settings_problems = self.folder, Problems(), Problems()
            events = {event_slug(path): path for path in event_files(self.root, listing_problems)}
            gone = set(self._files).difference(events.values())
            if [path for path in gone if self._is_mid_save(path, ())]:
                return events  # the site stays as it was for that moment
            self._missed.clear()
            for path in gone:
                self.remove(path)
            settings = self.settings(settings_problems)
            listing_problems += unread_settings_problems(self.root, settings)
            others = [*files_in(self.root / "pages"), *files_in(self.root / "templates")]
            others += [self.root / settings.logo] if settings.logo else []
            others += [remembered.HiddenNames.path(self.root), *(Path(p.place.file) for p in listing_problems)]
            sound = before.settings if settings_problems.failed else settings
            now = FolderState(events, listing_problems, sound, settings_problems, {p: file_stamp(p) for p in others})
            if now != before:
                self.folder, self.version = now, secrets.token_hex(8)
            return events

    def remove(self, path: Path) -> None:
        """Forgets a file that is gone. If it was deleted by hand, the names that it hid are remembered."""
        file = self._files.pop(path, None)
        if file and not self._was_removed(path):
            for event in file.events:
                remembered.add_hidden_names(self.root, event.shown_as)

    def find(self, slug: str) -> Path | None:
        """An event's file, without a look at the rest of the folder unless it is new or gone."""
        path = self.folder.events.get(slug)
        if path and path.exists():
            return path
        return self.scan().get(slug) or self.folder.events.get(slug)

    def refresh(self, only: Collection[str] | None = None) -> None:
        """Brings the whole folder up to date.

        With `only`, some slugs, a file that an earlier run found to hide no name is left unread if it is not one of
        them. That is how the first page of a large site comes quickly, and with every hidden name known.
        """
        self.scan()
        events = self.folder.events
        harmless = remembered.KnownFiles(self.root, remembered.FilesHidingNobody) if only is not None else ()
        unread = (path for slug, path in events.items() if path not in self._files and slug not in (only or ()))
        self._left_unread = {path for path in unread if path in harmless}
        for path in events.values():
            if path not in self._left_unread:
                self.get(path)

    def contents(self) -> tuple[str, FolderState, dict[Path, EventFile]]:
        """The version, the folder and its events' files, all of one moment. Only those left unread are missing."""
        with self._lock:
            version, paths = self.version, self.folder.events.values()
            wanted = (path for path in paths if path in self._files or path not in self._left_unread)
            return version, self.folder, {path: self._files.get(path) or self.get(path) for path in wanted}

    def latest(self) -> list[str]:
        """The slugs of the events that a first page waits for: all of a few, or else those that were saved last."""
        events = self.scan()
        return sorted(events, key=lambda slug: file_stamp(events[slug]))[-FIRST_READ if len(events) > FEW else 0 :]
