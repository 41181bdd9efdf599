"""Exchanges the club's files with its private backup, file by file, against what both had last time."""

import contextlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from c8site.club.folder import SETTINGS_FILE
from c8site.club.load import load_club, load_redactor
from c8site.club.remembered import add_hidden_names, erased_digests, hidden_names, set_erased_digests
from c8site.editing.events import FileContents, keep_own_version, take_backup_version
from c8site.editing.last_written import may_have_lost
from c8site.editing.lost_results import lost_problems
from c8site.editing.site_change import FROM_BACKUP, SiteChange, change_site
from c8site.load import load
from c8site.problems import Hint, Link, Place, Problems, Refused, refuse
from c8site.publish import steps
from c8site.publish.club_files import UNREADABLE, club_paths, is_club_file, is_event, logos_among, may_be_logo
from c8site.publish.connections import Connections
from c8site.publish.records import BackupRecord, SharedBackupNotes, SiteRecord
from c8site.publish.remote import BranchMoved, Listing, Remote, Snapshot, blob_sha
from c8site.publish.steps import Progress
from c8site.publish.three_way import Clash, FileVersion, ThreeWay, Versions
from c8site.storage import STATE_FOLDER, display_path, path_lock
from c8site.transaction import Write, read_if_present
from c8site.wording import listed

T = TypeVar("T")
REMEMBERED = 100  # how many removed files, writes and sites the ledger lists
LARGEST_FILE = 50_000_000  # bytes; GitHub warns above this, and refuses twice as much
_EMPTY = blob_sha(b"")


class ClashChoice(NamedTuple):
    """How to settle a clash. With `seen`, it holds only while the two versions have those shas."""

    winner: Literal["mine", "theirs"]
    seen: tuple[str, str] | None = None


class UnsettledFiles(Refused):
    """Some files could not be exchanged. The others were."""

    def __init__(self, problems: Problems, clashes: list[Clash]) -> None:
        super().__init__(problems)
        self.clashes = clashes


@dataclass
class SyncReport:
    """What a sync did, each as the names of the files."""

    taken: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    settled: list[str] = field(default_factory=list)
    sent: list[str] = field(default_factory=list)
    removed_there: list[str] = field(default_factory=list)


async def sync(
    connections: Connections, choices: Mapping[str, ClashChoice] = {}, done: SyncReport | None = None
) -> None:
    """Brings in the backup's changes and sends this computer's. `done` is filled in, even if it then raises."""

    async def once() -> None:
        async with open_backup(connections, done) as backup:
            if backup is None:
                connections.require_sound_settings()
                advice = Hint(
                    'Name a private repository as "back up to" in c8site.yaml.', desk="Add one under Publish."
                )
                raise refuse(Place(), "no-backup", "this site has no backup.", advice)
            await backup.bring_in(choices)
            await backup.send()
            backup.require_settled()

    await one_at_a_time(connections.root, once)


async def one_at_a_time(root: Path, attempt: Callable[[], Awaitable[T]]) -> T:
    """Runs an exchange alone on this computer, and from its start again if another computer writes first."""
    with path_lock(root / STATE_FOLDER / "publish"):
        for _ in range(4):
            with contextlib.suppress(BranchMoved):
                return await attempt()
    raise refuse(Place(), "cannot-publish", "another computer is sending its files just now. Try again in a minute.")


@contextlib.asynccontextmanager
async def open_backup(
    connections: Connections, done: SyncReport | None = None, *, target: str = "", site: str = ""
) -> AsyncIterator["Backup | None"]:
    """Opens the club's backup, if it has one. One that is public, or is the site's own repository, is refused.

    `target` and `site` stand in for the settings "back up to" and "publish to".
    """
    if not (target := target or connections.backup_target()):
        yield None
        return
    if (site := site or connections.site_target()) and connections.identity(site) == connections.identity(target):
        message = "the backup is the repository that the site is published to, so nothing was sent."
        raise refuse(Place(), "public-backup", message, "Give the backup a private repository of its own.")
    async with connections.open(target, create="private") as remote:
        if await remote.is_public():
            message = f"anyone can read {remote.name}, so nothing was sent. A backup holds real names."
            on_github = remote.identity.startswith("github.com/")
            links = [Link("Open its settings", f"https://{remote.identity}/settings")] if on_github else []
            advice = "Make it private, with Pages off, or name another repository."
            raise refuse(Place(), "public-backup", message, advice, *links)
        yield await Backup.read(connections.root, target, remote, done or SyncReport())


async def files_in_backup(remote: Remote, snapshot: Snapshot, known: Iterable[str] = ()) -> Listing:
    """Picks the club's files from a snapshot. A picture outside their folders is one if it is or was the logo."""
    others = {name for name in snapshot.files if may_be_logo(name) and not is_club_file(name)}
    logos = others.intersection(known)
    if others - logos and (sha := snapshot.files.get(SETTINGS_FILE)):
        logos.update(logos_among(others, (await remote.read([sha]))[sha]))
    return {name: sha for name, sha in snapshot.files.items() if is_club_file(name) or name in logos}


async def read_ledger(remote: Remote, snapshot: Snapshot) -> SharedBackupNotes:
    sha = snapshot.files.get(SharedBackupNotes.FILE)
    return SharedBackupNotes.parse((await remote.read([sha]))[sha]) if sha else SharedBackupNotes()


@dataclass
class Backup:
    """One exchange with the backup, as it was at `snapshot`."""

    root: Path
    remote: Remote
    snapshot: Snapshot
    files: ThreeWay
    ledger: SharedBackupNotes
    record: BackupRecord
    done: SyncReport
    problems: Problems = field(default_factory=Problems)
    clashes: list[Clash] = field(default_factory=list)

    @classmethod
    async def read(cls, root: Path, target: str, remote: Remote, done: SyncReport) -> "Backup":
        snapshot = await remote.snapshot()
        ledger, record = await read_ledger(remote, snapshot), BackupRecord.load(root)
        if record.write in ledger.writes:  # it arrived, though no answer said so
            record.club, record.base = ledger.club, record.base_if_written
        # Nothing is known to be in common with another backup, or with one that was put back to an earlier day.
        if record.club != ledger.club or ledger.has_lost(record.last_seen):
            record = BackupRecord(club=ledger.club)
        record.target, record.write, record.base_if_written = target, "", {}
        record.last_seen = ledger.last_write
        theirs = await files_in_backup(remote, snapshot, [*record.base, *club_paths(root)])
        return cls(root, remote, snapshot, ThreeWay(root, remote, theirs), ledger, record, done)

    async def bring_in(self, choices: Mapping[str, ClashChoice]) -> None:
        """Takes what only the backup has changed, and settles the clashes that `choices` names."""
        plan = await self.files.plan(self.record.base, self.ledger)
        plan.sort(key=lambda step: isinstance(step[1], Clash))  # last, as settling may write to c8site.yaml
        wanted = (v.theirs.sha for v, merged in plan if v.theirs and merged != v.mine)
        await self.files.fetch(*wanted)
        self.record.unsettled = []
        # Either side may have erased a name since last time, or let an erased one come back.
        mine, theirs, was = erased_digests(self.root), set(self.ledger.erased), set(self.record.erased)
        set_erased_digests(self.root, (mine & theirs) | ((mine | theirs) - was))
        self.record.erased = self.ledger.erased
        for count, (versions, merged) in enumerate(plan):
            self._apply(versions, merged, choices)
            if merged != versions.mine:  # the web page stores the file here, before the record of it
                await Progress("Bringing in the backup's changes", count + 1, len(plan))
        self.record.save(self.root)
        if self.done.taken:  # so that a name which the other computer hid stays hidden if an older file comes back
            add_hidden_names(self.root, load_redactor(self.root).hidden)

    def require_settled(self) -> None:
        if self.problems:
            raise UnsettledFiles(self.problems, self.clashes)

    async def has_moved(self) -> bool:
        return (await self.remote.snapshot()).commit != self.snapshot.commit

    async def send(self, fingerprints: Iterable[str] = ()) -> None:
        """Sends what only this computer has changed. `fingerprints` are of sites that were built from these files."""
        changes: dict[str, bytes | None] = {}
        gone, base = dict(self.ledger.gone), dict(self.record.base)
        for (was, mine, theirs), merged in await self.files.plan(self.record.base, self.ledger):
            if mine == theirs or was != theirs or merged != mine:
                continue
            if mine and (data := self._to_send(mine)) is None:
                continue
            if theirs and (mine is None or mine.name != theirs.name):
                changes[theirs.name] = None
                del base[theirs.name]
                gone |= {theirs.name: mine.name if mine else ""} if is_event(theirs.name) else {}
            if mine and data is not None:
                changes[mine.name], base[mine.name] = data, blob_sha(data)
                gone.pop(mine.name, None)
        sites = [] if self.problems else [*SiteRecord.load(self.root).fingerprints, *fingerprints]
        if changes or not {*sites} <= {*self.ledger.published} or erased_digests(self.root) != {*self.ledger.erased}:
            await self._write(changes, gone, base, sites)
        self.record.synced_at = int(steps.now())
        self.record.save(self.root)

    async def _write(
        self, changes: dict[str, bytes | None], gone: dict[str, str], base: Listing, sites: list[str]
    ) -> None:
        record, name = self.record, self.ledger.next_write()
        published = [*(site for site in self.ledger.published if site not in sites), *dict.fromkeys(sites)]
        writes = [*self.ledger.writes, name]
        discarded = [*self.ledger.discarded, *(self.files.theirs[old] for old in gone if old in changes)]
        lists = (each[-REMEMBERED:] for each in (discarded, published, writes))
        ledger = SharedBackupNotes(
            self.ledger.club or secrets.token_hex(8), gone, sorted(erased_digests(self.root)), *lists
        )
        record.write, record.base_if_written = name, base
        record.save(self.root)
        message = f"Back up {listed(changes, most=3)}" if changes else "Note that the site was published"
        await self.remote.write(
            self.snapshot, changes | {SharedBackupNotes.FILE: ledger.to_bytes()}, message, keep_history=True
        )
        record.club, record.base, record.write, record.base_if_written = ledger.club, base, "", {}
        self.ledger, record.last_seen, record.erased = ledger, name, ledger.erased
        self.done.sent += [name for name, data in changes.items() if data is not None]
        self.done.removed_there += [name for name, data in changes.items() if data is None]

    def _to_send(self, file: FileVersion) -> bytes | None:
        if file.name in self.record.unsettled:
            return None
        data, place = read_if_present(self.files.paths[file.name]), Place(display_path(self.files.paths[file.name]))
        if data and len(data) > LARGEST_FILE:
            self.problems.error(place, "too-large", "this file is too large to back up. Move it out of the folder.")
            return None
        return None if is_event(file.name) and not data else data

    def _apply(
        self, versions: Versions, merged: FileVersion | Clash | None, choices: Mapping[str, ClashChoice]
    ) -> None:
        """Makes this folder's part of one file's exchange. The backup's version then counts as seen."""
        was, mine, theirs = versions
        try:
            if mine and (mine.sha == UNREADABLE or (mine.sha == _EMPTY and is_event(mine.name) and was)):
                message = "this file is empty or can't be read, so it was left out. Save it again, or delete it."
                raise refuse(Place(display_path(self.files.paths[mine.name])), "unreadable", message)
            # An older copy that was saved over the file must not take those results out of the backup too.
            if mine and mine not in (was, theirs) and is_event(mine.name):
                require_no_lost_results(self.files.paths[mine.name])
            if mine and was and mine not in (was, theirs):
                self._require_names_hidden(mine.name)
            if isinstance(merged, Clash):
                self._settle(merged._replace(their_data=self.files.fetched[merged.theirs.sha]), choices)
            elif merged != mine:
                self._take(mine, merged)
        except Refused as refusal:
            self.problems += refusal.problems
            self.record.unsettled.append(next(file.name for file in (mine, theirs, was) if file))
            return
        if was:
            del self.record.base[was.name]
        if theirs:
            self.record.base[theirs.name] = theirs.sha

    def _require_names_hidden(self, name: str) -> None:
        """Holds back a file that may have lost a `shown as`, since another computer would publish the name."""
        if (name == SETTINGS_FILE or is_event(name)) and hidden_names(self.root):
            if not (redactor := load_redactor(self.root)).lapsed_names:
                return
            files = load_club(self.root).loaded if name == SETTINGS_FILE else [load(self.files.paths[name])]
            if problems := redactor.lapsed(loaded.event for loaded in files if loaded.event):
                raise Refused(problems)

    def _settle(self, clash: Clash, choices: Mapping[str, ClashChoice]) -> None:
        mine, theirs, their_data = clash
        choice, path = choices.get(mine.name), self.files.paths[mine.name]
        if choice is None or choice.seen not in (None, (mine.sha, theirs.sha)):
            self.clashes.append(clash)
            command = f'Keep one with "c8site sync --mine {mine.name}", or with --theirs. The other is kept for undo.'
            if is_event(mine.name) and mine.name not in self.record.base:
                command += ' If they are two events, give yours another name with "c8site rename".'
            message = "both this computer and the backup have changed this file, so neither was touched."
            raise refuse(Place(display_path(path)), "clash", message, Hint(command, desk="Choose which to keep."))
        own = FileContents(path, self._own(mine))
        other = FileContents(path if theirs.name == mine.name else safe_path(self.root, theirs.name), their_data)
        if choice.winner == "theirs":
            take_backup_version(
                self.root, own, other, f"Took the backup's {theirs.name} over this computer's.", "this computer"
            )
            self.done.taken.append(theirs.name)
        else:
            keep_own_version(
                self.root, own, other, f"Kept this computer's {mine.name} over the backup's.", "this computer"
            )
        self.done.settled.append(mine.name)

    def _own(self, file: FileVersion) -> bytes:
        data = read_if_present(path := self.files.paths[file.name])
        if data is None or blob_sha(data) != file.sha:
            raise refuse(Place(display_path(path)), "busy", "this file changed just now, so it was left alone.")
        return data

    def _take(self, mine: FileVersion | None, new: FileVersion | None) -> None:
        writes = {self.files.paths[mine.name]: Write(self._own(mine), None)} if mine else {}
        if new:
            data = self._own(mine) if mine and mine.sha == new.sha else self.files.fetched[new.sha]
            path = self.files.paths.get(new.name) or safe_path(self.root, new.name)
            writes[path] = Write(writes[path].before if path in writes else None, data)
        name = next(file.name for file in (new, mine) if file)
        said = f"Took {name} from the backup." if new else f"Removed {name}, as the backup did."
        change_site(self.root, lambda: SiteChange(said, writes), FROM_BACKUP)
        (self.done.taken if new else self.done.removed).append(name)


def require_no_lost_results(path: Path) -> None:
    if may_have_lost(path) and (lost := lost_problems(load(path))):
        raise Refused(problem._replace(severity="error") for problem in lost)


def safe_path(root: Path, name: str) -> Path:
    """Gives the path for a file from a backup or a zip, and refuses if a link would lead it out of the folder."""
    path, top = root / name, name.partition("/")[0]
    if not path.resolve().is_relative_to((root / top if is_club_file(name) and top != name else root).resolve()):
        raise refuse(Place(name), "cannot-write", "a link here leads out of the site's folder, so nothing was written.")
    return path
