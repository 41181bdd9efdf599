"""What this computer remembers about a club in `.c8site/`: hidden names, removed files, and files that need no reading.

A folder that can't be written to remembers nothing, and can still be built and served.
"""

import contextlib
import datetime
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from c8site import __version__
from c8site.names import name_key
from c8site.problems import Refused
from c8site.record import Record
from c8site.storage import digest, read_bytes
from c8site.transaction import Write


@dataclass
class HiddenNames(Record):
    """The names that this computer has hidden, each with what was shown instead, and those that it has erased."""

    FILE = "hidden-names.json"
    built: dict[str, str] = field(default_factory=dict)  # only "people show" takes one of these back
    unbuilt: dict[str, str] = field(default_factory=dict)  # clearing the "shown as" takes one of these back too
    erased: list[str] = field(default_factory=list)  # a hidden name's digest, and any other's `erasure_mark`s


def hidden_names(root: Path) -> dict[str, str]:
    """The names that this computer has hidden, each with what was shown instead."""
    names = HiddenNames.load(root)
    return names.built | names.unbuilt


@lru_cache(maxsize=16384)
def name_digest(name: str) -> str:
    """A fingerprint by which a name can be known again without being kept."""
    return digest(name_key(name).encode())


def erasure_mark(name: str, date: datetime.date | None) -> str:
    """Marks a name as erased from the event of one day, so that a namesake can still come to another."""
    return f"{name_digest(name)} {date}"


def erased_digests(root: Path) -> set[str]:
    return set(HiddenNames.load(root).erased)


def set_erased_digests(root: Path, digests: set[str]) -> None:
    with HiddenNames.changing(root) as names:
        names.erased = sorted(digests)


def add_hidden_names(root: Path, hidden: Mapping[str, str]) -> None:
    """Remembers names that a site may have hidden, so that no later one shows them by accident."""
    if new := dict(sorted(hidden.items() - HiddenNames.load(root).built.items())):
        with HiddenNames.changing(root) as names:
            names.built |= new
            names.unbuilt = _without(names.unbuilt, new)


def note_shown_as(root: Path, before: Mapping[str, str], after: Mapping[str, str]) -> None:
    """Remembers the names that a change to one event hides, since an older copy may come back before any build."""
    with HiddenNames.changing(root) as names:
        names.unbuilt = _without(names.unbuilt, before.keys() - after.keys())
        names.unbuilt |= {name: shown for name, shown in after.items() if before.get(name) != shown}


def remember_hidden_names(root: Path, hidden: Mapping[str, str]) -> dict[Path, Write]:
    """The write that adds these hidden names, as part of a change that can be undone."""
    names = HiddenNames.load(root)
    names.unbuilt |= hidden
    return names.as_write(root)


def forget_hidden_names(root: Path, spellings: Collection[str], erased: Iterable[str] = ()) -> dict[Path, Write]:
    """The write that takes out these names, because they may be shown, or are to be known by `erased` alone."""
    names, keys, digests = HiddenNames.load(root), set(map(name_key, spellings)), set(map(name_digest, spellings))
    gone = [name for name in names.built | names.unbuilt if name_key(name) in keys]
    names.built, names.unbuilt = _without(names.built, gone), _without(names.unbuilt, gone)
    if marks := set(erased):
        names.erased = sorted(marks.union(names.erased))
    else:
        names.erased = [mark for mark in names.erased if mark.partition(" ")[0] not in digests]
    return names.as_write(root)


def _without(names: Mapping[str, str], gone: Collection[str]) -> dict[str, str]:
    return {name: shown for name, shown in names.items() if name not in gone}


@dataclass
class Removals(Record):
    """The files that were removed or renamed through c8site, as against those that are merely missing.

    Only digests of their names are kept, since a name may be that of someone who was erased.
    """

    FILE = "removed.json"
    slugs: dict[str, str] = field(default_factory=dict)  # by each file's path: the event that went with it, if any

    def has_file(self, name: str) -> bool:
        """Whether this file was removed, by its path from the site's top, such as `events/friday.xlsx`."""
        return name_digest(name) in self.slugs

    def has_event(self, slug: str) -> bool:
        return name_digest(slug) in self.slugs.values()


def note_removals(root: Path, writes: Mapping[Path, Write]) -> dict[Path, Write]:
    """The write that brings the `Removals` up to date with a change."""
    slugs = Removals.load(root).slugs
    for path, write in writes.items():
        name = path.absolute().relative_to(root.absolute()).as_posix()
        slugs.pop(name_digest(name), None)
        if write.after is None:
            slugs[name_digest(name)] = name_digest(path.stem) if name.startswith("events/") else ""
    present = (path for path, write in writes.items() if write.after is not None)
    back = {name_digest(path.stem) for path in present if path.is_relative_to(root / "events")}
    return Removals({name: "" if slug in back else slug for name, slug in slugs.items()}).as_write(root)


@dataclass
class _FileDigests(Record):
    digests: list[str] = field(default_factory=list)


class FilesHidingNobody(_FileDigests):
    """The event files that have no error and no "shown as"."""

    FILE = "hide-nobody.json"


class FilesLongOver(_FileDigests):
    """The event files that are finished, and not dated today or yesterday."""

    FILE = "long-over.json"


class KnownFiles:
    """The event files of which an earlier run found one thing to be true, so that a large site need not read them."""

    def __init__(self, root: Path, kind: type[FilesHidingNobody | FilesLongOver]) -> None:
        self._root, self._kind, self._digests = root, kind, set(kind.load(root).digests)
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
            with self._kind.changing(self._root) as record:
                record.digests = sorted(digests)


def _digest(data: bytes) -> str:
    return digest(__version__.encode() + data)  # another version may read more from the same bytes
