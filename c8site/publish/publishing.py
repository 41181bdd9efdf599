"""Publishes the site: brings in the backup's changes, builds, backs up, and sends the files that changed.

Before the first time, `set_up` makes the repositories and names them in c8site.yaml.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from c8site.club.folder import MANIFEST, manifest_of, manifest_paths
from c8site.club.remembered import Removals
from c8site.editing.last_written import recently_written
from c8site.editing.site_change import SiteChange, change_site
from c8site.editing.site_settings import SettingsFile
from c8site.names import in_plain_letters
from c8site.problems import Hint, Place, Problems, Refused, field_place, refuse
from c8site.publish import steps
from c8site.publish.club_files import club_listing
from c8site.publish.connections import Connections
from c8site.publish.git import remote_address, was_pushed_from
from c8site.publish.github import GitHubRemote, Pages
from c8site.publish.records import SharedBackupNotes, SiteRecord
from c8site.publish.remote import BranchMoved, Listing, Remote, Snapshot, blob_sha, github_name_in, is_github_name
from c8site.publish.steps import Progress
from c8site.publish.sync import Backup, ClashChoice, SyncReport, one_at_a_time, open_backup, require_no_lost_results
from c8site.storage import digest
from c8site.wording import listed

BRANCH = "gh-pages"
DOMAIN_FILE = "CNAME"
Build = Callable[[str], Awaitable[Iterable[tuple[str, bytes]]]]  # from the site's address to its files
_EVENT = re.compile(r"events/([^/]+)/results\.json")
_BARE_NAME = re.compile(r"\w[\w.-]{0,99}", re.A)


class WouldLose(Refused):
    """Publishing would take away something that this computer knows nothing of. `live` names that state of the site."""

    def __init__(self, problems: Problems, live: str) -> None:
        super().__init__(problems)
        self.live = live


class SentSite(NamedTuple):
    """A site that its repository now has."""

    remote: Remote
    commit: str
    address: str  # empty if it is not known
    is_changed: bool
    is_first: bool


class _Draft(NamedTuple):
    """A site that is built, beside the live one."""

    live: Snapshot
    live_files: Listing  # those that c8site wrote
    files: Listing
    changes: dict[str, bytes | None]
    address: str
    sources: Listing


async def publish(
    connections: Connections,
    build: Build,
    *,
    target: str = "",
    force: bool | str = False,
    choices: Mapping[str, ClashChoice] = {},
    exchanged: SyncReport | None = None,
) -> SentSite:
    """Publishes to `target`, or else where the settings say.

    `force` goes ahead whatever would be lost. Given the `live` of a `WouldLose`, it agrees to that loss alone.
    """
    root = connections.root

    async def once() -> SentSite:
        async with open_backup(connections, exchanged, site=target) as backup:
            if backup:
                await backup.bring_in(choices)
            is_backed_up = False
            try:
                if backup:
                    backup.require_settled()
                for path in recently_written(root):
                    require_no_lost_results(path)
                async with connections.open(target or _site_target(connections), create="public") as remote:
                    draft = await _build(root, remote, build)
                    is_known = await _refuse_losses(root, draft, backup, force)
                    sites = [*([_fingerprint(draft.live_files)] if is_known else []), _fingerprint(draft.files)]
                    if backup:
                        is_backed_up = True
                        await backup.send(sites)
                        backup.require_settled()
                    return await _send(root, remote, draft, sites)
            except Refused:
                if backup and not is_backed_up:  # whatever holds the site back, the club's files are kept safe
                    await backup.send()
                raise

    return await one_at_a_time(root, once)


def _site_target(connections: Connections) -> str:
    if target := connections.site_target() or remote_address(connections.root, "origin"):  # may say: no git
        return target
    connections.require_sound_settings()
    advice = (
        'Press Publish at the desk, or add "publish to: OWNER/NAME" to c8site.yaml, or a git remote to this folder.'
    )
    raise refuse(Place(), "cannot-publish", "this site has nowhere to go yet.", Hint(advice, desk="Set it up below."))


async def _build(root: Path, remote: Remote, build: Build) -> _Draft:
    live = await remote.snapshot(BRANCH)
    texts = await remote.read([live.files[name] for name in (MANIFEST, DOMAIN_FILE) if name in live.files])
    manifest, domain = (texts.get(live.files.get(name, ""), b"") for name in (MANIFEST, DOMAIN_FILE))
    live_files = {path: live.files[path] for path in sorted(manifest_paths(manifest)) if path in live.files}
    changes: dict[str, bytes | None] = {}

    def add(path: str, data: bytes) -> str:
        if (sha := blob_sha(data)) != live.files.get(path):
            changes[path] = data
        return sha

    for path in (path for path in (root / DOMAIN_FILE, root / "site" / DOMAIN_FILE) if path.is_file()):
        add(DOMAIN_FILE, domain := path.read_bytes())
    address = await _address(remote, domain.decode(errors="replace").strip())
    sources, files = club_listing(root), {}  # taken first, so that a result entered meanwhile counts as unpublished
    for count, (name, data) in enumerate(await build(address)):
        files[name] = add(name, data)
        if count % 10 == 0:
            await Progress("Building the site")
    add(MANIFEST, manifest_of(files))
    changes |= dict.fromkeys(live_files.keys() - files.keys())
    return _Draft(live, live_files, files, changes, address, sources)


async def _address(remote: Remote, domain: str) -> str:
    """Gives the address at which GitHub serves the site, or will. It is empty for another host."""
    if re.fullmatch(r"[\w.-]+", domain):
        return f"https://{domain}/"
    if isinstance(remote, GitHubRemote):
        if address := await Pages(remote, BRANCH).address():
            return address
        name = str(remote.about["full_name"])
    elif remote.identity.startswith("github.com/"):
        name = remote.identity.removeprefix("github.com/")
        name = found[0] if (found := re.search(re.escape(name), remote.name, re.I)) else name  # in its own letter case
    else:
        return ""
    owner, _, repository = name.partition("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if repository.lower() == host else f"https://{host}/{repository}/"


def _fingerprint(files: Listing) -> str:
    """Names one state of a site, whichever commit holds it."""
    return digest(repr(sorted(files.items())).encode())


async def _refuse_losses(root: Path, draft: _Draft, backup: Backup | None, force: bool | str) -> bool:
    """Refuses to take away what this computer knows nothing of. Gives whether it knows the live site."""
    ledger, record, live = (
        backup.ledger if backup else SharedBackupNotes(),
        SiteRecord.load(root),
        _fingerprint(draft.live_files),
    )
    is_known = live in (*record.fingerprints, *ledger.published, _fingerprint(draft.files))
    is_known = is_known or (not record.fingerprints and was_pushed_from(root, draft.live.commit))
    problems, removals = Problems(), Removals.load(root)
    events = {found[1]: path for path in draft.live_files if (found := _EVENT.fullmatch(path))}
    gone = {PurePosixPath(name).stem for name in ledger.gone}
    missing = [slug for slug, path in events.items() if path not in draft.files]
    if lost := [slug for slug in missing if slug not in gone and not removals.has_event(slug)]:
        message = f"the live site has events that this folder lacks, and would lose them: {listed(lost, most=20)}."
        problems.error(Place(), "would-lose", message, "Put their files back into the events folder.")
    if draft.live_files and not is_known:
        differing = [slug for slug, path in events.items() if path in draft.changes and slug not in lost]
        what = f"its results for {listed(differing, most=20)}" if differing else "what it published"
        message = f"another computer has published this site since this one did. This would replace {what}"
        advice = "Publish from that computer, or share its files through a backup first."
        problems.error(Place(), "would-lose", f"{message}, and show any name that only that computer hides.", advice)
    own = {*draft.live_files, MANIFEST, DOMAIN_FILE, ".nojekyll"}
    if foreign := sorted(path for path in draft.changes if path in draft.live.files and path not in own):
        message = f"the live site has files that c8site did not write, and would replace: {listed(foreign, most=5)}."
        problems.error(Place(), "would-lose", message)
    if problems and force not in (True, live):
        if backup and await backup.has_moved():
            raise BranchMoved
        raise WouldLose(problems, live)
    return is_known


async def _send(root: Path, remote: Remote, draft: _Draft, sites: list[str]) -> SentSite:
    record, commit = SiteRecord.load(root), draft.live.commit
    if is_changed := bool(draft.changes or draft.live.has_parents):  # a history may hold names that are hidden now
        record.fingerprints = [*(each for each in record.fingerprints[-5:] if each not in sites), *sites]
        record.save(root)  # the commit may arrive, and its answer be lost
        commit = await remote.write(draft.live, draft.changes, "Publish the site", keep_history=False)
    is_awaited = isinstance(remote, GitHubRemote)
    SiteRecord(remote.identity, draft.address, draft.sources, sites[-1:], int(steps.now()), 0, is_awaited).save(root)
    return SentSite(remote, commit, draft.address, is_changed, not draft.live.commit)


async def wait_until_live(root: Path, sent: SentSite) -> bool:
    """Turns GitHub Pages on if need be, and gives whether GitHub has said that the site shows what was sent."""
    if not isinstance(sent.remote, GitHubRemote):
        return False
    pages = Pages(sent.remote, BRANCH)
    can_tell = await pages.turn_on()
    when = await pages.wait_until_live(sent.commit, is_new=sent.is_changed) if can_tell else 0
    record = SiteRecord.load(root)
    record.live_at, record.is_awaited = when, can_tell and not when
    record.save(root)
    return bool(when)


def suggested_name(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", in_plain_letters(title).replace("'", ""))[:60].strip("-") or "crazier-eights"


def checked_target(typed: str, key: str, root: Path, *, now: str = "") -> str:
    """Checks a repository that was typed in a form, as NAME, OWNER/NAME or its address on GitHub.

    `now` is the present setting, which may stay as it is.
    """
    if (typed := typed.strip()) == now:
        return now
    target = github_name_in(typed) or typed
    if target and not (_BARE_NAME.fullmatch(target) or is_github_name(target, root)):
        advice = "Use letters, digits and hyphens. For someone else's repository, paste its address on github.com."
        raise refuse(field_place(key), "bad-value", "this can't be the name of a repository.", advice)
    return target


async def with_owner(connections: Connections, target: str) -> str:
    """Puts the token's own account before a repository's bare name."""
    if _BARE_NAME.fullmatch(target) and not (connections.root / target).exists() and not target.endswith(".git"):
        return f"{await connections.github().login()}/{target}"
    return target


async def set_up(connections: Connections, site: str, backup: str, *, may_join: bool = False) -> None:
    """Saves the two settings once both repositories are there. An empty `site` leaves the folder's git remote."""
    root = connections.root
    site, backup = await with_owner(connections, site), await with_owner(connections, backup)
    if backup and backup != connections.backup_target():
        async with open_backup(connections, target=backup, site=site) as opened:
            if opened and opened.files.theirs and not opened.record.base and not may_join:
                message = f"{backup} holds a club's files already, and they would be merged with this folder's."
                raise refuse(
                    field_place("join"), "backup-in-use", message, "If it is another club's, choose another name."
                )
    if site:
        async with connections.open(site, create="public"):
            pass
    save_targets(root, {"publish to": site, "back up to": backup})


def save_targets(root: Path, targets: dict[str, str]) -> None:
    def plan() -> SiteChange:
        file = SettingsFile(root)
        now = {"publish to": file.settings.publish_to, "back up to": file.settings.back_up_to}
        for key, target in targets.items():
            if target != now[key]:
                file.set(key, target)
        return SiteChange("Changed where the site and its backup go.", file.writes)

    change_site(root, plan, "this computer")
