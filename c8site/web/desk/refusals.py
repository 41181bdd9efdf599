"""A refused change: its page is drawn again, with what was typed, and each problem at its field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from flask import g, redirect, request
from flask.typing import ResponseReturnValue

from c8site.editing import typed
from c8site.problems import Place, Problem, Refused
from c8site.web.desk.plain_words import plain

MOST_SHOWN = 5


@dataclass
class FormState:
    """One form. A problem is handed out once, so that the page can end with those that no field took."""

    id: str
    sent: Mapping[str, str] | None = None  # only if this form was refused
    problems: list[Problem] = field(default_factory=list)

    def value(self, name: str, default: object = "") -> object:
        return default if self.sent is None else self.sent.get(name, "")

    def error(self, name: str) -> str:
        return " ".join(self._take(lambda place: place == typed.field(name)))

    def is_stale(self, name: str) -> bool:
        """The newer value is being shown, so sending the form again may replace it."""
        return any(problem.code == "stale" and problem.place == typed.field(name) for problem in self.problems)

    def errors(self) -> dict[str, str]:
        return {name: error for name in self.sent or () if name != "seen" and (error := self.error(name))}

    def rest(self) -> list[str]:
        return self._take(lambda _: True)

    def _take(self, is_mine: Callable[[Place], bool]) -> list[str]:
        mine = [problem for problem in self.problems if is_mine(problem.place)]
        self.problems = [problem for problem in self.problems if problem not in mine]
        said = [f"{plain(p)} ({p.place.within})" if p.place.sheet else plain(p) for p in mine]
        return list(dict.fromkeys(said))[:MOST_SHOWN]


def refusal() -> FormState | None:
    state: FormState | None = g.get("refusal")
    return state


def form_state(id: str) -> FormState:
    refused = refusal()
    return refused if refused and refused.id == id else FormState(id)


def attempt(
    change: Callable[[], object], again: Callable[[], ResponseReturnValue], then: str = ""
) -> ResponseReturnValue:
    """A change that returns an address goes there instead."""
    try:
        done = change()
    except Refused as refused:
        errors = [problem for problem in refused.problems if problem.severity == "error"]
        g.refusal = FormState(request.form.get("form", ""), request.form, errors or list(refused.problems))
        return again(), 422  # type: ignore[return-value]
    return redirect(done if isinstance(done, str) else then, 303)
