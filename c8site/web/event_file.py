"""The events' files as they are now, shared by the desk, the phones and the site."""

import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from threading import RLock

from c8site.club.files import EventFile
from c8site.club.folder import event_files
from c8site.editing.session import Change, Session
from c8site.load import Loaded
from c8site.model import Event
from c8site.problems import Problems
from c8site.render.theme import digest

RENAME_SECONDS = 1.0  # Excel saves by moving the file away and another into its place
COARSE_SECONDS = 2.5  # a memory stick keeps a file's time to two seconds, so a second save may not show in it


class LiveFile(EventFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.lock = RLock()
        self._missed: float | None = None  # when it was first found gone
        self._is_settled = True
        self._in_club: Loaded | None = None
        self._version: tuple[Loaded | None, str] = None, ""

    def current(self) -> Loaded:
        """Costs a look at the file's time and size, unless it has changed."""
        with self.lock:
            self._look()
            assert self.loaded
            return self.loaded

    @property
    def version(self) -> str:
        with self.lock:
            if self._version[0] is not (loaded := self.current()):
                self._version = loaded, digest(loaded.data + str(len(loaded.problems)).encode())
            return self._version[1]

    @property
    def is_news(self) -> bool:
        """To the club, when it was last loaded."""
        return self.current() is not self._in_club

    def refresh(self, *, lazily: bool = False, surely: bool = False) -> bool:
        with self.lock:
            self._look(lazily)
            before, self._in_club = self._in_club, self.loaded
            return before is not self.loaded

    def adopt(self, change: Change) -> Change:
        if change.loaded is not self.loaded:
            self.take(change.loaded)
            self.seen = ()
        return change

    def is_mid_save(self) -> bool:
        """Gone, but so lately that it may come back."""
        if self.path.exists():
            self._missed = None
            return False
        self._missed = self._missed or time.monotonic()
        return self.loaded is not None and time.monotonic() - self._missed < RENAME_SECONDS

    def _look(self, lazily: bool = False) -> None:
        if not self.is_mid_save():
            now = time.time()
            super().refresh(lazily=lazily, surely=not self._is_settled)
            self._is_settled = not self.seen or abs(now - self.seen[0] / 1e9) > COARSE_SECONDS


class LiveFiles:
    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, RLock()
        self._by_path: dict[Path, LiveFile] = {}
        self._by_slug: dict[str, LiveFile] = {}

    def at(self, path: Path) -> LiveFile:
        with self._lock:
            if path not in self._by_path:
                self._by_path[path] = self._by_slug[_slug(path)] = LiveFile(path)
            return self._by_path[path]

    def scan(self) -> dict[str, LiveFile]:
        """By slug. No file is read."""
        with self._lock:
            found = {_slug(path): self.at(path) for path in event_files(self._root, Problems())}
            self._by_slug |= found
            return found

    def are_mid_save(self) -> bool:
        """Those that are gone for good are forgotten."""
        with self._lock:
            gone = [file for file in self._by_path.values() if not file.path.exists()]
            saving = [file for file in gone if file.is_mid_save()]
            for file in gone:
                if not any(file is other for other in saving):
                    del self._by_path[file.path]
                    if self._by_slug.get(_slug(file.path)) is file:
                        del self._by_slug[_slug(file.path)]
            return bool(saving)

    def known(self, slug: str) -> LiveFile | None:
        return self._by_slug.get(slug)

    def find(self, slug: str) -> LiveFile | None:
        file = self._by_slug.get(slug)
        if file and file.path.exists():
            return file
        return self.scan().get(slug) or (file if file and file.is_mid_save() else None)


def _slug(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


class LiveSession(Session):
    """A session whose result becomes the file's current state, without another reading."""

    def __init__(self, file: LiveFile, device: str) -> None:
        super().__init__(file.path, device=device)
        self._file = file

    def read(self) -> Loaded:
        self._known = self._file.current()
        return super().read()

    def change(self, make: Callable[[Loaded], Event]) -> Change:
        with self._file.lock:
            return self._file.adopt(super().change(make))

    def rewrite(self, edit: Callable[[Loaded], bytes], said: str) -> Change:
        with self._file.lock:
            return self._file.adopt(super().rewrite(edit, said))

    def undo(self, expected: int | None = None) -> Change:
        with self._file.lock:
            return self._file.adopt(super().undo(expected))
