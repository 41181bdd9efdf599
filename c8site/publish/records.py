"""What this computer remembers about publishing and the backup, in `.c8site/`. No record holds a token."""

import re
import secrets
from dataclasses import dataclass, field

from c8site.editing.site_change import BACKUP_RECORD
from c8site.publish.remote import Listing
from c8site.record import Record


@dataclass
class SiteRecord(Record):
    """The site that this computer last published."""

    FILE = "published.json"
    target: str = ""  # the repository's identity
    address: str = ""
    sources: Listing = field(default_factory=dict)  # the club's files that it was built from
    fingerprints: list[str] = field(default_factory=list)  # its own, and that of one whose sending broke off
    sent_at: int = 0
    live_at: int = 0  # when GitHub says that it was built; 0 until it does
    is_awaited: bool = False  # GitHub has the files, and has not said that the site shows them


@dataclass
class BackupRecord(Record):
    """What this computer and the backup both had at their last sync."""

    FILE = BACKUP_RECORD.name
    target: str = ""  # so that a lost c8site.yaml can come back
    club: str = ""  # the `SharedBackupNotes`'s
    base: Listing = field(default_factory=dict)
    synced_at: int = 0
    unsettled: list[str] = field(default_factory=list)
    write: str = ""  # the name of a write that may or may not have arrived
    base_if_written: Listing = field(default_factory=dict)
    last_seen: str = ""  # the backup's latest write
    erased: list[str] = field(default_factory=list)  # as the ledger had them


@dataclass
class SharedBackupNotes(Record):
    """What the computers that share a backup tell each other. It is kept in the backup, beside the club's files."""

    FILE = ".c8site-backup.json"
    club: str = ""  # random, so that a backup is known again under another address
    gone: dict[str, str] = field(default_factory=dict)  # events that were removed, or renamed to the path given
    erased: list[str] = field(default_factory=list)  # the marks of erased names
    discarded: list[str] = field(default_factory=list)  # the shas that the latest events in `gone` had
    published: list[str] = field(default_factory=list)  # fingerprints of sites whose files the backup has
    writes: list[str] = field(default_factory=list)  # the latest, each as its number and a random name

    @property
    def last_write(self) -> str:
        return self.writes[-1] if self.writes else ""

    def next_write(self) -> str:
        return f"{_number(self.last_write) + 1}-{secrets.token_hex(6)}"

    def has_lost(self, write: str) -> bool:
        """Whether a write that the backup once had is missing, and not just too old to be listed."""
        return bool(write) and write not in self.writes and _number(write) >= min(map(_number, self.writes), default=0)


def _number(write: str) -> int:
    return int(found[0]) if (found := re.match(r"[0-9]{1,9}(?=-)", write)) else 0


@dataclass
class RequestTimes(Record):
    """When GitHub was sent the last hour's writing requests, for keeping to its limits."""

    FILE = "pace.json"
    times: list[str] = field(default_factory=list)


@dataclass
class SiteUpload(Record):
    """How far the files for the site's next commit came, so that the next try can go on from there."""

    FILE = "site-upload.json"
    onto: str = ""  # the repository and commit that it starts from
    tree: str = ""
    blobs: list[str] = field(default_factory=list)


class BackupUpload(SiteUpload):
    """How far the files for the backup's next commit came."""

    FILE = "backup-upload.json"
