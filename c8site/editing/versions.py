"""Settles which of two versions of a club's file stays. The other is kept for undo, and no hidden name is dropped."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import SETTINGS_FILE
from c8site.editing.events import keeping_hidden
from c8site.editing.site_change import SiteChange, change_site, keep_for_undo
from c8site.editing.site_settings import SettingsFile
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import load
from c8site.transaction import Write, contents


class Version(NamedTuple):
    path: Path
    data: bytes


def take_other(root: Path, own: Version, other: Version, said: str, device: str) -> None:
    """Puts the other version in the place of the folder's own."""
    change_site(root, lambda: SiteChange(said, _swap(own, other) | _with_hidden_names(root, other, own)), device)


def keep_own(root: Path, own: Version, other: Version, said: str, device: str) -> None:
    """Leaves the folder's own version, so that an undo gives the other."""
    change_site(root, lambda: SiteChange("Kept names hidden.", _with_hidden_names(root, own, other)), device)
    is_settings = own.path == root / SETTINGS_FILE
    kept = own._replace(data=contents(own.path) or b"") if is_settings else own
    keep_for_undo(root, SiteChange(said, _swap(other, kept)), device)


def _swap(old: Version, new: Version) -> dict[Path, Write]:
    return {new.path: Write(None, new.data), old.path: Write(old.data, new.data if old.path == new.path else None)}


def _with_hidden_names(root: Path, winner: Version, loser: Version) -> dict[Path, Write]:
    """The write to c8site.yaml after which every name that the loser hides is still hidden."""
    if winner.path.is_relative_to(root / "events") and winner.path.suffix.lower() in EVENT_ENDINGS:
        return keeping_hidden(root, load(*loser).event, load(*winner).event)
    if winner.path != root / SETTINGS_FILE:
        return {}
    file = SettingsFile(root, winner.data)
    for person in (person for person in SettingsFile(root, loser.data).settings.people if person.shown_as):
        spellings = (person.name, *person.also)
        unlisted = [name for name in spellings if not file.person(name)]
        if entry := next(filter(None, map(file.person, spellings)), None):
            file.set_person(entry, replace(entry, also=(*entry.also, *unlisted)))
            file.keep_hidden(dict.fromkeys(spellings, person.shown_as))
        else:
            file.set_person(None, person)
    return file.writes
