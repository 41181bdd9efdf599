"""The results document: what `standings --json` prints and `results.json` holds."""

from typing import Any

from c8site.rules.results import Results
from c8site.rules.seating import Proposal, first_player


def results_document(results: Results) -> dict[str, Any]:
    """Give an event's standings and next round as plain data."""
    settings, proposal = results.settings, results.next_round
    ladder = results.format.ladder
    rows = []
    for row in results.every_row:
        entry: dict[str, Any] = {"rank": row.rank, "player": row.player}
        if not row.ranked:
            entry["ranked"] = False
        if ladder:
            entry["match_points"] = row.figures.match_points
            entry.update(zip(("wins", "losses", "draws"), row.record, strict=True))
            entry.update({step.key: step.of(row.figures) for step in ladder})
        if outlook := results.outlook.get(row.player):
            entry["cut_outlook"] = outlook._asdict()
        if status := results.cut_status.get(row.player):
            entry["cut_status"] = status
        rows.append(entry)
    return {
        "schema": 1,
        "name": settings.name,
        "date": settings.date.isoformat() if settings.date else None,
        "format": settings.format,
        "status": results.status,
        "rounds_recorded": len(results.rounds),
        "standings": rows,
        "next_round": _next_round(results, proposal) if proposal else None,
    }


def _next_round(results: Results, proposal: Proposal) -> dict[str, Any]:
    rematches = {table.number for table in proposal.rematches}
    tables = []
    for table in proposal.round.tables:
        entry: dict[str, Any] = {"table": table.number, "players": list(table.players)}
        if results.settings.decks == "random":
            entry.update(deck_owner=table.deck_owner, first_player=first_player(table, results.players))
        if table.slot:
            entry["slot"] = table.slot
        if table.number in rematches:
            entry["rematch"] = True
        tables.append(entry)
    return {"round": proposal.round.number, "tables": tables, "byes": [bye.player for bye in proposal.round.byes]}
