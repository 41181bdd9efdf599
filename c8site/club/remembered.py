"""What this computer remembers about a club in `.c8site/`: the names that it hid, and the files that it removed.

A folder that can't be written to remembers nothing, and can still be built and served.
"""

import contextlib
import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from c8site import __version__
from c8site.names import name_key
from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, digest, exclusive, read_bytes, state_folder
from c8site.transaction import Write, contents

HIDDEN_NAMES = Path(STATE_FOLDER, "hidden-names.json")
_REMOVALS = Path(STATE_FOLDER, "removed.json")
_HARMLESS_FILES = Path(STATE_FOLDER, "hide-nobody.json")


def hidden_names(root: Path) -> dict[str, str]:
    """The names that were hidden in a build here, or by a file that has gone, each with what was shown instead."""
    names = _read(root / HIDDEN_NAMES)
    return {name: str(shown) for name, shown in names.items()} if isinstance(names, dict) else {}


def add_hidden_names(root: Path, hidden: Mapping[str, str]) -> None:
    if not hidden.items() <= hidden_names(root).items():
        with contextlib.suppress(OSError, Refused), exclusive(root / HIDDEN_NAMES):
            _write(root, HIDDEN_NAMES, {**hidden_names(root), **hidden})


def forget_hidden_names(root: Path, names: Iterable[str]) -> dict[Path, Write]:
    """The write that leaves no trace of these hidden names, because they may be shown or their owner is erased."""
    keys, before = set(map(name_key, names)), hidden_names(root)
    kept = {name: shown for name, shown in before.items() if name_key(name) not in keys}
    return {root / HIDDEN_NAMES: Write(contents(root / HIDDEN_NAMES), _encoded(kept))} if kept != before else {}


class Removals:
    """The files that were removed or renamed through c8site, as against those that are merely missing.

    Only digests of their names are kept, since a name may be that of someone who was erased.
    """

    def __init__(self, root: Path) -> None:
        self._root, stored = root, _read(root / _REMOVALS)
        self._slugs = {name: str(slug) for name, slug in stored.items()} if isinstance(stored, dict) else {}

    def has_file(self, name: str) -> bool:
        """Whether this file was removed, by its path from the site's top, such as `events/friday.xlsx`."""
        return _name_digest(name) in self._slugs

    def has_event(self, slug: str) -> bool:
        return _name_digest(slug) in self._slugs.values()

    def after(self, writes: Mapping[Path, Write]) -> dict[Path, Write]:
        """The write that brings this record up to date with a change."""
        slugs = dict(self._slugs)
        for path, write in writes.items():
            name = path.absolute().relative_to(self._root.absolute()).as_posix()
            slugs.pop(_name_digest(name), None)
            if write.after is None:
                slugs[_name_digest(name)] = _name_digest(path.stem) if name.startswith("events/") else ""
        present = (path for path, write in writes.items() if write.after is not None)
        back = {_name_digest(path.stem) for path in present if path.is_relative_to(self._root / "events")}
        slugs = {name: "" if slug in back else slug for name, slug in slugs.items()}
        record = self._root / _REMOVALS
        return {record: Write(contents(record), _encoded(slugs))} if slugs != self._slugs else {}


def _name_digest(name: str) -> str:
    return digest(name_key(name).encode())


def harmless_files(root: Path) -> set[str]:
    """The digests of event files that were read without an error and hid no name."""
    digests = _read(root / _HARMLESS_FILES)
    return set(map(str, digests)) if isinstance(digests, list) else set()


def set_harmless_files(root: Path, contents: Iterable[bytes]) -> None:
    if (digests := set(map(_digest, contents))) != harmless_files(root):
        with contextlib.suppress(OSError, Refused), exclusive(root / _HARMLESS_FILES):
            _write(root, _HARMLESS_FILES, sorted(digests))


def is_among(path: Path, digests: Collection[str]) -> bool:
    try:
        return bool(digests) and _digest(read_bytes(path)) in digests
    except Refused:
        return False


def _digest(data: bytes) -> str:
    return digest(__version__.encode() + data)  # another version may read more from the same bytes


def _read(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def _write(root: Path, name: Path, content: object) -> None:
    state_folder(root)
    atomic_write(root / name, _encoded(content))


def _encoded(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, indent=1).encode()
