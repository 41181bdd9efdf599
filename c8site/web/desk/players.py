"""The list of players, checking them in, and each one's own page."""

from dataclasses import dataclass, replace

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.editing.typed import field, find_players
from c8site.load import Loaded
from c8site.model import Event, Player
from c8site.names import clean, folded, name_key, sort_key
from c8site.parse.keys import PLAYER_KEYS
from c8site.problems import refuse
from c8site.render.theme import digest
from c8site.rules.schedule import swiss_rounds
from c8site.web.context import current_site
from c8site.web.desk import arrivals
from c8site.web.desk.fields import Field, changed, fields_of, sent
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.web.desk.next_step import late_arrivals, next_step
from c8site.web.desk.refusals import attempt
from c8site.wording import listed, quoted

MOST_SUGGESTIONS = 2000
USUAL = ("shown as", "table", "avoid", "sits out")  # the other keys are folded away


@dataclass(frozen=True, kw_only=True)
class PlayerRow:
    id: str
    name: str
    words: str  # by which they are found
    checked_in: bool
    away: bool
    tags: list[str]


def _row(player: Player, kept_out: dict[str, str]) -> PlayerRow:
    left = "Dropped" if player.dropped_after == 0 else f"Dropped after round {player.dropped_after}"
    tags = {
        "Disqualified": player.disqualified,
        left: player.dropped_after is not None,
        kept_out.get(player.name, ""): player.name in kept_out,
        f"Joined in round {player.joined}": player.first_round > 1,
        f"Sits out round {listed(player.sits_out)}": player.sits_out,
        f"Apart from {listed(player.avoid, most=2)}": player.avoid,
        f"Table {player.table}": player.table,
        f"Pod {player.pod}, seat {player.seat}" if player.seat else f"Pod {player.pod}": player.pod,
        "No deck": not player.brought_deck,
        f"Shown as {player.shown_as}": player.shown_as,
    }
    return PlayerRow(
        id=f"player-{digest(player.name.encode())}",
        name=player.name,
        words=folded(f"{player.name} | {player.shown_as}"),
        checked_in=player.checked_in,
        away=player.disqualified or player.dropped_after is not None,
        tags=[tag for tag, holds in tags.items() if holds],
    )


def _kept_out(loaded: Loaded) -> dict[str, str]:
    """Before round 1, an empty tick says enough."""
    if (results := loaded.results) is None:
        return {}
    late = dict.fromkeys(results.left_out if results.status != "upcoming" else (), "Left out: not checked in")
    return late | dict.fromkeys(results.waiting_list, "Waiting list")


def _suggestions(event: Event) -> list[str]:
    """Those who have played here before, the latest first."""
    past = [each.event for each in current_site().events().values() if each.event]
    past.sort(key=lambda each: str(each.settings.date or ""), reverse=True)
    names = {name_key(player.name): player.name for each in reversed(past) for player in each.players}
    recent = dict.fromkeys(name_key(player.name) for each in past for player in each.players)
    here = {name_key(player.name) for player in event.players}
    return [names[key] for key in recent if key not in here][:MOST_SUGGESTIONS]


@blueprint.get("/events/<slug>/players")
def players(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    event, kept_out = loaded.event, _kept_out(loaded)
    listed_ = sorted(event.players if event else (), key=lambda player: sort_key(player.name))
    return page(
        "players",
        event=head,
        rows=[_row(player, kept_out) for player in listed_],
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

    return attempt(change, lambda: players(slug), "")


@blueprint.post("/events/<slug>/check-in")
def check_in(slug: str) -> ResponseReturnValue:
    """The button names the player under `in` or `out`. With neither, it is everyone."""
    name = request.form.get("in") or request.form.get("out")
    typed = {"checked in": "" if "out" in request.form else "yes"}

    def tick(event: Event) -> Event:
        if name:
            return actions.change_player(event, name, typed)
        return replace(event, players=tuple(replace(player, checked_in=True) for player in event.players))

    row = f"player-{digest(name.encode())}" if name else None
    return attempt(
        lambda: session(slug).apply(tick), lambda: players(slug), url_for("desk.players", slug=slug, _anchor=row)
    )


def _fields(player: Player) -> list[Field]:
    name = Field(name="rename", label="Name", value=player.name, help="A new spelling goes into every round too.")
    keys = sorted(PLAYER_KEYS, key=lambda key: key.key not in USUAL)
    return [name, *fields_of(player, keys)]


@blueprint.get("/events/<slug>/player")
def player(slug: str) -> ResponseReturnValue:
    head, loaded = heading(slug), current_site().event(slug)
    event, key = loaded.event, name_key(request.args.get("name", ""))
    found = next((p for p in event.players if name_key(p.name) == key), None) if event else None
    if event is None or found is None:
        return redirect(url_for("desk.players", slug=slug)) if request.method == "GET" else players(slug)
    coming = max((round_.number for round_ in event.rounds if round_.tables), default=0) + 1
    may_sit_out = coming <= swiss_rounds(event) and coming not in found.sits_out
    return page(
        "player",
        event=head,
        row=_row(found, _kept_out(loaded)),
        player=found,
        fields=_fields(found),
        others=[other.name for other in event.players if other is not found],
        sit_out=coming if may_sit_out else 0,
        begun=bool(event.rounds),
        waiting=bool(loaded.results and found.name in loaded.results.waiting_list),
        coming=actions.round_to_join(event),
    )


@blueprint.post("/events/<slug>/player")
def change_player(slug: str) -> ResponseReturnValue:
    name, form = request.args.get("name", ""), request.form

    def change(event: Event) -> Event:
        (old,) = find_players(event, [name])
        if "drop" in form:
            return event if old.dropped_after is not None else actions.drop_player(event, name)
        if "remove" in form:
            return actions.remove_player(event, name)
        if "sit out" in form:
            return actions.change_player(
                event, name, {"sits out": ",".join([*map(str, old.sits_out), form["sit out"]])}
            )
        if "was rename" not in form:
            return actions.change_player(event, name, sent(["dropped after", "disqualified", "joined"]))
        typed = changed(_fields(old))
        event = actions.change_player(event, name, typed)
        return actions.rename_player(event, name, typed["rename"]) if "rename" in typed else event

    def change_and_follow() -> None:
        before = current_site().event(slug).require_event().players
        after = session(slug).apply(change).loaded.require_event().players
        for old, new in zip(before, after, strict=False):
            if "rename" in form and name_key(old.name) == name_key(name) and old.name != new.name:
                current_site().room(slug).rename(old.name, new.name)

    return attempt(change_and_follow, lambda: player(slug), url_for("desk.players", slug=slug))
