"""One player's page: their matches so far, and all that can be changed about them."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.editing.typed import find_players
from c8site.load import Loaded
from c8site.model import Event, Player
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS
from c8site.render.sentences import line_in_words
from c8site.rules.schedule import swiss_rounds
from c8site.web.context import current_site
from c8site.web.desk import players
from c8site.web.desk.fields import Field, changed, fields_of, sent
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.web.desk.next_step import last_paired
from c8site.web.desk.refusals import attempt
from c8site.wording import listed

USUAL = ("shown as", "table", "avoid", "sits out")  # the other keys are folded away


class MatchRow(NamedTuple):
    round: int
    table: int | None  # a bye has none
    words: str


@dataclass(frozen=True, kw_only=True)
class PlayerView:
    row: players.PlayerRow
    facts: Player
    usual: list[Field]
    more: list[Field]
    others: list[str]
    matches: list[MatchRow]
    sit_out: int  # the round that they could skip, or 0
    may_remove: bool
    place_from: int  # the round from which someone on the waiting list could play, or 0


def _fields(player: Player) -> tuple[list[Field], list[Field]]:
    name = Field(name="rename", label="Name", value=player.name, help="A new spelling goes into every round too.")
    usual = fields_of(player, (key for key in PLAYER_KEYS if key.key in USUAL))
    return [name, *usual], fields_of(player, (key for key in PLAYER_KEYS if key.key not in USUAL))


def _matches(loaded: Loaded, name: str) -> list[MatchRow]:
    if (results := loaded.results) is None:
        return []
    said = {line.round: line_in_words(line, name) for line in results.histories[name]}
    rows = []
    for round_ in results.event.rounds:
        for number, table in zip(round_.table_numbers, round_.tables, strict=True):
            if name in table.players:
                waiting = f"No result yet against {listed(other for other in table.players if other != name)}"
                rows.append(MatchRow(round_.number, number, said.get(round_.number, waiting)))
        rows += [MatchRow(round_.number, None, "Bye") for bye in round_.byes if bye.player == name]
    return rows


@blueprint.get("/events/<slug>/player")
def player(slug: str) -> ResponseReturnValue:
    head, loaded = heading(slug), current_site().event(slug)
    event, key = loaded.event, name_key(request.args.get("name", ""))
    found = next((p for p in event.players if name_key(p.name) == key), None) if event else None
    if event is None or found is None:
        return redirect(url_for("desk.players", slug=slug)) if request.method == "GET" else players.players(slug)
    coming, (usual, more) = last_paired(event) + 1, _fields(found)
    row = players.player_row(found, players.kept_out(loaded))
    view = PlayerView(
        row=row,
        facts=found,
        usual=usual,
        more=more,
        others=[other.name for other in event.players if other is not found],
        matches=_matches(loaded, found.name),
        sit_out=coming if coming <= swiss_rounds(event) and coming not in found.sits_out and not row.away else 0,
        may_remove=not event.rounds,
        place_from=actions.round_to_join(event) if loaded.results and found.name in loaded.results.waiting_list else 0,
    )
    return page("player", event=head, player=view)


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
            skipped = ",".join([*map(str, old.sits_out), form["sit out"]])
            return actions.change_player(event, name, {"sits out": skipped})
        if "was rename" not in form:
            return actions.change_player(event, name, sent(["dropped after", "disqualified", "joined"]))
        typed = changed(each for part in _fields(old) for each in part)
        event = actions.change_player(event, name, typed)
        return actions.rename_player(event, name, typed["rename"]) if "rename" in typed else event

    def change_and_follow() -> None:
        before = current_site().event(slug).require_event().players
        after = session(slug).apply(change).loaded.require_event().players
        for old, new in zip(before, after, strict=False):
            if "rename" in form and name_key(old.name) == name_key(name) and old.name != new.name:
                current_site().room(slug).rename(old.name, new.name)

    return attempt(change_and_follow, lambda: player(slug), url_for("desk.players", slug=slug))
