from pathlib import Path

import click

from c8site.club.folder import enclosing_root, has_workflow, how_to_publish, ignores_events
from c8site.commands import console
from c8site.problems import Place, Problems, refuse
from c8site.publish.origin import Origin, origin
from c8site.publish.starter import start_site
from c8site.publish.update import update_site
from c8site.storage import display_path


@click.command()
@click.argument("folder", type=console.FILE, default=".")
@click.option("--private", is_flag=True, help='Keep the events out of git, and publish with "c8site publish".')
@click.option("--from", "source", metavar="URL-OR-WHEEL", help="Where GitHub gets c8site. Default: as this copy did.")
@click.option("--update", is_flag=True, help="Bring a site's workflow and launchers up to this c8site.")
def init(folder: Path, private: bool, source: str | None, update: bool) -> None:
    """Start a site folder, ready for GitHub Pages. No file of yours is overwritten.

    \b
    Examples:
      c8site init my-club
      c8site init my-club --private
      c8site init --update
    """
    if update and private:
        raise click.UsageError("--update leaves a site as public or private as it is. Leave out --private.")
    root = enclosing_root(Path.cwd())
    if folder == Path() and root and (update or Path.cwd().is_relative_to(root / "events")):
        folder = root
    if update:
        _update(folder, source)
    else:
        _start(folder, None if private or ignores_events(folder) else origin(source))


def _start(folder: Path, install: Origin | None) -> None:
    kept, problems = start_site(folder, install), _check(install)
    click.echo(f"The site folder is ready: {folder.resolve()}")
    if kept:
        click.echo(f"Already there, and left as they were: {', '.join(kept)}")
    if install:
        click.echo("Events that you commit to a public repository are public, with every column in them, for good.")
        click.echo('To keep the files to yourself, start with "c8site init --private" instead.')
    elif ignores_events(folder):
        click.echo('git ignores your events, so keep your own backup of them. "c8site publish" puts the site online.')
    else:
        message = 'this file does not keep the events out of git. Add the lines "/events/" and "/c8site.yaml" to it.'
        problems.warn(Place(display_path(folder / ".gitignore")), "private-data", message)
    console.report(problems, privacy=True)
    enter = "" if folder.resolve() == Path.cwd() else f"cd {console.argument(display_path(folder))}, and then "
    console.next_step(f'{enter}"c8site desk", or double-click Desk in that folder.')


def _update(folder: Path, source: str | None) -> None:
    if enclosing_root(folder.resolve()) != folder.resolve():
        message = 'this is no site folder. Go to yours, or start one with "c8site init".'
        raise refuse(Place(display_path(folder)), "no-site", message)
    install = origin(source) if has_workflow(folder) else None
    problems = _check(install)
    done = update_site(folder, install, problems)
    click.echo("\n".join(f"{line}." for line in done) or "Nothing was changed.")
    console.report(problems)
    console.next_step(f'"c8site check". {how_to_publish(folder)}')


def _check(install: Origin | None) -> Problems:
    problems = Problems()
    if install and not install.is_fixed:
        message = "this address names no version, so the site may change when it does. Add a tag or commit to it."
        problems.warn(Place("--from"), "not-fixed", message)
    return problems
