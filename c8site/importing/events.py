"""Makes an event of a draft: it chooses the settings that the results call for, and has the usual parser read it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from c8site.importing.cells import DRAW, DRAWN, OPEN, Outcome
from c8site.importing.draft import SEVERAL_EVENTS, DraftEvent, DraftMatch, Entrant
from c8site.importing.rounds import (
    Rounds,
    Schedule,
    arrange_as_round_robin,
    arrange_in_rounds,
    double_bookings,
    replayed_draws,
    unplayed_before_the_end,
    with_unknown_round_names,
)
from c8site.model import ELIMINATIONS, FormatName
from c8site.names import name_key, nearest_choice, squash
from c8site.parse import limits
from c8site.parse.event import parse, read_settings
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import ValueReader, whole_number
from c8site.problems import Place, Problems
from c8site.rules.match import MatchTerms
from c8site.rules.results import Results
from c8site.rules.standings import Standing
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.validate import validate
from c8site.wording import counted, listed, quoted

_MOST_SPELLINGS = 30  # that are checked in one event, since each is compared with every player
Facts = dict[str, object]  # by key; None leaves a key out
_POINTS_FOR = ((3, 1), (1, 0.5), (2, 1))  # a win and a draw, as clubs count them


class ComparedStanding(NamedTuple):
    """A row of c8site's standings, beside what the file itself says of that player."""

    standing: Standing
    points: float  # c8site's, on the file's scale
    file_points: float | None
    file_rank: int | None

    @property
    def points_differ(self) -> bool:
        return self.file_points not in (None, self.points)

    @property
    def rank_differs(self) -> bool:
        return self.file_rank not in (None, self.standing.rank)


@dataclass
class ImportedEvent:
    """One event of an imported file. With errors, it has no results."""

    name: str
    draft: DraftEvent
    results: Results | None
    problems: Problems

    @cached_property
    def compared(self) -> list[ComparedStanding]:
        """The standings beside the file's own, on the scale of points at which most of them agree."""
        own = {name_key(entrant.name): entrant for entrant in self.draft.entrants}
        has_matches = bool(self.results and self.results.rounds)

        def on_scale(win: float, draw: float) -> list[ComparedStanding]:
            return [
                ComparedStanding(row, row.record[0] * win + row.record[2] * draw, its and its.points, its and its.rank)
                if has_matches and (its := own.get(name_key(row.player)))
                else ComparedStanding(row, row.figures.match_points, None, None)
                for row in (self.results.standings if self.results else ())
            ]

        return min((on_scale(*scale) for scale in _POINTS_FOR), key=lambda rows: sum(r.points_differ for r in rows))

    @property
    def summary(self) -> str:
        """Says what the event was taken for: `Swiss, best of 1, 8 players, 3 rounds, finished`."""
        if (results := self.results) is None:
            return "it has errors"
        settings, players = results.settings, counted(len(results.event.players), "player")
        if not results.rounds:
            return f"placings only, {players}" if results.placings_only else f"{players}, not yet begun"
        more = [f"table size {settings.table_size}"] if settings.table_size > 2 else []
        more += ["playing for points"] * settings.points + [f"top cut of {settings.top_cut}"] * bool(settings.top_cut)
        status = "finished" if results.status == "finished" else "not finished"
        kind = "Swiss" if settings.format == "swiss" else settings.format
        return ", ".join(
            [kind, f"best of {settings.best_of}", *more, players, counted(len(results.rounds), "round"), status]
        )


def make_event(draft: DraftEvent, about: Mapping[str, str], typed: Fields, problems: Problems) -> Results | None:
    """Gives the event's results, unless it has errors. What the organizer has `typed` overrides all else."""
    place, (given, stated) = draft.place, read_settings(typed, "", ValueReader(problems))
    settings: Facts = dict(about)
    entrants, rounds, facts = draft.entrants, Rounds(), dict[str, Facts]()
    if draft.shape == "placings":
        settings["finished"] = "yes"
        facts = {name_key(entrant.name): {"place": entrant.rank} for entrant in entrants}
    elif draft.shape != "list of players":
        may_have_cut = bool(given.top_cut) or not (given.rounds or "topcut" in typed.values)
        schedule = _schedule(draft, given.format if "format" in stated else None, may_have_cut, problems)
        if problems.failed:
            return None
        rounds, entrants = schedule.rounds, entrants or _seated(schedule.rounds)
        if draft.shape == "match list":
            _check_spellings(entrants, rounds, problems)
        has_more = (given.rounds or 0) > len(rounds) or (given.top_cut and not schedule.cut_rounds)
        is_over = len(rounds) >= FEWEST_ROUNDS and all(match.is_played for match in _matches(rounds)) and not has_more
        settings |= _settings_for(schedule) | {"finished": "yes" if is_over else None}
        facts = _absences(entrants, schedule, given.finished if "finished" in stated else is_over)
    if problems.failed:
        return None
    root = Fields(_fields(settings, place).values | typed.values, Place(place.file))
    players = (
        _fields({"name": each.name, "shown as": each.shown_as, **facts.get(name_key(each.name), {})}, each.place)
        for each in entrants
    )
    root.values["players"] = Items([*players], place)
    final = read_settings(root, "", ValueReader(Problems()))[0]
    for n, round_ in enumerate(rounds, 1):
        in_cut = bool(final.top_cut and final.rounds and n > final.rounds)
        terms = MatchTerms(final.cut_best_of if in_cut else final.best_of, final.points, in_cut or final.is_knockout)
        tables = [_table(match, terms, problems) for match in round_]
        numbers = [number.text for table in tables if isinstance(number := table.values.get("table"), Text)]
        for table in tables if len(set(numbers)) < len(numbers) else ():  # such as the table that was free
            table.values.pop("table", None)
        root.values[f"round{n}"] = Items([*tables], round_[0].place)
    results = Results(parse(root, "", problems))
    validate(results, problems)
    return None if problems.failed else results


def _fields(facts: Mapping[str, object], place: Place) -> Fields:
    return Fields({squash(key): Text(str(fact), place) for key, fact in facts.items() if fact not in (None, "")}, place)


def _matches(rounds: Rounds) -> Iterator[DraftMatch]:
    return (match for round_ in rounds for match in round_)


def _seated(rounds: Rounds) -> list[Entrant]:
    """Lists the players in the order in which they first sit down, each by their most common spelling."""
    places: dict[str, Place] = {}
    spellings: dict[str, Counter[str]] = {}
    for match in _matches(rounds):
        for name, key in zip(match.players, match.keys, strict=True):
            places.setdefault(key, match.place)
            spellings.setdefault(key, Counter())[name] += 1
    return [Entrant(spellings[key].most_common(1)[0][0], place) for key, place in places.items()]


def _check_spellings(entrants: list[Entrant], rounds: Rounds, problems: Problems) -> None:
    """Warns of a name that plays once, in a round that a name very like it missed. A list has no roster to check."""
    played: dict[str, list[int]] = {}
    for n, round_ in enumerate(rounds):
        for key in (key for match in round_ for key in match.keys):
            played.setdefault(key, []).append(n)
    once = [entrant for entrant in entrants if len(played[name_key(entrant.name)]) == 1]
    for entrant in once[:_MOST_SPELLINGS]:
        (number,), figures = played[name_key(entrant.name)], re.findall("[0-9]", entrant.name)
        absent = (other.name for other in entrants if number not in played[name_key(other.name)])
        if near := nearest_choice(
            entrant.name, (name for name in absent if re.findall("[0-9]", name) == figures), 0.85
        ):
            fault = f"{quoted(entrant.name)} and {quoted(near)} count as two players."
            problems.warn(entrant.place, "same-person", fault, "If they are one, correct the name in the file.")


def _schedule(draft: DraftEvent, format_: FormatName | None, may_have_cut: bool, problems: Problems) -> Schedule:
    """Puts a draft's matches into rounds, and reports those that can't have a place there."""
    matches = draft.matches
    if not matches:
        problems.error(draft.place, "too-few-players", "no match was found here. Check the roles of the columns.")
    if draft.shape == "crosstable":
        playing = {name for match in matches for name in match.players}
        names = [entrant.name for entrant in draft.entrants if entrant.name in playing]
        return Schedule(arrange_as_round_robin(names, matches, draft.place), "round robin")
    if format_ == "round robin":
        matches = [match for match in matches if not match.is_bye]
        schedule = arrange_in_rounds(matches, format_, may_have_cut)
        if len(schedule.rounds) > limits.ROUNDS.most and _is_all_play_all(matches):  # listed a player at a time
            return Schedule(
                arrange_as_round_robin([each.name for each in _seated([matches])], matches, draft.place), format_
            )
        return schedule
    for drawn in replayed_draws(matches) if draft.shape == "match list" and format_ != "swiss" else ():
        fault = f"{listed(drawn.players, 'v')} was drawn and played again, so only the replay is kept."
        problems.warn(drawn.place, "left-out", fault, 'If this was no knock-out, set "format" to swiss.')
        matches = [match for match in matches if match is not drawn]
    if draft.shape == "match list" and (twice := double_bookings(matches)):
        name, first, second = twice[0]
        others = f", with {counted(len(twice) - 1, 'more case')} like it" if twice[1:] else ""
        not_rounds = 'If that column does not hold rounds, give it the role "Ignore".'
        advice = (SEVERAL_EVENTS, not_rounds) if twice[2:] else ("Correct one of the names, or the round.",)
        fault = f"{name} is in one round twice (see {first.place.within}){others}."
        problems.error(second.place, "seated-twice", fault, *advice)
        return Schedule([])
    for match in with_unknown_round_names(matches):
        may_have_cut = False
        fault = f"{quoted(match.round)} is not a round" if match.round else "this match has no round"
        problems.warn(match.place, "round-missing", f"{fault}, so it is put after the others.")
    format_ = format_ or ("swiss" if draft.shape == "wall chart" else None)
    schedule = arrange_in_rounds(matches, format_, may_have_cut)
    if unplayed := {match.place: match for match in unplayed_before_the_end(schedule.rounds)}:
        for place, match in unplayed.items():
            fault = f"{listed(match.players, 'v')} has no result, and is left out."
            problems.warn(place, "left-out", fault, "If it was played, fill in its result.")
        schedule = arrange_in_rounds([match for match in matches if match.place not in unplayed], format_, may_have_cut)
    if len(schedule.rounds) > limits.ROUNDS.most:
        fault = f"these matches take {len(schedule.rounds)} rounds, and the limit on rounds is {limits.ROUNDS.most}."
        is_league = _is_all_play_all(matches)
        problems.error(draft.place, "limit", fault, 'Set "format" to round robin.' if is_league else SEVERAL_EVENTS)
    return schedule


def _is_all_play_all(matches: list[DraftMatch]) -> bool:
    """Tells whether most pairs of players met, and none more than twice."""
    meetings = Counter(frozenset(match.keys) for match in matches if not match.is_bye)
    size = len(frozenset[str]().union(*meetings))
    is_pairs = all(len(pair) == 2 and times <= 2 for pair, times in meetings.items())
    return is_pairs and len(meetings) * 4 >= size * (size - 1)


def _settings_for(schedule: Schedule) -> Facts:
    """Gives the settings that the rounds show."""
    split = len(schedule.rounds) - schedule.cut_rounds
    tables = [match for match in _matches(schedule.rounds) if not match.is_bye]
    played = [match for match in tables if match.is_played and not match.outcome.absent]
    size = max((len(match.players) for match in tables), default=2)
    games = max((max(sum(match.outcome.score), len(_items(match.more.get("games")))) for match in played), default=3)
    meetings = Counter(frozenset(match.keys) for match in _matches(schedule.rounds[:split]))
    return {
        "format": schedule.format,
        "table size": size if size > 2 else None,
        "best of": 1 if games <= 1 or size > 2 else None,
        "points": "yes" if _counts_cards(played) else None,
        "meetings": 2 if schedule.format == "round robin" and 2 in meetings.values() else None,
        "rounds": split if schedule.cut_rounds else None,
        "top cut": len(_seated(schedule.rounds[split:])) or None,
        "cut format": schedule.cut_format if schedule.cut_rounds else None,
    }


def _items(node: Node | None) -> list[Node]:
    return node.items if isinstance(node, Items) else []


def _counts_cards(played: list[DraftMatch]) -> bool:
    """Tells whether the event played for points: most tables have them, and they would not undo any draw."""
    counted_at = 0
    for match in played:
        totals, pad = _items(match.more.get("gamepoints")), _items(match.more.get("games"))
        cells = (cell for cell in (*totals, *(cell for game in pad for cell in _items(game))) if isinstance(cell, Text))
        figures = [figure for cell in cells if (figure := whole_number(cell.text)) is not None]
        if match.outcome.named == DRAW and figures and not pad and figures.count(min(figures)) == 1:
            return False
        counted_at += any(figures)
    return counted_at * 2 > len(played)


def _absences(entrants: list[Entrant], schedule: Schedule, is_over: bool) -> dict[str, Facts]:
    """Says who came late, skipped a round or left, so that the event has no warnings about them."""
    last = len(schedule.rounds) - schedule.cut_rounds
    seen: dict[str, list[int]] = {name_key(entrant.name): [] for entrant in entrants}
    losses = Counter[str]()
    for n, round_ in enumerate(schedule.rounds, 1):
        for match in round_:
            for seat, key in enumerate(match.keys):
                seen[key].append(n)
                losses[key] += match.is_played and not match.is_bye and seat != match.outcome.winner
    facts: dict[str, Facts] = {}
    for key, rounds in seen.items():
        if not rounds:
            facts[key] = {"dropped after": 0}
        elif schedule.format in ELIMINATIONS:
            is_in = losses[key] <= ELIMINATIONS.index(schedule.format)
            facts[key] = {"dropped after": rounds[-1] if is_in and is_over and rounds[-1] < last else None}
        elif schedule.format == "swiss":
            end = min(rounds[-1], last) if is_over else last
            facts[key] = {
                "joined": rounds[0] if rounds[0] > 1 else None,
                "dropped after": end if end < last else None,
                "sits out": ", ".join(str(n) for n in range(rounds[0], end + 1) if n not in rounds),
            }
    return facts


def _table(match: DraftMatch, terms: MatchTerms, problems: Problems) -> Fields:
    """Writes a match as a table of the tree."""
    outcome, place, names = match.outcome, match.place, match.players
    if match.is_bye:
        return _fields({"bye": names[0]}, place)
    fields: dict[str, Node] = {**match.more, "players": Items([Text(name, place) for name in names], place)}
    if outcome.absent:
        fields["forfeit"] = Items([Text(names[seat], place) for seat in sorted(outcome.absent)], place)
    if len(names) - len(outcome.absent) < 2:
        return Fields({key: fields[key] for key in fields if key not in ("gamepoints", "games", "cards")}, place)
    if outcome == OPEN:
        return Fields(fields, place)
    if terms.points and not terms.knockout and outcome != DRAWN and not fields.keys() & {"gamepoints", "games"}:
        fields["gamepoints"] = Text("unknown", place)
    winner = None if outcome.named == DRAW else outcome.named
    is_settled_otherwise = terms.points or (terms.knockout and any(outcome.score))
    if winner is not None and outcome.leader == DRAW and not is_settled_otherwise:
        outcome = outcome._replace(score=())  # a service's 0-0, where only the winner was entered
    score = _capped_score(outcome, terms, place, problems)
    if not score and (winner is None or terms.best_of == 1):
        score = [int(seat == winner) for seat in range(len(names))]
    if score and "games" not in fields:
        fields["result"] = Text("-".join(map(str, [*score, outcome.drawn_games])), place)
    if winner is not None and (not score or score.count(max(score)) > 1 or score[winner] < max(score)):
        fields["winner"] = Text(names[winner], place)
    return Fields(fields, place)


def _capped_score(outcome: Outcome, terms: MatchTerms, place: Place, problems: Problems) -> list[int]:
    """Gives the games won by each. A score that goes beyond the match's length keeps its winner."""
    score = [int(games) for games in outcome.score]
    if not score or (max(score) <= terms.to_win and sum(score) <= terms.best_of and tuple(score) == outcome.score):
        return score
    kept = [terms.to_win if seat == outcome.leader else min(won, terms.to_win - 1) for seat, won in enumerate(score)]
    was, now = ("-".join(f"{games:g}" for games in each) for each in (outcome.score, kept))
    fault = f"{was} is beyond best of {'three' if terms.best_of > 1 else 'one'}, so it counts as {now}."
    problems.warn(place, "score-capped", fault)
    return kept
