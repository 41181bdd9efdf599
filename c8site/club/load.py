"""A whole site folder, loaded: its settings, its pages, and its events as they may be published."""

import datetime
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from c8site.club.checks import check_hidden_names, check_seasons, check_seeds
from c8site.club.files import EventFile, stamp
from c8site.club.folder import SETTINGS_FILE, event_files, files_in
from c8site.club.model import SiteSettings
from c8site.club.own_files import OwnFiles, PublicFile, read_own_files
from c8site.club.people import People
from c8site.club.privacy import Door, Published
from c8site.club.settings import read_site_settings
from c8site.load import Loaded
from c8site.model import Event
from c8site.names import name_key
from c8site.problems import Place, Problem, Problems
from c8site.rules.results import Results
from c8site.storage import display_path


@dataclass(frozen=True)
class Club:
    """One state of the folder. `loaded`, `good`, `problems` and `door` are for the organizer; the rest is public."""

    root: Path
    settings: SiteSettings
    problems: Problems
    door: Door
    loaded: list[Loaded] = field(default_factory=list)
    good: dict[Path, Results] = field(default_factory=dict)  # each event's last state without errors
    held_back: list[Problem] = field(default_factory=list)  # why nothing may be published; if so, nothing is below
    pending: list[Path] = field(default_factory=list)  # files that hide nobody and are not read yet
    published: dict[Path, Published] = field(default_factory=dict)  # oldest first
    pages: dict[str, str] = field(default_factory=dict)  # Markdown, by name
    files: dict[str, PublicFile] = field(default_factory=dict)  # to copy, by their path in the site

    @cached_property
    def events(self) -> list[Published]:
        return list(self.published.values())

    @cached_property
    def names(self) -> dict[str, str]:
        """Each person's, by slug."""
        everyone = {who.slug: who.name for event in self.events for who in event.who.values()}
        return {address: self.door.people.known_as(name) for address, name in everyone.items()}


def load_club(root: Path) -> Club:
    return ClubLoader(root).load()


def by_date(events: Iterable[Event | None]) -> list[Event]:
    return sorted(filter(None, events), key=_date)


def _date(event: Event) -> datetime.date:
    return event.settings.date or datetime.date.min


class ClubLoader:
    """Keeps a club up to date. A file that now has errors stays published as it last was. One caller at a time.

    The same `Club` comes back while nothing has changed, and the same `Published` for each event that has not.
    """

    def __init__(self, root: Path, file_for: Callable[[Path], EventFile] = EventFile) -> None:
        self.root, self._file_for = root, file_for
        self._files: dict[Path, EventFile] = {}
        self._settings: SiteSettings | None = None  # the last without errors
        self._folder_problems, self._settings_problems, self._shared_problems = Problems(), Problems(), Problems()
        self._door = Door(People((), (), Problems()))
        self._cast: tuple[SiteSettings, object] | None = None  # all that the door and the checks between events hang on
        self._passed: dict[Path, tuple[Results | None, Published | None, Problems]] = {}
        self._own: tuple[object, OwnFiles] | None = None
        self._stamps: object = None
        self._club: Club | None = None

    def load(self, only: Collection[str] | None = None) -> Club:
        """Looks the whole folder over.

        With `only`, some slugs, the other events are read only if they may hide a name, and are left `pending`.
        """
        before = self._stamps, self._folder_problems, self._settings_problems, self._settings, list(self._files)
        self._folder_problems, self._settings_problems = Problems(), Problems()
        settings = read_site_settings(self.root / SETTINGS_FILE, self._settings_problems)
        self._settings = self._settings if self._settings_problems.failed else settings
        paths = event_files(self.root, self._folder_problems)
        self._files = {path: self._files.get(path) or self._file_for(path) for path in paths}
        wanted = set(map(name_key, only or ()))
        changed = [
            self._files[path].refresh(lazily=only is not None and name_key(path.stem) not in wanted) for path in paths
        ]
        own = [*files_in(self.root / "pages"), *files_in(self.root / "templates" / "assets")]
        own += [self.root / settings.logo] if settings.logo else []
        self._stamps = [(path, stamp(path)) for path in own]
        now = self._stamps, self._folder_problems, self._settings_problems, self._settings, paths
        return self._club if self._club and now == before and not any(changed) else self._assemble()

    def reload(self, *paths: Path) -> Club:
        """Reads these event files and looks at nothing else, which is quicker for a caller who knows what changed."""
        if not (self._club and all(path in self._files and path.exists() for path in paths)):
            return self.load()
        changed = [self._files[path].refresh(surely=True) for path in paths]
        return self._assemble() if any(changed) else self._club

    def _assemble(self) -> Club:
        files, settings = list(self._files.values()), self._settings or SiteSettings()
        self._meet(files, settings)
        loaded = [file.loaded for file in files if file.loaded]
        doubts = [doubt for file in files for doubt in file.doubts]
        problems = Problems([*self._settings_problems, *self._folder_problems])
        problems += [problem for its in loaded for problem in its.problems]
        problems += [doubt for doubt in doubts if doubt.code != "held-back"] + self._shared_problems
        good = {file.path: file.good for file in files if file.good}
        published = {}
        for path in sorted(good, key=lambda path: _date(good[path].event)):
            if event := self._publish(path, good[path], settings, problems):
                published[path] = event
        if not self._own or self._own[0] != (self._stamps, self._door):
            self._own = (self._stamps, self._door), read_own_files(self.root, settings.logo, self._door)
        own = self._own[1]
        problems += own.problems
        # An event that is passed over, as one of two with one address is, may hide names too.
        doubts += [problem for problem in self._folder_problems if problem.severity == "error" and self._hides(problem)]
        doubts += [] if self._settings else [p for p in self._settings_problems if p.severity == "error"]
        pending = [file.path for file in files if not file.loaded]
        self._club = Club(self.root, SiteSettings(), problems, self._door, loaded, good, doubts, pending)
        if not doubts:
            public = self._door.settings(settings)
            self._club = replace(self._club, settings=public, published=published, pages=own.pages, files=own.files)
        return self._club

    def _hides(self, problem: Problem) -> bool:
        passed_over = EventFile(Path(problem.place.file))
        passed_over.refresh(lazily=True)
        return passed_over.loaded is not None

    def _meet(self, files: list[EventFile], settings: SiteSettings) -> None:
        """Who is who. A result changes nothing of that, so it is not worked out again for one."""
        cast = settings, [file.cast for file in files]
        if cast == self._cast:
            return
        events = by_date(file.events[0] for file in files if file.events)
        unsound = [event for file in files for event in file.events[1:]]
        self._shared_problems = problems = Problems()
        door = Door(People(settings.people, events + unsound, problems))
        if door.text(settings.url) != settings.url:
            message = 'the site\'s address holds a name that "shown as" hides, and every page gives that address.'
            problems.warn(Place(display_path(self.root / SETTINGS_FILE)), "name-in-address", f"{message} Change it.")
        check_seeds(events, problems)
        check_seasons(events, settings, problems)
        if all(file.loaded for file in files):
            check_hidden_names(events, settings, problems)
        if not (self._cast and self._cast[0] == settings and door.hidden == self._door.hidden):
            self._passed = {path: (None, *passed[1:]) for path, passed in self._passed.items()}
        self._cast, self._door = cast, door

    def _publish(self, path: Path, results: Results, settings: SiteSettings, problems: Problems) -> Published | None:
        passed, event, own = self._passed.get(path) or (None, None, Problems())
        if passed is not results:
            own, before = Problems(), event
            event = self._door.event(path, results, settings, own)
            if not event and before and self._door.is_clear(before):
                event = before
            self._passed[path] = results, event, own
        problems += own
        return event
