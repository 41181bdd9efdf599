"""An event's format and its matches, in plain words."""

import datetime

from c8site.rules import decks
from c8site.rules.match import Match, NoWinner, Playing, Terms, Won
from c8site.rules.results import Results
from c8site.rules.schedule import has_fixed_bracket, minutes, terms_of
from c8site.rules.standings import Line
from c8site.wording import DAYS, MONTHS, counted, listed


def long_date(date: datetime.date | None) -> str:
    """The same in any locale."""
    return f"{DAYS[date.weekday()]} {date.day} {MONTHS[date.month - 1]} {date.year}" if date else ""


def short_date(date: datetime.date | None) -> str:
    return f"{date.day} {MONTHS[date.month - 1][:3]} {date.year}" if date else ""


def best_of(games: int) -> str:
    return "best of three" if games == 3 else "best of one"


def short_format(results: Results) -> str:
    settings = results.settings
    kind = settings.format.capitalize()
    extras = [f"top {settings.top_cut}"] * bool(results.cut) + ["draft"] * (settings.decks == "draft")
    return ", ".join([kind, *[f"tables of {settings.table_size}"] * (settings.table_size > 2), *extras])


def format_in_words(results: Results) -> list[str]:
    settings, terms = results.settings, terms_of(results.event, 1)
    lives = {"single elimination": "one loss and you are out", "double elimination": "two losses and you are out"}
    if settings.format == "swiss":
        rounds = counted(results.swiss_rounds, "Swiss round")
        plan = f"{rounds}: nobody is knocked out, and you meet players with a record like yours."
        if results.cut:
            games = f", {best_of(settings.cut_best_of)}" * (settings.cut_best_of != settings.best_of)
            plan += f" Then the top {settings.top_cut} play a knock-out{games}: {lives[settings.cut_format]}."
    else:
        draws = {"each round": "Opponents are drawn each round", "bracket": "The bracket is drawn once"}
        draw = draws.get(settings.draw if has_fixed_bracket(settings) else "each round", "The bracket is seeded")
        plan = f"{settings.format.capitalize()}: {lives[settings.format]}. {draw}."
    tables = f" at tables of up to {settings.table_size}" * (settings.table_size > 2)
    match = f"Matches are {best_of(terms.best_of)}{tables}, in {minutes(results.event, terms)} minutes."
    if settings.points and not terms.knockout:
        match += " Cards left in your hand are game points, and fewer is better."
    deck = {
        "random": "Bring a deck or two. A draw picks whose deck each table uses.",
        "personal": "Everyone plays their own deck, with their own discard pile.",
        "draft": f"Draft {decks.POOL_SIZE} cards, and build a {decks.DECK_SIZE}-card deck around two colours.",
    }[settings.decks]
    if settings.decks == "personal" and settings.constructed:
        deck += f" Decks have {decks.DECK_SIZE} cards, two colours at most, and up to {decks.MOST_COPIES} of a card."
    if settings.decks != "random" and settings.matching_discards:
        deck += " Each discard must match the last one."
    return [plan, match, deck]


def progress(results: Results) -> str:
    """Which round the pages reflect."""
    if results.status != "running":
        return "Not started" if results.status == "upcoming" else "Final results"
    last = results.rounds[-1]
    name = f"Round {last.number}" + ("" if last.terms.knockout else f" of {results.swiss_rounds}")
    waiting = sum(not match.over for match in last.matches)
    return f"{name}: {counted(waiting, 'table')} playing" if waiting else f"{name} is complete"


def _figures(values: tuple[int, ...], first: int) -> str:
    others = sorted(values[:first] + values[first + 1 :])
    return f"{values[first]} to {others[0]}"


def how_decided(match: Match, terms: Terms) -> str:
    """Empty where the score says it all."""
    outcome, score, table = match.outcome, match.score, match.table
    if isinstance(outcome, Playing):
        return {"cards": "Level: counting cards", "sudden death": "Level: sudden death"}.get(outcome.needs, "")
    if isinstance(outcome, NoWinner):
        shared = terms.points and score.game_points and any(score.game_points)
        return "Nobody came" if not outcome.drew else "Draw: level on game points" if shared else "Draw"
    seat = table.players.index(outcome.winner)
    came = [n for n, name in enumerate(table.players) if name not in table.forfeits]
    figures = score.cards if outcome.by == "cards" else score.game_points
    if outcome.by in ("game points", "cards") and figures:
        return f"Won on {outcome.by}, {_figures(tuple(figures[n] for n in came), came.index(seat))}"
    if outcome.by == "name" and score.wins.count(max(score.wins)) > 1:
        return "Level on games; winner as reported"
    drawn = counted(score.drawn_games, "drawn game") if score.drawn_games and outcome.by == "games" else ""
    return {"sudden death": "Won in sudden death", "forfeit": "Won by forfeit"}.get(outcome.by, drawn)


def line_in_words(line: Line, name: str) -> str:
    """`Won 2–1 against Ben`, from this player's side."""
    match = line.match
    if match is None:
        return "Bye" if line.result == "bye" else "Missed"
    others = listed(line.opponents)
    if line.result == "forfeit":
        return f"Forfeited against {others}"
    by = match.outcome.by if isinstance(match.outcome, Won) else "games"
    how = {"game points": " on game points", "cards": " on cards", "sudden death": " in sudden death"}.get(by, "")
    seat = match.table.players.index(name)
    scored = len(line.opponents) == 1 and by not in ("forfeit", "name")
    score = f" {match.score.wins[seat]}–{match.score.wins[1 - seat]}" if scored else " by forfeit" * (by == "forfeit")
    if line.result == "loss":
        return f"Lost{score}{how} to {match.winner}"
    return f"Won{score}{how} against {others}" if line.result == "win" else f"Drew{score} with {others}"


def at_time(terms: Terms) -> list[str]:
    """What the guidelines say when the clock runs out."""
    if terms.knockout:
        return [
            "Most games won takes the match. If level, the fewest cards in hand wins.",
            "Still level: sudden death. End a turn with fewer cards than you began it with, and you win. "
            "End it with more, and you lose.",
        ]
    level = "the fewest game points win" if terms.points else "it is a draw"
    return ["The turn in progress is turn 0. Play six more turns.", f"Then most games won takes it. If level, {level}."]
