"""What a room lets go of when its event's file changes."""

from c8site.render.theme import digest
from c8site.rules.results import Results
from c8site.web.room.state import Mark, Room
from c8site.web.room.tables import open_tables


def let_lapse(room: Room, results: Results) -> None:
    event, old, new = results.event, room.state.mark, _mark(results)
    # A name or a date that is corrected by hand changes the seed too, but not who met in round 1.
    is_redrawn = old.seed != new.seed and old.opening not in ("", new.opening)
    is_emptied = old.finished and not new.finished and not _has_result(results)
    if is_redrawn or is_emptied:
        room.start_over()
    if room.state.reports or room.state.drops or room.state.mark != new:
        out, playing = open_tables(event), {player.name for player in event.players if player.dropped_after is None}
        with room.changing() as state:
            state.reports = [report for report in state.reports if report.table in out]
            state.drops = [name for name in state.drops if name in playing]
            state.mark = new


def _mark(results: Results) -> Mark:
    tables = [table.players for round_ in results.event.rounds[:1] for table in round_.tables]
    opening = digest(repr(tables).encode()) if tables else ""
    return Mark(results.settings.seed, opening, finished=results.status == "finished")


def _has_result(results: Results) -> bool:
    return any(table.has_outcome for round_ in results.event.rounds for table in round_.tables)
