"""A round robin at the desk: the grid of everyone against everyone, with who is behind and what is overdue."""

import datetime
from dataclasses import dataclass
from statistics import median_low

from flask import request, url_for

from c8site.names import sort_key
from c8site.render.league import Crosstable, Meeting, league_of
from c8site.rules.results import Results

BEHIND_BY = 2  # more open matches than most players have; one more may only be a rest in an odd field


@dataclass(frozen=True, kw_only=True)
class Grid:
    table: Crosstable  # by name, so that no result moves a cell
    matches: int
    left: dict[str, int]  # each player's open matches
    behind: list[str]
    overdue: list[tuple[str, Meeting]]  # each match once, with one of its players, the oldest first
    leavers: set[str]
    today: datetime.date

    @property
    def to_play(self) -> int:
        return sum(self.left.values()) // 2


def grid_of(results: Results | None) -> Grid | None:
    if not (results and (league := league_of(results))):
        return None
    names, today = sorted(results.players, key=sort_key), datetime.date.today()
    if not (tables := league.crosstables(names, len(names))):
        return None
    leavers = {name for name, player in results.players.items() if player.dropped_after is not None}
    left = {name: len(league.to_play.get(name, ())) for name in tables[0].opponents}
    late = [(name, m) for name in left for m in league.to_play.get(name, ()) if m.due and m.due < today]
    usual, owing = median_low([n for name, n in left.items() if name not in leavers] or [0]), dict(late)
    return Grid(
        table=tables[0],
        matches=sum(len(played.matches) for played in results.group_stage),
        left=left,
        behind=[name for name, n in left.items() if name in owing or n >= usual + BEHIND_BY],
        overdue=sorted(((name, m) for name, m in late if name < m.opponent), key=lambda each: each[1][1:3]),
        leavers=leavers,
        today=today,
    )


def opens_on_grid(results: Results) -> bool:
    """Whether the grid is the first screen of a round robin. On the day of one that has no due dates, a round is."""
    settings = results.settings
    is_tonight = settings.date and not (settings.days_per_round or settings.is_long_league(datetime.date.today()))
    return results.in_any_order and not is_tonight


def back_to_view(slug: str) -> str:
    """The address of the round, or of the grid, from which a form was sent."""
    return url_for("desk.round", slug=slug, round=request.args.get("round"), grid=request.args.get("grid"))
