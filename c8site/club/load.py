"""A whole site folder, loaded: its settings, its pages, and its events as they may be published."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from c8site.club.checks import check_hidden_names, check_seasons, check_seeds
from c8site.club.folder import SETTINGS_FILE, event_files, files_in
from c8site.club.model import SiteSettings
from c8site.club.people import People, slug
from c8site.club.settings import PICTURES, is_inside, read_site_settings
from c8site.formats.text import decode
from c8site.load import Loaded, load
from c8site.model import Event
from c8site.names import INVISIBLE, name_key
from c8site.problems import Place, Problems, Refused
from c8site.rules.results import Results
from c8site.storage import display_path, read_bytes
from c8site.wording import quoted

Progress = Callable[[list[Path]], Iterable[Path]]


class Who(NamedTuple):
    """A name as an event gives it, and the address of that person's page."""

    name: str
    slug: str


class Published(NamedTuple):
    """An event with no name in it that must stay private."""

    slug: str
    results: Results
    who: dict[str, Who]


@dataclass
class Club:
    root: Path
    settings: SiteSettings
    problems: Problems
    settings_read: bool = True  # now or before; until then, the names to hide are not known
    loaded: list[Loaded] = field(default_factory=list)
    good: dict[Path, Results] = field(default_factory=dict)  # each event's last state without errors
    events: list[Published] = field(default_factory=list)  # oldest first
    names: dict[str, str] = field(default_factory=dict)  # each person's, by slug
    pages: dict[str, str] = field(default_factory=dict)  # Markdown, by name
    files: dict[str, Path] = field(default_factory=dict)  # to copy, by their path in the site


def load_club(
    root: Path, loader: Callable[[Path], Loaded] = load, before: Club | None = None, progress: Progress = iter
) -> Club:
    """With `before`, a file that now has errors stays as it last was."""
    problems = Problems()
    settings = read_site_settings(root / SETTINGS_FILE, problems)
    club = Club(root, before.settings if before and problems.failed else settings, problems)
    club.settings_read = not problems.failed or bool(before and before.settings_read)
    club.loaded = [loader(path) for path in progress(event_files(root, problems))]
    for loaded in club.loaded:
        problems += loaded.problems
        if results := loaded.results or (before.good.get(loaded.path) if before else None):
            club.good[loaded.path] = results
    events = by_date(club.good[e.path].event if e.path in club.good else e.event for e in club.loaded)
    unsound = [e.event for e in club.loaded if e.event and not e.results and e.path in club.good]
    people = People(club.settings.people, events + unsound, problems)
    check_seeds(events, problems)
    check_seasons(events, club.settings, problems)
    check_hidden_names(events, club.settings, problems)
    order = {id(event): n for n, event in enumerate(events)}
    for path, results in sorted(club.good.items(), key=lambda item: order[id(item[1].event)]):
        _publish(club, path, results, people, before)
    texts = {key: people.redact(getattr(club.settings, key)) for key in ("title", "description")}
    seasons = {people.redact(name): scoring for name, scoring in club.settings.seasons.items()}
    club.settings = replace(club.settings, title=texts["title"], description=texts["description"], seasons=seasons)
    _read_pages(club, people)
    return club


def by_date(events: Iterable[Event | None]) -> list[Event]:
    return sorted(filter(None, events), key=lambda event: event.settings.date or datetime.date.min)


def _publish(club: Club, path: Path, results: Results, people: People, before: Club | None) -> None:
    event, problems = results.event, club.problems
    address = unicodedata.normalize("NFC", path.stem)  # macOS may spell an accent in two parts
    if not _has_safe_address(path, address, people, problems):
        return
    who: dict[str, Who] = {}
    seen: dict[str, str] = {}
    for player in event.players:
        known_as = people.known_as(player.name)
        if (other := seen.setdefault(slug(known_as), player.name)) != player.name:
            message = f"{player.name} and {other} would be one person on the site, but both play here."
            problems.error(player.place, "given-twice", f'{message} Check "also" and "shown as".')
            club.events += [old for old in (before.events if before else ()) if old.slug == address]
            club.names = (before.names if before else {}) | club.names
            return
        name = people.shown_as(player.name) or player.name
        who[name] = Who(name, slug(known_as))
        club.names[slug(known_as)] = known_as
        copyable = club.settings.show_next_round and results.status != "finished"
        if copyable and name_key(name) not in (name_key(player.name), name_key(player.shown_as)):
            message = f"the site's copy button calls {player.name} {quoted(name)}, a name that this file does not know."
            problems.warn(player.place, "shown-elsewhere", f'{message} Give it as "shown as" here too.')
    public = people.public(event)
    club.events.append(Published(address, results if public is event else Results(public), who))


def _has_safe_address(path: Path, address: str, people: People, problems: Problems) -> bool:
    if people.redact(address) == address:
        return True
    message = 'this file\'s name, which becomes its address, holds a name that "shown as" hides. Rename the file.'
    problems.error(Place(display_path(path)), "name-in-address", message)
    return False


def _read_pages(club: Club, people: People) -> None:
    folder = club.root / "pages"
    for path in files_in(folder):
        ending = path.suffix.lower()
        if ending not in (".md", ".pdf", *PICTURES) or not is_inside(path, club.root):
            continue
        if not _has_safe_address(path, path.relative_to(folder).as_posix(), people, club.problems):
            continue
        if ending != ".md":
            club.files[f"pages/{path.relative_to(folder).as_posix()}"] = path
            continue
        try:
            text = decode(read_bytes(path), Place(display_path(path)), club.problems).text
        except Refused as refusal:
            club.problems += refusal.problems
            continue
        name = path.relative_to(folder).with_suffix("").as_posix()
        club.pages[name] = people.redact(INVISIBLE.sub("", "\n".join(text.splitlines())))
    if club.settings.logo:
        club.files[f"assets/logo{Path(club.settings.logo).suffix.lower()}"] = club.root / club.settings.logo
