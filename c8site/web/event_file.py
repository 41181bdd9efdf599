"""One event's file, as it is now."""

import time
from collections.abc import Callable
from pathlib import Path
from threading import RLock

from c8site.editing.session import Change, Session
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.problems import Place, Refused, refuse
from c8site.render.theme import digest
from c8site.storage import display_path, read_bytes

COARSE_SECONDS = 2.5  # a memory stick keeps a file's time to two seconds, so a second save may not show in it


class EventFile:
    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, RLock()
        self.version = ""  # of the bytes last seen
        self._loaded: Loaded | None = None
        self._stamp: object = None

    def current(self) -> Loaded:
        """Costs one look at the file's time and size, unless it has changed."""
        with self.lock:
            stamp = self._settled_stamp()
            if self._loaded is None or stamp is None or stamp != self._stamp:
                self._loaded = self._read()
                self._stamp = stamp if self._loaded.data else None  # another program may have it for a moment
            return self._loaded

    def adopt(self, loaded: Loaded) -> Loaded:
        self._loaded, self._stamp, self.version = loaded, None, digest(loaded.data)
        return loaded

    def _settled_stamp(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return None
        is_recent = abs(time.time() - status.st_mtime) < COARSE_SECONDS
        return None if is_recent else (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)

    def _read(self) -> Loaded:
        known = self._loaded
        try:
            data = read_bytes(self.path)
            if not data and known and (known.data or known.event is None):  # caught in the middle of a save
                raise refuse(Place(display_path(self.path)), "unreadable", "this file is now empty. Save it again.")
        except Refused as refusal:
            return (
                known
                if known and known.problems == refusal.problems
                else self.adopt(Loaded(self.path, refusal.problems))
            )
        return known if known and data and known.data == data else self.adopt(load(self.path, data))


class LiveSession(Session):
    """A session whose result becomes the file's current state, without another reading."""

    def __init__(self, file: EventFile, device: str) -> None:
        super().__init__(file.path, file.current(), device=device)
        self._file = file

    def read(self) -> Loaded:
        self._known = self._file.current()
        return super().read()

    def change(self, make: Callable[[Loaded], Event]) -> Change:
        with self._file.lock:
            return self._adopt(super().change(make))

    def rewrite(self, edit: Callable[[Loaded], bytes], said: str) -> Change:
        with self._file.lock:
            return self._adopt(super().rewrite(edit, said))

    def _adopt(self, change: Change) -> Change:
        self._file.adopt(change.loaded)
        return change
