"""An event's format and its matches, in plain words."""

import datetime

from c8site.rules import decks
from c8site.rules.attendance import has_begun
from c8site.rules.match import Match, MatchTerms, NoWinner, Undecided, Won
from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names
from c8site.rules.schedule import has_fixed_bracket, is_double_elimination, round_minutes, terms_of
from c8site.rules.standings import PlayerRound
from c8site.wording import DAYS, MONTHS, counted, listed

_WON_BY = {
    "game points": " on game points",
    "cards": " on cards",
    "sudden death": " in sudden death",
    "forfeit": " by forfeit",
}


def long_date(date: datetime.date | None) -> str:
    """Writes a date in full, in English whatever the locale."""
    return f"{DAYS[date.weekday()]} {date.day} {MONTHS[date.month - 1]} {date.year}" if date else ""


def short_date(date: datetime.date | None) -> str:
    return f"{date.day} {MONTHS[date.month - 1][:3]} {date.year}" if date else ""


def best_of_in_words(games: int) -> str:
    return "best of three" if games == 3 else "best of one"


def short_format(results: Results) -> str:
    settings = results.settings
    if results.placings_only and "format" not in results.event.stated:
        return "Placings only"
    parts = (
        "Double round robin" if results.format.any_order and settings.meetings > 1 else settings.format.capitalize(),
        f"tables of {settings.table_size}" if settings.table_size > 2 else "",
        f"top {settings.top_cut}" if results.cut else "",
        "draft" if settings.decks == "draft" else "",
    )
    return ", ".join(filter(None, parts))


def format_in_words(results: Results, *, as_planned: bool = False) -> list[str]:
    if results.placings_only and not as_planned:
        return ["Only the final places of this event are on record, and none of its matches."]
    settings, terms = results.settings, terms_of(results.event, 1)
    tables = f" at tables of up to {settings.table_size}" if settings.table_size > 2 else ""
    time = counted(round_minutes(results.event, terms), "minute")
    match = f"Matches are {best_of_in_words(terms.best_of)}{tables}, in {time}."
    if settings.points and not terms.knockout:
        match += " Cards left in your hand are game points, and fewer is better."
    return [_plan(results), match, _decks(results)]


def _plan(results: Results) -> str:
    settings = results.settings
    lives = {"single elimination": "one loss and you are out", "double elimination": "two losses and you are out"}
    if settings.is_knockout:
        draws = {"each round": "Opponents are drawn each round", "bracket": "The bracket is drawn once"}
        draw = draws.get(settings.draw if has_fixed_bracket(settings) else "each round", "The bracket is seeded")
        plan = f"{settings.format.capitalize()}: {lives[settings.format]}. {draw}."
    else:
        plan = _round_robin_plan(results) if results.format.any_order else _swiss_plan(results)
        if not results.cut:
            return plan
        games = f", {best_of_in_words(settings.cut_best_of)}" if settings.cut_best_of != settings.best_of else ""
        plan += f" Then the top {settings.top_cut} play a knock-out{games}: {lives[settings.cut_format]}."
    has_semi_finals = not is_double_elimination(settings) and (settings.is_knockout or (settings.top_cut or 0) > 3)
    third = settings.third_place and has_semi_finals
    return f"{plan} The beaten semi-finalists play for third place." if third else plan


def _swiss_plan(results: Results) -> str:
    known = results.settings.rounds or has_begun(results.event)
    rounds = counted(results.group_rounds, "Swiss round") if known else "Swiss rounds"
    plan = f"{rounds}: nobody is knocked out, and you meet players with a record like yours."
    return plan if known else f"{plan} The number of rounds depends on how many play."


def _round_robin_plan(results: Results) -> str:
    settings = results.settings
    plan = f"A round robin: everyone meets everyone {'twice' if settings.meetings > 1 else 'once'}."
    if not (settings.days_per_round and settings.date):
        return plan
    every = "day" if settings.days_per_round == 1 else f"{settings.days_per_round} days"
    first = short_date(settings.due_date(1))
    return f"{plan} Play your matches in any order. A round is due every {every}, the first on {first}."


def _decks(results: Results) -> str:
    settings = results.settings
    deck = {
        "random": "Bring a deck or two. A draw picks whose deck each table uses.",
        "personal": "Everyone plays their own deck, with their own discard pile.",
        "draft": f"Draft {decks.POOL_SIZE} cards, and build a {decks.DECK_SIZE}-card deck around two colours.",
    }[settings.decks]
    if settings.decks == "personal" and settings.constructed:
        deck += f" Decks have {decks.DECK_SIZE} cards, two colours at most, and up to {decks.MOST_COPIES} of a card."
    if settings.decks != "random" and settings.matching_discards:
        deck += " Each discard must match the last one."
    pods = {player.pod for player in results.event.players if player.pod}
    if settings.decks == "draft" and settings.format == "swiss" and settings.pod_rounds and len(pods) > 1:
        rounds = f"the first {settings.pod_rounds} rounds" if settings.pod_rounds > 1 else "round 1"
        deck += f" In {rounds}, you meet players from your own pod."
    return deck


def progress_in_words(results: Results) -> str:
    """Says how far an event is, such as which round is being played."""
    if results.status != "running":
        return "Not started" if results.status == "upcoming" else "Final results"
    last = results.current or results.rounds[-1]
    if results.in_any_order and not is_league_played_in_order(results):
        matches = sum(len(played.matches) for played in results.rounds)
        return f"{matches - len(results.open_matches)} of {counted(matches, 'match', 'matches')} played"
    if not last.paired:
        return f"Round {last.number} is not paired yet"
    name = round_title(results, last.number) + ("" if last.terms.knockout else f" of {results.group_rounds}")
    if waiting := sum(not match.over for match in last.matches):
        return f"{name}: {counted(waiting, 'table')} playing"
    return f"{name} {'are' if name.endswith('finals') else 'is'} complete"


def is_league_played_in_order(results: Results) -> bool:
    """Whether a round robin is being played in its order, as on one evening, and not when people can."""
    current = results.current.number if results.current else 0
    if results.settings.due_date(1) or (results.open_matches and results.open_matches[0][0].number < current):
        return False
    return not any(table.has_outcome for round_ in results.event.rounds[current:] for table in round_.tables)


def _figures(values: tuple[int, ...], first: int) -> str:
    others = sorted(values[:first] + values[first + 1 :])
    return f"{values[first]} to {others[0]}"


def how_decided(match: Match, terms: MatchTerms) -> str:
    """Says how a match was decided, or nothing where the score says it all."""
    outcome, score, table = match.outcome, match.score, match.table
    if isinstance(outcome, Undecided):
        return {"cards": "Level: counting cards", "sudden death": "Level: sudden death"}.get(outcome.needs, "")
    if isinstance(outcome, NoWinner):
        shared = terms.points and score.game_points and any(score.game_points)
        return "Nobody came" if not outcome.drew else "Draw: level on game points" if shared else "Draw"
    figures = score.cards if outcome.by == "cards" else score.game_points
    if outcome.by in ("game points", "cards") and figures:
        came = {name: figures[seat] for seat, name in enumerate(table.players) if name not in table.forfeits}
        return f"Won on {outcome.by}, {_figures(tuple(came.values()), list(came).index(outcome.winner))}"
    if outcome.by == "name" and score.wins.count(max(score.wins)) > 1:
        return "Level on games; winner as reported"
    drawn = counted(score.drawn_games, "drawn game") if score.drawn_games and outcome.by == "games" else ""
    return {"sudden death": "Won in sudden death", "forfeit": "Won by forfeit"}.get(outcome.by, drawn)


def line_in_words(line: PlayerRound, name: str) -> str:
    """Says what one round did for a player, as in `Won 2–1 against Ben`."""
    match = line.match
    if match is None:
        return "Bye" if line.result == "bye" else "Missed"
    others = line.opponents[0] if len(line.opponents) == 1 else listed(line.opponents)
    if line.result == "forfeit":
        return f"Forfeited against {others}"
    by = match.outcome.by if isinstance(match.outcome, Won) else "games"
    how = _WON_BY.get(by, "")
    seat = match.table.players.index(name)
    scored = len(line.opponents) == 1 and by not in ("forfeit", "name")
    score = f" {match.score.wins[seat]}–{match.score.wins[1 - seat]}" if scored else ""
    if line.result == "loss":
        return f"Lost{score}{how} to {match.winner}"
    return f"Won{score}{how} against {others}" if line.result == "win" else f"Drew{score} with {others}"


def time_up_sentences(terms: MatchTerms) -> list[str]:
    """The sentences that tell players what to do when the clock runs out, from the guidelines."""
    if terms.knockout:
        return [
            "Most games won takes the match. If level, the fewest cards in hand wins.",
            "Still level: sudden death. End a turn with fewer cards than you began it with, and you win. "
            "End it with more, and you lose.",
        ]
    level = "the fewest game points win" if terms.points else "it is a draw"
    return ["The turn in progress is turn 0. Play six more turns.", f"Then most games won takes it. If level, {level}."]


def round_title(results: Results, number: int) -> str:
    return (round_name(results, number) if number > results.group_rounds else "") or f"Round {number}"


def match_names(results: Results) -> dict[tuple[int, str], str]:
    """The knock-out's matches that have a name, by round and player."""
    return {
        (played.number, player): name
        for played in results.knockout_rounds
        for table, name in zip(played.round.tables, table_names(results, played.number), strict=True)
        for player in table.players
        if name
    }


def exits_in_words(results: Results) -> dict[str, str]:
    """Where each beaten player went out, to follow "in": `round 2`, `the semi-final`."""
    names = match_names(results)
    return {
        player: f"the {name.lower()}" if (name := names.get((exit_.round, player))) else f"round {exit_.round}"
        for player, exit_ in (results.knockout.exits.items() if results.knockout else ())
        if not exit_.dropped
    }
