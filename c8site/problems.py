"""A problem in the organizer's files, and the place where it is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


def column_letters(column: int) -> str:
    """1 is A, 27 is AA."""
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(65 + rest) + letters
    return letters


class Place(NamedTuple):
    """A file, a line of it, a sheet or a cell. Lines and columns count from 1; 0 means all of them."""

    file: str = ""
    line: int = 0
    sheet: str = ""
    column: int = 0

    @property
    def within(self) -> str:
        """The place without its file, for pointing from one part of a file to another."""
        if self.sheet and self.line:
            return f"{self.sheet}!{column_letters(self.column or 1)}{self.line}"
        return self.sheet or (f"line {self.line}" if self.line else "")

    def __str__(self) -> str:
        if self.sheet:
            return f"{self.file}: {self.within}"
        return f"{self.file}:{self.line}" if self.line else self.file


class Problem(NamedTuple):
    place: Place
    severity: Literal["error", "warning"]
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}{': ' if self.place.file else ''}{self.severity}: {self.message} [{self.code}]"


class Problems(list[Problem]):
    """Collects problems, so that the organizer hears of all of them at once."""

    def error(self, place: Place, code: str, message: str) -> None:
        self.append(Problem(place, "error", code, message))

    def warn(self, place: Place, code: str, message: str) -> None:
        self.append(Problem(place, "warning", code, message))

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self)

    def in_order(self) -> "Problems":
        """Each problem once, in reading order within its file and sheet."""
        parts = {part: n for n, part in enumerate(dict.fromkeys((p.place.file, p.place.sheet) for p in self))}
        return Problems(sorted(dict.fromkeys(self), key=lambda p: (parts[p.place.file, p.place.sheet], p.place)))


class Refused(Exception):
    """The work cannot go on. `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = Problems(problems)
        super().__init__("\n".join(map(str, self.problems)))


def refuse(place: Place, code: str, message: str) -> Refused:
    return Refused([Problem(place, "error", code, message)])
