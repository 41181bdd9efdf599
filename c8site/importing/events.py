"""Makes an event of a draft: it chooses the settings that the results call for, and has the usual parser read it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from c8site.importing.cells import DRAW, OPEN, Outcome
from c8site.importing.rounds import Rounds, Schedule, arrange, clashes, round_robin
from c8site.importing.shapes import Draft, Entrant, Match, same_match_twice
from c8site.model import ELIMINATIONS
from c8site.names import name_key, squash
from c8site.parse import limits
from c8site.parse.event import parse, read_settings
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import Values, whole
from c8site.problems import Hint, Place, Problems
from c8site.rules.results import Results
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.validate import validate
from c8site.wording import counted, listed

SEVERAL_EVENTS = 'If the file holds several events, give the role "Event" to the column that tells them apart.'


def make_event(draft: Draft, about: Mapping[str, str], typed: Fields, problems: Problems) -> Results | None:
    """Gives the event's results, unless it has errors. What the organizer has `typed` overrides all else."""
    place, shape = draft.place, draft.layout.shape
    given, stated = read_settings(typed, "", Values(problems))
    settings: dict[str, object] = dict(about)
    entrants, rounds = draft.entrants, Rounds()
    facts: dict[str, dict[str, object]] = {entrant.name: {"shown as": entrant.shown_as} for entrant in entrants}
    if shape == "placings":
        settings["finished"] = "yes"
        facts = {entrant.name: facts[entrant.name] | {"place": entrant.rank} for entrant in entrants}
    elif shape != "list of players":
        schedule = _schedule(draft, given.format if "format" in stated else None, problems)
        entrants = entrants or _seated(schedule.rounds)
        settings |= _settings_for(schedule, given.best_of if "best of" in stated else None)
        settings["meetings"] = 2 if shape == "crosstable" and len(schedule.rounds) > len(entrants) else None
        is_complete = all(map(_is_played, (match for round_ in schedule.rounds for match in round_)))
        has_more = (given.rounds or 0) > len(schedule.rounds) or (given.top_cut and not schedule.cut_rounds)
        is_over = is_complete and len(schedule.rounds) >= FEWEST_ROUNDS and not has_more
        settings["finished"] = "yes" if is_over else None
        is_over = given.finished if "finished" in stated else is_over
        absences = _absences(entrants, schedule, is_over)
        facts = {entrant.name: facts.get(entrant.name, {}) | absences[name_key(entrant.name)] for entrant in entrants}
        rounds = schedule.rounds
    if problems.failed:
        return None
    root = _fields(settings, place)
    root.values |= typed.values
    root.values["players"] = Items(
        [_fields({"name": each.name, **facts[each.name]}, each.place) for each in entrants], place
    )
    terms = read_settings(root, "", Values(Problems()))[0]
    for n, round_ in enumerate(rounds, 1):
        in_cut = bool(terms.top_cut and terms.rounds and n > terms.rounds)
        how = _Terms(terms.cut_best_of if in_cut else terms.best_of, in_cut or terms.is_knockout, terms.points)
        root.values[f"round{n}"] = Items([_table(match, how, problems) for match in round_], round_[0].place)
    root.place = Place(place.file)
    results = Results(parse(root, "", problems))
    validate(results, problems)
    return None if problems.failed else results


def _fields(values: Mapping[str, object], place: Place) -> Fields:
    return Fields(
        {squash(key): Text(str(value), place) for key, value in values.items() if value not in (None, "")}, place
    )


def _is_played(match: Match) -> bool:
    return match.outcome != OPEN or any(key == "games" for key, _ in match.more)


def _schedule(draft: Draft, format_: str | None, problems: Problems) -> Schedule:
    matches = draft.matches
    if draft.layout.shape == "crosstable":
        playing = {name for match in matches for name in match.players}
        names = [entrant.name for entrant in draft.entrants if entrant.name in playing]
        return Schedule(round_robin(names, matches, Match((), OPEN, draft.place)), "round robin")
    if draft.layout.shape == "match list":
        matches = same_match_twice(matches, problems)
    if format_ != "round robin" and (twice := clashes(matches)):
        name, first, second = twice[0]
        others = f", and there are {counted(len(twice) - 1, 'more case')} like it" if twice[1:] else ""
        fault = f"{name} is in one round twice (see {first.place.within}){others}."
        not_rounds = 'If that column does not hold rounds, give it the role "Ignore".'
        advice = (SEVERAL_EVENTS, not_rounds) if twice[2:] else ("Correct one of the names, or the round.",)
        problems.error(second.place, "seated-twice", fault, *advice)
    schedule = arrange(matches, format_ or ("swiss" if draft.layout.shape == "wall chart" else None))
    if schedule.format == "round robin":
        return schedule._replace(rounds=[kept for r in schedule.rounds if (kept := [m for m in r if m.players[1:]])])
    if unplayed := [match for round_ in schedule.rounds[:-1] for match in round_ if not _is_played(match)]:
        for match in unplayed:
            problems.warn(match.place, "left-out", f"{listed(match.players, 'v')} has no result, and is left out.")
        schedule = arrange([match for match in matches if _is_played(match)], format_)
    if len(schedule.rounds) > limits.ROUNDS.most:
        fault = f"these matches take {len(schedule.rounds)} rounds, which is past the limit on rounds, 50 in an event."
        problems.error(draft.place, "limit", fault, SEVERAL_EVENTS)
    return schedule


def _seated(rounds: Rounds) -> list[Entrant]:
    first: dict[str, Entrant] = {}
    for match in (match for round_ in rounds for match in round_):
        for name in match.players:
            first.setdefault(name_key(name), Entrant(name, match.place))
    return list(first.values())


def _settings_for(schedule: Schedule, best_of: int | None) -> dict[str, object]:
    """Gives the settings that the rounds show. None leaves a setting at its default."""
    matches = [match for round_ in schedule.rounds for match in round_ if match.players[1:]]
    played = [match for match in matches if _is_played(match) and not match.outcome.absent]
    size = max((len(match.players) for match in matches), default=2)
    is_single = bool(played) and all(max(sum(match.outcome.score), _games_in(match)) <= 1 for match in played)
    cut = schedule.rounds[len(schedule.rounds) - schedule.cut_rounds :]
    return {
        "format": schedule.format,
        "table size": size if size > 2 else None,
        "best of": 1 if is_single and not best_of else None,
        "points": "yes" if _counts_cards(played) else None,
        "rounds": len(schedule.rounds) - len(cut) if cut else None,
        "top cut": len(_seated(cut)) or None,
        "cut format": schedule.cut_format if cut else None,
    }


def _games_in(match: Match) -> int:
    return sum(len(node.items) for key, node in match.more if key == "games" and isinstance(node, Items))


def _counts_cards(played: list[Match]) -> bool:
    """Tells whether the event played for points: most tables have them, and they would not undo any draw."""
    counted_at = 0
    for match in played:
        nodes = [node for key, node in match.more if key in ("gamepoints", "games") and isinstance(node, Items)]
        cells = [
            cell
            for node in nodes
            for item in node.items
            for cell in (item.items if isinstance(item, Items) else [item])
        ]
        figures = [figure for cell in cells if isinstance(cell, Text) and (figure := whole(cell.text)) is not None]
        if match.outcome.named == DRAW and figures and figures.count(min(figures)) == 1 and not _games_in(match):
            return False
        counted_at += any(figures)
    return counted_at * 2 > len(played)


def _absences(entrants: list[Entrant], schedule: Schedule, is_over: bool) -> dict[str, dict[str, object]]:
    """Says who came late, skipped a round or left, so that the event has no warnings about them."""
    last = len(schedule.rounds) - schedule.cut_rounds
    seen: dict[str, list[int]] = {name_key(entrant.name): [] for entrant in entrants}
    losses = Counter[str]()
    for n, round_ in enumerate(schedule.rounds, 1):
        for match in round_:
            for seat, name in enumerate(map(name_key, match.players)):
                seen[name].append(n)
                losses[name] += _is_played(match) and seat != match.outcome.winner
    facts: dict[str, dict[str, object]] = {}
    for name, rounds in seen.items():
        its = facts.setdefault(name, {})
        if not rounds:
            its["dropped after"] = 0
        elif schedule.format in ELIMINATIONS:
            is_in = losses[name] <= ELIMINATIONS.index(schedule.format)
            its["dropped after"] = rounds[-1] if is_in and is_over and rounds[-1] < last else None
        elif schedule.format == "swiss":
            end = min(rounds[-1], last) if is_over else last
            its["joined"] = rounds[0] if rounds[0] > 1 else None
            its["dropped after"] = end if end < last else None
            its["sits out"] = ", ".join(str(n) for n in range(rounds[0], end + 1) if n not in rounds)
    return facts


class _Terms(NamedTuple):
    best_of: int
    knockout: bool
    points: bool


def _table(match: Match, terms: _Terms, problems: Problems) -> Fields:
    outcome, place, names = match.outcome, match.place, match.players
    if not names[1:]:
        return _fields({"bye": names[0]}, place)
    more = {key: node for key, node in match.more if key != "table" or (isinstance(node, Text) and whole(node.text))}
    fields: dict[str, Node] = {**more, "players": Items([Text(name, place) for name in names], place)}
    if outcome.absent:
        fields["forfeit"] = Items([Text(names[seat], place) for seat in sorted(outcome.absent)], place)
    if outcome == OPEN or len(names) - len(outcome.absent) < 2:
        return Fields(
            {key: node for key, node in fields.items() if key not in ("gamepoints", "games", "cards")}
            if outcome.absent
            else fields,
            place,
        )
    if (
        terms.points
        and not terms.knockout
        and not fields.keys() & {"gamepoints", "games"}
        and outcome != Outcome(named=DRAW)
    ):
        fields["gamepoints"] = Text("unknown", place)
    winner = outcome.named if outcome.named != DRAW else None
    if (
        winner is not None
        and outcome.leader == DRAW
        and not terms.points
        and not (terms.knockout and any(outcome.score))
    ):
        outcome = outcome._replace(score=())  # a service's 0-0, where only the winner was entered
    score = _within(outcome, terms.best_of, place, problems)
    if not score and "games" not in fields and (winner is None or terms.best_of == 1):
        score = [int(seat == winner) for seat in range(len(names))]
    if score:
        fields["result"] = Text("-".join(map(str, [*score, outcome.drawn_games])), place)
    if winner is not None and (not score or score.count(max(score)) > 1 or score[winner] < max(score)):
        fields["winner"] = Text(names[winner], place)
    return Fields(fields, place)


def _within(outcome: Outcome, best_of: int, place: Place, problems: Problems) -> list[int]:
    """Gives the games won by each. A score that goes beyond the match's length keeps its winner."""
    score, to_win = [int(games) for games in outcome.score], best_of // 2 + 1
    if not score or (max(score) <= to_win and sum(score) <= best_of and tuple(score) == outcome.score):
        return score
    kept = [to_win if seat == outcome.leader else min(games, to_win - 1) for seat, games in enumerate(score)]
    was, now = ("-".join(f"{games:g}" for games in each) for each in (outcome.score, kept))
    fault = f"{was} is beyond best of {'three' if best_of > 1 else 'one'}, so it counts as {now}."
    problems.warn(place, "score-capped", fault, Hint("The result of the match is the same."))
    return kept
