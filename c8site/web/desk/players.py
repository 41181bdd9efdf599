"""An event's list of players, where they are added and checked in, and each player's own screen."""

import contextlib
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.directory import Directory
from c8site.club.mentions import is_one_word
from c8site.editing import actions, pairing, people
from c8site.editing.typed import find_players
from c8site.load import Loaded
from c8site.model import Event, Player
from c8site.names import clean, name_key, sort_key
from c8site.parse.keys import PLAYER_KEYS
from c8site.problems import Problems, Refused, field_place, refuse
from c8site.render.league import league_of
from c8site.render.sentences import line_in_words
from c8site.rules.schedule import planned_group_rounds
from c8site.storage import digest
from c8site.web.desk.forms import (
    Field,
    as_sentence,
    attempt,
    changed_fields,
    fields_of,
    pasted_players,
    problems_at_field,
    read_players,
    require_seating_as_shown,
    seating_stamp,
    sent_fields,
)
from c8site.web.desk.frame import (
    blueprint,
    change_club,
    draw_sending_tab,
    event_heading,
    keep_for_next_page,
    render_page,
    sending_tab,
    session,
)
from c8site.web.desk.importing import ask_for_names
from c8site.web.desk.next_step import late_arrivals, next_step
from c8site.web.desk.pairing import Paired, change_pairing
from c8site.web.site import current_site
from c8site.wording import listed, quoted

MOST_SUGGESTIONS = 2000
REGULARS = 24  # who get a button each
MOST_QUESTIONS = 5  # the others come as these are answered


@dataclass(frozen=True, kw_only=True)
class PlayerRow:
    """A line of the list of players."""

    id: str
    name: str
    names: list[str]  # by which they are found
    checked_in: bool
    away: bool
    tags: list[str]


def _id(name: str) -> str:
    return f"player-{digest(name.encode())}"


def _player_row(player: Player, why_out: dict[str, str]) -> PlayerRow:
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
        names=[name for name in (player.name, player.shown_as) if name],
        checked_in=player.checked_in,
        away=player.disqualified or player.dropped_after is not None,
        tags=[tag for tag, holds in tags.items() if holds],
    )


def _kept_out(loaded: Loaded) -> dict[str, str]:
    """Says why each player who is kept out has no place. Before round 1, an empty tick says enough."""
    if (results := loaded.results) is None:
        return {}
    late = dict.fromkeys(results.left_out if results.status != "upcoming" else (), "Not checked in")
    return late | dict.fromkeys(results.waiting_list, "Waiting list")


def _as_the_club_shows(directory: Directory, player: Player) -> Player:
    """The player with the `shown as` that the register or another event gives them, if this event gives none."""
    member = directory.find(player.name)
    return replace(player, shown_as=member.shown_as) if member and member.shown_as else player


@blueprint.get("/events/<slug>/players")
def players(slug: str) -> str:
    head, loaded = event_heading(slug), current_site().event(slug)
    event, why_out = loaded.event, _kept_out(loaded)
    listed_ = sorted(event.players if event else (), key=lambda player: sort_key(player.name))
    directory, names = current_site().directory_without(slug), [player.name for player in listed_]
    here, regulars = set(map(directory.find, names)), directory.regulars_first
    return render_page(
        "players",
        event=head,
        rows=[_player_row(_as_the_club_shows(directory, player), why_out) for player in listed_],
        regulars=[(each.name, each in here) for each in sorted(regulars[:REGULARS], key=lambda m: sort_key(m.name))],
        questions=list(islice(directory.newcomers_alike(names), MOST_QUESTIONS)),
        suggestions=[each.name for each in regulars[:MOST_SUGGESTIONS] if each not in here],
        capacity=event.settings.capacity if event else None,
        begun=bool(event and event.rounds),
        late=late_arrivals(loaded),
        next=next_step(loaded),
    )


@blueprint.post("/events/<slug>/players")
def add_players(slug: str) -> ResponseReturnValue:
    directory = current_site().directory_without(slug)

    def add(event: Event, new: list[Player]) -> Event:
        if "name" not in request.form:
            return actions.add_players(event, new)
        # Someone who is typed in alone stands at the desk, so they are here.
        here = any(player.checked_in for player in event.players)
        added = actions.add_players(event, [replace(new[0], checked_in=here)])
        member = directory.find(new[0].name)
        same = [p.name for p in event.players if member and directory.find(p.name) is member]
        if added == event or same:
            spelt = f", as {same[0]}" if added != event else ""
            message = f"{quoted(new[0].name)} is already listed{spelt}. If this is someone else, add an initial."
            raise refuse(field_place("name"), "given-twice", message)
        return added

    def change() -> str:
        name = clean(request.form.get("name", ""))
        warnings, upload = Problems(), request.files.get("upload")
        new = [Player(name, place=field_place("name"))] if name else pasted_players(warnings)
        if upload and (file := upload.filename):
            data = upload.read()
            try:
                new += read_players(data, file, "upload", warnings)
            except Refused as refused:
                is_table = data.strip() and not file.lower().endswith(".txt")
                if new or not is_table or refused.problems[-1].code != "unknown-headers":
                    raise
                return ask_for_names(data, file, slug)
        if not new:
            key = "name" if "name" in request.form else "players"
            raise refuse(field_place(key), "bad-name", "enter a name first.")
        added = session(slug).apply(lambda event: add(event, new)).description
        is_typed = name and request.form.get("form") != "regular"
        left_out = [f"{each.place.within.capitalize()}: {as_sentence(each)}" for each in warnings]
        note = keep_for_next_page(left_out) if added else "listed"
        return url_for("desk.players", slug=slug, note=note, typing="1" if is_typed else None)

    return attempt(change, lambda: players(slug))


@blueprint.post("/events/<slug>/check-in")
def check_in(slug: str) -> ResponseReturnValue:
    """Ticks or unticks the player named under `in` or `out`. With neither, it ticks everyone."""
    name = request.form.get("in") or request.form.get("out")
    typed = {"checked in": "" if "out" in request.form else "yes"}

    def tick(event: Event) -> Event:
        if name:
            return actions.change_player(event, name, typed)
        return replace(event, players=tuple(replace(player, checked_in=True) for player in event.players))

    then = url_for("desk.players", slug=slug, _anchor=_id(name) if name else None)
    return attempt(lambda: session(slug).apply(tick), lambda: players(slug), then)


USUAL = ("shown as", "table", "avoid", "sits out")  # the other keys are folded away


class MatchRow(NamedTuple):
    """One of a player's matches or byes."""

    round: int
    table: int | None  # a bye has none
    words: str


@dataclass(frozen=True, kw_only=True)
class PlayerView:
    """One player's own screen."""

    row: PlayerRow
    facts: Player
    usual: list[Field]
    more: list[Field]
    others: list[str]
    matches: list[MatchRow]
    sit_out: int  # the round that they could skip, or 0
    may_remove: bool
    open_matches: int  # of a round robin, which a drop forfeits
    has_unplayed_seat: bool
    place_from: int  # the round from which someone on the waiting list could play, or 0


def _fields(player: Player) -> tuple[list[Field], list[Field]]:
    name = Field(name="rename", label="Name", value=player.name, help="A new spelling goes into every round too.")
    usual = fields_of(player, (key for key in PLAYER_KEYS if key.key in USUAL))
    return [name, *usual], fields_of(player, (key for key in PLAYER_KEYS if key.key not in USUAL))


def _matches(loaded: Loaded, name: str) -> list[MatchRow]:
    if (results := loaded.results) is None:
        return []
    said = {id(line.match): line_in_words(line, name) for line in results.histories[name]}
    rows = []
    for round_, _, matches, _ in results.rounds:
        for number, match in zip(round_.table_numbers, matches, strict=True):
            if name in match.table.players:
                waiting = f"No result yet against {listed(other for other in match.table.players if other != name)}"
                rows.append(MatchRow(round_.number, number, said.get(id(match), waiting)))
        rows += [MatchRow(round_.number, None, "Bye") for bye in round_.byes if bye.player == name]
    return rows


@blueprint.get("/events/<slug>/player")
def player(slug: str) -> ResponseReturnValue:
    head, loaded = event_heading(slug), current_site().event(slug)
    event, key = loaded.event, name_key(request.args.get("name", ""))
    found = next((p for p in event.players if name_key(p.name) == key), None) if event else None
    if event is None or found is None:
        return redirect(url_for("desk.players", slug=slug)) if request.method == "GET" else players(slug)
    found = _as_the_club_shows(current_site().directory_without(slug), found)
    coming, (usual, more) = pairing.last_paired_round(event) + 1, _fields(found)
    row = _player_row(found, _kept_out(loaded))
    may_sit_out = event.settings.format == "swiss" and coming <= planned_group_rounds(event) and not row.away
    league = loaded.results and league_of(loaded.results)
    view = PlayerView(
        row=row,
        facts=found,
        usual=usual,
        more=more,
        others=[other.name for other in event.players if other.name != found.name],
        matches=_matches(loaded, found.name),
        sit_out=coming if may_sit_out and coming not in found.sits_out else 0,
        open_matches=len(league.to_play.get(found.name, ())) if league else 0,
        may_remove=not event.rounds,
        has_unplayed_seat=pairing.unplayed_seat(event, found.name) is not None,
        place_from=actions.round_to_join(event) if loaded.results and found.name in loaded.results.waiting_list else 0,
    )
    return render_page("player", event=head, player=view)


def _set_shown_as(name: str, shown: str) -> None:
    """Hides or shows a name in the register, where that outlasts this event."""
    with problems_at_field("shown as", lambda problem: problem.place.field):
        change_club(lambda club: people.hide(club, name, shown) if shown else people.show(club, name))


@blueprint.post("/events/<slug>/player")
def change_player(slug: str) -> ResponseReturnValue:
    name, form = request.args.get("name", ""), request.form

    def typed_over(old: Player) -> dict[str, str]:
        drawn = _as_the_club_shows(current_site().directory_without(slug), old)
        return changed_fields(each for part in _fields(drawn) for each in part)

    def change(event: Event) -> Event:
        (old,) = find_players(event, [name])
        if "remove" in form:
            return actions.remove_player(event, name)
        if "sit out" in form:
            skipped = ",".join([*map(str, old.sits_out), form["sit out"]])
            return actions.change_player(event, name, {"sits out": skipped})
        if "was rename" not in form:
            return actions.change_player(event, name, sent_fields(["dropped after", "disqualified", "joined"]))
        typed = typed_over(old)
        typed.pop("shown as", None)
        event = actions.change_player(event, name, typed)
        if "rename" not in typed:
            return event
        return people.rename_keeping_hidden(event, old, typed["rename"], current_site().directory_without(slug))

    def change_everywhere() -> str | None:
        """Changes the register, the event and its room, as far as the form concerns each."""
        room, event = current_site().room(slug), current_site().event(slug).require_event()
        (old,), before = find_players(event, [name]), event.players
        shown = typed_over(old).get("shown as")
        if shown is not None:
            change(event)  # so that a refusal comes before anything is written
            _set_shown_as(name, shown)
        after = session(slug).apply(change).loaded.require_event().players
        for old, new in zip(before, after, strict=False):
            if "rename" in form and name_key(old.name) == name_key(name) and old.name != new.name:
                room.rename(old.name, new.name)
        return url_for("desk.person", name=name) if shown and is_one_word(name) else None  # it asks about the word

    return attempt(change_everywhere, lambda: player(slug), url_for("desk.players", slug=slug))


@blueprint.get("/events/<slug>/drop")
def ask_when(slug: str) -> ResponseReturnValue:
    """Asks whether someone whose table has no result leaves now or after the round."""
    head, loaded, name = event_heading(slug), current_site().event(slug), request.args.get("name", "")
    if loaded.event is None or (seat := pairing.unplayed_seat(loaded.event, name)) is None:
        return player(slug)
    again = None
    with contextlib.suppress(Refused):  # such as with too few players left
        if pairing.may_pair_again(loaded.event):
            again = pairing.pair_again_after(loaded, pairing.absent_from_last_round(loaded.event, name))
    come_in = set(again.proposal.round.players).difference(loaded.event.rounds[-1].players) if again else ()
    seen = seating_stamp(loaded.event)
    return render_page(
        "drop", event=head, name=name, seat=seat, may_pair_again=bool(again), come_in=sorted(come_in), seen=seen
    )


@blueprint.post("/events/<slug>/drop")
def drop(slug: str) -> ResponseReturnValue:
    """Drops a player, or first asks when. A phone's request to drop is answered by this too."""
    name, when = request.args.get("name", ""), request.form.get("when")
    event = current_site().event(slug).event
    if not when and event and pairing.unplayed_seat(event, name):
        return redirect(url_for("desk.ask_when", slug=slug, name=name), 303)

    def make(loaded: Loaded) -> Paired:
        event = loaded.require_event()
        (leaver,) = find_players(event, [name])
        if leaver.dropped_after is not None and not pairing.unplayed_seat(event, leaver.name):  # a double tap
            return event, ()
        if when:
            require_seating_as_shown(event)
        if when == "pair again":
            due = pairing.pair_again_after(loaded, pairing.absent_from_last_round(event, name))
            return due.event, due.problems
        return (pairing.give_up_seat if when == "now" else actions.drop_player)(event, name), ()

    then = url_for(sending_tab(), slug=slug)
    return attempt(lambda: change_pairing(slug, make), lambda: ask_when(slug) if when else draw_sending_tab(slug), then)
