"""The command pair, which records the next round or, while the workbook is open, offers it for pasting and waits."""

import os
import time
from pathlib import Path

import click

from c8site.commands import choose, console, other_events
from c8site.commands.announce import print_pairing
from c8site.commands.options import file_argument, force_option
from c8site.editing import pairing
from c8site.editing.lost_results import lost_problems
from c8site.editing.pairing import DuePairing, Mode
from c8site.editing.session import Session, checked_difference
from c8site.load import Loaded
from c8site.problems import Refused, refuse
from c8site.storage import display_path

POLL_SECONDS = 0.3
CLOSED_AFTER = 3  # looks without a lock, since a save can lift it for a moment


@click.command()
@file_argument
@click.option("--dry-run", is_flag=True, help="Show the round, and write nothing.")
@click.option("--redo", is_flag=True, help="Pair the last round again, if it has no results yet.")
@click.option("--rest", is_flag=True, help="Seat late arrivals. No table that is recorded changes.")
@click.option("--cut", is_flag=True, help="Start a round robin's top cut, though matches are still open.")
@click.option("--anyway", is_flag=True, help="Pair although a phone asks to drop, or recorded results are lost.")
@force_option
def pair(file: Path | None, dry_run: bool, redo: bool, rest: bool, cut: bool, anyway: bool, force: bool) -> None:
    """Pair the next round and record it. With no FILE, in tonight's event.

    A round robin is paired all at once. If the workbook is open, the round goes to the clipboard for you to paste.

    \b
    Examples:
      c8site pair
      c8site pair events/friday.xlsx --dry-run
      c8site pair --redo      after a corrected score or a drop
      c8site pair --rest      after adding a late arrival
    """
    if redo + rest + cut > 1:
        raise click.UsageError("Use only one of --redo, --rest and --cut.")
    mode: Mode = "redo" if redo else "rest" if rest else "cut" if cut else "next"
    session = choose.session_for(file, force)
    loaded, lock = session.read(), session.open_in_office()
    try:
        due = pairing.due_pairing(loaded, mode, anyway=anyway or dry_run)
    except Refused as refusal:
        if not any(problem.code == "results-lost" for problem in refusal.problems):
            refusal.problems += lost_problems(loaded)  # which may be why a table has no result
        if lock and any(p.code in ("no-result", "too-few-players", "nobody-to-seat") for p in refusal.problems):
            refusal.problems.warn(session.place, "locked", "this workbook is open. Have you saved what you typed?")
        raise
    due.problems.extend(other_events.same_day_clashes(session.path, due.event))
    if dry_run:
        print_pairing(due)
        console.print_next_step("nothing was written. Run this without --dry-run to record the round.")
        return
    if due.event == loaded.event and not checked_difference(loaded, due.event):
        print_pairing(due)
        click.echo(f"That is {_title(due).lower()} as it is recorded, so nothing changes.")
    elif lock is None:
        print_pairing(due, session.commit(loaded, due.event).loaded.results)
        click.echo(f"{_title(due)} is recorded in {display_path(session.path)}.")
    else:
        print_pairing(due)
        _offer_rows(loaded, due)
        if not console.on_terminal():
            advice = (
                f"Paste the rows and save, or close it and pair again. If a crash left {lock.name} behind, add --force."
            )
            raise refuse(session.place, "locked", f"this workbook is open, so nothing was written. {advice}")
        _wait_for_round(session, loaded, due, mode, anyway)
    if _is_schedule(due):
        console.print_next_step('enter the results in any order, in the file or with "c8site score --players".')
    else:
        console.print_next_step('enter the results in the file or with "c8site score", and run "c8site pair" again.')


def _is_schedule(due: DuePairing) -> bool:
    return due.results.format.any_order and not due.proposal.terms.knockout


def _title(due: DuePairing) -> str:
    return "The schedule" if _is_schedule(due) else f"Round {due.proposal.round.number}"


def _offer_rows(loaded: Loaded, due: DuePairing) -> None:
    paste = pairing.round_to_paste(loaded, due)
    if copy_to_clipboard(paste.text):
        click.echo("\nThe workbook is open, so the round is on your clipboard.")
    else:
        click.echo(f"\nThe workbook is open, and there is no clipboard here. Copy these rows:\n\n{paste.text}")
    if paste.over_formulas:
        click.echo("Pasting would replace formulas of yours. To keep them, close the workbook instead.")
    if paste.new_headers:
        click.echo("It replaces the old headers. If the sheet then refuses a score, clear the sheet's data validation.")
    sheet, cell = paste.corner.sheet, paste.corner.within.rpartition("!")[2]
    add = "" if paste.exists else f'Add a sheet called "{sheet}". '
    console.print_heading(f"{add}Paste at {paste.corner.within}, then save.")
    click.echo(f'That is cell {cell} of the sheet "{sheet}". If it asks how to paste, click OK.')


def _wait_for_round(session: Session, seen: Loaded, due: DuePairing, mode: Mode, anyway: bool) -> None:
    """Waits until the round is pasted and saved, or records it once the workbook is closed."""
    number, unlocked = due.proposal.round.number, 0
    before = _seats(seen, number)
    click.echo("Waiting for that. Or close the workbook, and c8site writes the round itself. Ctrl-C stops.")
    while True:
        time.sleep(POLL_SECONDS)
        unlocked = 0 if session.open_in_office() else unlocked + 1
        closed = unlocked >= CLOSED_AFTER
        try:
            if (now := session.read()) is seen and not closed:
                continue
            seen, saved = now, _seats(now, number)
            if saved and saved != before:
                now.require_valid()
                same = saved == [table.players for table in due.event.rounds[number - 1].tables]
                click.echo(f"{_title(due)} is saved" + ("." if same else ", with other tables than those above."))
                return
            new = pairing.due_pairing(now, mode if saved or mode == "cut" else "next", anyway=anyway)
            _report_save(now, due, new, is_open=not unlocked)
            due = new
            if closed:
                session.commit(now, due.event)
                click.echo(f"The workbook was closed. {_title(due)} is recorded in {display_path(session.path)}.")
                return
        except Refused as refusal:
            if closed:
                raise
            if refusal.problems[-1].code != "unreadable":  # else it is halfway through being saved
                console.report(refusal.problems)
                click.echo("Mend that, or undo a paste in the wrong place, and save again. Still waiting.")


def _seats(loaded: Loaded, number: int) -> list[tuple[str, ...]]:
    rounds = loaded.event.rounds if loaded.event else ()
    return [table.players for round_ in rounds if round_.number == number for table in round_.tables]


def _report_save(loaded: Loaded, old: DuePairing, new: DuePairing, is_open: bool) -> None:
    """Reports a save that lacks the round: perhaps a corrected score, perhaps a paste that went astray."""
    if new.proposal.round != old.proposal.round:
        click.echo("\nThe saved changes give another round:")
        print_pairing(new)
        if is_open:
            _offer_rows(loaded, new)
    elif is_open:
        console.report(new.problems)
        click.echo(
            f"Saved, but the round is not at {pairing.round_to_paste(loaded, new).corner.within} yet. Still waiting."
        )


def copy_to_clipboard(text: str) -> bool:
    """Puts text on the system's clipboard, and says whether there is one."""
    import pyperclip

    try:
        pyperclip.copy(text.replace("\n", os.linesep))
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
