from pathlib import Path
from typing import Any

import click

from c8site.commands import changing
from c8site.commands.options import KeysCommand, file_argument, force_option, given, key_options, redo_option
from c8site.editing import actions
from c8site.model import Event
from c8site.parse.keys import PLAYER_KEYS

KEYS = [key for key in PLAYER_KEYS if key.kind != "cards"]


@click.command(cls=KeysCommand)
@file_argument
@click.option("--name", required=True, metavar="NAME", help="Who to change.")
@key_options(KEYS)
@click.option("--rename", metavar="NEW", help="Correct their name, in every round too.")
@click.option("--remove", is_flag=True, help="Take them off the list. Only before round 1.")
@redo_option
@force_option
def player(
    file: Path | None, name: str, rename: str | None, remove: bool, redo: bool, force: bool, **options: Any
) -> None:
    """Change a player. An empty value, as in --dropped-after "", clears it.

    \b
    Examples:
      c8site player --name Ada --checked-in
      c8site player --name Ben --dropped-after 2
      c8site player --name Cy --dropped-after 0 --redo
      c8site player --name Adda --rename Ada
    """
    typed = given(KEYS, options)
    if remove == bool(typed or rename is not None):
        raise click.UsageError("Give either what to change, as in --dropped-after 2, or --remove.")

    def action(event: Event) -> Event:
        if remove:
            return actions.remove_player(event, name)
        event = actions.change_player(event, name, typed)
        return event if rename is None else actions.rename_player(event, name, rename)

    changing.apply(changing.open_session(file, force), action, redo)
