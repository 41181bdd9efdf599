"""An event's results as files for other programs."""

import json
from collections.abc import Iterable, Sequence

from c8site.render.csv_file import csv_file
from c8site.render.sentences import how_decided
from c8site.rules.document import document
from c8site.rules.match import NoWinner
from c8site.rules.results import Results


def event_data(results: Results) -> dict[str, bytes]:
    doc = document(results)
    columns = list(doc["standings"][0]) if doc["standings"] else ["rank", "player"]
    return {
        "results.json": (json.dumps(doc, indent=2, ensure_ascii=False) + "\n").encode(),
        "standings.csv": csv_file([columns, *(list(row.values()) for row in doc["standings"])]),
        "matches.csv": csv_file(_matches(results)),
    }


def _matches(results: Results) -> Iterable[Sequence[str | int | None]]:
    """A row a seat, which suits tables of any size."""
    yield "round", "table", "player", "outcome", "games_won", "drawn_games", "game_points", "deck_owner", "note"
    for played in results.rounds:
        for match in played.matches:
            table, score, note = match.table, match.score, how_decided(match, played.terms)
            for seat, name in enumerate(table.players):
                outcome = "draw" if isinstance(match.outcome, NoWinner) else "win" if name == match.winner else "loss"
                outcome = "forfeit" if name in table.forfeits else outcome if match.over else "playing"
                games = (score.wins[seat], score.drawn_games) if match.over else (None, None)
                points = score.game_points[seat] if score.game_points else None
                yield played.number, table.number, name, outcome, *games, points, table.deck_owner, note
        for bye in played.round.byes:
            yield played.number, None, bye.player, "bye", None, None, None, None, None
