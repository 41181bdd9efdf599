"""A problem in the organizer's files, and the place where it is."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from c8site.names import without_double_stops


@lru_cache
def column_letters(column: int) -> str:
    """The letters of a spreadsheet column: 1 is A, and 27 is AA."""
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(65 + rest) + letters
    return letters


class Place(NamedTuple):
    """A file, a line of it, a sheet, a cell or a form's field. Lines and columns count from 1; 0 means all of them."""

    file: str = ""
    line: int = 0
    sheet: str = ""
    column: int = 0
    field: str = ""  # a form's field or a command's option, such as "best-of", for text that is in no file yet

    @property
    def within(self) -> str:
        """The place without its file, for pointing from one part of a file to another."""
        if self.sheet and self.line:
            return f"{self.sheet}!{column_letters(self.column or 1)}{self.line}"
        return self.sheet or (f"line {self.line}" if self.line else "")

    def __str__(self) -> str:
        if self.field:
            return f"--{self.field}"
        if self.sheet:
            return f"{self.file}: {self.within}"
        return f"{self.file}:{self.line}" if self.line else self.file


def field_place(key: str) -> Place:
    """Gives the place of what was typed for this key, in a form's field or a command's option."""
    return Place(field=key.replace(" ", "-"))


class Suggestion(NamedTuple):
    """A likely typing mistake: the whole text that was typed, and what was probably meant."""

    typed: str
    meant: str

    def __str__(self) -> str:
        return f'Did you mean "{self.meant}"?'


class Hint(NamedTuple):
    """A sentence of advice that reads differently in a terminal and at the desk, which has buttons for commands."""

    text: str
    command: str = ""  # the command that does it, named in a terminal only
    desk: str | None = None  # what the desk says instead of `text`

    def __str__(self) -> str:
        return f'{self.text.removesuffix(".")} ("{self.command}").' if self.command else self.text


class IgnorableAdvice(NamedTuple):
    """Advice that a sheet, column or row may be the organizer's own. Adding `name` to `ignore` settles the problem."""

    name: str

    def __str__(self) -> str:
        return f'If it is your own, put "{self.name}" under the setting "Ignore".'


class ListedTwiceAdvice(NamedTuple):
    """Advice for a player's second entry in the list, which is either a slip or a namesake."""

    name: str

    def __str__(self) -> str:
        return "Delete one, or add an initial to tell two people apart."


class Link(NamedTuple):
    """A page on the web where the problem is dealt with."""

    text: str
    url: str

    def __str__(self) -> str:
        return f"{self.text}: {self.url}"


Advice = str | Suggestion | Hint | IgnorableAdvice | ListedTwiceAdvice | Link


class Problem(NamedTuple):
    """An error or a warning. Code reads its fields, and never its sentences."""

    place: Place
    severity: Literal["error", "warning"]
    code: str
    fault: str  # what is wrong
    advice: tuple[Advice, ...] = ()  # what to do about it

    @property
    def message(self) -> str:
        return without_double_stops(" ".join(filter(None, (self.fault, *map(str, self.advice)))))

    @property
    def desk_message(self) -> str:
        """The message for someone at the desk, without the advice that is a button there."""
        advice = (each for each in self.advice if not isinstance(each, IgnorableAdvice | ListedTwiceAdvice | Link))
        said = ((a.text if a.desk is None else a.desk) if isinstance(a, Hint) else str(a) for a in advice)
        return without_double_stops(" ".join(filter(None, (self.fault, *said))))

    @property
    def suggestion(self) -> Suggestion | None:
        return next((each for each in self.advice if isinstance(each, Suggestion)), None)

    @property
    def links(self) -> list[Link]:
        return [each for each in self.advice if isinstance(each, Link)]

    @property
    def listed_twice(self) -> str | None:
        return next((each.name for each in self.advice if isinstance(each, ListedTwiceAdvice)), None)

    @property
    def ignore(self) -> str | None:
        """What the desk's Ignore button adds to the setting `ignore`."""
        return next((each.name for each in self.advice if isinstance(each, IgnorableAdvice)), None)

    def __str__(self) -> str:
        place = str(self.place)
        return f"{place}{': ' if place else ''}{self.severity}: {self.message} [{self.code}]"


class Problems(list[Problem]):
    """Collects problems, so that the organizer hears of all of them at once."""

    def error(self, place: Place, code: str, fault: str, *advice: Advice) -> None:
        self.append(Problem(place, "error", code, fault, advice))

    def warn(self, place: Place, code: str, fault: str, *advice: Advice) -> None:
        self.append(Problem(place, "warning", code, fault, advice))

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self)

    def in_order(self) -> "Problems":
        """Each problem once, in reading order within its file and sheet."""
        parts = {part: n for n, part in enumerate(dict.fromkeys((p.place.file, p.place.sheet) for p in self))}
        return Problems(sorted(dict.fromkeys(self), key=lambda p: (parts[p.place.file, p.place.sheet], p.place)))


class Refused(Exception):
    """The exception by which any work is stopped, with the `problems` that say why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = Problems(problems)
        super().__init__("\n".join(map(str, self.problems)))


def refuse(place: Place, code: str, fault: str, *advice: Advice) -> Refused:
    """Makes a refusal of one error, for the caller to raise."""
    return Refused([Problem(place, "error", code, fault, advice)])
