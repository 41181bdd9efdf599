"""A site's event files, each read again only when it has changed."""

from dataclasses import dataclass, field
from pathlib import Path

from c8site.club.unread import may_hide_names, unread_columns, unread_file
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.problems import Place, Problem, Problems, Refused, refuse
from c8site.rules.results import Results
from c8site.storage import display_path, read_bytes

Stamp = tuple[int, ...]


def stamp(path: Path) -> Stamp:
    """Changes when the file does. Empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ctime_ns, status.st_ino


@dataclass
class EventFile:
    path: Path
    seen: Stamp = ()
    loaded: Loaded | None = None  # None while it has only been looked at, and hides nobody
    good: Results | None = None  # its last state without errors
    doubts: list[Problem] = field(default_factory=list)  # why it holds the whole site back
    cast: object = None  # what other events' pages and problems hang on

    @property
    def events(self) -> list[Event]:
        """The states of it that may hide a name: the published one, and one with errors."""
        latest = self.loaded.event if self.loaded and not self.loaded.results else None
        return [event for event in (self.good and self.good.event, latest) if event]

    def refresh(self, *, lazily: bool = False, surely: bool = False) -> bool:
        """Whether it has changed. `surely` reads it even if its time and size are the same."""
        now = stamp(self.path)
        if now and now == self.seen and not surely and (self.loaded or lazily):
            return False
        self.seen = now
        try:
            data = read_bytes(self.path)
            if not data and self.loaded and self.loaded.data != data:  # caught in the middle of a save
                raise refuse(Place(display_path(self.path)), "unreadable", "this file is now empty. Save it again.")
        except Refused as refusal:
            self.seen = ()  # another program may have it for a moment, so it is tried each time
            return self.take(Loaded(self.path, refusal.problems, data=self.loaded.data if self.loaded else b""))
        if self.loaded and self.loaded.event and self.loaded.data == data:
            return False
        if lazily and not self.loaded and not may_hide_names(self.path, data):
            return False
        return self.take(load(self.path, data))

    def take(self, loaded: Loaded) -> bool:
        if self.loaded and not (loaded.event or self.loaded.event) and loaded.problems == self.loaded.problems:
            return False
        if loaded.event or not self.good:  # else what was last known of it holds
            self.doubts = unread_columns(loaded)
        self.loaded, self.good = loaded, loaded.results or self.good
        if not self.good and (doubt := unread_file(loaded)):
            self.doubts = Problems([*self.doubts, doubt])
        self.cast = [_cast(event) for event in self.events]
        return True


def _cast(event: Event) -> object:
    players = [(player.name, player.shown_as, player.place) for player in event.players]
    return event.settings.date, event.settings.season, event.settings.seed, dict(event.stated), players
