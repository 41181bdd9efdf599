"""The warnings of a pairing that had no chance to show them first. They stand until the file next changes."""

from collections.abc import Callable, Iterable

from flask import current_app

from c8site.editing.session import Change
from c8site.load import Loaded
from c8site.model import Event
from c8site.problems import Problem
from c8site.rules.match import looks_half_typed
from c8site.web.desk.frame import session

Paired = tuple[Event, Iterable[Problem]]


def _kept() -> dict[str, tuple[bytes, list[Problem]]]:
    kept: dict[str, tuple[bytes, list[Problem]]] = current_app.extensions.setdefault("c8site.warnings", {})
    return kept


def change(slug: str, make: Callable[[Loaded], Paired]) -> Change:
    warnings: list[Problem] = []

    def event_of(loaded: Loaded) -> Event:
        event, problems = make(loaded)
        warnings.extend(worth_saying(loaded, problems))
        return event

    done = session(slug).change(event_of)
    if not done.said:  # then nobody has lost a bye
        warnings = [problem for problem in warnings if problem.code != "bye-redrawn"]
    if warnings:
        _kept()[slug] = done.loaded.data, warnings
    return done


def standing(slug: str, loaded: Loaded) -> list[Problem]:
    data, problems = _kept().get(slug, (b"", []))
    return problems if data == loaded.data else []


def worth_saying(loaded: Loaded, problems: Iterable[Problem]) -> list[Problem]:
    """The file's own problems have their page. One game each is what the Draw button records, so it is no slip."""
    rounds = loaded.results.rounds[-2:] if loaded.results else ()
    drawn = {m.table.place for r in rounds for m in r.matches if looks_half_typed(m, r.terms) and not m.winner}
    known = {problem for problem in loaded.problems if problem.code != "cut-tie"}
    return [p for p in problems if p not in known and not (p.code == "half-typed" and p.place in drawn)]
