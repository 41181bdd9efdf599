import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from c8site.club.folder import find_root, how_to_publish
from c8site.club.load import load_club
from c8site.club.settings import url_from_environment
from c8site.commands import console
from c8site.problems import Place, refuse
from c8site.publish.folder import write_site
from c8site.render.frame import Frame
from c8site.render.site import site_pages
from c8site.render.theme import Theme
from c8site.storage import display_path
from c8site.wording import counted

T = TypeVar("T")
LONG_BUILD = 20  # events


@click.command()
@click.option("--out", type=console.FILE, help="The folder to build into. Default: site.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def build(out: Path | None, strict: bool) -> None:
    """Build the site. If anything has an error, the last site stays as it is.

    \b
    Examples:
      c8site build
      c8site build --out ../public --strict
    """
    root = find_root()
    out = out or root / "site"
    build_site(root, out, strict, url_from_environment())
    console.next_step(f"open {console.argument(display_path(out / 'index.html'))}. {how_to_publish(root)}")


def build_site(root: Path, out: Path, strict: bool = False, url: str = "") -> None:
    """Load, validate, compute, render, write. `url` serves if the settings give none."""
    if any(out.resolve().is_relative_to((root / name).resolve()) for name in ("events", "pages", "templates")):
        raise refuse(
            Place(display_path(out)), "foreign-files", "the site can't be built among its own sources. Change --out."
        )
    club = load_club(root, progress=lambda paths: _progress(paths, "Reading"))
    problems = [problem for problem in club.problems.in_order() if problem.code != "private-data"]
    console.report(problems)
    if club.problems.failed or (strict and problems):
        click.echo("Nothing was built, and the last site is as it was.", err=True)
        raise SystemExit(1)
    frame = Frame(club, Theme(root), club.settings.url or url)
    files = write_site(site_pages(frame, club, _progress(club.events, "Writing")), out)
    click.echo(f"Built {counted(len(club.events), 'event')}, {counted(files, 'file')}.")


def _progress(items: Sequence[T], label: str) -> Iterator[T]:
    hidden = len(items) < LONG_BUILD or not sys.stderr.isatty()
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar
