from pathlib import Path

import click

from c8site.commands import changing, console
from c8site.commands.announce import show_draft
from c8site.commands.options import file_argument, force_option
from c8site.editing.actions import seat_draft
from c8site.validate.pairing import check_seating


@click.command()
@file_argument
@force_option
def seat(file: Path | None, force: bool) -> None:
    """Record a draft's pods and seats. Run again, it seats only those who have no seat yet.

    \b
    Examples:
      c8site seat
      c8site seat events/draft.xlsx
    """
    session = changing.open_session(file, force)
    session.read().require_valid()
    change = session.apply(seat_draft)
    results = change.loaded.require_valid()
    show_draft(results.event)
    changing.say(change)
    console.report(check_seating(results))
    console.next_step('draft, and then run "c8site pair".')
