"""Getting facts into files: the next round into an event, and a whole event into a new file.

Nothing is written until it has been read back and found to say what it should.
"""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from c8site.editing.create import create as create
from c8site.formats.kinds import is_yaml
from c8site.formats.workbook.layout import lay_out
from c8site.load import load
from c8site.model import Event, Round
from c8site.names import name_key
from c8site.parse import limits
from c8site.problems import Place, Problem, Problems, Refused
from c8site.storage import atomic_write, display_path, read_bytes
from c8site.validate.pairing import check_pairing

if TYPE_CHECKING:
    from c8site.formats.workbook.edit.plan import Plan


class NextRound:
    """The round that a file is due, as the file stands now."""

    def __init__(self, path: Path, redo: bool) -> None:
        self.path, self.data = path, read_bytes(path)
        loaded = load(path, self.data, without_last_round=redo)
        self.results = loaded.require_valid()
        self.problems = Problems(loaded.problems + check_pairing(self.results)).in_order()
        if self.results.next_round is None:
            raise Refused(Problems(p for p in self.problems if p.severity == "error" or p.code != "no-result"))
        self.proposal = self.results.next_round
        limits.ROUNDS.check(self.proposal.round.number, self.results.event.place)

    @cached_property
    def plan(self) -> "Plan":
        """Where it goes in a workbook."""
        from c8site.formats.workbook.edit.plan import plan_round
        from c8site.formats.workbook.grid import read_sheets

        event, round_ = self.results.event, self.proposal.round
        sheets = list(read_sheets(self.data, event.place.file, Problems()))
        names = {name_key(player.name) for player in event.players}
        return plan_round(sheets, names, round_.number, lay_out(event, round_), event.place.file)

    def recorded_in(self, data: bytes) -> Round | None:
        """The round of this number in some state of the file."""
        event = load(self.path, data).event
        return next((r for r in event.rounds if r.number == self.proposal.round.number), None) if event else None

    def write(self) -> None:
        event, (round_, terms, *_) = self.results.event, self.proposal
        if is_yaml(self.path):
            from c8site.editing.session import Session

            Session(self.path).pair("redo" if self.recorded_in(self.data) else "next")
            return
        from c8site.formats.workbook.edit import patch

        data = patch.with_round(self.data, self.plan, event, terms)
        _verify(self.path, data, replace(event, rounds=(*event.rounds, round_)))
        atomic_write(self.path, data, replacing=self.data)


def _verify(path: Path, data: bytes, expected: Event, numbered: bool = True) -> None:
    def facts(event: Event) -> Event:
        """Without a list, the players come in the order of their seats. A score pad numbers every table."""
        event = replace(event, players=tuple(sorted(event.players, key=lambda player: player.name)))
        rounds = (Round(r.number, tuple(replace(t, number=None) for t in r.tables), r.byes) for r in event.rounds)
        return event if numbered else replace(event, rounds=tuple(rounds))

    loaded = load(path, data)
    if loaded.results is None or facts(loaded.results.event) != facts(expected):
        why = next((f" ({p.place.within}: {p.message})" for p in loaded.problems if p.severity == "error"), "")
        advice = 'Enter the round by hand from "c8site pair --dry-run".' if numbered else "Try the other kind of file."
        message = f"what c8site would write here does not read back the same{why}, so nothing was written. {advice}"
        raise Refused([Problem(Place(display_path(path)), "error", "cannot-write", message)])
