from pathlib import Path

import click

from c8site.commands import changing, console, open_workbook
from c8site.commands.announce import announce
from c8site.commands.options import file_argument, force_option
from c8site.editing import pairing
from c8site.editing.session import planned
from c8site.problems import Refused, refuse
from c8site.storage import display_path


@click.command()
@file_argument
@click.option("--dry-run", is_flag=True, help="Show the round, and write nothing.")
@click.option("--redo", is_flag=True, help="Pair the last round again, if it has no results yet.")
@click.option("--rest", is_flag=True, help="Seat late arrivals in the last round. No table there changes.")
@force_option
def pair(file: Path | None, dry_run: bool, redo: bool, rest: bool, force: bool) -> None:
    """Pair the next round and record it. With no FILE, in tonight's event.

    If the workbook is open, the round goes to the clipboard for you to paste.

    \b
    Examples:
      c8site pair
      c8site pair events/friday.xlsx --dry-run
      c8site pair --redo      after a corrected score or a drop
      c8site pair --rest      after adding a late arrival
    """
    if redo and rest:
        raise click.UsageError("Use --redo or --rest, not both.")
    session, mode = changing.open_session(file, force), _mode(redo, rest)
    loaded, lock = session.read(), session.open_in_office()
    try:
        due = pairing.due(loaded, mode)
    except Refused as refusal:
        if lock and any(p.code in ("no-result", "too-few-players", "nobody-to-seat") for p in refusal.problems):
            refusal.problems.warn(session.place, "locked", "this workbook is open. Have you saved what you typed?")
        raise
    number = due.proposal.round.number
    if dry_run:
        announce(due)
        console.next_step("nothing was written. Run this without --dry-run to record the round.")
        return
    if due.event == loaded.event and not planned(loaded, due.event):
        announce(due)
        click.echo(f"That is round {number} as it is recorded, so nothing changes.")
    elif lock is None:
        session.commit(loaded, due.event)
        announce(due)
        click.echo(f"Round {number} is recorded in {display_path(session.path)}.")
    else:
        announce(due)
        open_workbook.offer_rows(loaded, due)
        if not console.on_terminal():
            advice = (
                f"Paste the rows and save, or close it and pair again. If a crash left {lock.name} behind, add --force."
            )
            raise refuse(session.place, "locked", f"this workbook is open, so nothing was written. {advice}")
        open_workbook.wait(session, loaded, due, mode)
    console.next_step('enter the results in the file or with "c8site score", and run "c8site pair" again.')


def _mode(redo: bool, rest: bool) -> pairing.Mode:
    return "redo" if redo else "rest" if rest else "next"
