"""Tells a club's own spreadsheet, which is imported, from an event's file, which is read as it is."""

from collections.abc import Mapping
from pathlib import PurePath

from c8site.formats.kinds import is_yaml
from c8site.formats.workbook.opening import read_sheets
from c8site.formats.workbook.read.book import read_workbook
from c8site.formats.workbook.source_map import SourceMap
from c8site.importing.plan import Choices, ImportPlan
from c8site.importing.roles import read_title
from c8site.parse.event import parse
from c8site.parse.round_names import round_number
from c8site.parse.tree import fields_from_typed
from c8site.problems import Hint, Place, Problem, Problems, Refused
from c8site.rules.results import Results
from c8site.validate import validate
from c8site.wording import counted


def plan_import(data: bytes, file: str, choices: Choices, problems: Problems) -> ImportPlan | None:
    """Plans a file's import. None means that it is laid out as an event, and the usual reader is to take it."""
    if is_yaml(file):
        return None
    source = SourceMap(list(read_sheets(data, file, problems)))
    if choices.shape or choices.columns:
        return ImportPlan(file, source.sheets, choices)
    return _plan_if_better(file, source, _reads_well(file, source, choices.settings), choices)


def _reads_well(file: str, source: SourceMap, settings: Mapping[str, str]) -> bool:
    """Tells whether the usual reader finds an event with no errors. It fills in `source`."""
    problems = Problems()
    try:
        root = read_workbook(source, file, problems, settings.get("ignore", ""))
        root.values |= fields_from_typed(settings)
        validate(Results(parse(root, "", problems)), problems)
    except Refused:
        return False
    return not problems.failed


def _plan_if_better(file: str, source: SourceMap, reads_well: bool, choices: Choices) -> ImportPlan | None:
    """Plans an import, unless the workbook has settings or the usual reader understands it better."""
    is_listed = any(block.rows for block in source.players)
    if source.settings and source.settings.cells and (is_listed or source.rounds):
        return None
    has_own_sheets = bool(source.players or source.settings) or any(round_number(s.name) for s in source.sheets)
    if source.recorded and is_listed and reads_well:
        return None
    try:
        plan = ImportPlan(file, source.sheets, choices)
    except Refused:
        if has_own_sheets:
            return None
        raise
    main = plan.main
    is_seeding = is_listed and "rank" in "".join(main.header.get(n, "") for n in main.columns("Place")).lower()
    has_results = plan.shape != "placings" or (
        main.columns("Place") and not (is_seeding and not main.columns("Points"))
    )
    if plan.is_sure and plan.shape != "list of players" and (has_results or not is_listed):
        is_sound = len(plan.drafts) > 1 or plan.event(0).results
        if is_sound and not (source.recorded and has_own_sheets and not reads_well and len(plan.drafts) == 1):
            return plan
    # The reader would give a score's first figure to the "Home" player even where "Away" stands first.
    is_turned = any(read_title(main.header.get(n, "")).seat == 2 for n in main.columns("Player 1"))
    return None if has_own_sheets or (source.recorded and reads_well and not is_turned) else plan


def import_advice(data: bytes, file: str, source: SourceMap | None, results: Results | None) -> Problem | None:
    """Says what a file among the events looks like, if it is a club's own spreadsheet and was not read rightly.

    `source` and `results` are what the usual reader made of it.
    """
    try:
        source = source or SourceMap(list(read_sheets(data, file, Problems())))
        plan = _plan_if_better(file, source, results is not None, Choices())
    except Refused:
        return None
    if plan is None or plan.main.lacks or (source.recorded and not plan.is_sure):
        return None
    several = f" of {counted(len(plan.drafts), 'event')}" if len(plan.drafts) > 1 else ""
    if source.recorded and not several:
        own = plan.event(0).results
        if not own or (results and own.settings.format == results.settings.format):
            return None
        several = f" of a {own.settings.format}" if own.settings.is_knockout else ""
    advice = Hint(
        "Import it, and then move it out of the events.",
        f"c8site convert {file if ' ' not in file else repr(file)} {PurePath(file).parent.as_posix()}",
        "Import it, and then remove this file.",
    )
    fault = f"this file looks like {plan.what}{several}, which is not how an event's file is laid out."
    return Problem(Place(file), "warning" if results and source.recorded else "error", "needs-import", fault, (advice,))
