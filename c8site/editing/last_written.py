"""The state of an event's file that c8site wrote last, kept beside its undo copies with a list of what it recorded."""

import contextlib
import json
import time
from collections.abc import Collection
from pathlib import Path

from c8site.editing.change_log import Step
from c8site.editing.history import MOST_KEPT, UNDO_FOLDER, History
from c8site.problems import Refused
from c8site.storage import digest, read_bytes

RECENT = 14 * 24 * 3600  # seconds for which a command about the whole site looks for an event's lost results
EVERY_RESULT = "*"  # in `watched`, for a file that arrived whole and has not been read
_INDEX = "written.json"


class LastWritten:
    """What is kept for one event's file. `save` stores any change to its attributes."""

    def __init__(self, path: Path) -> None:
        history = History(path)
        self._folder, self._ending = history.folder, history.ending
        self._index, self.copy = self._folder / _INDEX, self._folder / f"written{self._ending}"
        self._intact = ""  # the digest of the state last written, unless that lacks something
        # The facts that are missed whatever else the file shows: a result when it is gone, and a fact that was found
        # lost while it has the value given.
        self.watched: dict[str, str] = {}
        self.steps: list[Step] = []
        self.states: list[str] = []  # the digests of the file before and after each change
        self.results: list[int] = []  # how many each round had, whoever entered them
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            stored = json.loads(self._index.read_bytes())
            steps = [{key: [old, new] for key, (old, new) in step.items()} for step in stored["steps"]]
            self._intact, self.watched, self.steps = str(stored["intact"]), dict(stored["watched"]), steps
            self.states, self.results = list(stored["states"]), list(map(int, stored["results"]))

    @property
    def is_kept(self) -> bool:
        return bool(self.watched or self.steps)

    def may_lack(self, data: bytes) -> bool:
        """Whether a file with these bytes may lack something that c8site recorded."""
        return self.is_kept and self._intact != digest(data)

    def is_older_state(self, data: bytes) -> bool:
        """Whether the file had just these bytes, at a time that lies further back than the last change."""
        return digest(data) in set(self.states).difference(self.states[-2:])

    def copies(self) -> list[Path]:
        """The state last written, then the earlier ones whose results have not been put back yet."""
        return [self.copy, *sorted(self._folder.glob(f"overwritten-*{self._ending}"), reverse=True)]

    def save(self, data: bytes, needed: Collection[Path] = ()) -> None:
        """Keeps a state. Of the earlier ones, those stay that are `needed` for what it lacks."""
        with contextlib.suppress(OSError, Refused):  # the change itself is made, and must not be reported as failed
            self._folder.mkdir(parents=True, exist_ok=True)
            for copy in (self._index, *(copy for copy in self.copies() if copy not in needed)):
                copy.unlink(missing_ok=True)
            if self.copy in needed:
                self.copy.replace(self._folder / f"overwritten-{time.time_ns()}{self._ending}")
            if self.is_kept:
                # The event's own file is safely on the disk by now, so a tap need not wait for these to be.
                self.copy.write_bytes(data)
                kept = {"watched": self.watched, "steps": self.steps[-MOST_KEPT:], "results": self.results}
                kept["states"] = self.states[-2 * MOST_KEPT :]
                self._index.write_bytes(json.dumps({"intact": "" if needed else digest(data), **kept}).encode())

    def set_aside(self, copy: Path) -> Path:
        """Keeps a state whose results are left out, in case that was a mistake."""
        return copy.replace(self._folder / f"left-out{self._ending}")

    def forget(self) -> None:
        """Stops watching the file, because another event or another version has been put in its place."""
        for path in (self._index, *self.copies()):
            path.unlink(missing_ok=True)


def may_have_lost(path: Path) -> bool:
    """Whether something else has saved a file since c8site changed it. The event is not read."""
    return (last := LastWritten(path)).is_kept and last.may_lack(read_bytes(path))


def recently_written(root: Path) -> list[Path]:
    """The events that c8site has lately changed, and that something else has saved since."""
    indexes = (index for index in (root / UNDO_FOLDER).rglob(_INDEX) if index.stat().st_mtime > time.time() - RECENT)
    paths = (root / index.parent.relative_to(root / UNDO_FOLDER) for index in indexes)
    return sorted(path for path in paths if path.is_file() and may_have_lost(path))
