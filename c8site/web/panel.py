"""What only the organizer sees under the site's pages: problems, and the round to paste."""

from functools import lru_cache
from pathlib import Path

from c8site.formats.kinds import is_yaml
from c8site.load import Loaded
from c8site.render.rounds import copyable
from c8site.rules.seating import Proposal
from c8site.web.public import Snapshot

MOST_PROBLEMS = 100


def panel(now: Snapshot) -> dict[str, object]:
    problems = now.problems[:MOST_PROBLEMS]
    return {
        "problems": [{"severity": p.severity, "file": Path(p.place.file).stem, "text": str(p)} for p in problems],
        "proposals": _proposals(now),
    }


@lru_cache(maxsize=1)
def _proposals(now: Snapshot) -> list[dict[str, object]]:
    return [_to_paste(each, due) for each in now.club.loaded if each.results and (due := each.results.next_round)]


def _to_paste(loaded: Loaded, proposal: Proposal) -> dict[str, object]:
    results, round_ = loaded.require_valid(), proposal.round
    rows, yaml = copyable(results.event, proposal)
    return {
        "slug": loaded.path.stem,
        "running": results.status == "running",
        "title": f"{results.settings.name}: round {round_.number}",
        "tables": [f"{table.number}. {' v '.join(table.players)}" for table in round_.tables]
        + [f"Bye: {bye.player}" for bye in round_.byes],
        "text": f"\n{yaml}" if is_yaml(loaded.path) else rows,
        "where": "at the file's end" if is_yaml(loaded.path) else f"at Round {round_.number}!A1",
    }
