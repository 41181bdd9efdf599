"""From a site folder to its site: load, validate, compute, render, write."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from c8site.club.files import EventFile
from c8site.club.folder import SETTINGS_FILE, event_files
from c8site.club.load import Club, ClubLoader
from c8site.problems import Place, Problems, Refused, refuse
from c8site.publish.folder import write_site
from c8site.publish.workers import in_workers, reading
from c8site.render.site import Site
from c8site.render.theme import Theme
from c8site.storage import display_path

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # given the items of a step, and its name


class Built(NamedTuple):
    events: int
    files: int
    warnings: Problems
    note: str  # worth knowing, but no problem


def quietly(items: Sequence[Any], _: str) -> Iterable[Any]:
    return items


def build_site(
    root: Path, out: Path, url: str = "", *, strict: bool = False, progress: Progress = quietly, cores: int = 1
) -> Built:
    """`url` serves if the settings give none. With any error, it is refused and the last site stays as it was.

    More `cores` fork this process, which a server must not do.
    """
    if any(out.resolve().is_relative_to((root / name).resolve()) for name in ("events", "pages", "templates")):
        message = "the site can't be built among its own sources. Change --out."
        raise refuse(Place(display_path(out)), "foreign-files", message)
    club, warnings = _sound_club(root, strict, progress, cores)
    site = Site(club, Theme(root), club.settings.url or url)
    pages = site.pages(lambda events: progress(events, "Writing"), partial(in_workers, cores=cores))
    return Built(len(club.events), write_site(pages, out), warnings, _logo_note(club))


def _logo_note(club: Club) -> str:
    if not club.settings.logo or all(event.results.status != "finished" for event in club.events):
        return ""
    from c8site.render.drawing import logo_fault

    why = logo_fault((club.root / club.settings.logo).read_bytes())
    advice = f'To have it there, save it as a small PNG, and name that under "logo" in {SETTINGS_FILE}.'
    return f"{club.settings.logo} is on the pages but not on the results cards, since {why}. {advice}" if why else ""


def site_files(root: Path, url: str = "") -> Iterator[tuple[str, bytes]]:
    """What `build_site` would write, by path."""
    club, _ = _sound_club(root, False, quietly, 1)
    return Site(club, Theme(root), club.settings.url or url).pages()


def _sound_club(root: Path, strict: bool, progress: Progress, cores: int) -> tuple[Club, Problems]:
    paths = event_files(root, Problems())
    with reading(paths, cores) as read:
        files = dict(zip(progress(paths, "Reading"), read, strict=True))
    club = ClubLoader(root, lambda path: files.get(path) or EventFile(path)).load()
    problems = Problems(problem for problem in club.problems.in_order() if problem.code != "private-data")
    if problems.failed or (strict and problems):
        raise Refused(problems)
    return club, problems
