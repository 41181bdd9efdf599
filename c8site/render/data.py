"""An event's results as files for other programs."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from c8site.render.sentences import how_decided
from c8site.rules.document import results_document
from c8site.rules.match import NoWinner
from c8site.rules.results import Results


def event_data(results: Results, show_next_round: bool) -> dict[str, bytes]:
    """An event's data files, by name. They give away the next round only if the site's pages do."""
    doc = results_document(results)
    doc["next_round"] = doc["next_round"] if show_next_round else None
    return {
        "results.json": (json.dumps(doc, indent=2, ensure_ascii=False) + "\n").encode(),
        "standings.csv": csv_file(_standings(doc["standings"][: len(results.standings)])),
        "matches.csv": csv_file(_matches(results)),
    }


def _standings(rows: list[dict[str, Any]]) -> Iterable[Sequence[str | int | None]]:
    """The rows of standings.csv. A last column, `ranked`, comes only when someone is not."""
    columns = (
        [key for key in rows[0] if key not in ("ranked", "cut_outlook", "cut_status")] if rows else ["rank", "player"]
    )
    marked = any("ranked" in row for row in rows)
    yield [*columns, "ranked"] if marked else columns
    for row in rows:
        values = [row[key] for key in columns]
        yield [*values, "no" if "ranked" in row else "yes"] if marked else values


def _matches(results: Results) -> Iterable[Sequence[str | int | None]]:
    """The rows of matches.csv: one for each seat, which suits tables of any size."""
    yield "round", "table", "player", "outcome", "games_won", "drawn_games", "game_points", "deck_owner", "note"
    for played in results.rounds:
        for match, number in zip(played.matches, played.round.table_numbers, strict=True):
            table, score, note = match.table, match.score, how_decided(match, played.terms)
            over, winner = match.over, match.winner
            for seat, name in enumerate(table.players):
                outcome = "draw" if isinstance(match.outcome, NoWinner) else "win" if name == winner else "loss"
                outcome = "forfeit" if name in table.forfeits else outcome if over else "playing"
                games = (score.wins[seat], score.drawn_games) if over else (None, None)
                points = score.game_points[seat] if score.game_points else None
                yield played.number, number, name, outcome, *games, points, table.deck_owner, note
        for bye in played.round.byes:
            yield played.number, None, bye.player, "bye", None, None, None, None, None


# Where the list separator is a semicolon, Excel starts a cell after one, even inside another column's quotes.
_FORMULA = re.compile(r"""(^|;[\s"]*)(?=[=+@-])""")
_AT_RISK = re.compile(r";|^[=+@-]")


def csv_file(rows: Iterable[Sequence[str | float | Decimal | None]]) -> bytes:
    out = io.StringIO()
    plain, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    rows = list(rows)
    at_risk = {value for value in set(chain(*rows)) if isinstance(value, str) and _AT_RISK.search(value)}
    for row in rows:
        if at_risk and not at_risk.isdisjoint(row):
            quoting.writerow([_FORMULA.sub(r"\1'", value) if isinstance(value, str) else value for value in row])
        else:
            plain.writerow(row)
    return out.getvalue().encode("utf-8-sig")  # the mark makes Excel read it as UTF-8
