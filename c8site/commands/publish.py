"""The commands publish and sync, which put the site online and exchange the club's files with its backup."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import TypeVar

import click

from c8site.club.folder import built_files, find_root, has_workflow
from c8site.commands import console
from c8site.commands.build import progress, report_built
from c8site.commands.other_events import lost_results_in_site
from c8site.names import name_key
from c8site.problems import Place, refuse
from c8site.publish import publishing, steps
from c8site.publish import sync as syncing
from c8site.publish.build import build_site
from c8site.publish.club_files import club_paths
from c8site.publish.connections import Connections
from c8site.publish.git import remote_address
from c8site.publish.github import GitHubRemote
from c8site.publish.tokens import NEW_TOKEN, checked_token
from c8site.publish.workers import usable_cores
from c8site.storage import path_lock
from c8site.wording import listed

T = TypeVar("T")


@click.command()
@click.option("--remote", metavar="NAME", help='A git remote to publish to, in place of the setting "publish to".')
@click.option("--force", is_flag=True, help="Go ahead, even if the live site has what this computer does not know of.")
def publish(remote: str | None, force: bool) -> None:
    """Build the site and put it online, alone. With a backup, sync that first.

    \b
    Examples:
      c8site publish
      c8site publish --remote club
    """
    root = find_root()
    target = remote_address(root, remote) if remote else ""
    if remote and not target:
        advice = f'Run "git remote add {remote} ITS-ADDRESS", or leave --remote out.'
        raise refuse(Place(), "cannot-publish", f'this folder has no git remote called "{remote}".', advice)

    async def build(address: str) -> Iterable[tuple[str, bytes]]:
        report_built(build_site(root, out := root / "site", address, progress=progress, cores=usable_cores()))
        with path_lock(out):
            return [(path, (out / path).read_bytes()) for path in built_files(out)]

    try:
        with _printed_sync_report() as exchanged:
            work = publishing.publish(connect(root), build, target=target, force=force, exchanged=exchanged)
            sent = run_with_progress(work)
    except publishing.WouldLose as refusal:
        console.report(refusal.problems)
        click.echo("Nothing was published. To go ahead all the same, add --force.", err=True)
        raise SystemExit(1) from None
    click.echo(f"Sent the site to {sent.remote.name}." if sent.is_changed else "Nothing has changed on the site.")
    if isinstance(sent.remote, GitHubRemote):
        is_live = run_with_progress(publishing.wait_until_live(root, sent))
        click.echo(f"It is live at {sent.address}" if is_live else f"GitHub will soon show it at {sent.address}")
        return
    if has_workflow(root):
        click.echo("This folder also has a workflow that publishes each push. Pages follows only one of the two.")
    if sent.is_first:
        console.print_next_step(
            'on GitHub, in Settings > Pages, choose "Deploy from a branch", then gh-pages and / (root).'
        )
    elif sent.is_changed:
        console.print_next_step(f"in a minute or so, look at {sent.address or 'your site'}")


@click.command()
@click.option("--mine", metavar="FILE", multiple=True, help="Where both have changed this file, keep the one here.")
@click.option("--theirs", metavar="FILE", multiple=True, help="Where both have changed this file, keep the backup's.")
def sync(mine: tuple[str, ...], theirs: tuple[str, ...]) -> None:
    """Exchange the club's files with its private backup.

    \b
    Examples:
      c8site sync
      c8site sync --theirs events/friday.xlsx
    """
    root = find_root()
    console.report(lost_results_in_site(root))
    choices = {_club_file(root, typed): syncing.ClashChoice("mine") for typed in mine}
    for name in (_club_file(root, typed) for typed in theirs):
        if choices.setdefault(name, syncing.ClashChoice("theirs")).winner != "theirs":
            raise click.UsageError(f"{name} is given to both --mine and --theirs.")
    with _printed_sync_report() as exchanged:
        run_with_progress(syncing.sync(connect(root), choices, exchanged))
    for name in choices.keys() - exchanged.settled:
        click.echo(f"There was nothing to settle in {name}.")
    click.echo("This folder and its backup have the same files.")


def _club_file(root: Path, typed: str) -> str:
    """The file that a path or an event's slug means."""
    for name, path in club_paths(root).items():
        spellings = [name, path.name, *([PurePosixPath(name).stem] if name.startswith("events/") else [])]
        if Path(typed).resolve() == path.resolve() or name_key(typed.replace("\\", "/")) in map(name_key, spellings):
            return name
    raise refuse(Place(typed), "unreadable", "this is none of the club's files. Check the name and the folder.")


@contextlib.contextmanager
def _printed_sync_report() -> Iterator[syncing.SyncReport]:
    """Gives a report for a sync to fill in, and prints it even if the sync is cut off."""
    done = syncing.SyncReport()
    try:
        yield done
    finally:
        lines = {"Took from the backup": done.taken, "Removed, as the backup did": done.removed}
        lines |= {"Backed up": done.sent, "Removed from the backup": done.removed_there}
        for label, names in lines.items():
            if names:
                click.echo(f"{label}: {listed(dict.fromkeys(names), most=8)}.")


def connect(root: Path) -> Connections:
    """Gives the club's remotes, which may ask for a token on a terminal."""

    def ask_token(why: str) -> str:
        click.echo(f"{why} {NEW_TOKEN}")
        return checked_token(click.prompt("Paste it here", hide_input=True), Place())

    return Connections(root, ask_token=ask_token if console.on_terminal() else None)


def run_with_progress(work: steps.Work[T]) -> T:
    """Carries out a publish, sync or restore, with its progress on one line of a terminal, or else its long steps."""
    shown = ""

    def show(step: steps.Progress) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            line = f"{step.text}{f': {step.done} of {step.total}' if step.total else ''}"
            click.echo(f"{line:{len(shown)}}\r", err=True, nl=False)
            shown = line
        elif (step.wait or step.total > 100) and step.text != shown:
            click.echo(f"{(shown := step.text)}...", err=True)

    try:
        return steps.run_steps(work, show)
    finally:
        if sys.stderr.isatty():
            show(steps.Progress(""))
