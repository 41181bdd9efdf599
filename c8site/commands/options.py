"""The options that commands share. The files' keys are among them, so that a new key needs no code here."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from c8site.commands import console
from c8site.editing.typed import Typed
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import load
from c8site.model import Player
from c8site.names import name_key
from c8site.parse.keys import SETTINGS, Key
from c8site.parse.values import split_list
from c8site.problems import Problems, Refused, field_place
from c8site.storage import display_path, read_bytes
from c8site.wording import quoted

Command = Callable[..., None]
_METAVARS = {"notes": "TEXT", "words": '"A,B"', "names": '"A,B"', "rounds": "N,N", "figures": "N,N", "link": "URL"}

file_argument = click.argument("file", type=console.FILE, required=False)
force_option = click.option("--force", is_flag=True, help="Write in spite of a lock file that a crash left behind.")
players_option = click.option("--players", metavar='"A,B,C,D"', help="Names, with commas between them.")
players_from_option = click.option(
    "--players-from",
    type=console.FILE,
    help="A file with a name a line, a sign-up form's export (only its names are kept), or an earlier event.",
)
column_option = click.option("--column", metavar="HEADER", help="The column of that file that has the names.")


class KeysCommand(click.Command):
    """A command with yes-or-no options, which knows that the file in `--points friday.xlsx` is no answer."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = {one.opts[0] for one in self.params if isinstance(one, click.Option) and one.flag_value == "yes"}
        spelt = [
            f"{arg}=yes" if arg in flags and following.lower().endswith(EVENT_ENDINGS) else arg
            for arg, following in pairwise([*args, ""])
        ]
        return super().parse_args(ctx, spelt)


def key_options(keys: Iterable[Key]) -> Callable[[Command], Command]:
    """Adds an option for each key. A yes-or-no one takes `--points`, `--points no` or `--no-points`."""

    def decorate(command: Command) -> Command:
        for key in reversed(list(keys)):
            flag, more = key.key.replace(" ", "-"), dict[str, Any]()
            if key.kind == "flag":
                command = click.option(f"--no-{flag}", f"no_{key.attribute}", is_flag=True, hidden=True)(command)
                more = {"is_flag": False, "flag_value": "yes"}
            choices = "yes|no" if key.kind == "flag" else "|".join(key.choices)
            metavar = f"[{choices}]" if choices else _METAVARS.get(key.kind, key.kind.upper())
            command = click.option(f"--{flag}", key.attribute, metavar=metavar, help=key.explained, **more)(command)
        return command

    return decorate


setting_options = key_options(SETTINGS)


def typed_options(keys: Iterable[Key], options: Mapping[str, Any]) -> Typed:
    """The text of each of these keys' options that was given, by key."""
    typed = ((key.key, "no" if options.get(f"no_{key.attribute}") else options[key.attribute]) for key in keys)
    return {key: text for key, text in typed if text is not None}


def read_player_options(typed: str | None, source: Path | None, column: str | None, problems: Problems) -> list[Player]:
    """Reads the players that `--players` and `--players-from` name."""
    players = _from_file(source, column or "", problems) if source else []
    if problems.failed:
        raise Refused(problems)
    return players + [Player(name, place=field_place("players")) for name in split_list(typed or "")]


def _from_file(path: Path, column: str, problems: Problems) -> list[Player]:
    earlier = load(path) if path.suffix.lower() in EVENT_ENDINGS and not column else None
    if earlier and earlier.event and earlier.event.players:
        return [player.returning(player.place) for player in earlier.event.players]
    if earlier and path.suffix.lower() != ".xlsx":
        earlier.require_valid()
        return []
    from c8site.formats.signup import read_names

    players: dict[str, Player] = {}
    for name in read_names(read_bytes(path), display_path(path), problems, column):
        player = Player(name.text, place=name.place)
        if (first := players.setdefault(name_key(name.text), player)) is not player:
            message = f"{quoted(name.text)} is also at {first.place.within}, and is entered once."
            problems.warn(name.place, "given-twice", message, "If they are two people, add the other with an initial.")
    return list(players.values())
