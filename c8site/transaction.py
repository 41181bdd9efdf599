"""Changes several files of a site folder, all or none, even if the disk fills up or the program is killed.

The old contents are first copied into `.c8site/change/`, beside a journal that lists them. Then the files are written.
Renaming that folder completes the change. Until then, `settle_cut_off_change` puts the old contents back.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from c8site.problems import Place, Refused, refuse
from c8site.storage import (
    STATE_FOLDER,
    atomic_write,
    cannot_write,
    digest,
    display_path,
    path_lock,
    read_shared,
    require_closed,
    retry_if_locked,
    state_folder,
    temporary_file_of,
)

JOURNAL = "journal.json"
_UNDER_WAY, _DONE = Path(STATE_FOLDER, "change"), Path(STATE_FOLDER, "change-done")


class Write(NamedTuple):
    """What a file must hold before a change, and what it holds after. None means that there is no such file."""

    before: bytes | None
    after: bytes | None


class JournalEntry(NamedTuple):
    """One file in a journal: its path from the site's top, and the digests of a `Write`."""

    name: str
    before: str | None
    after: str | None


def read_if_present(path: Path) -> bytes | None:
    """Reads a file of any size, or gives None if there is none."""
    try:
        return read_shared(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def fingerprint(data: bytes | None) -> str | None:
    return None if data is None else digest(data)


def write_all(
    root: Path,
    writes: Mapping[Path, Write],
    *,
    note: Mapping[str, object] = {},
    keep_as: Path | None = None,
    then_delete: Sequence[Path] = (),
) -> None:
    """Makes every one of these writes, or raises `Refused` with the folder as it was. The caller holds `site_lock`.

    The old contents and the journal, with `note` in it, become the folder `keep_as`. Without that they are deleted, and
    so are the files and folders in `then_delete`.
    """
    folder = root / _UNDER_WAY
    try:
        for path, write in writes.items():
            _require_ready(path, write)
        write_journal(root, folder, writes, {**note, "delete": [_name(root, path) for path in then_delete]})
        for path, write in writes.items():
            with path_lock(path):
                _require_ready(path, write)
                if write.after is None:
                    retry_if_locked(path.unlink)
                else:
                    atomic_write(path, write.after, replacing=write.before)
        (keep_as or folder).parent.mkdir(parents=True, exist_ok=True)
        retry_if_locked(partial(folder.rename, keep_as or root / _DONE))
    except OSError as error:
        raise cannot_write(Path(error.filename or root), error) from None
    finally:
        _settle(root)


def write_journal(root: Path, folder: Path, writes: Mapping[Path, Write], note: Mapping[str, object]) -> None:
    """Keeps the old contents of some files in `folder`, and lists them. templates/app/mirror.js writes the same."""
    state_folder(root)
    for number, (path, write) in enumerate(writes.items()):
        if write.before is not None:
            atomic_write(old_copy(folder, number, path.name), write.before)
            if path.exists():
                shutil.copymode(path, old_copy(folder, number, path.name))
    entries = [JournalEntry(_name(root, path), *map(fingerprint, write)) for path, write in writes.items()]
    atomic_write(folder / JOURNAL, json.dumps({"delete": [], **note, "files": entries}, ensure_ascii=False).encode())


@contextlib.contextmanager
def site_lock(root: Path) -> Iterator[None]:
    """Lets one change of a site's files run at a time, and first settles one that was cut off."""
    with path_lock(root / _UNDER_WAY):
        _settle(root)
        yield


def settle_cut_off_change(root: Path) -> bool:
    """Waits for a change that is under way, or settles one that was cut off. Whatever reads a site calls this first."""
    if was_needed := (root / _UNDER_WAY).exists() or (root / _DONE).exists():
        with site_lock(root):
            pass
    return was_needed


def old_copy(folder: Path, number: int, name: str) -> Path:
    """Where a change keeps the old contents of its file of this number. The ending lets the organizer open it."""
    return folder / f"{number}{Path(name).suffix}"


def read_journal(folder: Path) -> tuple[list[JournalEntry], dict[str, Any]]:
    """Gives a journal's files and all that it holds. One that is missing or damaged lists nothing."""
    try:
        journal = json.loads((folder / JOURNAL).read_bytes())
        entries = [JournalEntry(*entry) for entry in journal["files"]]
        names = [*(entry.name for entry in entries), *journal["delete"]]
        is_inside = all(Path(name).parts and not Path(name).anchor and ".." not in Path(name).parts for name in names)
    except (OSError, ValueError, TypeError, LookupError):
        return [], {}
    return (entries, journal) if is_inside else ([], {})


def _name(root: Path, path: Path) -> str:
    return path.absolute().relative_to(root.absolute()).as_posix()


def _require_ready(path: Path, write: Write) -> None:
    require_closed(path)
    place = Place(display_path(path))
    if read_if_present(path) != write.before:
        fault = "this file exists already" if write.before is None else "this file changed just now"
        raise refuse(place, "exists" if write.before is None else "busy", f"{fault}, so nothing was changed.")
    if write.before is not None and not os.access(path, os.W_OK):
        raise refuse(place, "cannot-write", "this file is read-only. Allow writing to it, and try again.")


def _settle(root: Path) -> None:
    """Takes back a change that is not complete, and clears up after one that is."""
    folder = root / _UNDER_WAY
    try:
        for number, entry in reversed(list(enumerate(read_journal(folder)[0]))):
            _put_back(root / entry.name, entry, old_copy(folder, number, entry.name))
        _delete(folder)
        for name in read_journal(root / _DONE)[1].get("delete", ()):
            _delete(root / name)
        _delete(root / _DONE)
    except OSError as error:
        refusal = cannot_write(Path(error.filename or root), error)
        again = "A change to several files is half done. c8site settles it as soon as it can write here."
        raise Refused(problem._replace(advice=(again,)) for problem in refusal.problems) from None


def _put_back(path: Path, entry: JournalEntry, copy: Path) -> None:
    """Restores one file, unless the change never reached it or someone has saved it since."""
    with path_lock(path):
        temporary_file_of(path).unlink(missing_ok=True)
        if fingerprint(read_if_present(path)) != entry.after:
            return
        if entry.before is None:
            retry_if_locked(partial(path.unlink, missing_ok=True))
        elif copy.exists():
            try:
                retry_if_locked(partial(copy.replace, path.resolve()))  # this needs no room on the disk
            except OSError:  # the file is on another drive, through a link
                atomic_write(path, copy.read_bytes())


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        retry_if_locked(partial(shutil.rmtree, path))
    else:
        retry_if_locked(partial(path.unlink, missing_ok=True))
