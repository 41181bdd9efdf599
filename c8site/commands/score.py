from pathlib import Path
from typing import Any

import click

from c8site.commands import changing, console
from c8site.commands.options import file_argument, force_option, given, key_options, redo_option
from c8site.editing.actions import find_table, record_result
from c8site.editing.pairing import may_pair_again
from c8site.parse.keys import TABLE_KEYS
from c8site.rules.results import Results
from c8site.wording import counted

KEYS = [key for key in TABLE_KEYS if key.key != "table"]


@click.command()
@file_argument
@click.option("--table", type=int, metavar="N", required=True, help="The table's number.")
@click.option("--round", "round_", type=int, metavar="N", help="Default: the last round.")
@key_options(KEYS)
@click.option("--clear", is_flag=True, help="Remove the table's result.")
@redo_option
@force_option
def score(
    file: Path | None, table: int, round_: int | None, clear: bool, redo: bool, force: bool, **options: Any
) -> None:
    """Record or correct one table's result. What you give replaces the whole result.

    Figures go in the order in which the table's players are listed.

    \b
    Examples:
      c8site score --table 3 --result 2-1
      c8site score --table 3 --games "W,4 2,W W,1"
      c8site score --round 1 --table 2 --forfeit Ben
    """
    typed = {key: text for key, text in given(KEYS, options).items() if text.strip() or key in ("deck owner", "slot")}
    if bool(typed) == clear:
        raise click.UsageError("Give either a result, as in --result 2-1, or --clear.")
    session = changing.open_session(file, force)
    if round_ is None:  # the last round that was read may not be the last that was played
        (loaded := session.read()).require_unplayed(len(loaded.require_event().rounds) + 1)
    change = changing.apply(session, lambda event: record_result(event, table, typed, round_), redo)
    if change.loaded.results and not redo:
        _advise(change.loaded.results, table, round_)


def _advise(results: Results, table: int, round_: int | None) -> None:
    last, (scored, entry) = results.rounds[-1], find_table(results.event, table, round_)
    playing = [match for match in last.matches if not match.over]
    if entry.has_outcome and any(match.table == entry for match in playing) and scored.number == last.number:
        console.next_step("enter the same score again, with --cards or --sudden-death beside it.")
    elif scored.number < last.number and may_pair_again(results.event):
        console.next_step(f'round {last.number} stands as paired. If it has not begun, "c8site pair --redo" renews it.')
    elif playing:
        console.next_step(f"{counted(len(playing), 'table')} still playing.")
    else:
        console.next_step("c8site standings" if results.status == "finished" else "c8site pair")
