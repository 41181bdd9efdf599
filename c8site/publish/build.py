"""Builds a site folder's site: it loads and checks the events, renders the pages and writes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from c8site.club.files import EventFile, read_event_file
from c8site.club.folder import OWN_FOLDERS, SETTINGS_FILE, event_files
from c8site.club.load import Club, load_club, remember_build
from c8site.problems import Place, Problems, Refused, refuse
from c8site.publish.folder import write_site
from c8site.publish.workers import ask_every_helper, helper_pool, shared_map
from c8site.storage import display_path

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # given the items of a step, and its name


class BuildReport(NamedTuple):
    """What a build made, for the command to report."""

    events: int
    files: int
    warnings: Problems
    note: str  # worth knowing, but no problem


def no_progress(items: Sequence[Any], _: str) -> Iterable[Any]:
    """Shows no progress."""
    return items


def build_site(
    root: Path, out: Path, url: str = "", *, strict: bool = False, progress: Progress = no_progress, cores: int = 1
) -> BuildReport:
    """Builds the site into `out`. With any error it is refused, and the last site stays as it was.

    `url` is the site's address if its settings give none. With several `cores`, a large site gets helper processes.
    """
    if any(out.resolve().is_relative_to((root / name).resolve()) for name in OWN_FOLDERS):
        message = "the site can't be built among its own sources. Change --out."
        raise refuse(Place(display_path(out)), "foreign-files", message)
    paths = event_files(root, Problems())
    with helper_pool(len(paths), cores) as helpers:
        from c8site.publish import rendering  # while the helpers start

        files = shared_map(helpers, _read, _read, paths)
        read = [file for _, file in zip(progress(paths, "Reading"), files, strict=True)]
        ask_every_helper(helpers, partial(rendering.prepare_helper, root))
        club, warnings = _sound_club(root, read, strict)
        bar = iter(progress(club.events, "Writing"))
        written = write_site(partial(rendering.stage_site, club, club.settings.url or url, helpers, bar.__next__), out)
        next(bar, None)  # which closes it
    return BuildReport(len(club.events), written, warnings, _logo_note(club))


def site_files(root: Path, url: str = "", already_read: Iterable[EventFile] = ()) -> Iterator[tuple[str, bytes]]:
    """Gives the files that `build_site` would write, without writing them."""
    from c8site.render.site import Site
    from c8site.render.theme import Theme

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


def _logo_note(club: Club) -> str:
    """Says why the club's logo is not on the results cards, if it is not."""
    if not club.settings.logo or all(event.results.status != "finished" for event in club.events):
        return ""
    from c8site.render.logo import logo_fault

    why = logo_fault((club.root / club.settings.logo).read_bytes())
    advice = f'To have it there, save it as a small PNG, and name that under "logo" in {SETTINGS_FILE}.'
    return f"{club.settings.logo} is on the pages but not on the results cards, since {why}. {advice}" if why else ""
