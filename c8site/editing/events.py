"""Removes, renames and replaces a site's events, and names their files."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from pathlib import Path, PureWindowsPath

from c8site.club.folder import enclosing_root, event_files, event_slug
from c8site.club.load import Club, load_redactor
from c8site.club.privacy import Redactor
from c8site.editing import actions
from c8site.editing.session import edited
from c8site.editing.site_change import SiteChange
from c8site.editing.site_settings import SettingsFile
from c8site.editing.typed import field
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.names import clean, folded, name_key
from c8site.problems import Place, Problems, Refused, refuse
from c8site.storage import display_path, read_bytes, require_ending
from c8site.transaction import Write, contents
from c8site.wording import counted, quoted


def is_reserved(slug: str) -> bool:
    """Whether Windows keeps this file name for a device."""
    return re.fullmatch(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", slug.lower()) is not None


def free_slug(wanted: str, redactor: Redactor, taken: Collection[str]) -> str:
    """Makes a file name, without its ending, that no event has, every system allows and holds no hidden name."""
    slug = re.sub(r"[\W_]+", "-", folded(redactor.text(wanted)[:70])).strip("-")
    if not slug or is_reserved(slug) or redactor.text(slug) != slug:
        slug = "event"
    keys = set(map(name_key, taken))
    return next(free for n in count(1) if name_key(free := slug if n == 1 else f"{slug}-{n}") not in keys)


def slug_for(name: str, date: object, redactor: Redactor, taken: Collection[str]) -> str:
    """The file name of an event that c8site names: `friday-eights-2026-11-06`."""
    return free_slug(f"{redactor.text(name)[:40]} {str(date or '')[:20]}", redactor, taken)


def require_publishable_name(path: Path) -> None:
    """Refuses a typed name for a new event's file if it holds a name that its site hides."""
    root, problems = enclosing_root(path.absolute().parent), Problems()
    if root and not load_redactor(root).admits(path.stem, path, problems):
        raise Refused(problems)


def remove_event(root: Path, path: Path) -> SiteChange:
    """Takes a file out of the site, whatever it holds. The names that it hid stay hidden."""
    if (data := contents(path)) is None:
        raise refuse(Place(display_path(path)), "unreadable", "there is no such file. Check the name and the folder.")
    register = keeping_hidden(root, load(path, data).event, None)
    return SiteChange(f"Removed {path.name}.", {**register, path: Write(data, None)})


def replace_event(root: Path, path: Path, name: str, data: bytes) -> SiteChange:
    """Puts another version of an event in its place, under the same address. `name` is that version's file name."""
    require_ending(Path(name))
    ending = Path(name).suffix.lower()
    target = path if path.suffix.lower() == ending else path.with_suffix(ending)
    old, new = load(path), load(target, data)
    register = keeping_hidden(root, old.event, new.require_event())
    writes = {target: Write(None, data), path: Write(contents(path), data if target == path else None)}
    return SiteChange(f"Replaced {path.name} with {name}.", register | writes)


def keep_one(root: Path, original: Path, copy: Path, keep_copy: bool) -> SiteChange:
    """Settles two files that hold one event. The one that is kept has the original's address."""
    kept = load(copy if keep_copy else original)
    register = keeping_hidden(root, load(original if keep_copy else copy).event, kept.event)
    target = original.with_suffix(copy.suffix) if keep_copy else original
    writes = {path: Write(contents(path), None) for path in (copy, original)}
    writes[target] = Write(writes[target].before if target in writes else None, kept.data)
    said = f"Kept {kept.path.name}, and removed {(original if keep_copy else copy).name}."
    return SiteChange(said, register | dict(sorted(writes.items(), key=lambda write: write[1].after is None)))


def rename_event(root: Path, path: Path, name: str, file_name: str = "") -> SiteChange:
    """Gives an event a new name, and its file one to match, unless `file_name` says what that is to be."""
    before = load(path, read_bytes(path))
    event, others = before.require_event(), [other for other in event_files(root, Problems()) if other != path]
    if not (name := clean(name)):
        raise refuse(field("name"), "bad-name", "give the event a name.")
    data = edited(before, actions.change_settings(event, {"name": name})).data
    redactor, taken = load_redactor(root), list(map(event_slug, others))
    typed = PureWindowsPath(clean(file_name))  # the file stays in its folder, and keeps its ending
    wanted = typed.stem if typed.suffix.lower() in EVENT_ENDINGS else typed.name
    slug = free_slug(wanted, redactor, taken) if wanted else slug_for(name, event.settings.date, redactor, taken)
    if name != event.settings.name:
        require_own_name(name, event.settings.date, map(load, others))
    target = path if name_key(slug) == name_key(path.stem) else path.with_name(slug + path.suffix)
    writes = {target: Write(None, data), path: Write(before.data, data if target == path else None)}
    return SiteChange(f"Renamed {path.name} to {quoted(name)}, in {target.name}.", writes)


def set_seasons(club: Club, seasons: Mapping[str, str]) -> SiteChange:
    """Puts events, by their slugs, into seasons. An empty name takes one out of its season."""
    writes = {}
    for loaded in (loaded for loaded in club.loaded if event_slug(loaded.path) in seasons):
        event = actions.change_settings(loaded.require_event(), {"season": seasons[event_slug(loaded.path)]})
        writes[loaded.path] = Write(loaded.data, edited(loaded, event).data)
    return SiteChange(f"Changed the season of {counted(len(writes), 'event')}.", writes)


def require_own_name(name: str, date: object, others: Iterable[Loaded]) -> None:
    """Refuses a name and date that another event has, since the two would be taken for copies."""
    for other in others:
        if (event := other.event) and (name_key(event.settings.name), event.settings.date) == (name_key(name), date):
            fault = f"{other.path.name} is an event of this name on that day already."
            raise refuse(field("name"), "exists", fault, "Choose another name.")


def keeping_hidden(root: Path, going: Event | None, staying: Event | None) -> dict[Path, Write]:
    """The write that moves into the register each `shown as` that would otherwise be lost."""
    kept = {name_key(player.name) for player in (staying.players if staying else ()) if player.shown_as}
    players = (player for player in (going.players if going else ()) if name_key(player.name) not in kept)
    file = SettingsFile(root)
    file.keep_hidden({player.name: player.shown_as for player in players if player.shown_as})
    return file.writes
