"""Writes the events of an import into a folder: all of them or none, and none that is there already."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from c8site.club.copies import Identity, identify, is_same_event
from c8site.club.folder import event_slug
from c8site.club.privacy import Redactor
from c8site.editing.create import as_new_file
from c8site.editing.events import slug_for
from c8site.editing.site_change import SiteChange
from c8site.load import Loaded
from c8site.model import Event
from c8site.names import name_key
from c8site.rules.match import decide
from c8site.rules.schedule import terms_of
from c8site.transaction import Write
from c8site.wording import counted


class NewFiles:
    """Gathers the files that an import will make, an event at a time."""

    def __init__(self, folder: Path, ending: str, there: Iterable[Loaded], redactor: Redactor) -> None:
        self.folder, self.ending, self._redactor = folder, ending, redactor
        self.files: dict[Path, bytes] = {}
        self.there_already: list[Path] = []  # the file that holds each event that was passed over
        self._slugs: set[str] = set()
        self._by_name: dict[object, list[Identity]] = {}
        self._by_results: dict[tuple[object, datetime.date | None], Path] = {}
        for loaded in there:
            self._slugs.add(name_key(event_slug(loaded.path)))
            if loaded.event and not any(problem.code == "needs-import" for problem in loaded.problems):
                self._by_results[_results_of(loaded.event), loaded.event.settings.date] = loaded.path
                self._remember(loaded.path, loaded.event)

    def _remember(self, path: Path, event: Event) -> None:
        self._by_name.setdefault(_name_of(event), []).append(identify(path, event))

    def add(self, event: Event, same_people: Mapping[str, str] = {}, path: Path | None = None) -> None:
        """Adds an event, unless the folder holds it. `same_people` has the club's own name for some of its players."""
        names = {name_key(player.name) for player in event.players}
        renamed = event.renamed({old: new for old, new in same_people.items() if name_key(new) not in names})
        for version in (event, renamed):
            identity, alike = identify(Path(), version), self._by_name.get(_name_of(version), [])
            held = (other.path for other in alike if other.path not in self.files and is_same_event(identity, other))
            results = _results_of(version)  # which may have come in before with no date, and then count once
            found = self._by_results.get((results, version.settings.date)) or self._by_results.pop(
                (results, None), None
            )
            if found := found or next(held, None):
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
        while _name_of(event) in self._by_name:
            name = f"{settings.name} ({(number := number + 1)})"
            event = replace(event, settings=replace(settings, name=name, seed=f"{settings.seed[:180]} {number}"))
        return event

    def change(self, source: str) -> SiteChange:
        said = f"Imported {counted(len(self.files), 'event')} from {source}."
        return SiteChange(said, {path: Write(None, data) for path, data in self.files.items()})


def _name_of(event: Event) -> object:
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
