"""A knock-out's matches as boxes, each with arrows to where its players go next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from c8site.club.privacy import PublicName
from c8site.render.rounds import seat_scores
from c8site.render.sentences import how_decided, match_names
from c8site.rules.bracket import Bracket, EmptySeat, Side, TreeMatch
from c8site.rules.knockout import Knockout
from c8site.rules.larger_tables import split_into_tables
from c8site.rules.match import Match
from c8site.rules.results import Results
from c8site.rules.round_names import FINAL, THIRD_PLACE, RoundName, tree_names
from c8site.rules.schedule import terms_of

Part = Side | Literal["third"]


@dataclass(slots=True)
class Seat:
    """One player's line in a box, or the place where someone is still to come."""

    who: PublicName | None
    text: str = ""  # with nobody here yet, where they will come from
    seed: int | None = None
    score: str = ""
    won: bool = False
    source: int = 0
    drops_to: "Box | None" = None  # where this player goes after losing, unless the box's own arrow says it


@dataclass(eq=False)
class Box:
    """One match or bye, as it is drawn in a bracket."""

    side: Part
    round: int
    seats: list[Seat]
    number: int = 0  # a bye has none
    name: str = ""  # such as Semi-final
    note: str = ""
    feeders: "list[Box]" = field(default_factory=list)
    winner_to: "Box | None" = None
    loser_to: "Box | None" = None
    anchor: str = ""
    column: int = 0
    row: int = 0
    span: int = 1


def boxes_of(results: Results, knockout: Knockout, who: Mapping[str, PublicName]) -> list[Box]:
    """Makes a box for each match and bye of a knock-out, played or to come."""
    drawing, settings = _BoxMaker(results, knockout, who), results.settings
    # A random bracket is only a proposal until its first round is recorded.
    fixed = knockout.rounds or knockout.is_cut or settings.draw == "seeded"
    cut_short = settings.finished and not knockout.over
    bracket = knockout.bracket if fixed and not cut_short else None
    boxes = drawing.from_tree(bracket) if bracket else drawing.from_history()
    boxes += drawing.third_place(boxes)
    _aim_arrows(boxes)
    return boxes


def _aim_arrows(boxes: list[Box]) -> None:
    """Points each arrow at the player's next match past any bye, or at the bye while nothing is known beyond it."""

    def past_byes(box: Box | None) -> Box | None:
        while box and not box.number and box.winner_to:
            box = box.winner_to
        return box

    later: dict[PublicName | None, Box | None] = {}  # where each player goes from the boxes seen so far
    for n, box in reversed(list(enumerate(sorted(boxes, key=lambda box: box.round)))):
        box.anchor = f"m{box.number}" if box.number else f"b{n}"
        box.winner_to, box.loser_to = past_byes(box.winner_to), past_byes(box.loser_to)
        beaten = [seat for seat in box.seats if not seat.won]
        if len(beaten) == 1:
            box.loser_to = later.get(beaten[0].who, box.loser_to)
        elif any(seat.who in later for seat in beaten):
            box.loser_to = None
            for seat in beaten:
                seat.drops_to = later.get(seat.who)
        for seat in box.seats:
            if seat.who:
                later[seat.who] = box if box.number else later.get(seat.who, past_byes(box)) if seat.won else None


class _BoxMaker:
    """Makes a knock-out's boxes, from its fixed bracket or else from the rounds that were played."""

    def __init__(self, results: Results, knockout: Knockout, who: Mapping[str, PublicName]) -> None:
        self.knockout, self.who, self.names = knockout, who, match_names(results)
        self.seeds = knockout.seed_numbers
        self.numbers = count(1)
        rounds = [played.round for played in knockout.rounds[-1:]]
        self.table_numbers = {id(t): n for r in rounds for t, n in zip(r.tables, r.table_numbers, strict=True)}

    def seat(self, name: str, match: Match | None = None, won: bool = False) -> Seat:
        score = ""
        if match and match.over:
            won, score = match.winner == name, seat_scores(match)[match.table.players.index(name)]
        return Seat(self.who[name], "", self.seeds.get(name), score, won)

    def describe(self, box: Box, match: Match) -> None:
        playing = "" if match.over else f"Playing at table {self.table_numbers[id(match.table)]}"
        box.note = how_decided(match, terms_of(self.knockout.event, box.round)) or playing
        box.name = self.names.get((box.round, match.table.players[0]), "")

    def third_place(self, boxes: list[Box]) -> list[Box]:
        """The box of the match for third place: as recorded, as due, or with its seats still to be filled."""
        knockout, settings, match = self.knockout, self.knockout.event.settings, self.knockout.third_place
        if knockout.semi_finals:
            number = knockout.semi_finals.round + 1
            seats = [self.seat(name, match) for name in knockout.playing_for_third]
        else:
            last = max(boxes, key=lambda box: box.round, default=None)
            semis = [box for box in last.feeders if box.number] if last and settings.third_place else []
            if not (last and last.name == FINAL and knockout.places_by_round and len(semis) == 2):
                return []
            number, seats = last.round, [_beaten_in(semi) for semi in semis]
        if not seats or (settings.finished and not match):
            return []
        box = Box("third", number, seats, next(self.numbers), THIRD_PLACE)
        for semi in () if knockout.semi_finals else semis:
            semi.loser_to = box
        if match:
            self.describe(box, match)
        return [box]

    def from_history(self) -> list[Box]:
        knockout, boxes = self.knockout, []
        last: dict[str, Box] = {}  # the box that each player has just won
        for played, losses in zip(knockout.rounds, knockout.losses_before, strict=True):
            gone = sum(exit_.round < played.number for exit_ in knockout.exits.values())
            final = knockout.double and len(knockout.seeds) - gone <= 2
            matches = (match for match in played.matches if match is not knockout.third_place)
            entries: list[tuple[tuple[str, ...], Match | None]] = [(match.table.players, match) for match in matches]
            for names, match in entries + [((bye.player,), None) for bye in played.round.byes]:
                side: Side = "final" if final else "losers" if any(losses[name] for name in names) else "winners"
                box = Box(side, played.number, [self.seat(name, match, match is None) for name in names])
                if match:
                    box.number = next(self.numbers)
                    self.describe(box, match)
                else:
                    box.note = "Bye"
                for name, seat in zip(names, box.seats, strict=True):
                    if name in last:
                        _link(last.pop(name), box, won=True)
                    if seat.won:
                        last[name] = box
                boxes.append(box)
        return boxes

    def from_tree(self, bracket: Bracket) -> list[Box]:
        boxes: dict[TreeMatch, Box] = {}
        # Stages with nothing but walk-overs take no round, and those still to come are counted on from today's.
        rounds = {node.stage: node.round for node in reversed(bracket.nodes) if node.round}
        due = {
            node.stage
            for node in bracket.nodes
            if node.winner is EmptySeat.UNKNOWN and EmptySeat.NOBODY not in node.seats
        }
        upcoming, to_come = self.knockout.next_number, tree_names(bracket)
        rounds |= zip(sorted(due - rounds.keys()), count(upcoming))
        for node in bracket.nodes:
            empty = node.seats.count(EmptySeat.NOBODY)
            if empty == 2 or node.stage not in rounds or (empty and node.side == "losers"):
                continue
            walk_over = not node.match and (empty or node.loser is EmptySeat.NOBODY)
            after = [earlier.round + 1 for source in node.sources if (earlier := _origin(source, boxes)[1])]
            number = node.round or max(rounds[node.stage], *after, 0 if walk_over else upcoming)
            box = boxes[node] = Box(node.side, number, [], 0 if walk_over else next(self.numbers))
            if node.match:
                self.describe(box, node.match)
            elif walk_over:
                box.note = "Bye" if empty else "Walk-over"
            else:
                box.name = to_come.get(node, RoundName()).table
            for seat, source in zip(node.seats, node.sources, strict=True):
                role, origin = _origin(source, boxes)
                if origin and seat is not EmptySeat.NOBODY:
                    _link(origin, box, role == "winner")
                if isinstance(seat, str):
                    box.seats.append(self.seat(seat, node.match, node.winner == seat))
                elif seat is EmptySeat.UNKNOWN:
                    role, origin = _origin(source, boxes, byes=False)
                    number = origin.number if origin else 0
                    box.seats.append(Seat(None, f"{role.capitalize()} of match {number}", source=number))
            if node.side == "final" and not node.match and not walk_over and _first_final(node):
                box.note = "Played again if the unbeaten player loses"
        return list(boxes.values())


def _beaten_in(box: Box) -> Seat:
    if any(seat.won for seat in box.seats):
        return next(Seat(seat.who, seed=seat.seed) for seat in box.seats if not seat.won)
    return Seat(None, f"Loser of match {box.number}", source=box.number)


def _first_final(node: TreeMatch) -> bool:
    return all(not isinstance(source, tuple) or source[1].side != "final" for source in node.sources)


def _origin(source: object, boxes: Mapping[TreeMatch, Box], byes: bool = True) -> tuple[str, Box | None]:
    """The drawn match that a seat is filled from, looking through walk-overs that are not drawn."""
    while isinstance(source, tuple):
        role, node = source
        if node in boxes and (byes or boxes[node].number):
            return role, boxes[node]
        source = next((s for s, seat in zip(node.sources, node.seats, strict=True) if seat == node.winner), None)
    return "", None


def _link(earlier: Box, later: Box, won: bool) -> None:
    if won:
        if earlier.round < later.round:
            later.feeders.append(earlier)
        earlier.winner_to = later
    else:
        earlier.loser_to = later


PANEL_ROUNDS = 4
_TITLES: dict[Part, str] = {"winners": "Winners' bracket", "losers": "Losers' bracket", "final": "Final", "third": ""}


class Tree(NamedTuple):
    boxes: list[Box]
    rows: int
    lines: str  # an SVG path, in half columns and half rows


class Panel(NamedTuple):
    """A few rounds of one side of a bracket, which are shown side by side."""

    side: Part
    title: str
    rounds: list[str]  # the columns' headings
    trees: list[Tree]


def panels(results: Results, who: Mapping[str, PublicName]) -> list[Panel]:
    """Lays out an event's knock-out for its page."""
    if not (knockout := results.knockout):
        return []
    boxes, drawn = boxes_of(results, knockout, who), []
    for side, title in _TITLES.items():
        own = [box for box in boxes if box.side == side]
        rounds = sorted({box.round for box in own}, reverse=True)
        parts = [sorted(part) for part in reversed(split_into_tables(rounds, PANEL_ROUNDS))]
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
