"""Whether the public site is behind the files, by a record of what this computer last published."""

import contextlib
import json
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

from c8site.club.files import Stamp, stamp
from c8site.club.folder import SETTINGS_FILE, files_in
from c8site.club.settings import PICTURES
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.storage import STATE_FOLDER, atomic_write, read_shared, state_folder

_RECORD = "published.json"
Sources = dict[str, str]  # each file's digest, by its path in the site folder


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


@lru_cache(maxsize=4096)
def _digest_of(path: Path, _: Stamp) -> str:
    return digest(read_shared(path))


def sources(root: Path) -> Sources:
    """Each source file's digest. Take it before building, so that a result entered meanwhile is not counted."""
    paths = [path for path in files_in(root / "events") if path.suffix.lower() in EVENT_ENDINGS]
    paths += [root / SETTINGS_FILE, *files_in(root / "pages"), *files_in(root / "templates")]
    paths += [path for path in root.iterdir() if path.suffix.lower() in PICTURES]
    found = {}
    for path in paths:
        with contextlib.suppress(OSError):
            found[path.relative_to(root).as_posix()] = _digest_of(path, stamp(path))
    return found


def record_published(root: Path, published: Sources) -> None:
    atomic_write(state_folder(root) / _RECORD, json.dumps(published, indent=0).encode())


def last_published(root: Path) -> Sources | None:
    try:
        record = json.loads((root / STATE_FOLDER / _RECORD).read_bytes())
    except (OSError, ValueError):
        return None
    return record if isinstance(record, dict) else None


def unpublished(root: Path) -> list[str] | None:
    """The files that were changed, added or removed since. None if nothing was ever published from here."""
    if (then := last_published(root)) is None:
        return None
    now = sources(root)
    return sorted(name for name in {*then, *now} if then.get(name) != now.get(name))


def is_behind(root: Path, path: Path) -> bool | None:
    """As `unpublished`, for one file, at the cost of one."""
    if (then := last_published(root)) is None:
        return None
    try:
        now = _digest_of(path, stamp(path))
    except OSError:  # it is gone, or on Windows a program is in the middle of saving it
        now = None
    return then.get(path.relative_to(root).as_posix()) != now
