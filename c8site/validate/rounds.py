"""Checks that the rounds follow from one another, and that each player can have been where they are written."""

from c8site.model import Player
from c8site.problems import Advice, Place, Problems
from c8site.rules.attendance import is_to_be_paired
from c8site.rules.match import PlayedRound, Undecided
from c8site.rules.results import Results
from c8site.validate.phrases import pair_again_advice, seat_late_advice, see_also, what_to_enter
from c8site.wording import listed


def check_rounds(results: Results, problems: Problems) -> None:
    """Check that the rounds follow one another, and that each has the right players and its results."""
    settings, expected = results.settings, 1
    sound = not problems.failed
    swiss_rounds = []  # in which everyone should be written
    for played in results.rounds:
        number, place = played.number, played.round.place
        if number != expected:
            message = f"round {number} is recorded but round {expected} is not. Enter it, or renumber this one."
            problems.error(place, "round-missing", message)
        expected = number + 1
        if not settings.is_knockout and settings.rounds and not settings.top_cut and number > settings.rounds:
            message = f'this is round {number}, but "rounds" is {settings.rounds}. Raise it, or set a "top cut".'
            problems.error(place, "too-many-rounds", message)
        in_any_order = results.format.any_order and not played.terms.knockout
        _check_seats(results, played, in_any_order, problems)
        if in_any_order:
            continue
        if sound and played.paired and not played.terms.knockout:
            swiss_rounds.append(played)
        for match in played.matches:
            if match.over or match.table.misread:
                continue
            if played is not results.rounds[-1]:
                problems.error(match.table.place, "no-result", f"a later round is recorded, but {what_to_enter(match)}")
            elif settings.finished:
                problems.warn(
                    match.table.place, "no-result", f"the event is marked finished, but {what_to_enter(match)}"
                )
            elif match.outcome != Undecided("a result"):
                problems.warn(match.table.place, "no-result", what_to_enter(match))
    for unplayed in results.event.rounds[len(results.rounds) :]:
        message = f"the event is marked finished, and round {unplayed.number} has no result, so it counts for nothing."
        problems.warn(unplayed.place, "no-result", message, "Enter its results, or delete it.")
    never_came = set(() if problems.failed else results.never_came)
    for played in swiss_rounds:
        _check_missing(results, played, never_came, problems)


def _check_seats(results: Results, played: PlayedRound, several_tables: bool, problems: Problems) -> None:
    round_, number, size = played.round, played.number, results.settings.table_size
    seated: dict[str, Place] = {}
    taken: dict[tuple[str, int], Place] = {}
    entries = [(t.players, t.number, t.slot, t.place, t.misread) for t in round_.tables]
    entries += [((b.player,), None, b.slot, b.place, False) for b in round_.byes]
    limited = {name: p for name, p in results.players.items() if p.joined or p.sits_out or p.dropped_after is not None}
    for names, table, slot, place, misread in entries:
        if len(names) > size:
            message = f'{len(names)} players sit here, but "table size" is {size}. Raise it, or split the table.'
            problems.error(place, "table-too-large", message)
        for kind, value in (("table", table), ("slot", slot)):
            if value and (kind, value) in taken:
                message = f"round {number} has {kind} {value} twice{see_also(taken[kind, value])}. Renumber one."
                (problems.warn if kind == "table" else problems.error)(place, "given-twice", message)
            elif value:
                taken[kind, value] = place
        if several_tables:
            seated.clear()
        for name in names:
            player = limited.get(name)
            if name in seated and not misread:
                message = f"{name} is in round {number} twice{see_also(seated[name])}. Correct one of the names."
                problems.error(place, "seated-twice", message)
            elif player and (not player.is_in(number) or (number in player.sits_out and not played.terms.knockout)):
                _report_absentee(player, played, place, played is results.rounds[-1], problems)
            seated[name] = place


def _report_absentee(player: Player, played: PlayedRound, place: Place, is_last: bool, problems: Problems) -> None:
    """Report a player who is written into a round from which their own facts keep them away."""
    name, number = player.name, played.number
    if number < player.first_round:
        key, fact = "joined", f"joined in round {player.joined}"
    elif player.left_before(number):
        key, fact = "dropped after", f"dropped after round {player.dropped_after}"
    else:
        key, fact = "sits out", "sits it out"
    unplayed = is_last and not any(table.has_outcome for table in played.round.tables)
    advice = pair_again_advice("Correct one of them, or") if unplayed else "Correct one of them."
    problems.error(place, "not-in", f"{name} is in round {number}, but {fact}{see_also(player.place_of(key))}.", advice)
    if key == "sits out":
        message = f"{name} sits out round {number}, but is in it{see_also(place)}."
        problems.error(player.place_of(key), "not-in", f'{message} If they played, take {number} out of "sits out".')


def _check_missing(results: Results, played: PlayedRound, never_came: set[str], problems: Problems) -> None:
    number, written = played.number, set(played.round.players)
    missing = [
        name for name, player in results.players.items() if name not in written and is_to_be_paired(player, number)
    ]
    missing = [name for name in missing if name not in never_came]
    if not missing:
        return
    advice: list[Advice] = ['If they came late, skipped it or left, fill in "joined", "sits out" or "dropped after".']
    if not played.matches:
        advice = ["It holds only byes, and they count. Delete it if it was never played."]
    elif results.playing and played is results.rounds[-1]:
        advice = [seat_late_advice("If they are here,"), 'If not, fill in "joined", "sits out" or "dropped after".']
    message = f"round {number} does not list {listed(missing)}, so it counts as missed."
    problems.warn(played.round.place, "missed-round", message, *advice)
