"""Decides which version of each file a folder and its backup should both have, from what they had last time.

Nothing is written here. `sync` carries the decisions out.
"""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from c8site.club.copies import identity_of, is_same_event
from c8site.club.folder import SETTINGS_FILE
from c8site.club.remembered import Removals
from c8site.load import load
from c8site.publish.club_files import club_paths, is_event, sha_of
from c8site.publish.records import SharedBackupNotes
from c8site.publish.remote import Listing, Remote
from c8site.publish.steps import Progress
from c8site.transaction import settle_cut_off_change


class FileVersion(NamedTuple):
    """One version of one of the club's files."""

    name: str  # its path from the site's top
    sha: str


class Versions(NamedTuple):
    """One file as both sides had it last time, as it is here, and as the backup has it. It may have been renamed."""

    was: FileVersion | None
    mine: FileVersion | None
    theirs: FileVersion | None


class Clash(NamedTuple):
    """A file that both sides changed."""

    mine: FileVersion
    theirs: FileVersion
    their_data: bytes


Step = tuple[Versions, FileVersion | Clash | None]  # a file, and the version that both sides should come to have


class ThreeWay:
    """Compares the folder's files with the backup's, which are `theirs`."""

    def __init__(self, root: Path, remote: Remote, theirs: Listing) -> None:
        self.root, self.theirs, self._remote = root, theirs, remote
        self.paths: dict[str, Path] = {}  # the folder's files, as of the last plan
        self.fetched: dict[str, bytes] = {}  # the backup's contents, by sha
        self.base, self.ledger, self._removed_here = Listing(), SharedBackupNotes(), set[str]()

    async def plan(self, base: Listing, ledger: SharedBackupNotes) -> list[Step]:
        """Looks at the folder as it is now, and decides about every file. `base` is what both sides had last time."""
        self.base, self.ledger = base, ledger
        return await self._keeping_one_copy([(versions, self._merged(versions)) for versions in await self._versions()])

    async def fetch(self, *shas: str) -> None:
        self.fetched |= await self._remote.read(sorted(set(shas).difference(self.fetched)))

    async def _versions(self) -> list[Versions]:
        """Lists every file that either side has or had. A renamed one is listed once."""
        settle_cut_off_change(self.root)
        base, theirs = self.base, self.theirs
        self.paths = club_paths(self.root, [*base, *theirs])
        mine = {name: sha_of(path) for name, path in self.paths.items()}
        holders = await self._holders(mine)
        removals = Removals.load(self.root)
        self._removed_here = {name for name in base if name in holders or removals.has_file(name)}
        names = {name: (name, name) for name in {*base, *mine, *theirs}}
        for old in sorted(filter(is_event, base)):
            here, there = holders.get(old, old), self._renamed_there(old)
            if here != old and (here in base or names.get(here) != (here, here) or (here in theirs and here != there)):
                here = old
            if there != old and (names.get(there) != (there, there) or (there in mine and there != here)):
                there = old
            for new in {here, there} - {old}:
                del names[new]
            names[old] = here, there

        def file(side: Listing, name: str) -> FileVersion | None:
            return FileVersion(name, side[name]) if name in side else None

        return [Versions(file(base, old), file(mine, a), file(theirs, b)) for old, (a, b) in sorted(names.items())]

    async def _holders(self, mine: Listing) -> dict[str, str]:
        """Finds, for each event's file that is missing here, another file here that holds the same event."""
        base, holders, removals = self.base, {}, Removals.load(self.root)
        new = [name for name in mine if is_event(name) and name not in base]
        for old in (name for name in base if is_event(name) and name not in mine):
            if same := [name for name in new if mine[name] == base[old]]:
                holders[old] = same[0]
                continue
            candidates = new if removals.has_file(old) else [*new, *(name for name in mine if name in base)]
            if candidates and (sha := self.theirs.get(self._renamed_there(old))):
                await self.fetch(sha)
                holds = _holds_event(self.root / self._renamed_there(old), self.fetched[sha], removals.has_file(old))
                for name in filter(is_event, candidates):
                    await Progress("Looking for a renamed event")
                    if holds(self.paths[name]):
                        holders[old] = name
                        break
        return holders

    def _renamed_there(self, old: str) -> str:
        """Gives the name that an event's file now has in the backup, which may be its old one."""
        if old in self.theirs:
            return old
        name, new = old, [name for name in self.theirs if is_event(name) and name not in self.base]
        for _ in self.ledger.gone:
            name = self.ledger.gone.get(name, name)
        return name if name in new else next((name for name in new if self.theirs[name] == self.base[old]), old)

    def _merged(self, versions: Versions) -> FileVersion | Clash | None:
        """Decides which version of a file both sides should come to have. None means that it goes."""
        was, mine, theirs = versions
        if mine == theirs:
            return mine
        if mine is None or theirs is None:
            left, removed = (theirs, self._removed_here) if mine is None else (mine, self.ledger.gone)
            if mine and not self.base and mine.name in removed and mine.sha in self.ledger.discarded:
                return None  # the folder came from an old zip
            comes_back = was and (is_event(was.name) or was.name == SETTINGS_FILE) and was.name not in removed
            return left if comes_back or left != was else None
        if was in (mine, theirs):
            return theirs if mine == was else mine
        has_one_ending = PurePosixPath(mine.name).suffix == PurePosixPath(theirs.name).suffix
        if was and has_one_ending and len({was.sha, mine.sha, theirs.sha}) < 3:  # one side only renamed it
            name = mine.name if theirs.name == was.name else theirs.name
            return FileVersion(name, theirs.sha if mine.sha == was.sha else mine.sha)
        return Clash(mine, theirs, b"")

    async def _keeping_one_copy(self, plan: list[Step]) -> list[Step]:
        """Keeps an event of which each side has removed another copy, since both meant one to stay."""
        going = [versions for versions, merged in plan if merged is None and versions.was]
        removed_here = [v.theirs for v in going if v.theirs and is_event(v.theirs.name)]
        removed_there = [v.mine for v in going if v.mine and is_event(v.mine.name)]
        await self.fetch(*(file.sha for file in removed_here if removed_there))
        for file in removed_here if removed_there else ():
            holds = _holds_event(self.root / file.name, self.fetched[file.sha], was_given_up=False)
            kept = next((own for own in removed_there if holds(self.paths[own.name])), None)
            plan = [(versions, kept if kept and versions.mine == kept else merged) for versions, merged in plan]
        return plan


def _holds_event(path: Path, data: bytes, was_given_up: bool) -> Callable[[Path], bool]:
    """Makes a test of whether a file holds the event in these bytes.

    Before round 1, the date and the seed tell. If c8site took the old file away, the seed alone does: renaming keeps
    it, while a result may have been corrected.
    """
    event = load(path, data).event

    def holds(other_path: Path) -> bool:
        if event is None or (other := load(other_path).event) is None:
            return False
        if was_given_up and event.settings.seed == other.settings.seed:
            return True
        if event.rounds and other.rounds:
            return is_same_event(identity_of(path, event), identity_of(other_path, other))
        return (event.settings.date, event.settings.seed) == (other.settings.date, other.settings.seed)

    return holds
