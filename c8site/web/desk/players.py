"""The list of players: adding to it, and checking them in."""

from dataclasses import dataclass, replace

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.editing.typed import field
from c8site.load import Loaded
from c8site.model import Event, Player
from c8site.names import clean, folded, name_key, sort_key
from c8site.problems import refuse
from c8site.render.theme import digest
from c8site.web.context import current_site
from c8site.web.desk import arrivals
from c8site.web.desk.at_hand import events_at_hand
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.web.desk.next_step import late_arrivals, next_step
from c8site.web.desk.refusals import attempt
from c8site.wording import listed, quoted

MOST_SUGGESTIONS = 2000


@dataclass(frozen=True, kw_only=True)
class PlayerRow:
    id: str
    name: str
    words: str  # by which they are found
    checked_in: bool
    away: bool
    tags: list[str]


def _id(name: str) -> str:
    return f"player-{digest(name.encode())}"


def player_row(player: Player, why_out: dict[str, str]) -> PlayerRow:
    left = "Dropped" if player.dropped_after == 0 else f"Dropped after round {player.dropped_after}"
    tags = {
        "Disqualified": player.disqualified,
        left: player.dropped_after is not None,
        why_out.get(player.name, ""): player.name in why_out,
        f"Joined in round {player.joined}": player.first_round > 1,
        f"Sits out round {listed(player.sits_out)}": player.sits_out,
        f"Apart from {listed(player.avoid, most=2)}": player.avoid,
        f"Table {player.table}": player.table,
        f"Pod {player.pod}, seat {player.seat}" if player.seat else f"Pod {player.pod}": player.pod,
        "No deck": not player.brought_deck,
        f"Shown as {player.shown_as}": player.shown_as,
    }
    return PlayerRow(
        id=_id(player.name),
        name=player.name,
        words=folded(f"{player.name} | {player.shown_as}"),
        checked_in=player.checked_in,
        away=player.disqualified or player.dropped_after is not None,
        tags=[tag for tag, holds in tags.items() if holds],
    )


def kept_out(loaded: Loaded) -> dict[str, str]:
    """Before round 1, an empty tick says enough."""
    if (results := loaded.results) is None:
        return {}
    late = dict.fromkeys(results.left_out if results.status != "upcoming" else (), "Not checked in")
    return late | dict.fromkeys(results.waiting_list, "Waiting list")


def _suggestions(event: Event) -> list[str]:
    """Those who have played here before, the latest first."""
    past = [each.event for each in events_at_hand().events.values() if each.event]
    past.sort(key=lambda each: str(each.settings.date or ""), reverse=True)
    names = {name_key(player.name): player.name for each in reversed(past) for player in each.players}
    recent = dict.fromkeys(name_key(player.name) for each in past for player in each.players)
    here = {name_key(player.name) for player in event.players}
    return [names[key] for key in recent if key not in here][:MOST_SUGGESTIONS]


@blueprint.get("/events/<slug>/players")
def players(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    event, why_out = loaded.event, kept_out(loaded)
    listed_ = sorted(event.players if event else (), key=lambda player: sort_key(player.name))
    return page(
        "players",
        event=head,
        rows=[player_row(player, why_out) for player in listed_],
        wanted=folded(request.args.get("find", "")),
        suggestions=_suggestions(event) if event else [],
        capacity=event.settings.capacity if event else None,
        begun=bool(event and event.rounds),
        late=late_arrivals(loaded),
        next=next_step(loaded),
    )


@blueprint.post("/events/<slug>/players")
def add_players(slug: str) -> ResponseReturnValue:
    def add(event: Event, new: list[Player]) -> Event:
        if "name" not in request.form:
            return actions.add_players(event, new)
        # Someone who is typed in alone stands at the desk, so they are here.
        here = any(player.checked_in for player in event.players)
        added = actions.add_players(event, [replace(new[0], checked_in=here)])
        if added == event:
            message = f"{quoted(new[0].name)} is already listed. If this is someone else, add an initial."
            raise refuse(field("name"), "given-twice", message)
        return added

    def change() -> str:
        name = clean(request.form.get("name", ""))
        new = [Player(name, place=field("name"))] if name else arrivals.pasted() + arrivals.uploaded()
        if not new:
            key = "name" if "name" in request.form else "players"
            raise refuse(field(key), "bad-name", "enter a name first.")
        said = session(slug).apply(lambda event: add(event, new)).said
        return url_for("desk.players", slug=slug, note=None if said else "listed", typing="1" if name else None)

    return attempt(change, lambda: players(slug))


@blueprint.post("/events/<slug>/check-in")
def check_in(slug: str) -> ResponseReturnValue:
    """The button names the player under `in` or `out`. With neither, it is everyone."""
    name = request.form.get("in") or request.form.get("out")
    typed = {"checked in": "" if "out" in request.form else "yes"}

    def tick(event: Event) -> Event:
        if name:
            return actions.change_player(event, name, typed)
        return replace(event, players=tuple(replace(player, checked_in=True) for player in event.players))

    then = url_for("desk.players", slug=slug, _anchor=_id(name) if name else None)
    return attempt(lambda: session(slug).apply(tick), lambda: players(slug), then)
