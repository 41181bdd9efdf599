"""A knock-out laid out for drawing.

Each bracket is cut into panels of a few rounds, and each panel into its separate trees. So a field of any size is a
column of small drawings, which fit a phone and break cleanly across printed pages.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from c8site.club.privacy import Who
from c8site.render.bracket_boxes import Box, Part, boxes_of
from c8site.rules.larger_tables import split
from c8site.rules.results import Results

PANEL_ROUNDS = 4
_TITLES: dict[Part, str] = {"winners": "Winners' bracket", "losers": "Losers' bracket", "final": "Final", "third": ""}


class Tree(NamedTuple):
    boxes: list[Box]
    rows: int
    lines: str  # an SVG path, in half columns and half rows


class Panel(NamedTuple):
    side: Part
    title: str
    rounds: list[str]  # the columns' headings
    trees: list[Tree]


def panels(results: Results, who: Mapping[str, Who]) -> list[Panel]:
    if not (knockout := results.knockout):
        return []
    boxes, drawn = boxes_of(results, knockout, who), []
    for side, title in _TITLES.items():
        own = [box for box in boxes if box.side == side]
        rounds = sorted({box.round for box in own}, reverse=True)
        parts = [sorted(part) for part in reversed(split(rounds, PANEL_ROUNDS))]
        for part in parts:
            span = f"rounds {part[0]} to {part[-1]}" if part[1:] else f"round {part[0]}"
            name = ", ".join(filter(None, (title if knockout.double else "", span if parts[1:] else "")))
            drawn.append(Panel(side, name[:1].upper() + name[1:], [_heading(own, n) for n in part], _trees(own, part)))
    return drawn


def _heading(boxes: list[Box], number: int) -> str:
    names = {box.name for box in boxes if box.round == number and box.number}
    name = names.pop() if len(names) == 1 else ""
    return f"Round {number}" + (f": {name.replace('-final', '-finals')}" if name else "")


def _trees(boxes: list[Box], rounds: list[int]) -> list[Tree]:
    def place(box: Box, row: int, into: list[Box], lines: list[str]) -> None:
        feeders = [feeder for feeder in box.feeders if feeder.side == box.side and feeder.round in rounds]
        box.column, box.row = rounds.index(box.round), row
        for feeder in feeders:
            place(feeder, row, into, lines)
            row += feeder.span
        box.span = max(1, row - box.row)
        for feeder in feeders:
            start = f"M{2 * feeder.column + 1} {2 * feeder.row + feeder.span}"
            lines.append(f"{start}H{2 * box.column}V{2 * box.row + box.span}h1")
        into.append(box)

    def top_down(box: Box) -> Iterator[Box]:
        if box.round in rounds:
            yield box
        elif box.round > rounds[-1]:
            yield from (root for feeder in box.feeders if feeder.side == box.side for root in top_down(feeder))

    fed = {feeder for box in boxes for feeder in box.feeders}
    trees = []
    for root in (root for box in boxes if box not in fed for root in top_down(box)):
        placed: list[Box] = []
        lines: list[str] = []
        place(root, 0, placed, lines)
        trees.append(Tree(sorted(placed, key=lambda box: (box.column, box.row)), root.span, "".join(lines)))
    return trees
