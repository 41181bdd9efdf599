"""The earlier states of an event's file, kept in `.c8site/undo/` as plain copies."""

import contextlib
import datetime
import json
import os
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import enclosing_root
from c8site.storage import STATE_FOLDER, atomic_write, cannot_write, digest, state_folder

UNDO_FOLDER = Path(STATE_FOLDER, "undo")
ALWAYS_KEPT = 50
MOST_KEPT = 200
MOST_BYTES = 20_000_000  # for one event, past which only ALWAYS_KEPT stay


class UndoStep(NamedTuple):
    """One change, beside a copy of the file as it was before."""

    number: int
    description: str
    when: datetime.datetime
    device: str
    before: str  # the digests of the file
    after: str


class History:
    """The changes to one event's file, in a folder of its own."""

    def __init__(self, path: Path) -> None:
        path = path.resolve()
        self.root, self.ending = enclosing_root(path.parent) or path.parent, path.suffix
        self.folder = self.root / UNDO_FOLDER / path.relative_to(self.root)

    def copy_of(self, number: int) -> Path:
        """The copy of the file from before this change."""
        return self.folder / f"{number:06}{self.ending}"

    def _note_of(self, number: int) -> Path:
        return self.folder / f"{number:06}.json"

    def _numbers(self) -> list[int]:
        """The numbers of the kept changes, newest first. Each tap asks twice, and `Path.glob` would be felt."""
        try:
            stems = [entry.name.removesuffix(".json") for entry in os.scandir(self.folder)]
        except OSError:
            return []
        return sorted((int(stem) for stem in stems if stem.isdecimal()), reverse=True)

    def steps(self, data: bytes, most: int = MOST_KEPT) -> list[UndoStep]:
        """The changes that led to `data`, newest first. One whose write never happened is left out."""
        found: list[UndoStep] = []
        state = digest(data)
        for number in self._numbers():
            try:
                note = json.loads(self._note_of(number).read_bytes())
                before, after = note["before"][: len(state)], note["after"][: len(state)]  # 0.2.0's were longer
                when = datetime.datetime.fromisoformat(note["when"])
                step = UndoStep(number, note["said"], when, note["device"], before, after)
            except (OSError, ValueError, TypeError, LookupError):
                continue
            if step.before != state:
                found.append(step)
                state = step.before
            if len(found) == most:
                break
        return found

    def keep(self, before: bytes, after: bytes, description: str, device: str) -> int:
        """Stores a change before it is written, so that none is ever without its way back. Gives its number."""
        try:
            state_folder(self.root)
        except OSError as error:
            raise cannot_write(self.root / STATE_FOLDER, error) from None
        numbers = self._numbers()
        number, when = max(numbers, default=0) + 1, datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        note = {"said": description, "when": when, "device": device, "before": digest(before), "after": digest(after)}
        atomic_write(self.copy_of(number), before)
        atomic_write(self._note_of(number), json.dumps(note).encode())
        size = len(before)
        for count, old in enumerate(numbers if len(numbers) >= ALWAYS_KEPT else (), 2):
            with contextlib.suppress(OSError):
                size += self.copy_of(old).stat().st_size
            if count > MOST_KEPT or (count > ALWAYS_KEPT and size > MOST_BYTES):
                self.forget(old)
        return number

    def forget(self, number: int) -> None:
        for path in (self._note_of(number), self.copy_of(number)):
            with contextlib.suppress(OSError):
                path.unlink()
