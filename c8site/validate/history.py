"""Rounds that don't follow from one another, and players who can't have been where they are written."""

from c8site.model import Table
from c8site.problems import Place, Problems
from c8site.rules.attendance import plays
from c8site.rules.knockout import Knockout
from c8site.rules.match import Match, Playing
from c8site.rules.results import Results
from c8site.rules.schedule import Played
from c8site.wording import listed

# Advice that holds at the desk and on the command line.
PAIR_AGAIN = 'pair the round again ("c8site pair --redo")'
SEAT_LATE = 'seat the late arrivals ("c8site pair --rest")'


def describe(table: Table) -> str:
    names = " v ".join(table.players)
    return f"table {table.number} ({names})" if table.number else names


def still_needs(match: Match) -> str:
    """What to enter for a table that is not decided."""
    if match.outcome == Playing("cards"):
        advice = "Enter the cards that each held at time, or who won sudden death."
        return f"{describe(match.table)} is level, and a knock-out has no draws. {advice}"
    if match.outcome == Playing("sudden death"):
        return f"{describe(match.table)} is level on games and on cards. Enter who won sudden death."
    return f"{describe(match.table)} has no result. Enter it, or who forfeited."


def check_rounds(results: Results, problems: Problems) -> None:
    settings, expected = results.settings, 1
    sound = not problems.failed
    for played in results.rounds:
        number, place = played.number, played.round.place
        if number != expected:
            message = f"round {number} is recorded but round {expected} is not. Enter it, or renumber this one."
            problems.error(place, "round-missing", message)
        expected = number + 1
        if settings.format == "swiss" and settings.rounds and not settings.top_cut and number > settings.rounds:
            message = f'this is round {number}, but "rounds" is {settings.rounds}. Raise it, or set a "top cut".'
            problems.error(place, "too-many-rounds", message)
        _check_seats(results, played, problems, sound)
        for match in played.matches:
            if match.over or match.table.misread:
                continue
            if played is not results.rounds[-1]:
                problems.error(match.table.place, "no-result", f"a later round is recorded, but {still_needs(match)}")
            elif settings.finished:
                problems.warn(match.table.place, "no-result", f"the event is marked finished, but {still_needs(match)}")
            elif match.outcome != Playing("a result"):
                problems.warn(match.table.place, "no-result", still_needs(match))


def _check_seats(results: Results, played: Played, problems: Problems, sound: bool) -> None:
    round_, number, size = played.round, played.number, results.settings.table_size
    seated: dict[str, Place] = {}
    taken: dict[tuple[str, int], Place] = {}
    entries = [(t.players, t.number, t.slot, t.place, t.misread) for t in round_.tables]
    for names, table, slot, place, misread in entries + [
        ((b.player,), None, b.slot, b.place, False) for b in round_.byes
    ]:
        if len(names) > size:
            message = f'{len(names)} players sit here, but "table size" is {size}. Raise it, or split the table.'
            problems.error(place, "table-too-large", message)
        for kind, value in (("table", table), ("slot", slot)):
            if value and (kind, value) in taken:
                message = f"round {number} has {kind} {value} twice (see {taken[kind, value].within}). Renumber one."
                (problems.warn if kind == "table" else problems.error)(place, "given-twice", message)
            elif value:
                taken[kind, value] = place
        for name in names:
            player = results.players.get(name)
            if name in seated and not misread:
                message = f"{name} is in round {number} twice (see {seated[name].within}). Correct one of the names."
                problems.error(place, "seated-twice", message)
            elif player and not player.is_in(number):
                late = number < player.first_round
                when = f"joined in round {player.joined}" if late else f"dropped after round {player.dropped_after}"
                redo = f", or {PAIR_AGAIN}" if played is results.rounds[-1] else ""
                problems.error(place, "not-in", f"{name} is in round {number}, but {when}. Correct one of them{redo}.")
            seated[name] = place
    missing = [name for name, player in results.players.items() if name not in seated and plays(player, number)]
    if missing and sound and played.paired and not played.terms.knockout:
        problems.warn(
            round_.place,
            "missed-round",
            f"round {number} does not list {listed(missing)}, so it counts as missed. "
            'If they came late or left, fill in "joined" or "dropped after".',
        )


def check_knockout(results: Results, problems: Problems) -> None:
    knockout = results.knockout if results.knockout_rounds or results.settings.top_cut else None
    if knockout is None:
        return
    for played, losses in zip(knockout.rounds, knockout.losses_before, strict=True):
        entries = [(t.players, describe(t), t.place) for t in played.round.tables]
        if knockout.third_place in played.matches:
            del entries[played.matches.index(knockout.third_place)]
        for names, what, place in entries + [((b.player,), "this bye", b.place) for b in played.round.byes]:
            for name in names:
                if losses[name] > knockout.double:
                    problems.error(
                        place,
                        "already-out",
                        f"{name} went out in round {knockout.exits[name].round}, so {what} in round {played.number} "
                        'can\'t stand. Correct that result or this name; "c8site pair --redo" pairs an unplayed '
                        "last round again.",
                    )
    if not problems.failed:
        _check_draw(knockout, problems)
    cut = results.cut
    if cut and cut.seeds != cut.earned:
        extra, left_out = ([n for n in a if n not in b] for a, b in ((cut.seeds, cut.earned), (cut.earned, cut.seeds)))
        differences = [f"{verb} {listed(names)}" for verb, names in (("has", extra), ("lacks", left_out)) if names]
        problems.warn(
            knockout.rounds[0].round.place,
            "other-cut",
            f"against the Swiss standings, the recorded top cut {' and '.join(differences)}. It stands as recorded. "
            'If someone left before it, fill in "dropped after".',
        )
    elif cut and cut.tied and not knockout.rounds:
        lucky = [name for name in cut.tied if name in cut.seeds]
        message = f"{listed(cut.tied)} are level on the cut line. The seeded draw gives it to {listed(lucky)}."
        problems.warn(results.event.place_of("top cut"), "cut-tie", message)


def _check_draw(knockout: Knockout, problems: Problems) -> None:
    """Any pairing is accepted. One that c8site would not have made may be left over from a corrected result."""
    redo = f"If a result was corrected, correct these too, or {PAIR_AGAIN}."
    if knockout.fixed and knockout.rounds and knockout.bracket is None:
        strays = [match.table for match in knockout.tree.strays] if knockout.tree else []
        what = listed(map(describe, strays), most=6) if strays else "the players and the first round"
        problems.warn(
            strays[0].place if strays else knockout.rounds[0].round.place,
            "off-bracket",
            f"the bracket has no place for {what}. All stands as recorded; later rounds are drawn at random. {redo}",
        )
    elif knockout.double and not knockout.fixed:
        for played, losses in zip(knockout.rounds, knockout.losses_before, strict=True):
            mixed = [table for table in played.round.tables if len({losses[name] for name in table.players}) > 1]
            if len(mixed) > 1:
                message = f"{listed(map(describe, mixed), most=6)} mix the two brackets. They stand as recorded. {redo}"
                problems.warn(mixed[0].place, "off-bracket", message)
