"""What only the organizer sees under the site's pages: problems, and the round to paste."""

from functools import lru_cache
from pathlib import Path

from c8site.editing import pairing
from c8site.load import Loaded
from c8site.problems import Refused
from c8site.render.rounds import copyable
from c8site.render.site import Site
from c8site.rules.seating import Proposal
from c8site.web.context import current_site
from c8site.wording import quoted

MOST_PROBLEMS = 100


def panel(now: Site) -> dict[str, object]:
    problems = current_site().problems()[:MOST_PROBLEMS]
    return {
        "problems": [{"severity": p.severity, "file": Path(p.place.file).stem, "text": str(p)} for p in problems],
        "proposals": _proposals(now),
    }


@lru_cache(maxsize=1)
def _proposals(now: Site) -> list[dict[str, object]]:
    return [
        _proposal(each, next_) for each in now.frame.club.loaded if each.results and (next_ := each.results.next_round)
    ]


def _proposal(loaded: Loaded, proposal: Proposal) -> dict[str, object]:
    results, round_ = loaded.require_valid(), proposal.round
    try:
        text, how = _to_paste(loaded, proposal)
    except Refused:  # no one paste would do
        text, how = "", ""
    return {
        "slug": loaded.path.stem,
        "running": results.status == "running",
        "title": f"{results.settings.name}: round {round_.number}",
        "tables": [f"{table.number}. {' v '.join(table.players)}" for table in round_.tables]
        + [f"Bye: {bye.player}" for bye in round_.byes],
        "text": text,
        "how": how,
    }


def _to_paste(loaded: Loaded, proposal: Proposal) -> tuple[str, str]:
    event = loaded.require_event()
    if loaded.source is None:
        if proposal.round.number <= len(event.rounds):  # its chosen byes are in the file already
            return "", ""
        return f"\n{copyable(event, proposal)[1]}", "Paste it at the file’s end, and save."
    paste = pairing.paste(loaded, pairing.due(loaded))
    if paste.over_formulas:
        return "", ""
    add = "" if paste.exists else f"Add a sheet called {quoted(paste.sheet)}. "
    headers = " If the sheet then refuses a score, clear its data validation." if paste.new_headers else ""
    return paste.text, f"{add}Paste it at {paste.corner.within}, and save.{headers}"
