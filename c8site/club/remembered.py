"""What this computer remembers about a club in `.c8site/`: hidden names, removed files, and old readings.

A folder that can't be written to remembers nothing, and can still be built and served.
"""

import contextlib
import datetime
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from c8site import __version__
from c8site.names import name_key
from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, digest, exclusive, read_bytes, state_folder
from c8site.transaction import Write, contents

HIDDEN_NAMES = Path(STATE_FOLDER, "hidden-names.json")
_REMOVALS = Path(STATE_FOLDER, "removed.json")
HIDE_NOBODY = Path(STATE_FOLDER, "hide-nobody.json")  # files with no error and no "shown as"
LONG_OVER = Path(STATE_FOLDER, "long-over.json")  # events that are finished, and not dated today or yesterday
_UNBUILT = "not built yet: "  # before a name whose hiding can still be taken back without a question


@lru_cache(maxsize=16384)
def name_digest(name: str) -> str:
    """A fingerprint by which a name can be known again without being kept."""
    return digest(name_key(name).encode())


def hidden_names(root: Path) -> dict[str, str]:
    """The names that this computer has hidden, each with what was shown instead."""
    return {name.removeprefix(_UNBUILT): shown for name, shown in _hidden(root).items() if shown}


def erasure_mark(name: str, date: datetime.date | None) -> str:
    """Marks a name as erased from the event of one day, so that a namesake can still come to another."""
    return f"{name_digest(name)} {date}"


def erased_digests(root: Path) -> set[str]:
    """What is kept of the erased names: a hidden one's digest, and any other's `erasure_mark`s."""
    return {key for key, shown in _hidden(root).items() if not shown}


def set_erased_digests(root: Path, digests: set[str]) -> None:
    if digests != erased_digests(root):
        _update(root, lambda old: {name: to for name, to in old.items() if to} | dict.fromkeys(sorted(digests), ""))


def _hidden(root: Path) -> dict[str, str]:
    """The hidden names. Of one that was erased only a digest is kept, with nothing to show."""
    names = _read(root / HIDDEN_NAMES)
    return {name: str(shown) for name, shown in names.items()} if isinstance(names, dict) else {}


def add_hidden_names(root: Path, hidden: Mapping[str, str]) -> None:
    if not hidden.items() <= _hidden(root).items():
        _update(root, lambda old: {**old, **hidden})


def note_shown_as(root: Path, before: Mapping[str, str], after: Mapping[str, str]) -> None:
    """Remembers the names that a change to one event hides, since an older copy may come back before any build."""
    cleared = {_UNBUILT + name for name in before if name not in after}
    new = {_UNBUILT + name: shown for name, shown in after.items() if before.get(name) != shown}
    _update(root, lambda old: {name: shown for name, shown in old.items() if name not in cleared} | new)


def _update(root: Path, change: Callable[[dict[str, str]], dict[str, str]]) -> None:
    with contextlib.suppress(OSError, Refused), exclusive(root / HIDDEN_NAMES):
        _write(root, HIDDEN_NAMES, change(_hidden(root)))


def remember_hidden_names(root: Path, hidden: Mapping[str, str]) -> dict[Path, Write]:
    """The write that adds these hidden names, as part of a change that can be undone."""
    new = {_UNBUILT + name: shown for name, shown in hidden.items()}
    return {root / HIDDEN_NAMES: Write(contents(root / HIDDEN_NAMES), _encoded(_hidden(root) | new))}


def forget_hidden_names(root: Path, names: Collection[str], erased: Iterable[str] = ()) -> dict[Path, Write]:
    """The write that takes out these names, because they may be shown, or are to be known by `erased` alone."""
    keys, digests, before = set(map(name_key, names)), tuple(map(name_digest, names)), _hidden(root)
    marks = dict.fromkeys(sorted(erased), "")
    gone = {name for name in before if name_key(name.removeprefix(_UNBUILT)) in keys}
    gone |= set() if marks else {name for name in before if name.startswith(digests)}
    kept = {name: shown for name, shown in before.items() if name not in gone} | marks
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
        return name_digest(name) in self._slugs

    def has_event(self, slug: str) -> bool:
        return name_digest(slug) in self._slugs.values()

    def after(self, writes: Mapping[Path, Write]) -> dict[Path, Write]:
        """The write that brings this record up to date with a change."""
        slugs = dict(self._slugs)
        for path, write in writes.items():
            name = path.absolute().relative_to(self._root.absolute()).as_posix()
            slugs.pop(name_digest(name), None)
            if write.after is None:
                slugs[name_digest(name)] = name_digest(path.stem) if name.startswith("events/") else ""
        present = (path for path, write in writes.items() if write.after is not None)
        back = {name_digest(path.stem) for path in present if path.is_relative_to(self._root / "events")}
        slugs = {name: "" if slug in back else slug for name, slug in slugs.items()}
        record = self._root / _REMOVALS
        return {record: Write(contents(record), _encoded(slugs))} if slugs != self._slugs else {}


class KnownFiles:
    """The event files of which an earlier run found one thing to be true, so that a large site need not read them.

    They are known by their contents. `note` is `HIDE_NOBODY` or `LONG_OVER`.
    """

    def __init__(self, root: Path, note: Path) -> None:
        self._root, self._note, stored = root, note, _read(root / note)
        self._digests = set(map(str, stored)) if isinstance(stored, list) else set()
        self._found: set[str] = set()

    def __contains__(self, path: Path) -> bool:
        with contextlib.suppress(Refused):
            if self._digests and (its := _digest(read_bytes(path))) in self._digests:
                self._found.add(its)
                return True
        return False

    def keep(self, contents: Iterable[bytes]) -> None:
        """Stores the files with these contents, and those that were asked for and known."""
        if (digests := {*self._found, *map(_digest, contents)}) != self._digests:
            with contextlib.suppress(OSError, Refused), exclusive(self._root / self._note):
                _write(self._root, self._note, sorted(digests))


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
