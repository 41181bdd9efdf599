"""An event's settings as command-line options, for `new` and `convert`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from c8site.names import squash
from c8site.parse.keys import SETTINGS
from c8site.parse.tree import Node, Text
from c8site.problems import Place

Command = Callable[..., None]


def setting_options(command: Command) -> Command:
    """A yes-or-no setting can be given as `--points`, `--points no` or `--no-points`."""
    for setting in reversed(SETTINGS):
        flag, more = setting.key.replace(" ", "-"), dict[str, Any]()
        if setting.kind == "flag":
            command = click.option(f"--no-{flag}", f"no_{setting.attribute}", is_flag=True, hidden=True)(command)
            more = {"is_flag": False, "flag_value": "yes"}
        choices = "yes|no" if setting.kind == "flag" else "|".join(setting.choices)
        metavar = f"[{choices}]" if choices else setting.kind.upper().replace("NOTES", "TEXT")
        command = click.option(f"--{flag}", setting.attribute, metavar=metavar, help=setting.explained, **more)(command)
    return command


def as_fields(options: Mapping[str, Any]) -> dict[str, Node]:
    """The options that were given, as a file would have them, so that the same parser checks them."""
    fields: dict[str, Node] = {}
    for setting in SETTINGS:
        value = "no" if options.get(f"no_{setting.attribute}") else options[setting.attribute]
        if value is not None:
            fields[squash(setting.key)] = Text(value, Place(f"--{setting.key.replace(' ', '-')}"))
    return fields
