"""Prints problems, tables and hints in the same way for every command."""

import os
import sys
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import click

from c8site.names import INVISIBLE
from c8site.problems import Problem

MOST_PROBLEMS = 500
FILE = click.Path(path_type=Path, readable=False)


def report(problems: Iterable[Problem], *, privacy: bool = False) -> None:
    """Prints problems. Those about privacy are left out by default, since between rounds they would be noise."""
    found = [problem for problem in problems if privacy or problem.code != "private-data"]
    if len(found) > MOST_PROBLEMS:
        found.sort(key=lambda problem: problem.severity)
    for problem in found[:MOST_PROBLEMS]:
        label = f"{problem.severity}:"
        styled = click.style(label, fg="red" if problem.severity == "error" else "yellow", bold=True)
        click.echo(INVISIBLE.sub("", str(problem)).replace("\n", " ").replace(label, styled, 1), err=True)
    if len(found) > MOST_PROBLEMS:
        click.echo(f"... and {len(found) - MOST_PROBLEMS} more. Mend these first.", err=True)


def print_github_annotations(problems: Iterable[Problem]) -> None:
    """Prints the lines by which a GitHub workflow puts each problem beside its file."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for problem in problems:
        place, severity, code, message = problem.place, problem.severity, problem.code, problem.message
        text = f"{place.within}: {message}" if place.sheet else message
        text, file = (t.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A") for t in (text, place.file))
        line = f",line={place.line}" if place.line and not place.sheet else ""
        click.echo(f"::{severity} file={file.replace(':', '%3A').replace(',', '%2C')}{line},title={code}::{text}")


def on_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def print_heading(text: str) -> None:
    click.secho(text, bold=True)


def print_next_step(text: str) -> None:
    click.echo(f"{click.style('Next:', fg='green', bold=True)} {text}")


def shell_quoted(path: str) -> str:
    """A path as it can be typed in a suggested command."""
    if all(c.isalnum() or c in "/._-" for c in path):
        return path
    if sys.platform == "win32" or not any(c in path for c in '$`"!\\'):
        return f'"{path}"'
    import shlex

    return shlex.quote(path)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def print_table(titles: Sequence[str], rows: Iterable[Sequence[object]], text_columns: Collection[int]) -> None:
    """Prints a table, with `text_columns` set to the left and figures to the right."""
    lines = [list(titles), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def set_line(cells: list[str]) -> str:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)]
        return "  ".join(c + gaps[n] if n in text_columns else gaps[n] + c for n, c in enumerate(cells)).rstrip()

    click.secho(set_line(lines[0]), dim=True)
    click.echo("\n".join(map(set_line, lines[1:])))
