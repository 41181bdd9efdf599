"""The commands that change one event: add, player, set, seat, score, undo and recover."""

from pathlib import Path
from typing import Any

import click

from c8site.club.folder import SETTINGS_FILE, enclosing_root
from c8site.commands import choose, console, other_events
from c8site.commands.announce import print_pairing, show_draft
from c8site.commands.options import (
    KeysCommand,
    column_option,
    file_argument,
    force_option,
    key_options,
    players_from_option,
    players_option,
    read_player_options,
    setting_options,
    typed_options,
)
from c8site.editing import actions, lost_results, pairing
from c8site.editing.session import Action, ChangeResult, Session
from c8site.editing.typed import find_players
from c8site.load import Loaded
from c8site.model import Event
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, TABLE_KEYS
from c8site.parse.values import split_list
from c8site.problems import Place, Problems, Refused, field_place, refuse
from c8site.rules.results import Results
from c8site.storage import display_path
from c8site.validate.pairing import check_draft_seating
from c8site.wording import counted, listed

_PLAYER_KEYS = [key for key in PLAYER_KEYS if key.kind != "cards"]
_TABLE_KEYS = [key for key in TABLE_KEYS if key.key != "table"]
_CURED_BY_PAIRING = {"already-out", "not-in"}
redo_option = click.option("--redo", is_flag=True, help="Also pair the last round again, if it has no results yet.")


@click.command()
@file_argument
@players_option
@players_from_option
@column_option
@force_option
def add(file: Path | None, players: str | None, players_from: Path | None, column: str | None, force: bool) -> None:
    """Add players who are not yet listed. Once the event has begun, they join it from now.

    \b
    Examples:
      c8site add --players "Finn,Gus"
      c8site add events/open.xlsx --players-from signups.csv
    """
    if not (split_list(players or "") or players_from):
        raise click.UsageError('Say who, with --players "Finn,Gus" or --players-from FILE.')
    problems = Problems()
    arrivals = read_player_options(players, players_from, column, problems)
    session = _open_session(file, force)
    there = actions.taken_name_keys(session.read().require_event())
    change = _apply(session, lambda event: actions.add_players(event, arrivals))
    if known := [player.name for player in arrivals if name_key(player.name) in there]:
        click.echo(f"Already listed: {listed(known, most=6)}. For a namesake, add an initial.")
    console.report(problems)
    if change.description and change.loaded.results:
        _advise_after_adding(change.loaded.results)


def _advise_after_adding(results: Results) -> None:
    newest, last = results.event.players[-1], results.rounds[-1] if results.rounds else None
    if last is None or newest.joined is None or newest.name in last.round.players:
        return
    if results.in_any_order:
        if results.unseated:
            console.print_next_step('"c8site pair --rest" gives them their matches.')
    elif results.knockout_rounds and results.group_stage:
        click.echo("The top cut has begun, so they have no match to play.")
    elif newest.joined > last.number and results.status != "finished":
        click.echo(f"They join in round {newest.joined}.")
    elif newest.joined == last.number and last.terms.knockout:
        console.print_next_step('"c8site pair --redo" draws round 1 again with them. Otherwise they wait for round 2.')
    elif newest.joined == last.number:
        console.print_next_step('"c8site pair --rest" seats them in this round.')


@click.command(cls=KeysCommand)
@file_argument
@click.option("--name", required=True, metavar="NAME", help="Who to change.")
@key_options(_PLAYER_KEYS)
@click.option(
    "--drop",
    is_flag=False,
    flag_value="ask",
    metavar="[now|after]",
    help="They leave. While their table has no result: now, with a forfeit or --redo, or after this round.",
)
@click.option("--rename", metavar="NEW", help="Correct their name, in every round too.")
@click.option("--remove", is_flag=True, help="Take them off the list. Only before round 1.")
@redo_option
@force_option
def player(
    file: Path | None,
    name: str,
    drop: str | None,
    rename: str | None,
    remove: bool,
    redo: bool,
    force: bool,
    **options: Any,
) -> None:
    """Change a player. An empty value, as in --dropped-after "", clears it.

    \b
    Examples:
      c8site player --name Ada --checked-in
      c8site player --name Ben --dropped-after 2
      c8site player --name Cy --drop now --redo
      c8site player --name Adda --rename Ada
    """
    from c8site.club import remembered
    from c8site.club.load import load_club
    from c8site.editing import people

    typed = typed_options(_PLAYER_KEYS, options)
    if remove == bool(typed or drop or rename is not None):
        raise click.UsageError("Give either what to change, as in --dropped-after 2, or --remove.")

    def action(event: Event) -> Event:
        if remove:
            return actions.remove_player(event, name)
        event = actions.change_player(event, name, typed)
        event = _dropped(event, name, when, redo) if when else event
        if rename is None:
            return event
        if club is None:
            return actions.rename_player(event, name, rename)
        return people.rename_keeping_hidden(event, find_players(event, [name])[0], rename, club.directory)

    session = _open_session(file, force)
    when = drop and _when_they_leave(session.read().require_event(), name, drop)
    root = enclosing_root(session.path.absolute().parent)
    club = load_club(root) if root and (remove or rename is not None) else None
    if club and (member := club.directory.find(name)) and member.shown_as and len(member.events) > 1:
        # This entry may be all that hides the name in their other events.
        remembered.add_hidden_names(club.root, dict.fromkeys(member.spellings.values(), member.shown_as))
    _apply(session, action, redo)


def _when_they_leave(event: Event, name: str, given: str) -> str:
    """Settles whether a drop is "now" or "after". That matters only while the player has a seat with no result."""
    if given not in ("ask", "now", "after"):
        raise click.UsageError("--drop takes now, after, or nothing. Put FILE before it.")
    (leaver,) = find_players(event, [name])
    if (seat := pairing.unplayed_seat(event, leaver.name)) is None:
        return "after"
    if given != "ask":
        return given
    question = f"{leaver.name} has not finished round {seat.round}. Do they leave now, or after it"
    if not console.on_terminal():
        advice = 'Give "--drop now" for a forfeit, "--drop now --redo" to pair the round again, or "--drop after".'
        raise refuse(field_place("drop"), "cannot-edit", f"{question}?", advice)
    return str(click.prompt(question, type=click.Choice(["now", "after"])))


def _dropped(event: Event, name: str, when: str, redo: bool) -> Event:
    if when == "after":
        return actions.drop_player(event, name)
    return pairing.absent_from_last_round(event, name) if redo else pairing.give_up_seat(event, name)


@click.command("set", cls=KeysCommand)
@file_argument
@setting_options
@force_option
def set_(file: Path | None, force: bool, **options: Any) -> None:
    """Change an event's settings. An empty value, as in --top-cut "", brings back the default.

    \b
    Examples:
      c8site set --rounds 4 --top-cut 4
      c8site set events/friday.xlsx --finished
    """
    if not (typed := typed_options(SETTINGS, options)):
        raise click.UsageError("Say what to change, as in --rounds 4.")
    change = _apply(_open_session(file, force), lambda event: actions.change_settings(event, typed))
    if typed.keys() & {"name", "date"}:
        console.report(other_events.same_name_warnings(change.loaded))


@click.command()
@file_argument
@force_option
def seat(file: Path | None, force: bool) -> None:
    """Record a draft's pods and seats. Run again, it seats only those who have no seat yet.

    \b
    Examples:
      c8site seat
      c8site seat events/draft.xlsx
    """
    session = _open_session(file, force)
    session.read().require_valid()
    change = session.apply(actions.seat_draft)
    results = change.loaded.require_valid()
    show_draft(results.event)
    _say(change)
    console.report(check_draft_seating(results))
    console.print_next_step('draft, and then run "c8site pair".')


@click.command()
@file_argument
@click.option("--table", type=int, metavar="N", help="The table's number.")
@click.option("--players", metavar="A,B", help="Or those who sit at it, in the order of your figures.")
@click.option(
    "--round", "round_", type=int, metavar="N", help="Default: the last. A league with several open needs it."
)
@key_options(_TABLE_KEYS)
@click.option("--clear", is_flag=True, help="Remove the table's result.")
@redo_option
@force_option
def score(
    file: Path | None,
    table: int | None,
    players: str | None,
    round_: int | None,
    clear: bool,
    redo: bool,
    force: bool,
    **options: Any,
) -> None:
    """Record or correct one table's result. What you give replaces the whole result.

    Figures go in the order in which the table's players are listed, or in which you name them.

    \b
    Examples:
      c8site score --table 3 --result 2-1
      c8site score --table 3 --games "W,4 2,W W,1"
      c8site score --players "Ben,Ada" --result 2-0
      c8site score --round 1 --table 2 --forfeit Ben
    """
    given = typed_options(_TABLE_KEYS, options)
    typed = {key: text for key, text in given.items() if text.strip() or key in ("deck owner", "slot")}
    if bool(typed) == clear:
        raise click.UsageError("Give either a result, as in --result 2-1, or --clear.")
    if (table is None) == (players is None):
        raise click.UsageError('Say which match, with either --table 3 or --players "Ada,Ben".')
    session, names = _open_session(file, force), []
    if round_ is None:  # the last round that was read may not be the last that was played
        (loaded := session.read()).require_unplayed(len(loaded.require_event().rounds) + 1)
    if table is None:
        event = session.read().require_event()
        names = [player.name for player in find_players(event, split_list(players or "") or [""], "players")]
        round_, table = actions.find_meeting(event, names, round_)
    change = _apply(session, lambda event: actions.record_result(event, table, typed, round_, names), redo)
    if change.loaded.results and not redo:
        _advise_after_score(change.loaded.results, table, round_)


def _advise_after_score(results: Results, table: int, round_: int | None) -> None:
    last, (scored, entry) = results.rounds[-1], actions.find_table(results.event, table, round_)
    playing = [match for _, match in results.open_matches]
    if results.settings.finished:
        console.print_next_step('the event is marked finished. "c8site standings" has its final places.')
    elif results.in_any_order and playing:
        console.print_next_step(f"{counted(len(playing), 'match', 'matches')} still to play.")
    elif entry.has_outcome and any(match.table == entry for match in playing) and scored.number == last.number:
        console.print_next_step("enter the same score again, with --cards or --sudden-death beside it.")
    elif scored.number < last.number and pairing.may_pair_again(results.event):
        console.print_next_step(
            f'round {last.number} stands as paired. If it has not begun, "c8site pair --redo" pairs it again.'
        )
    elif playing:
        console.print_next_step(f"{counted(len(playing), 'table')} still playing.")
    else:
        console.print_next_step("c8site standings" if results.status == "finished" else "c8site pair")


@click.command()
@file_argument
@force_option
def undo(file: Path | None, force: bool) -> None:
    """Take back c8site's last change to an event, and on a repeat the one before.

    It also brings back an event that was removed. For the site's settings and people, name c8site.yaml.

    \b
    Examples:
      c8site undo
      c8site undo events/friday.xlsx
    """
    from c8site.editing.site_change import note_undo, step_to_undo, undo_site_step

    root = enclosing_root(Path.cwd())
    if root and (step := step_to_undo(root, file)):
        click.echo(undo_site_step(root, step.number))
    elif file and file.name == SETTINGS_FILE:
        raise refuse(Place(SETTINGS_FILE), "cannot-undo", "c8site has made no change here that it could take back.")
    else:
        _say(_open_session(file, force).undo())
    if root:
        note_undo(root)


@click.command()
@file_argument
@click.option("--discard", is_flag=True, help="Leave the file as it is, and stop offering these results.")
@force_option
def recover(file: Path | None, discard: bool, force: bool) -> None:
    """Put back results that c8site recorded, after an older copy of the file was saved over them.

    \b
    Examples:
      c8site recover
      c8site recover events/friday.xlsx --discard
    """
    session = choose.session_for(file, force)
    session.read().require_valid()
    if not (lost := lost_results.find_lost(session.read())):
        click.echo(f"{session.place}: It has every result that c8site recorded.")
    elif discard:
        copy = lost_results.accept_as_it_is(session.read())
        kept = f" The file as c8site wrote it is {display_path(copy)}." if copy else ""
        click.echo(f"{session.place}: It stays without {lost_results.lost_in_words(lost)}.{kept}")
    else:
        _say(session.put_back_lost())


def _open_session(file: Path | None, force: bool) -> Session:
    """Opens the event that a command is about, and warns if an older copy has overwritten results in it."""
    session = choose.session_for(file, force)
    console.report(lost_results.lost_problems(session.read()))
    return session


def _apply(session: Session, action: Action, redo: bool | None = None) -> ChangeResult:
    """Applies an action, and prints what came of it. `redo` is the command's --redo, if it has one."""
    before, paired = session.read(), []

    def make(loaded: Loaded) -> Event:
        event = action(loaded.require_event())
        if redo:
            paired.append(pairing.pair_again_after(loaded, event))
        return paired[0].event if paired else event

    try:
        change = session.change(make)
    except Refused as refusal:
        console.report(refusal.problems)
        cured = redo is False and all(problem.code in _CURED_BY_PAIRING for problem in refusal.problems)
        may_redo = cured and pairing.may_pair_again(before.require_event())
        advice = " To make this change and pair the last round again in one step, add --redo." if may_redo else ""
        click.echo(f"Nothing was changed.{advice}", err=True)
        raise SystemExit(1) from None
    _say(change)
    _say_consequences(before, change.loaded)
    if paired:
        print_pairing(paired[0])
    else:  # when nothing changes, an old warning may say why
        old = {(p.code, p.message) for p in before.problems if p.severity == "warning" and change.description}
        console.report(p for p in change.loaded.problems if (p.code, p.message) not in old)
    return change


def _say(change: ChangeResult) -> None:
    said = change.description or "That is what the file says already, so nothing changes."
    click.echo(f"{display_path(change.loaded.path)}: {said}")


def _say_consequences(before: Loaded, after: Loaded) -> None:
    old, new = before.results, after.results
    if old is None or new is None:
        return
    if new.waiting_list and new.waiting_list != old.waiting_list:
        waiting = listed(new.waiting_list, most=6)
        click.echo(f'The event is full. On the waiting list: {waiting}. To let someone in, set their "joined".')
    if old.status == "finished" and new.status != "finished":
        click.echo('The event was finished, and now it is not. If that is a slip, "c8site undo" takes it back.')
