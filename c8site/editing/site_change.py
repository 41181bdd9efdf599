"""Changes to a site as a whole, such as its settings or a player's name in many events, and their undo.

Each is all or nothing, and is kept in `.c8site/site-undo/` with the files as they were.
"""

import contextlib
import datetime
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import SETTINGS_FILE, event_slug
from c8site.club.remembered import note_removals
from c8site.editing.history import MOST_KEPT, UNDO_FOLDER
from c8site.editing.last_written import LastWritten, note_whole_file_written
from c8site.editing.lost_results import note_written
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import load
from c8site.names import name_key
from c8site.problems import Place, refuse
from c8site.storage import STATE_FOLDER, display_path
from c8site.transaction import (
    JOURNAL,
    JournalEntry,
    Write,
    fingerprint,
    old_copy,
    read_if_present,
    read_journal,
    site_lock,
    write_all,
    write_journal,
)

SITE_UNDO = Path(STATE_FOLDER, "site-undo")
BACKUP_RECORD = Path(STATE_FOLDER, "backup.json")
FROM_BACKUP, FROM_RESTORE = "the backup", "a restore"  # in the place of a device


class SiteChange(NamedTuple):
    """What is to be written, and a line that says what it does."""

    description: str
    writes: Mapping[Path, Write]


class SiteStep(NamedTuple):
    """A change that was made, and can be taken back."""

    number: int
    description: str
    when: datetime.datetime
    device: str
    files: list[JournalEntry]

    @property
    def removes_event(self) -> bool:
        """Whether it took an event out of the site, and put no other file in its place."""
        events = [entry for entry in self.files if entry.name.startswith("events/")]
        return bool(events) and all(entry.after is None for entry in events)


def change_site(root: Path, plan: Callable[[], SiteChange], device: str = "command line") -> str:
    """Works out a change under the site's lock, and makes it. Gives what it did, or nothing if no file changed."""
    with site_lock(root):
        description, writes = plan()
        if not (writes := {path: write for path, write in writes.items() if write.before != write.after}):
            return ""
        numbers = _step_numbers(root)
        keep_as = _step_folder(root, max(numbers, default=0) + 1)
        write_all(root, writes | note_removals(root, writes), note=_journal_note(description, device), keep_as=keep_as)
        _note_events(root, writes, is_from_elsewhere=device in (FROM_BACKUP, FROM_RESTORE))
        for step in _read_steps(root, numbers[MOST_KEPT:]):
            if not step.removes_event:  # that copy may be the only one
                shutil.rmtree(_step_folder(root, step.number), ignore_errors=True)
        return description


def keep_for_undo(root: Path, change: SiteChange, device: str) -> None:
    """Records a change whose outcome the folder has already, so that undo brings in its `before`."""
    with site_lock(root):
        folder = _step_folder(root, max(_step_numbers(root), default=0) + 1)
        write_journal(root, folder, change.writes, _journal_note(change.description, device))


def _journal_note(description: str, device: str) -> dict[str, str]:
    return {"said": description, "when": datetime.datetime.now().astimezone().isoformat(), "device": device}


def site_steps(root: Path, most: int | None = None) -> list[SiteStep]:
    """The changes that can be taken back, newest first."""
    return _read_steps(root, _step_numbers(root)[:most])


def undo_site_step(root: Path, number: int) -> str:
    """Takes a change back, unless one of its files has been changed again since."""
    with site_lock(root):
        if not (steps := _read_steps(root, [number])):
            raise refuse(Place(), "cannot-undo", "that change has been taken back already.")
        step, folder, writes = steps[0], _step_folder(root, number), {}
        for position, entry in enumerate(step.files):
            path, now = root / entry.name, read_if_present(root / entry.name)
            copy = old_copy(folder, position, entry.name)
            # A removal only adds hidden names to the register, and those may as well stay.
            is_optional = entry.name.startswith(STATE_FOLDER) or (step.removes_event and entry.name == SETTINGS_FILE)
            if fingerprint(now) == entry.after and fingerprint(old := read_if_present(copy)) == entry.before:
                writes[path] = Write(now, old)
            elif fingerprint(now) != entry.before and not is_optional:
                fault = "this file has changed since, and undoing would lose that."
                advice = f"The file as it was is {display_path(copy)}." if copy.exists() else "Change it back yourself."
                raise refuse(Place(display_path(path)), "cannot-undo", fault, advice)
        own = {path: write for path, write in writes.items() if not path.is_relative_to(root / STATE_FOLDER)}
        # A file that came from elsewhere is merely missing now. As a removal, it would go on every other computer too.
        was_rename = any(write.before is None for write in own.values())
        if step.device in (FROM_BACKUP, FROM_RESTORE) and not was_rename:
            own = {path: write for path, write in own.items() if write.after is not None}
        unshared = [root / BACKUP_RECORD] if step.device == FROM_RESTORE else []
        write_all(root, writes | note_removals(root, own), then_delete=[folder, *unshared])
        # Results that the backup brought now count as lost, or the next sync would take them from every computer.
        _note_events(root, {} if step.device == FROM_BACKUP else writes)
        return f"Took back: {step.description}"


def step_to_undo(root: Path, file: Path | None) -> SiteStep | None:
    """The change to the site that `c8site undo` means, if it does not mean a change to one event.

    With no file, that is the last change, provided that no event has been changed or saved by hand since.
    """
    steps = site_steps(root, None if file else 1)
    if file is None:
        own = {
            root / e.name
            for step in steps
            for e in step.files
            if fingerprint(read_if_present(root / e.name)) == e.after
        }
        others = (path for path in (root / "events").rglob("*") if path.is_file() and path not in own)
        for step in steps:
            folder, notes = _step_folder(root, step.number), (root / UNDO_FOLDER).rglob("[0-9]*.json")
            with contextlib.suppress(OSError):
                if _latest(others) <= _latest([folder]) and _latest(notes) <= _latest([folder / JOURNAL]):
                    return step
        return None
    for step in steps:
        for entry in step.files:
            path = root / entry.name
            is_named = name_key(str(file)) in map(name_key, (entry.name, path.name, event_slug(path)))
            if is_named or file.resolve() == path.resolve():
                is_last = entry.name == SETTINGS_FILE or fingerprint(read_if_present(path)) == entry.after
                return step if is_last else None
    return None


def note_undo(root: Path) -> None:
    """Keeps the files that an undo has just written from counting as saved by hand, so that a repeat goes on in order.

    The time of the last step's folder is the one up to which every save is accounted for.
    """
    for number in _step_numbers(root)[:1]:
        with contextlib.suppress(OSError):
            os.utime(_step_folder(root, number))


def _latest(paths: Iterable[Path]) -> int:
    return max((path.stat().st_mtime_ns for path in paths), default=0)


def _note_events(root: Path, writes: Mapping[Path, Write], *, is_from_elsewhere: bool = False) -> None:
    """Keeps the events that were written, so that none is taken for an older copy and their new results are watched."""
    events = {path: write for path, write in writes.items() if path.is_relative_to(root / "events")}
    is_move = any(write.after is None for write in events.values())
    for path, (before, after) in events.items():
        if before and after:
            if len(events) == 1 or LastWritten(path).is_kept:  # reading every file of a large change would be slow
                note_written(load(path, before), load(path, after))
        elif after and (is_from_elsewhere or is_move) and path.suffix.lower() in EVENT_ENDINGS:
            note_whole_file_written(path, after)
        else:
            LastWritten(path).forget()


def _step_folder(root: Path, number: int) -> Path:
    return root / SITE_UNDO / f"{number:06}"


def _step_numbers(root: Path) -> list[int]:
    folders = (journal.parent.name for journal in (root / SITE_UNDO).glob(f"*/{JOURNAL}"))
    return sorted((int(name) for name in folders if name.isdecimal()), reverse=True)


def _read_steps(root: Path, numbers: Iterable[int]) -> list[SiteStep]:
    steps = []
    for number in numbers:
        entries, note = read_journal(_step_folder(root, number))
        with contextlib.suppress(ValueError, TypeError, LookupError):
            when = datetime.datetime.fromisoformat(note["when"])
            steps.append(SiteStep(number, str(note["said"]), when, str(note["device"]), entries))
    return steps
