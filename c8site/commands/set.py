from pathlib import Path
from typing import Any

import click

from c8site.commands import changing
from c8site.commands.options import KeysCommand, file_argument, force_option, given, setting_options
from c8site.editing.actions import change_settings
from c8site.parse.keys import SETTINGS


@click.command("set", cls=KeysCommand)
@file_argument
@setting_options
@force_option
def set_(file: Path | None, force: bool, **options: Any) -> None:
    """Change an event's settings. An empty value, as in --top-cut "", brings back the default.

    \b
    Examples:
      c8site set --rounds 4 --top-cut 4
      c8site set events/friday.xlsx --finished
    """
    if not (typed := given(SETTINGS, options)):
        raise click.UsageError("Say what to change, as in --rounds 4.")
    changing.apply(changing.open_session(file, force), lambda event: change_settings(event, typed))
