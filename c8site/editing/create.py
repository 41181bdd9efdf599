"""Starts events' files, one at a time or for an import, and names them."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from c8site.club.copies import EventIdentity, identity_of, is_same_event
from c8site.club.folder import enclosing_root, event_slug, is_windows_device
from c8site.club.privacy import Redactor
from c8site.editing import actions
from c8site.editing.last_written import LastWritten
from c8site.editing.session import read_back_refusal
from c8site.editing.site_change import SiteChange
from c8site.editing.typed import Typed
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded, evaluate, load
from c8site.model import Event, Player, Round
from c8site.names import clean, in_plain_letters, name_key
from c8site.parse.event import with_defaults
from c8site.parse.keys import SETTINGS
from c8site.problems import Place, Problems, field_place, refuse
from c8site.room.state import Room
from c8site.rules.match import decide
from c8site.rules.schedule import format_of, terms_of
from c8site.storage import create_file, display_path, require_ending
from c8site.transaction import Write
from c8site.wording import counted, quoted

_NOT_COPIED = ("name", "date", "seed", "finished")


def new_event(path: Path, typed: Typed, players: Iterable[str | Player] = (), like: Event | None = None) -> Loaded:
    """Starts an event's file, dated today by default. The settings of `like` fill in for those not typed."""
    require_ending(path)
    left_out = (*_NOT_COPIED, "rounds") if like and format_of(like).any_order else _NOT_COPIED  # its field sets those
    copied = [key for key in SETTINGS if like and key.key in like.stated and key.key not in left_out]
    settings = with_defaults({key.attribute: getattr(like and like.settings, key.attribute) for key in copied}, "")
    event = Event(settings, place=Place(display_path(path)), stated={key.key: field_place(key.key) for key in copied})
    event = actions.change_settings(event, {"date": datetime.date.today().isoformat(), "seed": "", **typed})
    event = actions.add_players(event, players := list(players))
    names = [name for player in players if (name := player if isinstance(player, str) else player.name).strip()]
    if twice := [name for name, times in Counter(map(name_key, names)).items() if times > 1]:
        name = next(name for name in reversed(names) if name_key(name) == twice[0])
        message = f"{quoted(name)} is already listed. Delete one, or add an initial to tell two people apart."
        raise refuse(field_place("players"), "given-twice", message)
    evaluate(path, event, Problems()).require_valid()
    return create(path, event, event.stated)


def create(path: Path, event: Event, stated: Collection[str]) -> Loaded:
    """Writes an event as a new file, which is first read back. What an earlier event of that name left is cleared."""
    loaded = as_new_file(path, event, stated)
    create_file(path, loaded.data)
    LastWritten(path).forget()
    if (root := enclosing_root(path.absolute().parent)) and (room := Room(root, event_slug(path))).version:
        room.start_over()  # it belonged to an earlier event of this name
    return loaded


def as_new_file(path: Path, event: Event, stated: Collection[str]) -> Loaded:
    """Gives an event's file without writing it. The name and the seed are spelt out, so renaming changes no draw."""
    stated = {*stated, "name", "seed"}
    if is_yaml(path):
        from c8site.formats.yaml.write import event_text

        data = event_text(event, stated).encode()
    else:
        from c8site.formats.workbook.create import make_workbook

        data = make_workbook(event, stated)
    loaded = load(path, data)
    if loaded.results is None or _unnumbered(loaded.results.event) != _unnumbered(event):
        raise read_back_refusal(loaded, "Try the other kind of file.")
    return loaded


def _unnumbered(event: Event) -> Event:
    """The event without its tables' numbers, which a score pad adds where there were none."""
    rounds = (Round(r.number, tuple(replace(t, number=None) for t in r.tables), r.byes) for r in event.rounds)
    return replace(event, rounds=tuple(rounds))


def free_slug(wanted: str, redactor: Redactor, taken: Collection[str]) -> str:
    """Makes a file name, without its ending, that no event has, every system allows and holds no hidden name."""
    slug = re.sub(r"[\W_]+", "-", clean(in_plain_letters(redactor.text(wanted)[:70]))).strip("-")
    if not slug or is_windows_device(slug) or redactor.text(slug) != slug:
        slug = "event"
    keys = set(map(name_key, taken))
    return next(free for n in count(1) if name_key(free := slug if n == 1 else f"{slug}-{n}") not in keys)


def slug_for_incoming_file(stem: str, redactor: Redactor, taken: Collection[str]) -> str:
    """Keeps the name of a file that is brought in if it is free, plain and public, and else makes one from it."""
    is_fit = re.fullmatch(r"\w([\w ,()'-]{0,58}[\w)])?", stem) and redactor.text(stem) == stem
    is_free = name_key(stem) not in map(name_key, taken) and not is_windows_device(stem)
    return stem if is_fit and is_free else free_slug(stem, redactor, taken)


def slug_for(name: str, date: object, redactor: Redactor, taken: Collection[str]) -> str:
    """The file name of an event that c8site names: `friday-eights-2026-11-06`."""
    name, day = redactor.text(name)[:40], str(date or "")[:20]
    return free_slug(name if day in name else f"{name} {day}", redactor, taken)


def require_unique_name_and_date(name: str, date: object, others: Iterable[Loaded]) -> None:
    """Refuses a name and date that another event has, since the two would be taken for copies."""
    for other in others:
        if other.event and _name_and_date(other.event) == (name_key(name), date):
            fault = f"{other.path.name} is an event of this name on that day already."
            raise refuse(field_place("name"), "exists", fault, "Choose another name.")


class NewFiles:
    """Gathers the files that an import will make, and passes over the events that the folder has already."""

    def __init__(self, folder: Path, ending: str, there: Iterable[Loaded], redactor: Redactor) -> None:
        self.folder, self.ending, self._redactor = folder, ending, redactor
        self.files: dict[Path, bytes] = {}
        self.there_already: list[Path] = []  # the file that holds each event that was passed over
        self._slugs: set[str] = set()
        self._by_name: dict[object, list[EventIdentity]] = {}
        self._by_results: dict[tuple[object, datetime.date | None], Path] = {}
        for loaded in there:
            self._slugs.add(name_key(event_slug(loaded.path)))
            if loaded.event and not any(problem.code == "needs-import" for problem in loaded.problems):
                self._by_results[_results_of(loaded.event), loaded.event.settings.date] = loaded.path
                self._remember(loaded.path, loaded.event)

    def _remember(self, path: Path, event: Event) -> None:
        self._by_name.setdefault(_name_and_date(event), []).append(identity_of(path, event))

    def add(self, event: Event, same_people: Mapping[str, str] = {}, path: Path | None = None) -> None:
        """Adds an event, unless the folder holds it. `same_people` has the club's own name for some of its players."""
        names = {name_key(player.name) for player in event.players}
        renamed = event.renamed({old: new for old, new in same_people.items() if name_key(new) not in names})
        for version in (event, renamed):
            identity, alike = identity_of(Path(), version), self._by_name.get(_name_and_date(version), [])
            held = (other.path for other in alike if other.path not in self.files and is_same_event(identity, other))
            results = _results_of(version)  # which may have come in before with no date, and then count once
            found = self._by_results.get((results, version.settings.date))
            if found := found or self._by_results.pop((results, None), None) or next(held, None):
                self.there_already.append(found)
                return
        event = self._with_own_name(renamed)
        if path is None:
            name, date = event.settings.name, event.settings.date
            date = None if str(date) in name else date
            slug = slug_for(name, date, self._redactor, ())
            slug = slug_for(name, date, self._redactor, self._slugs) if slug in self._slugs else slug
            path = self.folder / f"{slug}{self.ending}"
        self.files[path] = as_new_file(path, event, event.stated).data
        self._slugs.add(name_key(path.stem))
        self._remember(path, event)

    def _with_own_name(self, event: Event) -> Event:
        """Numbers an event whose name and date another has, since the two would be taken for copies."""
        settings, number = event.settings, 1
        while _name_and_date(event) in self._by_name:
            name = f"{settings.name} ({(number := number + 1)})"
            event = replace(event, settings=replace(settings, name=name, seed=f"{settings.seed[:180]} {number}"))
        return event

    def change(self, source: str) -> SiteChange:
        description = f"Imported {counted(len(self.files), 'event')} from {source}."
        return SiteChange(description, {path: Write(None, data) for path, data in self.files.items()})


def _name_and_date(event: Event) -> object:
    return name_key(event.settings.name), event.settings.date


def _results_of(event: Event) -> object:
    """Gives what two imports of one event share, even if one has since been renamed.

    The same few placings can come about twice, so they also need their date, or else their name.
    """
    matches = frozenset(
        (round_.number, frozenset(map(name_key, table.players)), name_key(decide(table, terms).winner or ""))
        for round_ in event.rounds
        for terms in [terms_of(event, round_.number)]
        for table in round_.tables
    )
    places = frozenset((name_key(player.name), player.final_place) for player in event.players)
    return matches or (places, event.settings.date or name_key(event.settings.name))
