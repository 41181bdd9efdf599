"""The desk's forms: their fields, the state that each was drawn from, and showing a refused one again."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flask import g, redirect, request
from flask.typing import ResponseReturnValue

from c8site.editing.last_written import result_digest
from c8site.formats.signup import read_names
from c8site.formats.text import decode
from c8site.model import Event, Player, Table
from c8site.names import in_plain_letters, search_spellings
from c8site.parse.keys import Key, as_written
from c8site.problems import Place, Problem, Problems, Refused, field_place, refuse
from c8site.storage import digest
from c8site.wording import capitalized, quoted

MOST_SHOWN = 5


@dataclass
class FormState:
    """What was sent in a form, and its problems. Each is handed out once, so the page can end with the rest."""

    id: str
    problems: list[Problem]
    sent: Mapping[str, str] | None = None  # only if this form was refused

    def value(self, name: str, default: object = "") -> object:
        return default if self.sent is None else self.sent.get(name, "")

    def error(self, name: str) -> str:
        return " ".join(self._take(lambda place: place == field_place(name)))

    def is_stale(self, name: str) -> bool:
        """Whether someone else has changed a field. Their value is shown, so sending again may replace it."""
        return any(problem.code == "stale" and problem.place == field_place(name) for problem in self.problems)

    def errors(self) -> dict[str, str]:
        return {name: error for name in self.sent or () if name != "seen" and (error := self.error(name))}

    def rest(self) -> list[str]:
        return self._take(lambda _: True)

    def _take(self, is_mine: Callable[[Place], bool]) -> list[str]:
        mine = [problem for problem in self.problems if is_mine(problem.place)]
        self.problems = [problem for problem in self.problems if problem not in mine]
        said = [f"{as_sentence(p)} ({p.place.within})" if p.place.sheet else as_sentence(p) for p in mine]
        return list(dict.fromkeys(said))[:MOST_SHOWN]


def refused_form() -> FormState | None:
    """The form that was refused in this request, if one was."""
    state: FormState | None = g.get("refusal")
    return state


def form_state(id: str) -> FormState:
    """The state in which to draw the form of this id: as it was refused, or else fresh."""
    refused = refused_form()
    return refused if refused and refused.id == id else FormState(id, [])


def attempt(
    change: Callable[[], object], again: Callable[[], ResponseReturnValue], then: str = ""
) -> ResponseReturnValue:
    """Makes a form's change and goes to `then`, or to the address that it returns. If refused, it draws `again`."""
    try:
        done = change()
    except Refused as refused:
        errors = [problem for problem in refused.problems if problem.severity == "error"]
        g.refusal = FormState(request.form.get("form", ""), errors or list(refused.problems), request.form)
        return again(), 422  # type: ignore[return-value]
    return redirect(done if isinstance(done, str) else then, 303)


@contextlib.contextmanager
def problems_at_field(name: str, belongs: Callable[[Problem], object]) -> Iterator[None]:
    """Moves a refusal's problems to the form's field of this name, as far as they belong there."""
    try:
        yield
    except Refused as refused:
        raise Refused(p._replace(place=field_place(name)) if belongs(p) else p for p in refused.problems) from None


def is_searched_for(names: Iterable[str]) -> bool:
    """Whether the search box finds one of these names, for a browser with no scripts. An empty box finds all."""
    wanted = in_plain_letters(request.args.get("find", ""))
    return not wanted or any(wanted in spelling for name in names for spelling in search_spellings(name))


def text_to_retype(data: bytes) -> str | None:
    """A file's text for a box in which it is retyped, or None if it is no text."""
    with contextlib.suppress(Refused):
        return decode(data, Place(), Problems()).text
    return None


def as_sentence(problem: Problem) -> str:
    """A problem's message with curly quotation marks, and a capital letter unless it starts with a file's name."""
    text = re.sub(r'"([^"]*)"', r"“\1”", problem.desk_message)
    return text if re.match(r"\S+\.\w", text) else capitalized(text)


_LABELS = {
    "accent": "Colour",
    "url": "Public address",
    "colors": "Colours",
    "avoid": "Keep apart from",
    "table": "Fixed table",
    "sign up": "Sign-up link",
    "minutes": "Minutes a round",
    "points": "Play for points",
    "third place": "A match for third place",
    "tie breakers": "Tie-breakers",
    "avoid rounds": "Rounds of keeping apart",
}
_CHOICES = {"random": "One deck a table", "personal": "Personal decks", "draft": "A draft"}
_PICKERS = ("date", "time")  # whose help is about how to type them


@dataclass(frozen=True, kw_only=True)
class Field:
    """A setting or a player's key as a form's field."""

    name: str
    label: str
    value: str = ""
    kind: str = "text"
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # each with its words


def label_of(key: str) -> str:
    return _LABELS.get(key, key.capitalize())


def field_text(facts: object, attribute: str) -> str:
    return str(as_written(getattr(facts, attribute)))


def fields_of(facts: object, keys: Iterable[Key]) -> list[Field]:
    """The form's fields for these keys. Lists of cards have none, and are typed in the file."""
    return [
        Field(
            name=key.key,
            label=label_of(key.key),
            value=field_text(facts, key.attribute),
            kind=key.kind,
            help="" if key.kind in _PICKERS else key.help,
            choices=tuple((choice, _CHOICES.get(choice, choice.capitalize())) for choice in key.choices),
        )
        for key in keys
        if key.kind != "cards"
    ]


class TableStamp(NamedTuple):
    """The state of a table that a form was drawn from, as digests. A form holds it as one text."""

    seats: str
    result: str  # empty while there is none

    def __str__(self) -> str:
        return f"{self.seats}.{self.result}"

    @classmethod
    def of(cls, table: Table) -> "TableStamp":
        return cls(digest(repr(table.players).encode())[:8], result_digest(table) if table.has_outcome else "")

    @classmethod
    def read(cls, text: str) -> "TableStamp":
        return cls(*text.partition(".")[::2])


def seating_stamp(event: Event) -> str:
    """A digest of who sits where in the last round, by which a form says which pairing it showed."""
    return digest(repr([(round_.number, round_.players) for round_ in event.rounds[-1:]]).encode())


def require_seating_as_shown(event: Event) -> Event:
    """Refuses a form that was drawn from another pairing than the event now has."""
    if request.form.get("seen", "") != seating_stamp(event):
        raise refuse(field_place("seen"), "stale", "the pairing has changed since this was shown. Look at it again.")
    return event


def changed_fields(now: Iterable[Field]) -> dict[str, str]:
    """The fields that were typed over since the form was drawn. The rest may be another person's newer work."""
    typed = {}
    for each in now:
        if (was := request.form.get(f"was {each.name}")) is None:
            continue
        new = _lines(request.form.get(each.name, "no" if each.kind == "flag" else ""))
        if new not in (_lines(was), each.value):
            if _lines(was) != _lines(each.value):
                message = f"this was changed to {quoted(each.value)} meanwhile. Save again to replace that."
                raise refuse(field_place(each.name), "stale", message)
            typed[each.name] = new
    return typed


def sent_fields(names: Iterable[str]) -> Mapping[str, str]:
    """The text in each of these fields that the form has."""
    return {name: request.form[name] for name in names if name in request.form}


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def pasted_players(warnings: list[Problem] | None = None) -> list[Player]:
    """Reads the pasted list: a name a line, or a single line with commas between them."""
    text = request.form.get("players", "").strip()
    return read_players(text.encode(), "list.txt", "players", [] if warnings is None else warnings) if text else []


def read_players(data: bytes, file: str, key: str, warnings: list[Problem]) -> list[Player]:
    """Reads the list that was sent in the field `key`, and adds to `warnings` what it left out."""
    problems = Problems()
    try:
        names = read_names(data, file, problems)
    except Refused as refused:
        problems += refused.problems
    if problems.failed:
        raise Refused(problem._replace(place=field_place(key)) for problem in problems)
    warnings += problems
    return [Player(name.text, place=field_place(key)) for name in names]
