"""Pairings, standings and a static site for Crazier Eights tournaments.

The names in `__all__` are the public Python interface. Every module inside the package may change.
"""

from os import PathLike
from pathlib import Path
from typing import Any

from c8site.model import Event
from c8site.problems import Problem, Refused

__version__ = "0.3.0"
__all__ = ["Event", "Problem", "Refused", "__version__", "check", "read", "read_yaml", "results"]


def read(path: str | PathLike[str]) -> Event:
    """The event in a workbook or a YAML file. Raises `Refused` if it has errors."""
    from c8site.load import load

    return load(Path(path)).require_valid().event


def read_yaml(text: str) -> Event:
    """The event in this YAML text. Raises `Refused` if it has errors."""
    from c8site.load import load

    return load(Path("event.yaml"), text.encode()).require_valid().event


def check(path: str | PathLike[str]) -> list[Problem]:
    """A file's errors and warnings."""
    from c8site.load import load

    return list(load(Path(path)).problems)


def results(event: Event) -> dict[str, Any]:
    """The results document: the standings and the next round."""
    from c8site.rules.document import results_document
    from c8site.rules.results import Results

    return results_document(Results(event))
