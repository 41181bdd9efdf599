"""The command build, which writes the site into a folder."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from c8site.club.folder import find_root, how_to_publish
from c8site.club.settings import url_from_environment
from c8site.commands import console
from c8site.commands.other_events import lost_results_in_site
from c8site.problems import Refused
from c8site.publish.build import BuildReport, build_site
from c8site.publish.workers import usable_cores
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
    console.report(lost_results_in_site(root))
    out = out or root / "site"
    try:
        built = build_site(root, out, url_from_environment(), strict=strict, progress=progress, cores=usable_cores())
    except Refused as refusal:
        console.report(refusal.problems)
        if refusal.problems[-1].code == "cannot-write":  # which can happen while the new files are moved in
            click.echo("The build did not finish. Build again before you use the site.", err=True)
        else:
            click.echo("Nothing was built, and the last site is as it was.", err=True)
        raise SystemExit(1) from None
    report_built(built)
    console.print_next_step(f"open {console.shell_quoted(display_path(out / 'index.html'))}. {how_to_publish(root)}")


def report_built(built: BuildReport) -> None:
    console.report(built.warnings)
    if built.note:
        click.echo(built.note)
    click.echo(f"Built {counted(built.events, 'event')}, {counted(built.files, 'file')}.")


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Shows a bar on a terminal while the items of a long build are taken."""
    hidden = len(items) < LONG_BUILD or not sys.stderr.isatty()
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar
