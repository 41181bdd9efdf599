"""Removes, renames and replaces a site's events, and settles which of two versions of a file stays."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from c8site.club.folder import SETTINGS_FILE, enclosing_root, event_files, event_slug, settings_copies
from c8site.club.load import Club, load_redactor
from c8site.editing import actions
from c8site.editing.create import free_slug, require_unique_name_and_date, slug_for
from c8site.editing.session import file_with_event
from c8site.editing.site_change import SiteChange, change_site, keep_for_undo
from c8site.editing.site_settings import SettingsFile
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import load
from c8site.model import Event
from c8site.names import clean, name_key
from c8site.problems import Place, Problems, Refused, field_place, refuse
from c8site.room.state import Room
from c8site.storage import display_path, read_bytes, require_ending
from c8site.transaction import Write, read_if_present
from c8site.wording import counted, quoted


def require_publishable_name(path: Path) -> None:
    """Refuses a typed name for a new event's file if it holds a name that its site hides."""
    root, problems = enclosing_root(path.absolute().parent), Problems()
    if root and not load_redactor(root).admits(path.stem, path, problems):
        raise Refused(problems)


class FileContents(NamedTuple):
    """What one of the club's files holds, or is to hold."""

    path: Path
    data: bytes


def remove_event(root: Path, path: Path) -> SiteChange:
    """Takes a file out of the site, whatever it holds. The names that it hid stay hidden."""
    if (data := read_if_present(path)) is None:
        raise refuse(Place(display_path(path)), "unreadable", "there is no such file. Check the name and the folder.")
    if path in settings_copies(root):
        settings = root / SETTINGS_FILE
        register = _with_hidden_names(
            root, FileContents(settings, read_if_present(settings) or b""), FileContents(path, data)
        )
    else:
        register = _register_hidden_names(root, load(path, data).event, None)
    return SiteChange(f"Removed {path.name}.", {**register, path: Write(data, None)})


def replace_event(root: Path, path: Path, name: str, data: bytes) -> SiteChange:
    """Puts another version of an event in its place, under the same address. `name` is that version's file name."""
    require_ending(Path(name))
    ending = Path(name).suffix.lower()
    target = path if path.suffix.lower() == ending else path.with_suffix(ending)
    old, new = load(path), load(target, data)
    register = _register_hidden_names(root, old.event, new.require_event())
    writes = _swap(FileContents(path, read_bytes(path)), FileContents(target, data))
    return SiteChange(f"Replaced {path.name} with {name}.", register | writes)


def keep_one_copy(root: Path, original: Path, copy: Path, keep_copy: bool) -> SiteChange:
    """Settles two files that hold one event. The one that is kept has the original's address."""
    kept = load(copy if keep_copy else original)
    register = _register_hidden_names(root, load(original if keep_copy else copy).event, kept.event)
    target = original.with_suffix(copy.suffix) if keep_copy else original
    writes = {path: Write(read_if_present(path), None) for path in (copy, original)}
    writes[target] = Write(writes[target].before if target in writes else None, kept.data)
    description = f"Kept {kept.path.name}, and removed {(original if keep_copy else copy).name}."
    return SiteChange(description, register | dict(sorted(writes.items(), key=lambda write: write[1].after is None)))


def rename_event(root: Path, path: Path, name: str, file_name: str = "") -> SiteChange:
    """Gives an event a new name, and its file one to match, unless `file_name` says what that is to be."""
    before = load(path, read_bytes(path))
    event, others = before.require_event(), [other for other in event_files(root, Problems()) if other != path]
    if not (name := clean(name)):
        raise refuse(field_place("name"), "bad-name", "give the event a name.")
    data = file_with_event(before, actions.change_settings(event, {"name": name})).data
    redactor, taken = load_redactor(root), list(map(event_slug, others))
    typed = PureWindowsPath(clean(file_name))  # the file stays in its folder, and keeps its ending
    wanted = typed.stem if typed.suffix.lower() in EVENT_ENDINGS else typed.name
    slug = free_slug(wanted, redactor, taken) if wanted else slug_for(name, event.settings.date, redactor, taken)
    if name != event.settings.name:
        require_unique_name_and_date(name, event.settings.date, map(load, others))
    target = path if name_key(slug) == name_key(path.stem) else path.with_name(slug + path.suffix)
    writes = _swap(FileContents(path, before.data), FileContents(target, data))
    if room := read_if_present(Room(root, event_slug(path)).path):  # the clock, the phones and their reports go with it
        new_room = Room(root, event_slug(target)).path
        writes[new_room] = Write(read_if_present(new_room), room)
    return SiteChange(f"Renamed {path.name} to {quoted(name)}, in {target.name}.", writes)


def set_seasons(club: Club, seasons: Mapping[str, str]) -> SiteChange:
    """Puts events, by their slugs, into seasons. An empty name takes one out of its season."""
    writes = {}
    for loaded in (loaded for loaded in club.loaded if event_slug(loaded.path) in seasons):
        event = actions.change_settings(loaded.require_event(), {"season": seasons[event_slug(loaded.path)]})
        writes[loaded.path] = Write(loaded.data, file_with_event(loaded, event).data)
    return SiteChange(f"Changed the season of {counted(len(writes), 'event')}.", writes)


def _register_hidden_names(root: Path, going: Event | None, staying: Event | None) -> dict[Path, Write]:
    """The write that moves into the register each `shown as` that would otherwise be lost."""
    kept, hidden = set(map(name_key, staying.shown_as if staying else ())), going.shown_as if going else {}
    file = SettingsFile(root)
    file.keep_hidden({name: shown for name, shown in hidden.items() if name_key(name) not in kept})
    return file.writes


def take_backup_version(root: Path, own: FileContents, other: FileContents, description: str, device: str) -> None:
    """Puts the backup's version of a file in the place of the folder's own. No hidden name is dropped."""
    change_site(root, lambda: SiteChange(description, _swap(own, other) | _with_hidden_names(root, other, own)), device)


def keep_own_version(root: Path, own: FileContents, other: FileContents, description: str, device: str) -> None:
    """Keeps the folder's own version of a file, and stores the backup's so that an undo gives that."""
    change_site(root, lambda: SiteChange("Kept names hidden.", _with_hidden_names(root, own, other)), device)
    is_settings = own.path == root / SETTINGS_FILE
    kept = own._replace(data=read_if_present(own.path) or b"") if is_settings else own
    keep_for_undo(root, SiteChange(description, _swap(other, kept)), device)


def _swap(old: FileContents, new: FileContents) -> dict[Path, Write]:
    """The writes that put one file in the place of another, whose path may differ."""
    return {new.path: Write(None, new.data), old.path: Write(old.data, new.data if old.path == new.path else None)}


def _with_hidden_names(root: Path, winner: FileContents, loser: FileContents) -> dict[Path, Write]:
    """The write to c8site.yaml after which every name that the loser hides is still hidden."""
    if winner.path.is_relative_to(root / "events") and winner.path.suffix.lower() in EVENT_ENDINGS:
        return _register_hidden_names(root, load(*loser).event, load(*winner).event)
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
