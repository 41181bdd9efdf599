"""The form for one table's result, at the desk and on a phone. Its fields go by seat, so that they hold no name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from c8site.model import Table
from c8site.parse.keys import as_written
from c8site.problems import field_place, refuse
from c8site.rules.match import Match, MatchTerms, Undecided, Won, game_winner, written_score
from c8site.wording import quoted

MOST_GAMES = 12


class QuickResult(NamedTuple):
    """A usual result, which is one tap."""

    score: str
    label: str
    below: str
    spoken: str
    chosen: bool


@dataclass(frozen=True, kw_only=True)
class ResultForm:
    """The form for one table's result, as it is to be drawn."""

    key: str  # starts the ids of its fields
    names: Sequence[str]
    terms: MatchTerms
    needs: str  # empty once the table is decided
    level: list[int]  # the seats that sudden death is between
    quick: list[QuickResult]  # none where cards are counted
    is_turned: bool  # the second seat is shown first
    games: int  # rows for games; a full form has one to spare
    values: Mapping[str, str]
    errors: Mapping[str, str]

    def has(self, *starts: str) -> bool:
        """Whether a field whose name starts so is filled in."""
        return any(value and name.startswith(starts) for name, value in self.values.items())


def counts_cards(table: Table, terms: MatchTerms) -> bool:
    """Whether a table's form asks for the cards left in each game, and so has no one-tap scores."""
    return len(table.players) != 2 or (terms.points and not terms.knockout)


def result_form_for(
    match: Match,
    terms: MatchTerms,
    *,
    key: str = "pad",
    names: Sequence[str] | None = None,
    typed: Mapping[str, str] | None = None,
    errors: Mapping[str, str] | None = None,
    first: str = "",
) -> ResultForm:
    """The form for a table, filled in with what is recorded, or with `typed` if that was refused.

    At a table of two, its buttons give the score from the side of `first`, or else in seat order.
    """
    table, score = match.table, match.score
    names, is_turned = names or table.players, table.players[1:] == (first,)
    level = [
        n for n, wins in enumerate(score.wins) if wins == max(score.wins) and table.players[n] not in table.forfeits
    ]
    if score.cards:
        level = [n for n in level if score.cards[n] == min(score.cards[seat] for seat in level)]
    return ResultForm(
        key=key,
        names=names,
        terms=terms,
        needs=match.outcome.needs if isinstance(match.outcome, Undecided) else "",
        level=level,
        quick=[] if counts_cards(table, terms) else _quick(match, terms, names, is_turned),
        is_turned=is_turned,
        games=max(terms.best_of, len(table.games)),
        values=form_values(match, terms) if typed is None else typed,
        errors=errors or {},
    )


def _quick(match: Match, terms: MatchTerms, names: Sequence[str], is_turned: bool) -> list[QuickResult]:
    scores = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2)] if terms.best_of == 3 else [(1, 0), (0, 0), (0, 1)]
    recorded = None if match.table.forfeits else written_score(match.table)
    buttons = []
    for left, right in scores:
        one, other = (right, left) if is_turned else (left, right)
        figures, chosen = f"{left}–{right}", bool(recorded and recorded.wins == (one, other))
        if one == other:
            word = "Level" if terms.knockout else "Draw"
            buttons.append(QuickResult(f"{one}-{other}", word, figures, f"{word} {figures}", chosen))
        else:
            buttons.append(QuickResult(f"{one}-{other}", figures, "", f"{figures}, {names[other > one]} wins", chosen))
    return buttons


def form_values(match: Match, terms: MatchTerms) -> dict[str, str]:
    """A table's result as the form's fields."""
    table, values = match.table, dict[str, str]()
    if not table.has_outcome:
        return values

    def put(name: str, figures: Sequence[object] | None) -> None:
        values.update({f"{name}{seat}": str(figure) for seat, figure in enumerate(figures or ())})

    if table.games and counts_cards(table, terms):
        for n, game in enumerate(table.games):
            put(f"game{n}-", [mark if isinstance(mark, int) else "" for mark in game])
            if (winner := game_winner(game)) is not None:
                values |= {f"won{n}-{winner}": "yes", f"game{n}-{winner}": ""}
            elif "D" in game:
                put(f"game{n}-", game)
        put("cards", table.cards)
    elif score := written_score(table):
        put("wins", score.wins)
        put("points", score.game_points if terms.points else None)
        put("cards", score.cards if terms.knockout else None)
        values["drawn"] = str(score.drawn_games or "")
    else:
        put("points", table.game_points if isinstance(table.game_points, tuple) else None)
        put("cards", table.cards)
    put("away", ["yes" if name in table.forfeits else "" for name in table.players])
    values["lost"] = "yes" if table.game_points == "unknown" else ""
    if isinstance(match.outcome, Won) and match.outcome.by in ("name", "sudden death"):
        values["winner" if match.outcome.by == "name" else "sudden"] = str(table.players.index(match.outcome.winner))
    return values


def read_result(form: Mapping[str, str], table: Table, terms: MatchTerms) -> dict[str, str]:
    """Turns a sent form into what `actions.record_result` takes. A problem's place is the field at fault."""
    seats = range(len(table.players))
    if form.get("score"):
        return {"result": form["score"]}
    if form.get("forfeit"):
        absent = table.players if form["forfeit"] == "all" else (_seated(form, "forfeit", table),)
        return {"forfeit": typed_names(absent)}
    away = [bool(form.get(f"away{seat}")) for seat in seats]
    wins, drawn = _figures(form, "wins", [True] * len(away)), _whole(form, "drawn")
    games = [game for n in range(MOST_GAMES) if (game := _game(form, n, away, terms))]
    typed = {
        "result": "-".join([*(wins or ["0"] * len(away)), drawn or "0"]) if wins or drawn else "",
        "games": " ".join(games),
        "game points": "unknown" if form.get("lost") else ",".join(_figures(form, "points", away)),
        "cards": ",".join(_figures(form, "cards", away)),
        "sudden death": _seated(form, "sudden", table),
        "winner": "" if form.get("winner") == "draw" else _seated(form, "winner", table),
        "forfeit": typed_names([name for name, gone in zip(table.players, away, strict=True) if gone]),
    }
    if form.get("winner") == "draw" and not games:
        typed["result"] = typed["result"] or "draw"
    if not any(typed.values()):
        raise refuse(field_place("result"), "bad-score", "nothing is filled in yet. Enter the result.")
    return {key: text for key, text in typed.items() if text}


def typed_names(names: Sequence[str]) -> str:
    """Some names as one field's text."""
    return names[0] if len(names) == 1 else str(as_written(tuple(names)))


def _seated(form: Mapping[str, str], name: str, table: Table) -> str:
    by_seat = {"": ""} | {str(seat): player for seat, player in enumerate(table.players)}
    if (player := by_seat.get(form.get(name, ""))) is None:
        raise refuse(field_place(name), "bad-value", "choose one of the players at this table.")
    return player


def _whole(form: Mapping[str, str], name: str) -> str:
    text = form.get(name, "").strip()
    if not re.fullmatch(r"[0-9]{0,5}", text):
        raise refuse(field_place(name), "bad-score", f"{quoted(text)} is not a number. Enter one such as 3.")
    return text


def _figures(form: Mapping[str, str], name: str, optional: Sequence[bool]) -> list[str]:
    figures = [_whole(form, f"{name}{seat}") for seat in range(len(optional))]
    for seat, figure in enumerate(figures):
        if any(figures) and not figure and not optional[seat]:
            raise refuse(field_place(f"{name}{seat}"), "bad-score", "enter a number here too, even if it is 0.")
    return [figure or "0" for figure in figures] if any(figures) else []


def _game(form: Mapping[str, str], n: int, away: Sequence[bool], terms: MatchTerms) -> str:
    marks = []
    for seat in range(len(away)):
        text = form.get(name := f"game{n}-{seat}", "").strip().upper()
        if not re.fullmatch(r"[0-9]{0,5}|[WLD?]", text):
            raise refuse(
                field_place(name), "bad-score", f"{quoted(text)} is not a number. Enter the cards left in hand."
            )
        marks.append("W" if form.get(f"won{n}-{seat}") else text)
    if not any(marks):
        return ""
    for seat, mark in enumerate(marks):
        if not mark and not away[seat]:
            if not form.get("lost") and not (terms.knockout and "W" in marks):
                raise refuse(
                    field_place(f"game{n}-{seat}"), "bad-score", "tap W, or enter the cards left in this hand."
                )
            marks[seat] = "L" if "W" in marks else "D"
    return ",".join(marks)
