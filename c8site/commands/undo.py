from pathlib import Path

import click

from c8site.commands import changing
from c8site.commands.options import file_argument, force_option


@click.command()
@file_argument
@force_option
def undo(file: Path | None, force: bool) -> None:
    """Take back c8site's last change to an event, and on a repeat the one before.

    \b
    Examples:
      c8site undo
      c8site undo events/friday.xlsx
    """
    changing.say(changing.open_session(file, force).undo())
