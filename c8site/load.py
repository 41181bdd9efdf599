"""The one way from a file to its results. Every command takes it."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from c8site.formats.kinds import read_with_source_map
from c8site.model import Event
from c8site.names import name_key
from c8site.parse.event import parse, round_keys
from c8site.parse.rounds import may_be_played
from c8site.parse.tree import Fields, Items, Text, is_blank
from c8site.problems import Problems, Refused, refuse
from c8site.rules.results import Results
from c8site.storage import display_path, read_bytes
from c8site.validate import validate

if TYPE_CHECKING:
    from c8site.formats.workbook.source_map import SourceMap


class Loaded(NamedTuple):
    """What came of loading one event's file."""

    path: Path
    problems: Problems
    event: Event | None = None  # as much as could be read, even with errors
    results: Results | None = None  # only without errors
    data: bytes = b""  # what the file held
    source: "SourceMap | None" = None  # a workbook's

    def require_valid(self) -> Results:
        if self.results is None:
            raise Refused(self.problems)
        return self.results

    def require_unplayed(self, number: int, *, opens_cut: bool = False) -> None:
        """Refuses if this round, which a change takes to be still to come, may stand in cells that were not read."""
        cut = self.source.unread_cut if self.source and opens_cut else None
        if self.source and (place := self.source.unread_results.get(number, cut)):
            message = f"this may hold round {number}, and is not read, so nothing was changed."
            advice = 'Follow the warning about it, or name it under "Ignore".'
            warnings = [problem for problem in self.problems if problem.place.sheet == place.sheet]
            raise Refused([*warnings, *refuse(place, "stray-result", f"{message} {advice}").problems])

    def with_event(self, event: Event) -> "Loaded":
        """The file as it would be with this event in it. Its cells that were not read stay as they are."""
        return evaluate(self.path, event, Problems())._replace(source=self.source)

    def require_event(self) -> Event:
        if self.event is None:
            raise Refused(self.problems)
        return self.event


def load(
    path: Path, data: bytes | None = None, earlier: Loaded | None = None, *, without_last_round: bool = False
) -> Loaded:
    """Reads, parses and checks an event's file. `data` stands in for what the file holds.

    `earlier` is the file before c8site's own edit. The sheets that the edit left as they were are taken from it.
    """
    problems = Problems()
    try:
        data = read_bytes(path) if data is None else data
        root, source = read_with_source_map(
            data, display_path(path), problems, earlier=earlier.source if earlier else None
        )
        if without_last_round:
            _take_last_round(root, source, problems)
        event = parse(root, path.stem, problems)
    except Refused as refusal:
        loaded = Loaded(path, Problems(problems + refusal.problems).in_order(), data=data or b"")
        return _unless_to_import(loaded) if refusal.problems[0].code == "not-an-event" else loaded
    if source:
        source.note_parsed(event.rounds, problems)
    loaded = evaluate(path, event, problems, earlier.results if earlier else None)._replace(data=data, source=source)
    return _unless_to_import(loaded) if source and not (source.settings and event.players) else loaded


def _unless_to_import(loaded: Loaded) -> Loaded:
    """Puts one message in the place of all the others, if a workbook is a club's own spreadsheet."""
    from c8site.importing.recognise import import_advice

    problem = import_advice(loaded.data, display_path(loaded.path), loaded.source, loaded.results)
    if problem and problem.severity == "error":
        return loaded._replace(problems=Problems([problem]), results=None)
    return loaded._replace(problems=Problems([problem, *loaded.problems])) if problem else loaded


def evaluate(path: Path, event: Event, problems: Problems, earlier: Results | None = None) -> Loaded:
    """Checks an event that is already parsed, and works out its results."""
    results = Results(event, earlier=earlier)
    validate(results, problems)
    return Loaded(path, problems.in_order(), event, None if problems.failed else results)


def _take_last_round(root: Fields, source: "SourceMap | None", problems: Problems) -> None:
    """Takes the last round out before parsing, since a drop or a corrected score may have made it invalid."""
    recorded = {name: number for name, number in round_keys(root).items() if not is_blank(root.values[name])}
    if not recorded:
        raise refuse(root.place, "cannot-redo", 'no round is recorded yet. Run "c8site pair" without --redo.')
    name = max(recorded, key=recorded.__getitem__)
    if is_blank(root.values.get("players")):  # the rounds name the players, and none may be lost with this one
        players = parse(root, "", Problems()).players
        root.values["players"] = Items([Text(player.name, player.place) for player in players], root.place)
    tables = root.values.pop(name)
    strays = (p.place for p in problems if p.code == "stray-result" and p.severity == "error")
    doubt = source.unread_results.get(recorded[name]) if source else None
    if doubt := doubt or next((place for place in strays if place.sheet == tables.place.sheet), None):
        message = 'this may be a result, so the round is not paired again. Clear it first, or name it under "Ignore".'
        raise refuse(doubt, "cannot-redo", message)
    listed = {name_key(player.name) for player in parse(root, "", Problems()).players}
    entries = tables.items if isinstance(tables, Items) else [tables]
    if played := [entry for entry in entries if may_be_played(entry, listed)]:
        message = f"this table of round {recorded[name]} has a result, so the round can't be paired again."
        raise refuse(played[0].place, "cannot-redo", f"{message} Clear its results first, or move players by hand.")
