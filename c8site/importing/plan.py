"""Works out what importing a file would make: how its columns are taken, its events, and what is wrong."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from c8site.formats.workbook.grid import Sheet, column_number
from c8site.importing import cells
from c8site.importing.blocks import Block, find_blocks, is_round_heading
from c8site.importing.events import SEVERAL_EVENTS, make_event
from c8site.importing.guess import NO_PLACES, Layout, guess
from c8site.importing.roles import ALL_ROLES, ROLES, SHAPES, Shape
from c8site.importing.shapes import READERS, Draft, Row
from c8site.names import clean, name_key, squash
from c8site.parse.event import with_defaults
from c8site.parse.players import is_bye
from c8site.parse.tree import Fields, Text
from c8site.problems import Place, Problem, Problems, Refused, column_letters, refuse
from c8site.rules.results import Results
from c8site.rules.standings import Standing
from c8site.wording import counted, did_you_mean, listed, quoted

_OUTRANKS: tuple[Shape, ...] = ("match list", "wall chart", "crosstable", "placings", "list of players")
_POINTS_FOR = ((3, 1), (1, 0.5), (2, 1))  # a win and a draw, as clubs count them


class Choices(NamedTuple):
    """What the organizer has said. The rest is guessed."""

    shape: Shape | None = None
    columns: tuple[tuple[str, str], ...] = ()  # a column's header or letter, and its role
    settings: Mapping[str, str] = {}  # by key, for every event


class Column(NamedTuple):
    number: int
    name: str  # by which it can be given a role: its header, or else its letter
    title: str
    role: str
    is_unsure: bool


class Compared(NamedTuple):
    """A row of c8site's standings, beside what the file itself says of that player."""

    standing: Standing
    points: float  # c8site's, on the file's scale
    file_points: float | None
    file_rank: int | None

    @property
    def points_differ(self) -> bool:
        return self.file_points not in (None, self.points)

    @property
    def rank_differs(self) -> bool:
        return self.file_rank not in (None, self.standing.rank)


@dataclass
class Imported:
    """One event of the file."""

    name: str
    draft: Draft
    results: Results | None
    problems: Problems

    @cached_property
    def compared(self) -> list[Compared]:
        own = {name_key(entrant.name): entrant for entrant in self.draft.entrants}
        has_matches = bool(self.results and self.results.rounds)

        def on_scale(win: float, draw: float) -> list[Compared]:
            return [
                Compared(row, row.record[0] * win + row.record[2] * draw, its and its.points, its and its.rank)
                if has_matches and (its := own.get(name_key(row.player)))
                else Compared(row, row.figures.match_points, None, None)
                for row in (self.results.standings if self.results else ())
            ]

        return min((on_scale(*scale) for scale in _POINTS_FOR), key=lambda rows: sum(r.points_differ for r in rows))

    @property
    def summary(self) -> str:
        """Says what the event was taken for: `Swiss, best of 1, 8 players, 3 rounds, finished`."""
        if (results := self.results) is None:
            return "it has errors"
        settings, players = results.settings, counted(len(results.event.players), "player")
        if not results.rounds:
            return f"placings only, {players}" if results.placings_only else f"{players}, not yet begun"
        more = [f"table size {settings.table_size}"] if settings.table_size > 2 else []
        more += ["playing for points"] * settings.points + [f"top cut of {settings.top_cut}"] * bool(settings.top_cut)
        status = "finished" if results.status == "finished" else "not finished"
        kind = "Swiss" if settings.format == "swiss" else settings.format
        return ", ".join(
            [kind, f"best of {settings.best_of}", *more, players, counted(len(results.rounds), "round"), status]
        )


def as_tree(settings: Mapping[str, str]) -> Fields:
    """Gives typed settings as the parser takes them."""
    return Fields(
        {squash(key): Text(text, Place(field=key.replace(" ", "-"))) for key, text in settings.items()}, Place()
    )


def read_role(text: str) -> str:
    role = next((role for role in ALL_ROLES if squash(role) == squash(text)), None)
    if role is None:
        usual = [role for role in ALL_ROLES if not re.search("(Round|Game) [2-9]|[0-9]{2}", role)]
        advice = did_you_mean(text, ALL_ROLES, f"Use {listed(usual, 'or', 50)}.")
        raise refuse(Place(field="column"), "bad-value", f"{quoted(text)} is not a role.", advice)
    return role


def read_shape(text: str) -> Shape:
    words: dict[str, Shape] = {"matches": "match list", "players": "list of players", "places": "placings"}
    shape = next((shape for shape in SHAPES if squash(shape) == squash(text)), words.get(squash(text)))
    if shape is None:
        advice = f"Use {listed(map(quoted, SHAPES), 'or')}."
        raise refuse(Place(field="shape"), "bad-value", f"{quoted(text)} is not a shape.", advice)
    return shape


@dataclass
class Plan:
    """A file's import. Its events are worked out one at a time, when they are asked for."""

    file: str
    sheets: Sequence[Sheet]
    choices: Choices = field(default_factory=Choices)

    def __post_init__(self) -> None:
        self.problems = Problems()  # of the file as a whole
        self._events: dict[int, Imported] = {}
        self._everywhere = self._layouts()
        usable = [layout for layout in self._everywhere if not layout.lacks] or self._everywhere
        is_sure = [layout for layout in usable if not layout.unsure] or usable
        main = min(
            is_sure, key=lambda layout: (_OUTRANKS.index(layout.shape), -sum(len(b.lines) for b in layout.blocks))
        )
        self.shape = main.shape
        self.layouts = [
            main,
            *(one for one in is_sure if one is not main and one.shape == main.shape and not one.lacks),
        ]
        self._check_columns()

    def _layouts(self) -> list[Layout]:
        ignored = set(map(squash, self.choices.settings.get("ignore", "").split(",")))
        alike: dict[object, list[Block]] = {}
        for sheet in self.sheets:
            if sheet.too_large:
                raise sheet.too_large
            for block in find_blocks(sheet) if squash(sheet.name) not in ignored - {""} else ():
                alike.setdefault(tuple((n, name_key(title)) for n, title in block.header.items()), []).append(block)
        if not alike:
            raise refuse(Place(self.file), "not-an-event", "this file has no table of players or results.")
        layouts = []
        for blocks in alike.values():
            given = {n: "Ignore" for n, title in blocks[0].header.items() if squash(title) in ignored}
            layouts.append(guess(blocks, given | self._given(blocks[0]), self.choices.shape))
        return layouts

    def _given(self, block: Block) -> dict[int, str]:
        """Finds the columns that the organizer has named. A header that stands twice means the next one each time."""
        given: dict[int, str] = {}
        for name, role in self.choices.columns:
            titled = [n for n, title in block.header.items() if name_key(title) == name_key(name)]
            titled = titled or [n for n, title in block.header.items() if squash(title) == squash(name)]
            if letters := not titled and re.fullmatch("(?:column )?([A-Z]{1,2})", name, re.I):
                titled = [column_number(letters[1])]
            given |= {next((n for n in titled if n not in given), last): role for last in titled[-1:]}
        return given

    def _check_columns(self) -> None:
        main = self.layouts[0]
        place = main.blocks[0].sheet.at(main.blocks[0].top or main.blocks[0].lines[0], min(main.header, default=1))
        titles = [title for layout in self._everywhere for title in layout.header.values()]
        for name, role in self.choices.columns:
            if squash(name) not in map(squash, titles) and name.upper().removeprefix("COLUMN ") not in (
                column_letters(c.number) for c in self.columns
            ):
                advice = did_you_mean(name, titles, "Name it by its header or its letter.")
                self.problems.error(place, "unknown-headers", f"no column is called {quoted(name)}.", advice)
            elif role not in ("Ignore", "Name", "Player", *ROLES[self.shape]):
                self.problems.error(
                    place,
                    "unknown-headers",
                    f"a {self.shape} has no role {quoted(role)}. Choose another role or shape.",
                )
        for role, times in Counter(main.roles.values()).items():
            if times > 1 and role not in ("Ignore", "Event", "Opponent") and not role.startswith("Round "):
                self.problems.error(
                    place, "unknown-headers", f"{times} columns have the role {quoted(role)}. Keep one."
                )
        if main.lacks and not (main.lacks == NO_PLACES and self.choices.shape) and not self.problems:
            self.problems.error(place, "unknown-headers", f"c8site can't tell which columns hold {main.lacks}.")
        read = {block.sheet.name for layout in self.layouts for block in layout.blocks}
        self.other_sheets = [sheet.name for sheet in self.sheets if sheet.name not in read and sheet.rows]

    @cached_property
    def columns(self) -> list[Column]:
        """How the columns of the first table are taken."""
        main = self.layouts[0]
        numbers = sorted({*main.header, *(n for _, _, row in main.rows() for n in row)})
        times = Counter(map(squash, main.header.values()))
        return [
            Column(
                n,
                title if times[squash(title)] == 1 and title else f"column {column_letters(n)}",
                title,
                main.roles.get(n, "Ignore"),
                n in main.unsure,
            )
            for n in numbers
            for title in [clean(main.header.get(n, ""))]
        ]

    @property
    def is_sure(self) -> bool:
        """Whether the headers, or the organizer, vouch for every column that decides the results."""
        return not (self.problems.failed or self.layouts[0].unsure)

    @cached_property
    def drafts(self) -> list[Draft]:
        """The file's events, with their rows not yet read."""
        drafts: dict[object, Draft] = {}
        for layout in () if self.problems.failed else self.layouts:
            for key, label, row in _rows_by_event(layout):
                (drafts.get(key) or drafts.setdefault(key, Draft(layout, label))).rows.append(row)
        return [draft for draft in drafts.values() if len(drafts) == 1 or _is_event(draft)] or [*drafts.values()][:1]

    def event(self, index: int) -> Imported:
        if index not in self._events:
            draft, problems, results = self.drafts[index], Problems(), None
            settings = self.choices.settings
            draft.meets_twice = settings.get("meetings", "").strip() == "2"
            typed = as_tree(settings)
            about = self._about(draft, problems)
            if len(self.drafts) > 1:  # one name or seed would make them all one event
                typed.values = {key: node for key, node in typed.values.items() if key not in ("name", "seed")}
            try:
                READERS[self.shape](draft, problems)
                results = None if problems.failed else make_event(draft, about, typed, problems)
            except Refused as refusal:
                problems += refusal.problems
            self._events[index] = Imported(
                results.settings.name if results else about["name"],
                draft,
                results,
                self._explained(draft, about["name"], problems),
            )
        return self._events[index]

    def names(self) -> list[str]:
        """Gives each name in the file once, without working out the events."""
        rows = (row for draft in self.drafts for row in draft.rows)
        sides = ("Player 1", "Player 2", "Player", "Winner", "Loser")
        names = (name for row in rows for name in (*map(row.get, sides), f"{row.get('Name')} {row.get('Last name')}"))
        return [name for name in dict.fromkeys(map(clean, dict.fromkeys(names))) if name and not is_bye(name)]

    def events(self) -> Iterator[Imported]:
        return map(self.event, range(len(self.drafts)))

    def _explained(self, draft: Draft, name: str, problems: Problems) -> Problems:
        """Puts the cause in place of the errors that follow from it."""
        if long := [row for row in draft.rows if row.block.sheet.is_longer(row.line, row.block.top)]:
            fault = "this row has more cells than the header, so some may be in the wrong column."
            advice = "If a name or a note holds a comma, put it in quotes."
            lines = {row.line for row in long}
            is_cause = any(problem.severity == "error" and problem.place.line in lines for problem in problems)
            problems = Problems() if is_cause else problems
            for row in long:
                (problems.error if is_cause else problems.warn)(
                    row.block.sheet.at(row.line, max(row.cells)), "row-too-long", fault, advice
                )
        errors = [problem for problem in problems if problem.severity == "error"]
        if len(self.drafts) > 1 and errors and all(error.code == "too-few-players" for error in errors):
            problems = Problems()
            problems.warn(
                draft.place, "too-few-players", f"{quoted(name)} has fewer than four players, and is left out."
            )
        return problems

    def all_problems(self, events: Sequence[Imported]) -> Problems:
        """The problems of the file and of these events, with one message for each cause."""
        problems = Problems([*self.problems, *(problem for event in events for problem in event.problems)])
        if len(events) == len(self.drafts) and not problems.failed and not any(event.results for event in events):
            problems.error(Place(self.file), "not-an-event", "no event is left. Check the roles of the columns.")
        return _one_for_each_cause(problems.in_order())

    @cached_property
    def _day_first(self) -> bool | None:
        rows = (row for draft in self.drafts for row in draft.rows)
        return cells.day_comes_first(f"{row.get('Date')} {row.get('Event')}" for row in rows)

    def _about(self, draft: Draft, problems: Problems) -> dict[str, str]:
        """Finds an event's name, date and season."""
        first, is_alone = draft.rows[0], len(self.drafts) == 1
        stem = self.choices.settings.get("name") or with_defaults({}, PurePath(self.file).stem).name
        titles = [
            t
            for t in first.block.titles
            if not re.search("http|update|print|export", t, re.I) and not is_round_heading(t)
        ]
        written = [text for row in draft.rows if (text := row.get("Date"))]
        dates: list[datetime.date | None] = [cells.read_date(text, self._day_first) for text in written]
        if written and not any(dates) and "date" not in self.choices.settings:
            fault = f"{quoted(written[0])} is not a date with one meaning, so the event has none."
            problems.warn(first.at("Date"), "bad-date", fault, "Write year, month and day, as in 2026-11-06.")
        others = [first.get("Event"), draft.label, *titles, first.block.sheet.name, PurePath(self.file).stem]
        date = min(filter(None, dates), default=None) or next(
            filter(None, (cells.read_date(t, self._day_first) for t in others)), None
        )
        label = draft.label if "Event" in first.columns or not is_alone else ""
        if not label and self.shape != "match list":
            label = next((title for title in titles if len(title) < 80 and ":" not in title and title[0].isalnum()), "")
        if cells.is_date(label) and date:
            label = "" if is_alone else date.isoformat()
        is_named = any(map(str.isalpha, label)) and not re.fullmatch(
            r"(sheet|tabelle|feuil|hoja)\w?[0-9]+", label, re.I
        )
        return {
            "name": (label if is_named else f"{stem} {label}".strip())[:150],
            "date": str(date or ""),
            "season": first.get("Season"),
        }


def _one_for_each_cause(problems: Problems) -> Problems:
    """Lets the first of many problems of one kind speak for the others."""
    kinds: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.severity, problem.code), []).append(problem)
    kept = Problems()
    for first, *rest in kinds.values():
        if len(rest) < 3:
            kept += [first, *rest]
        else:
            more = f"There are {len(rest)} more like it: {listed((other.place.within for other in rest), most=5)}."
            several = [SEVERAL_EVENTS] if first.code == "given-twice" else []
            kept.append(first._replace(advice=(*(several or first.advice), more)))
    return kept


def _rows_by_event(layout: Layout) -> Iterator[tuple[object, str, Row]]:
    """Gives each row with the key and the label of its event. An empty cell of `Event` continues the one above."""
    columns = {role: layout.columns(role) for role in set(layout.roles.values())}
    telling = [*columns.get("Event", ()), *columns.get("Season", ())]
    part, heading, first_round = 0, "", ""
    values: dict[int, str] = {}
    for before, block in zip([None, *layout.blocks], layout.blocks, strict=False):
        sheet = "" if is_round_heading(block.sheet.name) else block.sheet.name
        first = Row(block, block.lines[0], block.sheet.rows[block.lines[0]], columns)
        title = next((title for title in reversed(block.titles) if not is_round_heading(title)), "")
        if before is None or (sheet and block.sheet is not before.sheet):
            part, heading, first_round, values = (
                0,
                title if len(layout.blocks) > 1 and not _is_alone(block, layout) else "",
                first.round,
                {},
            )
        elif "Event" not in columns and _starts_event(layout.shape, first, first_round, block.top != before.top):
            part, heading, first_round = part + 1, title or str(part + 2), first.round
        for line in block.lines:
            row = Row(block, line, block.sheet.rows[line], columns)
            values |= {n: cells.without_time(row.cells[n]) for n in telling if n in row.cells}
            named = [values.get(n, "") for n in columns.get("Event", ())]
            label = " ".join([text for text in named if not cells.is_date(text)] or named) or heading or sheet
            key = (sheet, part, *(name_key(values.get(n, "")) for n in telling))
            yield (key if layout.shape == "match list" else (id(layout), key)), clean(label), row


def _is_alone(block: Block, layout: Layout) -> bool:
    return sum(other.sheet is block.sheet for other in layout.blocks) == 1


def _starts_event(shape: Shape, first: Row, first_round: str, has_header: bool) -> bool:
    """Tells whether the rows under a further heading are another event."""
    if shape == "placings":
        return "Place" not in first.columns or 1 in (cells.read_place(first.get("Place")) or ())
    if shape != "match list":
        return shape != "list of players"
    if first.round:
        return first.round == first_round and bool(first.block.titles or has_header) and _follows_later_round(first)
    return has_header or any(map(cells.read_date, first.block.titles))


def _follows_later_round(first: Row) -> bool:
    """Tells whether a round starts again here, and does not merely go on below a note."""
    sheet = first.block.sheet
    above = next(
        (
            sheet.rows[n]
            for n in range(first.line - 1, 0, -1)
            if n != first.block.top and len(sheet.rows.get(n, ())) > 1
        ),
        {},
    )
    return "Round" not in first.columns or above.get(first.columns["Round"][0]) != first.round


def _is_event(draft: Draft) -> bool:
    """Tells an event from the notes or totals that stand below one."""
    roles = ("Name", "Player", "Player 2", "Loser")
    deciding = [role for role in draft.rows[0].columns if role in ("Place", "Opponent") or role.startswith("Round ")]
    return any(any(map(row.get, roles)) and (not deciding or any(map(row.get, deciding))) for row in draft.rows)
