"""Rebuilds a club in a folder with no events, from its backup or from the zip of its folder."""

import io
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

from c8site.club.folder import MANIFEST, SETTINGS_FILE
from c8site.editing.site_change import FROM_RESTORE, SiteChange, change_site
from c8site.editing.site_settings import SettingsFile
from c8site.problems import Place, refuse
from c8site.publish import steps
from c8site.publish.club_files import club_paths, is_club_file, is_event, logos_among
from c8site.publish.connections import Connections
from c8site.publish.records import BackupRecord
from c8site.publish.sync import LARGEST_FILE, files_in_backup, read_ledger, safe_path
from c8site.storage import display_path
from c8site.transaction import Write, read_if_present

LARGEST_CLUB = 1_000_000_000  # bytes, once unpacked


def require_no_events(root: Path) -> None:
    if any(map(is_event, club_paths(root))):
        message = "this folder has events already, and a club is never restored over them. Use an empty folder."
        raise refuse(Place(display_path(root)), "exists", message)


async def restore_backup(connections: Connections, target: str) -> int:
    """Restores a club from its backup, which the folder then goes on using. Gives the number of events."""
    root = connections.root
    require_no_events(root)
    async with connections.open(target) as remote:
        snapshot = await remote.snapshot()
        listing, ledger = await files_in_backup(remote, snapshot), await read_ledger(remote, snapshot)
        if MANIFEST in snapshot.files or not _holds_club(listing):
            raise refuse(Place(), "no-backup", f"{remote.name} holds no club's files. Name its private backup.")
        fetched = await remote.read(sorted(set(listing.values())))
    files = {name: fetched[sha] for name, sha in listing.items()}
    settings = SettingsFile(root, files.get(SETTINGS_FILE, b""))
    named = settings.settings.back_up_to
    # Without a ledger it is no backup of c8site's making, and may be the public repository of a workflow.
    if ledger.club and (not named or connections.identity(named) != remote.identity):
        settings.set("back up to", named := target)
        files[SETTINGS_FILE] = settings.data
    count = _write(root, files, f"Restored the club from {remote.name}.")
    await steps.Progress("Restoring the club")  # the web page stores the files here, before the record of them
    if ledger.club:
        BackupRecord(named, ledger.club, listing, int(steps.now()), last_seen=ledger.last_write).save(root)
    return count


def restore_zip(root: Path, data: bytes, place: Place) -> int:
    """Restores a club from a zip, and gives the number of events.

    The club may stand in one folder of the zip, as file managers and GitHub pack it.
    """
    require_no_events(root)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _members(archive)
            wanted = [name for name in members if is_club_file(name)]
            sizes = [member.file_size for name, member in members.items() if name in wanted]
            if max(sizes, default=0) > LARGEST_FILE or sum(sizes) > LARGEST_CLUB:
                raise refuse(place, "too-large", "this zip holds far more than a club's files. Unpack it yourself.")
            files = {name: archive.read(members[name]) for name in wanted}
            logos = logos_among(members, files.get(SETTINGS_FILE, b""))
            files |= {name: archive.read(members[name]) for name in logos if members[name].file_size <= LARGEST_FILE}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise refuse(place, "unreadable", "this is not a zip, or it is damaged or has a password.") from None
    if not _holds_club(files):
        raise refuse(place, "no-backup", "this zip holds no club's files. Choose the zip of the whole folder.")
    return _write(root, files, "Restored the club from a zip.")


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Lists a zip's plain files, by their paths from the club's folder."""
    files = (m for m in archive.infolist() if not m.is_dir() and not stat.S_ISLNK(m.external_attr >> 16))
    named = {unicodedata.normalize("NFC", _name(member)).replace("\\", "/"): member for member in files}
    for top in sorted({"", *(name[: name.find("/") + 1] for name in named)}):
        inside = {name.removeprefix(top): member for name, member in named.items() if name.startswith(top)}
        if _holds_club(inside):
            return inside
    return {}


def _name(member: zipfile.ZipInfo) -> str:
    """Gives a zip member's name. macOS writes names in UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _holds_club(names: Collection[str]) -> bool:
    return SETTINGS_FILE in names or any(is_event(name) and is_club_file(name) for name in names)


def _write(root: Path, files: dict[str, bytes], said: str) -> int:
    paths = {safe_path(root, name): data for name, data in files.items()}
    change_site(
        root, lambda: SiteChange(said, {p: Write(read_if_present(p), data) for p, data in paths.items()}), FROM_RESTORE
    )
    return sum(map(is_event, files))
