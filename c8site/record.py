"""`Record`, the way in which c8site keeps a few facts of its own as a JSON file in a site's `.c8site/` folder."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Self

from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, path_lock, state_folder
from c8site.transaction import Write, read_if_present


class Record:
    """A dataclass that is kept as JSON. What is missing or damaged takes its default. Lists and dicts hold text."""

    FILE: ClassVar[str]

    @classmethod
    def path(cls, root: Path) -> Path:
        return root / STATE_FOLDER / cls.FILE

    @classmethod
    def parse(cls, data: bytes) -> Self:
        record = cls()
        try:
            stored = dict(json.loads(data))
        except (ValueError, TypeError, RecursionError):
            return record
        for name, default in vars(record).items():
            value = stored.get(name)
            parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            if type(value) is type(default) and all(isinstance(part, str) for part in parts):
                setattr(record, name, value)
        return record

    @classmethod
    def load(cls, root: Path) -> Self:
        try:
            return cls.parse(cls.path(root).read_bytes())
        except OSError:
            return cls()

    def to_bytes(self) -> bytes:
        return json.dumps(vars(self), ensure_ascii=False, indent=0).encode(errors="replace")

    def save(self, root: Path) -> None:
        atomic_write(state_folder(root) / self.FILE, self.to_bytes())

    def as_write(self, root: Path) -> dict[Path, Write]:
        """Gives the write that saves this record as part of a change to several files, if it has changed."""
        path = self.path(root)
        return {} if self == self.load(root) else {path: Write(read_if_present(path), self.to_bytes())}

    @classmethod
    @contextlib.contextmanager
    def changing(cls, root: Path) -> Iterator[Self]:
        """Loads the record under a lock, and saves any change to it. A folder that can't be written to keeps none."""
        with path_lock(cls.path(root)):
            yield (record := cls.load(root))
            if record != cls.load(root):
                with contextlib.suppress(OSError, Refused):
                    record.save(root)
