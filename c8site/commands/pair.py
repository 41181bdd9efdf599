from pathlib import Path

import click

from c8site.commands import choose, console, open_workbook
from c8site.commands.announce import announce
from c8site.editing.record import NextRound
from c8site.formats.kinds import is_yaml
from c8site.problems import Place, Refused, refuse
from c8site.storage import display_path, office_lock


@click.command()
@click.argument("file", type=console.FILE, required=False)
@click.option("--dry-run", is_flag=True, help="Show the round, and write nothing.")
@click.option("--redo", is_flag=True, help="Pair the last round again, if it has no results yet.")
@click.option("--force", is_flag=True, help="Write in spite of a lock file that a crash left behind.")
def pair(file: Path | None, dry_run: bool, redo: bool, force: bool) -> None:
    """Pair the next round and record it. With no FILE, in the event under way.

    If the workbook is open, the round goes to the clipboard for you to paste.

    \b
    Examples:
      c8site pair
      c8site pair events/friday.xlsx --dry-run
      c8site pair --redo      after a corrected score, a drop or a late arrival
    """
    path = choose.event_file(file, "pair")
    try:
        due = NextRound(path, redo)
    except Refused as refusal:
        if office_lock(path) and any(problem.code in ("no-result", "too-few-players") for problem in refusal.problems):
            refusal.problems.warn(
                Place(display_path(path)), "locked", "this workbook is open. Have you saved what you typed?"
            )
        raise
    announce(due)
    number = due.proposal.round.number
    if dry_run:
        console.next_step("nothing was written. Run this without --dry-run to record the round.")
        return
    if redo and due.recorded_in(due.data) == due.proposal.round:
        click.echo(f"That is round {number} as it is recorded, so nothing changes.")
    elif (lock := None if force or is_yaml(path) else office_lock(path)) is None:
        due.write()
        click.echo(f"Round {number} is recorded in {display_path(path)}.")
    else:
        open_workbook.offer_rows(due)
        if not console.on_terminal():
            message = (
                "this workbook is open, so nothing was written. Paste the rows and save, or close it and pair again."
            )
            raise refuse(
                Place(display_path(path)), "locked", f"{message} If a crash left {lock.name} behind, add --force."
            )
        open_workbook.wait(due, redo)
    console.next_step('enter the results, save, and run "c8site pair" again.')
