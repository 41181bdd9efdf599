"""Works out what importing a file would make: how its columns are taken, its events, and what is wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from c8site.formats.workbook.grid import Sheet, column_number
from c8site.importing.blocks import Block, find_blocks
from c8site.importing.cells import date_order, read_date
from c8site.importing.crosstable import guess_crosstable, read_crosstable
from c8site.importing.draft import SEVERAL_EVENTS, DraftEvent
from c8site.importing.events import ImportedEvent, make_event
from c8site.importing.guess import LayoutGuess, TableLayout
from c8site.importing.match_columns import NO_PLAYERS, guess_match_list
from c8site.importing.match_list import read_match_list
from c8site.importing.placings import NO_PLACES, guess_placings, guess_players, read_placings, read_players
from c8site.importing.roles import ROLES, SEATS, SHAPES, WALL_ROUNDS, Shape, may_repeat, read_title
from c8site.importing.splitting import describe_event, split_into_events
from c8site.importing.wall_chart import guess_wall_chart, read_wall_chart
from c8site.names import clean, name_key, squash
from c8site.parse.event import with_defaults
from c8site.parse.players import is_bye
from c8site.parse.tree import Fields, fields_from_typed
from c8site.parse.values import split_list
from c8site.problems import Advice, Place, Problem, Problems, Refused, column_letters, refuse
from c8site.wording import did_you_mean, listed, quoted

# How to guess each shape's columns, and how to read its rows, in the order in which the shapes are tried.
_READERS: dict[Shape, tuple[Callable[[LayoutGuess], None], Callable[[DraftEvent, Problems], None]]] = {
    "crosstable": (guess_crosstable, read_crosstable),
    "wall chart": (guess_wall_chart, read_wall_chart),
    "match list": (guess_match_list, read_match_list),
    "placings": (guess_placings, read_placings),
    "list of players": (guess_players, read_players),
}


class Choices(NamedTuple):
    """What the organizer has said. The rest is guessed."""

    shape: Shape | None = None
    columns: tuple[tuple[str, str], ...] = ()  # a column's header or letter, and its role
    settings: Mapping[str, str] = {}  # by key, for every event


class ColumnRole(NamedTuple):
    """One column of the file, with the role that it is taken to have."""

    number: int
    name: str  # by which it can be given a role: its header, or else its letter
    title: str
    role: str
    is_unsure: bool


class ImportPlan:
    """A file's import. Its events are worked out one at a time, when they are asked for."""

    def __init__(self, file: str, sheets: Sequence[Sheet], choices: Choices) -> None:
        self.file, self.sheets, self.choices = file, sheets, choices
        self.problems = Problems()  # of the file as a whole
        self._events: dict[int, ImportedEvent] = {}
        found = _find_layouts(file, sheets, choices)
        usable = [layout for layout in found if not layout.lacks] or found
        usable = [layout for layout in usable if not layout.unsure] or usable
        usable.sort(key=lambda layout: (SHAPES.index(layout.shape), -layout.size))  # the sheets that say most
        self.main, self.shape = usable[0], usable[0].shape
        self.layouts = [layout for layout in found if layout in usable and layout.shape == self.shape]
        self._check_roles(found)
        read = {block.sheet.name for layout in self.layouts for block in layout.blocks}
        self.other_sheets = [sheet.name for sheet in sheets if sheet.name not in read and sheet.rows]
        for block in (block for layout in found if layout not in self.layouts for block in layout.blocks[:1]):
            if block.sheet.name in read and len(block.lines) > 1:
                fault = "the rows under this header are left out, since they are not laid out like the others."
                self.problems.warn(block.place, "left-out", fault)
        self._check_for_more_tables()

    def _check_for_more_tables(self) -> None:
        """Warns if the headers that are used come again further to the right."""
        unused = [column for column in self.main.header if self.main.roles.get(column, "Ignore") == "Ignore"]
        used = {self.main.header.get(column) for column in self.main.header if column not in unused}
        again = [column for column in unused if self.main.header[column] in used]
        if (
            again[1:]
            and not self.problems.failed
            and any(read_title(self.main.header[column]).role == "Name" for column in again)
        ):
            block, fault = self.main.blocks[0], "another table seems to begin here, and is left out."
            self.problems.warn(block.sheet.at(block.top, again[0]), "left-out", fault, "Move it below the first.")

    def _check_roles(self, found: list[TableLayout]) -> None:
        """Reports the roles that don't fit the file or the shape, and those that are missing."""
        titles = [title for layout in found for title in layout.header.values()]
        letters = {column_letters(column.number) for column in self.columns}

        def fail(fault: str, *advice: Advice) -> None:
            self.problems.error(self.main.blocks[0].place, "unknown-headers", fault, *advice)

        for name, role in self.choices.columns:
            if squash(name) not in map(squash, titles) and name.upper().removeprefix("COLUMN ") not in letters:
                fail(f"no column is called {quoted(name)}.", did_you_mean(name, titles, "Give its header or letter."))
            elif role not in ("Ignore", "Name", "Player", *ROLES[self.shape]):
                fail(f"{quoted(role)} is no role in {self.what}. Choose another role or shape.")
        for role, times in Counter(self.main.roles.values()).items():
            if times > 1 and not may_repeat(role, self.shape):
                fail(f"{times} columns have the role {quoted(role)}. Keep one.")
        goes_by_order = self.main.lacks == NO_PLACES and self.choices.shape
        if self.main.lacks and not (goes_by_order or self.problems):
            fail(f"c8site can't tell which columns hold {self.main.lacks.what}.")

    @property
    def missing_roles(self) -> list[str]:
        """The roles that would give the shape what it lacks."""
        roles = self.main.lacks.roles if self.main.lacks and self.problems.failed else ()
        return [role for role in roles if not self.main.columns(role)]

    @property
    def what(self) -> str:
        """The shape, as a sentence has it."""
        return self.shape if self.shape == "placings" else f"a {self.shape}"

    @cached_property
    def columns(self) -> list[ColumnRole]:
        """How the columns of the main table are taken."""
        main, times = self.main, Counter(map(squash, self.main.header.values()))

        def column(number: int) -> ColumnRole:
            title = clean(main.header.get(number, ""))
            name = title if title and times[squash(title)] == 1 else f"column {column_letters(number)}"
            return ColumnRole(number, name, title, main.roles.get(number, "Ignore"), number in main.unsure)

        return [column(n) for n in sorted({*main.header, *(n for _, _, row in main.rows() for n in row)})]

    @property
    def is_sure(self) -> bool:
        """Whether the headers, or the organizer, vouch for every column that decides the results."""
        return not (self.problems.failed or self.main.unsure)

    @cached_property
    def drafts(self) -> list[DraftEvent]:
        """The file's events, with their rows not yet read."""
        return [] if self.problems.failed else split_into_events(self.layouts)

    def names(self) -> list[str]:
        """Gives each name in the file once, without working out the events."""
        rows = (row for draft in self.drafts for row in draft.rows)
        sides = (*SEATS, "Player", "Winner", "Loser")
        names = (
            name for row in rows for name in (*(row.player(role) for role in sides if role in row.columns), row.name)
        )
        return [name for name in dict.fromkeys(names) if name and not is_bye(name)]

    def events(self) -> Iterator[ImportedEvent]:
        return map(self.event, range(len(self.drafts)))

    def event(self, index: int) -> ImportedEvent:
        if index not in self._events:
            self._events[index] = self._make(self.drafts[index])
        return self._events[index]

    def _make(self, draft: DraftEvent) -> ImportedEvent:
        """Reads a draft's rows and makes its event. Among several, one that is too small is left out."""
        problems, results, settings, is_alone = Problems(), None, dict(self.choices.settings), len(self.drafts) == 1
        stem = PurePath(self.file).stem
        title = settings.get("name") or with_defaults({}, stem).name
        about = describe_event(draft, title, is_alone, self._date_order, Problems() if "date" in settings else problems)
        about["date"] = about["date"] or str(read_date(stem.replace("_", " ")) or "")
        for key in () if is_alone else ("name", "seed"):  # one name or seed would make them all one event
            settings.pop(key, None)
        draft.meets_twice = settings.get("meetings", "").strip() == "2"
        try:
            _READERS[self.shape][1](draft, problems)
            if not problems.failed:
                results = make_event(draft, about, Fields(fields_from_typed(settings), Place()), problems)
        except Refused as refusal:
            problems += refusal.problems
        problems = _with_long_rows(draft, problems)
        name = results.settings.name if results else about["name"]
        errors = {problem.code for problem in problems if problem.severity == "error"}
        if not is_alone and errors and errors <= {"too-few-players", "bad-place"}:
            problems, why = Problems(), "no places" if "bad-place" in errors else "matches for fewer than four players"
            problems.warn(draft.place, "left-out", f"{quoted(name)} has {why}, and is left out.")
        return ImportedEvent(name, draft, results, problems)

    @cached_property
    def _date_order(self) -> str | None:
        rows = ((draft, row) for draft in self.drafts for row in draft.rows)
        return date_order(f"{row.get('Date')} {row.get('Event')} {draft.label}" for draft, row in rows)

    def all_problems(self, events: Sequence[ImportedEvent]) -> Problems:
        """Gives the problems of the file and of these events, with one message for each cause."""
        problems = Problems([*self.problems, *(problem for event in events for problem in event.problems)])
        if len(events) == len(self.drafts) and not problems.failed and not any(event.results for event in events):
            problems.error(Place(self.file), "not-an-event", "no event is left. Check the roles of the columns.")
        return _one_for_each_cause(problems.in_order())


def _find_layouts(file: str, sheets: Sequence[Sheet], choices: Choices) -> list[TableLayout]:
    """Groups the blocks of all sheets by their header, and guesses each group's shape and roles."""
    ignored = set(map(squash, split_list(choices.settings.get("ignore", ""))))
    alike: dict[object, list[Block]] = {}
    for sheet in (sheet for sheet in sheets if squash(sheet.name) not in ignored):
        if sheet.too_large:
            raise sheet.too_large
        for block in find_blocks(sheet):
            alike.setdefault(tuple((n, name_key(title)) for n, title in block.header.items()), []).append(block)
    if not alike:
        raise refuse(Place(file), "not-an-event", "this file has no table of players or results.")
    layouts = []
    for blocks in alike.values():
        given = {column: "Ignore" for column, title in blocks[0].header.items() if squash(title) in ignored}
        layouts.append(_guess_layout(blocks, given | _given_roles(blocks[0], choices), choices.shape))
    return layouts


def _given_roles(block: Block, choices: Choices) -> dict[int, str]:
    """Finds the columns that the organizer has named. A header that stands twice means the next one each time."""
    given: dict[int, str] = {}
    for name, role in choices.columns:
        columns = [n for n, title in block.header.items() if name_key(title) == name_key(name)]
        columns = columns or [n for n, title in block.header.items() if squash(title) == squash(name)]
        if not columns and (letters := re.fullmatch("(?i:column )?([A-Z]{1,2})", name)):
            columns = [column_number(letters[1])]
        if columns:
            given[next((n for n in columns if n not in given), columns[-1])] = role
    return given


def _guess_layout(blocks: list[Block], given: dict[int, str], chosen: Shape | None) -> TableLayout:
    """Takes the first shape that has the given roles, and finds all that it needs."""
    tried, has_places = [], any(read_title(title).role == "Place" for title in blocks[0].header.values())
    for shape in [chosen] if chosen else _READERS:
        same = {"Name": "Player"} if shape == "match list" else {"Player": "Name"}
        roles = {column: same.get(role, role) for column, role in given.items()}
        if chosen or set(roles.values()) <= {"Ignore", *ROLES[shape]}:
            tried.append(layout := TableLayout(blocks, shape, roles))
            _READERS[shape][0](LayoutGuess(layout))
            if not layout.lacks or layout.columns(*WALL_ROUNDS) or (layout.columns("Player 2") and not has_places):
                return layout
    neither = TableLayout(blocks, "match list", dict(given), lacks=NO_PLAYERS)
    return max(tried, key=lambda layout: (len(layout.roles), layout.shape == "match list"), default=neither)


def _with_long_rows(draft: DraftEvent, problems: Problems) -> Problems:
    """Names each row that is longer than its header. If it has an error, that is the cause, and stands for the rest."""
    long = {row.line: row for row in draft.rows if row.block.sheet.is_longer(row.line, row.block.top)}
    is_cause = any(problem.severity == "error" and problem.place.line in long for problem in problems)
    problems = Problems() if is_cause else problems
    report = problems.error if is_cause else problems.warn
    for line, row in long.items():
        fault = "this row has more cells than the header, so some may be in the wrong column."
        advice = "If a name or a note holds a comma, put it in quotes."
        report(row.block.sheet.at(line, max(row.cells)), "row-too-long", fault, advice)
    return problems


def _one_for_each_cause(problems: Problems) -> Problems:
    """Lets the first of many problems of one kind speak for the others."""
    kinds: dict[object, list[Problem]] = {}
    has_namesakes = any((each.severity, each.code) == ("error", "given-twice") for each in problems)
    for problem in {
        str(each): each for each in problems if not (has_namesakes and each.code == "seated-twice")
    }.values():
        # Things are left out for several causes, each with its own advice.
        cause = problem.advice if problem.code == "left-out" else ()
        kinds.setdefault((problem.severity, problem.code, cause), []).append(problem)
    kept = Problems()
    for first, *rest in kinds.values():
        if len(rest) < 3:
            kept += [first, *rest]
        else:
            places = dict.fromkeys(other.place.within for other in rest)
            more = f"There are {len(rest)} more like it: {listed(places, most=5)}."
            advice = (SEVERAL_EVENTS,) if (first.severity, first.code) == ("error", "given-twice") else first.advice
            kept.append(first._replace(advice=(*advice, more)))
    return kept
