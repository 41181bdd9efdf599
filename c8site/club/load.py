"""A whole site folder as one `Club`: its settings, its pages, and its events as they may be published."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from c8site.club import remembered
from c8site.club.checks import (
    check_hidden_names,
    check_placings,
    check_repeated_names,
    check_repeated_seeds,
    check_seasons,
    check_unnamed_copies,
)
from c8site.club.copies import Copy, find_copies
from c8site.club.directory import Directory
from c8site.club.files import FEW, EventFile, FileCache, FolderState, read_event_file
from c8site.club.folder import SETTINGS_FILE, event_slug
from c8site.club.own_files import OwnFiles, PublicFile, read_own_files
from c8site.club.people import People
from c8site.club.privacy import PublicEvent, PublicName, Redactor
from c8site.club.same_day import warn_of_clashes
from c8site.club.settings import SiteSettings
from c8site.load import Loaded
from c8site.model import Event
from c8site.names import sort_key
from c8site.problems import Place, Problem, Problems
from c8site.rules.results import Results
from c8site.storage import display_path


@dataclass(frozen=True)
class _Roster:
    """Who is who in a club, and all that follows from that alone. It holds for as long as `key` is equal."""

    key: object
    settings: SiteSettings
    redactor: Redactor
    problems: Problems
    own_files: OwnFiles
    lapsed: Problems  # a name that was hidden, and that no file hides any more
    events: dict[str, Event]  # by slug, oldest first

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.redactor.people, self.settings, self.events)


class _Redacted(NamedTuple):
    """An event's results, the public event that was made of them, and the problems met on the way."""

    results: Results | None
    public: PublicEvent | None
    problems: Problems


@dataclass(frozen=True)
class Club:
    """One state of a site folder. Only `settings`, `published`, `pages` and `files` are free of hidden names."""

    root: Path
    settings: SiteSettings
    problems: Problems
    redactor: Redactor
    loaded: list[Loaded] = field(default_factory=list)
    good: dict[Path, Results] = field(default_factory=dict)  # each event's last state without errors
    held_back: list[Problem] = field(default_factory=list)  # why nothing may be published; if so, nothing is
    pending: list[Path] = field(default_factory=list)  # files that hide nobody and are not read yet
    published: dict[Path, PublicEvent] = field(default_factory=dict)  # oldest first
    pages: dict[str, str] = field(default_factory=dict)  # Markdown, by name
    files: dict[str, PublicFile] = field(default_factory=dict)  # to copy, by their path in the site
    copies: list[Copy] = field(default_factory=list)  # none of them is published
    has_register: bool = True  # false if c8site.yaml could not be read, so that nobody is known under two spellings
    version: str = ""  # that of the cache from which it was made
    # What the next state of the folder takes over, so that one new result costs one event's work.
    _roster: _Roster | None = None
    _redacted: dict[Path, _Redacted] = field(default_factory=dict)

    @cached_property
    def events(self) -> list[PublicEvent]:
        return list(self.published.values())

    @property
    def directory(self) -> Directory:
        """Everyone by their real name, with their events. It is for the organizer's eyes alone."""
        assert self._roster
        return self._roster.directory

    @property
    def all_problems(self) -> Problems:
        """The club's problems, and those that are slow to find: possible doubles, and tables that two events use."""
        problems = Problems([*self.problems, *(self.directory.problems if self.has_register else ())])
        on = [results for results in self.good.values() if results.status != "finished" and not self.copies]
        running = [results for results in on if results.status == "running"]
        for own in on:
            problems += warn_of_clashes(
                own, (r for r in running if r is not own and r.settings.date == own.settings.date)
            )
        return problems.in_order()

    @cached_property
    def people(self) -> dict[str, PublicName]:
        """Everyone in the published events, by their slug, in alphabetical order."""
        everyone = {who.slug: who.name for event in self.events for who in event.who.values()}
        people = (PublicName(self.redactor.people.known_as(name), address) for address, name in everyone.items())
        return {who.slug: who for who in sorted(people, key=lambda who: sort_key(who.name))}


def load_club(root: Path, read_already: Iterable[EventFile] = ()) -> Club:
    """Reads a whole site folder once. Nothing is written."""
    cache = FileCache(root, read_already)
    cache.refresh()
    return make_club(cache)


def load_redactor(root: Path) -> Redactor:
    """Finds what a site hides, without reading the events that are known to hide nobody."""
    cache = FileCache(root)
    cache.refresh(only=())
    _, folder, files = cache.contents()
    return _resolve_people(root, folder, list(files.values()), None).redactor


def remember_build(club: Club) -> None:
    """Notes what a build has hidden, so that no later one shows it by accident, and what a server need not wait for."""
    remembered.add_hidden_names(club.root, club.redactor.hidden)
    note_files_hiding_nobody(club)


def note_files_hiding_nobody(club: Club) -> None:
    """Tells the next run of a large site which files it may leave unread for its first page."""
    if len(club.loaded) > FEW and not (club.pending or club.held_back):
        sound = (loaded for loaded in club.loaded if loaded.results)
        harmless = (one.data for one in sound if not one.require_event().shown_as)
        remembered.KnownFiles(club.root, remembered.FilesHidingNobody).keep(harmless)


def make_club(cache: FileCache, before: Club | None = None) -> Club:
    """The club in the files that a cache holds. An event that now has errors stays published as it was `before`."""
    if before and before.version == cache.version:
        return before
    version, folder, files = cache.contents()
    pending = [path for path in folder.events.values() if path not in files]
    roster = _resolve_people(cache.root, folder, list(files.values()), before)

    unread = [problem for file in files.values() for problem in file.unread]
    problems = Problems([*folder.settings_problems, *folder.listing_problems])
    problems += [problem for file in files.values() for problem in file.loaded.problems]
    problems += [problem for problem in unread if problem.code != "held-back"]  # that one only echoes the file's own
    copies = find_copies(file.identity for file in files.values() if file.identity)
    twice = {display_path(path) for copy in copies for path in copy}
    problems += [copy.problem for copy in copies]
    problems += [
        p
        for p in roster.problems
        if not (p.code in ("same-seed", "same-name", "same-results") and p.place.file in twice)
    ]
    problems += roster.own_files.problems

    good, repeats = {path: file.good for path, file in files.items() if file.good}, {copy.copy for copy in copies}
    redacted = _redact_events({path: good[path] for path in good if path not in repeats}, roster, before)
    problems += [problem for event in redacted.values() for problem in event.problems]

    club = Club(
        cache.root,
        SiteSettings(),
        problems,
        roster.redactor,
        loaded=[file.loaded for file in files.values()],
        good=good,
        held_back=[*unread, *roster.lapsed, *_unread_in_folder(folder)],
        pending=pending,
        copies=copies,
        has_register=folder.settings is not None,
        version=version,
        _roster=roster,
        _redacted=redacted,
    )
    if club.held_back:
        return club
    return replace(
        club,
        settings=roster.redactor.settings(roster.settings),
        published={path: event.public for path, event in redacted.items() if event.public},
        pages=roster.own_files.pages,
        files=roster.own_files.files,
    )


def directory_of(settings: SiteSettings, files: Iterable[EventFile]) -> Directory:
    """The people of some of a club's events, without the work of making those public."""
    events = _oldest_first(files)
    return Directory(People(settings.people, list(events.values()), Problems()), settings, events)


def _oldest_first(files: Iterable[EventFile]) -> dict[str, Event]:
    readable = {event_slug(file.loaded.path): file.events[0] for file in files if file.events}
    return dict(sorted(readable.items(), key=lambda pair: _date(pair[1])))


def _date(event: Event) -> tuple[datetime.date, bool, datetime.time]:
    """The order in which events were played. On one day, an event with no time comes first."""
    settings = event.settings
    return settings.date or datetime.date.min, settings.time is not None, settings.time or datetime.time.min


def _unread_in_folder(folder: FolderState) -> list[Problem]:
    """The errors that keep a hidden name from being read: in c8site.yaml, or of an event's file that is passed over."""
    errors = [p for p in folder.settings_problems if p.severity == "error" and folder.settings is None]
    passed_over = (problem for problem in folder.listing_problems if problem.severity == "error")
    return errors + [problem for problem in passed_over if read_event_file(Path(problem.place.file)).may_hide_names]


def _resolve_people(root: Path, folder: FolderState, files: list[EventFile], before: Club | None) -> _Roster:
    key = folder, [file.roster_key for file in files]
    if before and before._roster and before._roster.key == key:
        return before._roster
    settings, problems = folder.settings or SiteSettings(), Problems()
    by_slug = _oldest_first(files)
    events = list(by_slug.values())
    with_errors = [event for file in files for event in file.events[1:]]
    people = People(settings.people, events + with_errors, problems)
    redactor = Redactor(people, remembered.hidden_names(root), remembered.erased_digests(root))
    problems += (lapsed := redactor.lapsed(events + with_errors))
    for text in (settings.title, settings.description, *settings.seasons):
        redactor.require_decided(text, Place(display_path(root / SETTINGS_FILE)), problems)
    if redactor.text(settings.url) != settings.url:
        message = 'the site\'s address holds a name that "shown as" hides, and every page gives that address.'
        problems.warn(Place(display_path(root / SETTINGS_FILE)), "name-in-address", f"{message} Change it.")
    check_repeated_seeds(events, problems)
    check_repeated_names(events, problems)
    check_unnamed_copies(events, problems)
    if len(files) == len(folder.events):
        check_seasons(events, settings, Place(display_path(root / SETTINGS_FILE)), problems)
        check_placings(events, settings, problems)
        check_hidden_names(events, settings, problems)
    return _Roster(key, settings, redactor, problems, read_own_files(root, settings.logo, redactor), lapsed, by_slug)


def _redact_events(good: dict[Path, Results], roster: _Roster, before: Club | None) -> dict[Path, _Redacted]:
    """Makes the public events, oldest first.

    One is made again only if it, the settings or the hidden names have changed.
    """
    earlier, redacted = before._redacted if before else {}, {}
    settings, redactor, old = roster.settings, roster.redactor, before and before._roster
    is_same = old and old.settings == settings and old.redactor.hidden == redactor.hidden
    is_same = is_same and old and old.redactor.erased == redactor.erased
    for path in sorted(good, key=lambda path: (_date(good[path].event), event_slug(path))):
        last = earlier.get(path) or _Redacted(None, None, Problems())
        if not (is_same and last.results is good[path]):
            public = redactor.event(path, good[path], settings, problems := Problems())
            if not public and last.public and redactor.is_clear(last.public):
                public = last.public
            last = _Redacted(good[path], public, problems)
        redacted[path] = last
    return redacted
