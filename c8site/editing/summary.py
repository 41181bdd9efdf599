"""Says in one line what a change to an event did, for whoever made it and for the list of changes."""

from dataclasses import replace

from c8site.formats.difference import ChangedEntry, Difference, RoundChange, changed_keys, difference
from c8site.model import Event, Player, Table
from c8site.names import without_double_stops
from c8site.parse.keys import Key, as_written
from c8site.rules.match import Undecided, decide
from c8site.rules.schedule import format_of, terms_of
from c8site.wording import capitalized, counted, listed, quoted, score_best_first


def change_in_words(change: Difference) -> str:
    line = "; ".join(_parts(change)) or "wrote out the list of players"
    return without_double_stops(f"{capitalized(line)}.")


def _parts(change: Difference) -> list[str]:
    """A phrase for each thing that changed."""
    before = {player.name for player in change.old.players}
    players = change.players
    if not change.old.listed:  # a list that is written out for the first time is no news
        pairs = zip([*change.old.players, *[None] * len(change.new.players)], change.new.players, strict=False)
        players = [ChangedEntry(n, old, new) for n, (old, new) in enumerate(pairs) if old != new]
    if renamed := {c.old.name: c.new.name for c in players if c.old and c.new and c.new.name not in before}:
        rest = _parts(difference(change.old.renamed(renamed), change.new))
        return [*(f"renamed {old} to {new}" for old, new in renamed.items()), *rest]
    parts = [setting_change_in_words(change.new, key) for key in change.settings]
    if added := [c.new.name for c in players if c.new and not c.old]:
        parts.append(f"added {listed(added, most=6)}")
    parts += [f"removed {c.old.name}" for c in players if c.old and not c.new]
    parts += _players([(c.old, c.new) for c in players if c.old and c.new], change.new)
    paired = [
        r for r in change.rounds if any(not (c.old and c.new) or c.old.players != c.new.players for c in r.tables)
    ]
    if len(paired) > 2:
        return [*parts, _schedule(paired)]
    return parts + [_round(change.new, round_) for round_ in change.rounds]


def _schedule(rounds: list[RoundChange]) -> str:
    """Sums up a change to a round robin's schedule."""
    tables = [table for round_ in rounds for table in round_.tables]
    if any(table.old for table in tables):
        return "drew the schedule again"
    return f"scheduled {counted(len(tables), 'match', 'matches')} in {counted(len(rounds), 'round')}"


def _value(value: object) -> str:
    written = as_written(value)
    return quoted(value) if isinstance(value, str) else str(written)


def setting_change_in_words(event: Event, key: Key) -> str:
    value = getattr(event.settings, key.attribute)
    if key.key == "finished":
        return "ended the event" if value else "opened the event again"
    return f"set {key.key} to {_value(value)}" if key.key in event.stated else f"cleared {key.key}"


def _players(pairs: list[tuple[Player, Player]], event: Event) -> list[str]:
    if len(pairs) > 1 and all(new.pod and old.seat != new.seat for old, new in pairs):
        return [f"seated {counted(len(pairs), 'player')} for the draft"]
    if len(pairs) < 4:
        return [part for old, new in pairs for part in player_changes_in_words(old, new, event)]
    verb = "checked in" if all(new.checked_in and not old.checked_in for old, new in pairs) else "changed"
    return [f"{verb} {counted(len(pairs), 'player')}"]


def player_changes_in_words(old: Player, new: Player, event: Event) -> list[str]:
    """What changed about one player, such as "dropped Ada after round 2"."""
    name, left = new.name, new.dropped_after
    dropped = f"dropped {name} after round {left}" if left else f"dropped {name} before round 1"
    if left and (format_ := format_of(event)).any_order and left <= format_.group_rounds:
        dropped = f"dropped {name}, who forfeits any match that is open"
    in_words = {
        "checked in": f"checked in {name}" if new.checked_in else f"took back the check-in of {name}",
        "dropped after": f"brought {name} back" if left is None else dropped,
        "disqualified": f"disqualified {name}" if new.disqualified else f"took back the disqualification of {name}",
    }
    values = {key.key: getattr(new, key.attribute) for key in changed_keys(old, new)}
    facts = [f"{k}: {_value(v) if as_written(v) != '' else 'cleared'}" for k, v in values.items() if k not in in_words]
    said = [words for key, words in in_words.items() if key in values]
    return [*said, f"changed {name} ({', '.join(facts)})"] if facts else said


def _round(event: Event, change: RoundChange) -> str:
    number, old, new = change.number, change.old, change.new
    if new is None:
        return f"took out round {number}"
    if not new.tables:
        return f"round {number}: a bye for {listed(bye.player for bye in new.byes)}"
    if old is None or not old.tables:
        return f"paired round {number}"
    tables = [(c.position, c.old, c.new) for c in change.tables if c.new]
    if all(was is None for _, was, _ in tables) and tables:
        return f"round {number}: seated {listed(name for _, _, table in tables for name in table.players)}"
    if change.byes or any(not (c.old and c.new) or c.old.players != c.new.players for c in change.tables):
        byes = f"; a bye for {listed(bye.player for bye in new.byes)}" if change.byes and new.byes else ""
        return f"changed who plays whom in round {number}{byes}"
    numbers = new.table_numbers
    results = [f"table {numbers[n]}: {_result(event, number, was, now)}" for n, was, now in tables if was]
    return f"round {number}, " + ("; ".join(results) if len(results) < 4 else counted(len(results), "result"))


def _result(event: Event, number: int, old: Table, new: Table) -> str:
    seats = " v ".join(new.players)
    if not old.misread and replace(old, deck_owner=new.deck_owner, slot=new.slot) == new:
        return f"{seats}, " + (
            f"slot {new.slot or 'cleared'}" if old.slot != new.slot else f"deck owner {new.deck_owner or 'cleared'}"
        )
    if not new.has_outcome:
        return f"cleared the result of {seats}"
    return result_in_words(event, number, new)


def result_in_words(event: Event, round_number: int, table: Table) -> str:
    """A table's result, such as "Ada beat Ben 2-1"."""
    match, seats = decide(table, terms_of(event, round_number)), " v ".join(table.players)
    if match.winner:
        beaten = listed(name for name in table.players if name != match.winner)
        if len(table.players) != 2:
            how = ""
        elif table.forfeits:
            how = " by forfeit"
        elif (table.cards or table.sudden_death) and len(set(match.score.wins)) == 1:
            how = " in sudden death" if table.sudden_death else " on cards"
        else:
            how = f" {score_best_first(match.score.wins, match.score.drawn_games, '-')}"
        return f"{match.winner} beat {beaten}{how}"
    if len(table.forfeits) == len(table.players):
        return f"{listed(table.players)} forfeited"
    if match.outcome == Undecided("a result") and table.forfeits:
        return f"{listed(table.forfeits)} forfeited, and the others play on"
    return f"{listed(table.players)} drew" if match.over else f"{seats} is level, and not yet decided"
