from pathlib import Path
from typing import Any

import click

from c8site.commands import changing, console
from c8site.commands.options import file_argument, force_option, given, key_options
from c8site.editing.actions import record_result
from c8site.parse.keys import TABLE_KEYS
from c8site.validate.history import still_needs
from c8site.wording import counted

KEYS = [key for key in TABLE_KEYS if key.key != "table"]


@click.command()
@file_argument
@click.option("--table", type=int, metavar="N", required=True, help="The table's number.")
@click.option("--round", "round_", type=int, metavar="N", help="Default: the last round.")
@key_options(KEYS)
@click.option("--clear", is_flag=True, help="Remove the table's result.")
@force_option
def score(file: Path | None, table: int, round_: int | None, clear: bool, force: bool, **options: Any) -> None:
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
    results = changing.apply(file, force, lambda event: record_result(event, table, typed, round_)).loaded.results
    if results is None:
        return
    playing = [match for match in results.rounds[-1].matches if not match.over]
    if level := next((match for match in playing if match.table.has_outcome), None):
        console.next_step(still_needs(level))
    elif playing:
        console.next_step(f"{counted(len(playing), 'table')} still playing.")
    else:
        console.next_step("c8site standings" if results.status == "finished" else "c8site pair")
