"""Builds a site folder's site: it loads and checks the events, renders the pages and writes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from c8site.club.files import EventFile, read_event_file
from c8site.club.folder import OWN_FOLDERS, SETTINGS_FILE, event_files
from c8site.club.load import Club, load_club, remember_build
from c8site.club.privacy import PublicEvent, PublicName
from c8site.model import Event
from c8site.problems import Place, Problems, Refused, refuse
from c8site.publish.folder import Staged, Staging, write_site
from c8site.publish.workers import helper_pool, shared_map
from c8site.render.event_pages import all_event_pages
from c8site.render.frame import CardStyle, Frame, Page, SiteHead
from c8site.render.site import Site
from c8site.render.theme import Theme
from c8site.rules.results import Results
from c8site.storage import display_path

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # given the items of a step, and its name


class Built(NamedTuple):
    """What a build made, for the command to report."""

    events: int
    files: int
    warnings: Problems
    note: str  # worth knowing, but no problem


def quietly(items: Sequence[Any], _: str) -> Iterable[Any]:
    """Shows no progress."""
    return items


def build_site(
    root: Path, out: Path, url: str = "", *, strict: bool = False, progress: Progress = quietly, cores: int = 1
) -> Built:
    """Builds the site into `out`. With any error it is refused, and the last site stays as it was.

    `url` is the site's address if its settings give none. With several `cores`, a large site gets helper processes.
    """
    if any(out.resolve().is_relative_to((root / name).resolve()) for name in OWN_FOLDERS):
        message = "the site can't be built among its own sources. Change --out."
        raise refuse(Place(display_path(out)), "foreign-files", message)
    paths = event_files(root, Problems())
    with helper_pool(len(paths), cores) as helpers:
        read = zip(progress(paths, "Reading"), shared_map(helpers, _read, _read, paths), strict=True)
        club, warnings = _sound_club(root, (file for _, file in read), strict)
        site = Site(club, Theme(root), club.settings.url or url)
        files = write_site(partial(_stage_site, site, helpers, progress), out)
    return Built(len(club.events), files, warnings, _logo_note(club))


def site_files(root: Path, url: str = "", already_read: Iterable[EventFile] = ()) -> Iterator[Page]:
    """Gives the files that `build_site` would write, without writing them."""
    club, _ = _sound_club(root, already_read)
    return Site(club, Theme(root), club.settings.url or url).pages()


def _read(path: Path) -> EventFile:
    file = read_event_file(path)
    return replace(file, loaded=file.loaded._replace(source=None))  # a build needs no workbook's cells


def _sound_club(root: Path, already_read: Iterable[EventFile] = (), strict: bool = False) -> tuple[Club, Problems]:
    """Loads the club with its warnings, or refuses if it has an error."""
    club = load_club(root, already_read)
    problems = Problems(problem for problem in club.all_problems if problem.code != "private-data")
    if problems.failed or (strict and problems):
        raise Refused(problems)
    remember_build(club)
    return club, problems


def _stage_site(site: Site, helpers: "Executor | None", progress: Progress, staging: Staging) -> Iterator[Staged]:
    """Renders every file, and sets it aside. Helpers get only finished events, as a next round needs private facts."""
    frame, events = site.frame, site.club.events

    def here(slug: str) -> tuple[bool, list[Staged]]:
        return True, list(starmap(staging.add, site.event_pages(slug)))

    own_work = chain(
        ((False, [staging.add(*page)]) for page in site.club_pages()),
        (here(event.slug) for event in events if event.results.status != "finished"),
    )
    finished = [(e.slug, e.results.event, e.who) for e in events if e.results.status == "finished"]
    there = partial(_stage_in_helper, site.club.root, frame.site, frame.card_style, staging)
    bar = iter(progress(events, "Writing"))
    for is_event, files in shared_map(helpers, there, lambda facts: here(facts[0]), finished, own_work):
        if is_event:
            next(bar)
        yield from files
    next(bar, None)  # which closes it


def _stage_in_helper(
    root: Path, head: SiteHead, style: CardStyle, staging: Staging, facts: tuple[str, Event, dict[str, PublicName]]
) -> tuple[bool, list[Staged]]:
    slug, event, who = facts
    pages = all_event_pages(Frame(head, _theme(root), style), PublicEvent(slug, Results(event), who))
    return True, list(starmap(staging.add, pages))


_theme = cache(Theme)  # only helpers call it, and they end with the build


def _logo_note(club: Club) -> str:
    """Says why the club's logo is not on the results cards, if it is not."""
    if not club.settings.logo or all(event.results.status != "finished" for event in club.events):
        return ""
    from c8site.render.drawing import logo_fault

    why = logo_fault((club.root / club.settings.logo).read_bytes())
    advice = f'To have it there, save it as a small PNG, and name that under "logo" in {SETTINGS_FILE}.'
    return f"{club.settings.logo} is on the pages but not on the results cards, since {why}. {advice}" if why else ""
