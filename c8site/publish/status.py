"""Whether the public site and the backup are behind the club's files, by what this computer last sent to each."""

from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import has_workflow
from c8site.publish import steps
from c8site.publish.club_files import backup_name_of, club_listing, is_club_file, readable_settings, sha_of
from c8site.publish.records import BackupRecord, SiteRecord
from c8site.publish.remote import Listing


class PublishStatus(NamedTuple):
    """How the site and the backup stand, for the desk to show."""

    is_set_up: bool  # the site has somewhere to go
    has_backup: bool
    site: SiteRecord
    backup: BackupRecord
    unpublished: list[str]  # the files that were changed, added or removed since
    not_backed_up: list[str]

    @property
    def has_site(self) -> bool:
        """Whether there is a public site to speak of, if only one that is published by hand."""
        return self.is_set_up or bool(self.site.sent_at)

    @property
    def is_site_behind(self) -> bool:
        return bool(self.unpublished) or not self.site.sent_at

    @property
    def is_backup_behind(self) -> bool:
        return self.has_backup and bool(self.not_backed_up or self.backup.unsettled or not self.backup.synced_at)

    def with_file(self, root: Path, path: Path) -> "PublishStatus":
        """Gives the status after a change to one file, without reading the others."""
        if not (self.has_site or self.has_backup):
            return self
        name, sha = backup_name_of(root, path), sha_of(path)

        def revised(names: list[str], then: Listing) -> list[str]:
            return sorted({*names} - {name} if then.get(name) == sha else {*names, name})

        return self._replace(
            unpublished=revised(self.unpublished, self.site.sources),
            not_backed_up=revised(self.not_backed_up, self.backup.base),
        )


def publish_status(root: Path) -> PublishStatus:
    settings = readable_settings(root)
    site, backup = SiteRecord.load(root), BackupRecord.load(root)
    if backup.target != settings.back_up_to:
        backup = BackupRecord()
    is_set_up = bool(settings.publish_to) or pushes_to_git(root)
    if not (is_set_up or site.sent_at or settings.back_up_to):
        return PublishStatus(False, False, site, backup, [], [])
    now = club_listing(root, backup.base)
    in_use = {name: sha for name, sha in now.items() if is_club_file(name) or name == settings.logo}
    unpublished, not_backed_up = _differing(site.sources, in_use), _differing(backup.base, now)
    return PublishStatus(is_set_up, bool(settings.back_up_to), site, backup, unpublished, not_backed_up)


def pushes_to_git(root: Path) -> bool:
    """Whether the folder's own git remote is where the site goes. With a workflow, it is where the events go."""
    config = root / ".git" / "config"
    return config.is_file() and b'[remote "origin"]' in config.read_bytes() and not has_workflow(root)


def record_published_by_hand(root: Path) -> None:
    record = SiteRecord.load(root)
    record.sources, record.sent_at, record.live_at, record.is_awaited = club_listing(root), int(steps.now()), 0, False
    record.save(root)


def _differing(then: Listing, now: Listing) -> list[str]:
    return sorted(name for name in {*then, *now} if then.get(name) != now.get(name))
