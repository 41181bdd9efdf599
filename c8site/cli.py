"""The `c8site` command. Each sub-command is in a module of `commands`, imported only when it is used."""

import atexit
import gc
import importlib
import io
import os
import sys
from pathlib import Path

import click

from c8site import __version__
from c8site.club.folder import enclosing_root
from c8site.commands.console import report
from c8site.problems import Place, Refused, refuse
from c8site.transaction import settle_cut_off_change
from c8site.wording import did_you_mean

# Each command with its module, in the order of --help.
COMMANDS = {
    "desk": "serve", "init": "init", "new": "events", "add": "edit", "player": "edit", "set": "edit", "seat": "edit",
    "pair": "pair", "score": "edit", "undo": "edit", "recover": "edit", "standings": "standings", "check": "check",
    "serve": "serve", "build": "build", "publish": "publish", "sync": "publish", "convert": "convert",
    "people": "people", "rename": "events", "replace": "events", "remove": "events", "completion": "completion",
}  # fmt: skip


class Commands(click.Group):
    """The group of all commands, which imports each on demand and prints a refusal instead of a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"No such command {cmd_name!r}. {did_you_mean(cmd_name, COMMANDS, '')}")
        module = vars(importlib.import_module(f"c8site.commands.{COMMANDS[cmd_name]}"))
        return next(value for value in module.values() if isinstance(value, click.Command) and value.name == cmd_name)

    def invoke(self, ctx: click.Context) -> None:
        try:
            if root := enclosing_root(Path.cwd()):
                settle_cut_off_change(root)
            super().invoke(ctx)
            return
        except Refused as refusal:
            report(refusal.problems)
        except BrokenPipeError:
            raise
        except OSError as error:
            advice = "Check that the disk has room, and that you may use this folder."
            report(refuse(Place(str(error.filename or "")), "cannot-write", f"{error.strerror}. {advice}").problems)
        ctx.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="c8site")
def cli() -> None:
    """Pairings, standings and a web site for Crazier Eights tournaments.

    \b
    Example, to run an event from a browser:
      c8site desk

    \b
    Or from a spreadsheet:
      c8site init my-club
      cd my-club
      c8site new events/friday.xlsx --players "Ada,Ben,Cy,Dee"
      c8site pair
    """


def main() -> None:
    gc.set_threshold(2_000_000)  # nearly all that a command makes lives to its end, so collecting only costs time
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its legacy encoding. A console that can't show a name shows ?.
            as_asked = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_asked else "utf-8", errors="replace")
    atexit.register(gc.freeze)  # or Python would search them all for cycles once more as it ends
    cli(prog_name="c8site", color=False if os.environ.get("NO_COLOR") else None, windows_expand_args=False)
