"""The command init, which starts a site folder, restores one from a backup, or brings one up to date."""

import shutil
from pathlib import Path

import click

from c8site.club.folder import SETTINGS_FILE, enclosing_root, git_ignores_events, has_workflow, how_to_publish
from c8site.commands import console
from c8site.problems import Place, Problems, Refused, refuse
from c8site.publish.starter import start_site, update_site
from c8site.publish.workflow import Install, install_from
from c8site.storage import display_path
from c8site.wording import counted


@click.command()
@click.argument("folder", type=console.FILE, default=".")
@click.option(
    "--public/--private",
    default=None,
    help="With --public, you commit the event files and GitHub builds the site. Default: private.",
)
@click.option("--from", "source", metavar="URL-OR-WHEEL", help="Where the workflow of a public site gets c8site.")
@click.option("--restore", metavar="SOURCE", help="Fill it from a backup (OWNER/NAME or a git address), or from a zip.")
@click.option("--update", is_flag=True, help="Bring a site's workflow and launchers up to this c8site.")
def init(folder: Path, public: bool | None, source: str | None, restore: str | None, update: bool) -> None:
    """Start a site folder. Its events stay private, and no file of yours is overwritten.

    \b
    Examples:
      c8site init my-club
      c8site init my-club --restore ann/my-club-backup
      c8site init --update
    """
    if update and public is not None:
        raise click.UsageError("--update leaves a site as public or private as it is. Give it alone.")
    if restore is not None and (update or public or not restore):
        raise click.UsageError("--restore takes a backup or a zip, and goes with neither --update nor --public.")
    if source and not (public or update):
        raise click.UsageError("--from is for the workflow, which only a site made with --public has.")
    root = enclosing_root(Path.cwd())
    if folder == Path() and root and (update or Path.cwd().is_relative_to(root / "events")):
        folder = root
    if update:
        _update(folder, source)
    else:
        if restore:
            _restore(folder.absolute(), restore)
        _start(folder, install_from(source) if public else None, is_restored=bool(restore))


def _restore(folder: Path, source: str) -> None:
    from c8site.commands.publish import connect, run_with_progress
    from c8site.publish.restore import restore_backup, restore_zip

    path = Path(source)
    if path.suffix.lower() == ".zip" and not path.is_file():
        raise refuse(Place(source), "unreadable", "there is no such file. Check the name and the folder.")
    if (path / SETTINGS_FILE).is_file() and not (path / ".git").exists():
        message = 'this is a club\'s folder already, and needs no restoring. Copy it, or run "c8site desk" in it.'
        raise refuse(Place(source), "no-backup", message)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        if path.is_file():
            count = restore_zip(folder, path.read_bytes(), Place(source))
        else:
            backup = str(path.resolve()) if path.is_dir() else source
            count = run_with_progress(restore_backup(connect(folder), backup))
    except Refused:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    click.echo(f"Restored the club, with {counted(count, 'event')}.")


def _start(folder: Path, install: Install | None, *, is_restored: bool) -> None:
    gitignore = Place(display_path(folder / ".gitignore"))
    if install and git_ignores_events(folder):
        message = "this file keeps the events out of git, so a workflow would publish an empty site."
        advice = 'Use "c8site publish". Or, to make the event files public, delete this file and try again.'
        raise refuse(gitignore, "cannot-publish", message, advice)
    kept, problems = start_site(folder, install), _version_warning(install)
    click.echo(f"The site folder is ready: {folder.resolve()}")
    if kept and not is_restored:
        click.echo(f"Already there, and left as they were: {', '.join(kept)}")
    if git_ignores_events(folder):
        click.echo('Your event files stay private. "c8site publish" puts only the built site online.')
    elif has_workflow(folder):
        click.echo(
            "This site is built on GitHub from the event files that you commit. In a public repository anyone can "
            "read them, for good: e-mail addresses, notes, and the real names of players whom the site hides."
        )
    else:
        message = 'this file does not keep the events out of git. Add the lines "/events/" and "/c8site.yaml" to it.'
        problems.warn(gitignore, "private-data", message)
    console.report(problems, privacy=True)
    enter = "" if folder.resolve() == Path.cwd() else f"cd {console.shell_quoted(display_path(folder))}, and then "
    console.print_next_step(f'{enter}"c8site desk", or double-click Desk in that folder.')


def _update(folder: Path, source: str | None) -> None:
    if enclosing_root(folder.resolve()) != folder.resolve():
        message = 'this is no site folder. Go to yours, or start one with "c8site init".'
        raise refuse(Place(display_path(folder)), "no-site", message)
    install = install_from(source) if has_workflow(folder) else None
    problems = _version_warning(install)
    done = update_site(folder, install, problems)
    click.echo("\n".join(f"{line}." for line in done) or "Nothing was changed.")
    console.report(problems)
    console.print_next_step(f'"c8site check". {how_to_publish(folder)}')


def _version_warning(install: Install | None) -> Problems:
    problems = Problems()
    if install and not install.is_fixed:
        message = "this address names no version, so the site may change when it does. Add a tag or commit to it."
        problems.warn(Place(field="from"), "not-fixed", message)
    return problems
