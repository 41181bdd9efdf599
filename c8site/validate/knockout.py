"""Checks that a knock-out or top cut follows from the results before it."""

from c8site.problems import Problems
from c8site.rules.knockout import Knockout
from c8site.rules.results import Results
from c8site.validate.phrases import PLAY_ON, describe_table, pair_again_advice
from c8site.wording import counted, listed


def check_knockout(results: Results, problems: Problems) -> None:
    knockout = results.knockout if results.knockout_rounds or results.settings.top_cut else None
    if knockout is None:
        return
    _check_still_in(knockout, problems)
    if not problems.failed:
        _check_draw(knockout, problems)
        _check_first_round(results, knockout, problems)
        _check_ending(results, knockout, problems)
    _check_cut(results, knockout, problems)


def _check_still_in(knockout: Knockout, problems: Problems) -> None:
    semis = knockout.semi_finals
    for played, losses in zip(knockout.rounds, knockout.losses_before, strict=True):
        tables = (match.table for match in played.matches if match is not knockout.third_place)
        entries = [(table.players, table, table.place) for table in tables]
        for names, table, place in [*entries, *(((bye.player,), None, bye.place) for bye in played.round.byes)]:
            for name in (name for name in names if losses[name] > knockout.double):
                correct, third = "Correct that result or this name", ""
                advice = pair_again_advice(f"{correct}, or") if played is knockout.rounds[-1] else f"{correct}."
                if table and semis and set(names) == set(semis.beaten):
                    third = f"A match for third place belongs in round {semis.round + 1}, beside the final."
                what = f"{describe_table(table) if table else 'this bye'} in round {played.number}"
                message = f"{name} went out in round {knockout.exits[name].round}, so {what} can't stand."
                problems.error(place, "already-out", message, third, advice)


def _check_first_round(results: Results, knockout: Knockout, problems: Problems) -> None:
    """Warn where a typed first round leaves something open that the rules must then assume."""
    if not knockout.rounds:
        return
    first = knockout.rounds[0].round
    if knockout.with_slots:
        problems.warn(
            first.place,
            "no-slots",
            f"round {first.number} does not give every table and bye a slot, so the bracket depends on the order of "
            "the players. Don't sort them until c8site has written the slots, with its next change to this file.",
        )
    free = (results.settings.capacity or 0) - len(first.players)
    if results.waiting_list and free > 0 and not (knockout.is_cut or first.byes or results.status == "finished"):
        problems.warn(
            first.place,
            "waiting-list",
            f"round 1 leaves {counted(free, 'place')} free, and {listed(results.waiting_list)} count as waiting. "
            "If any of them had a bye, write it into round 1.",
        )


def _check_ending(results: Results, knockout: Knockout, problems: Problems) -> None:
    sharing = [name for name in knockout.present if not results.players[name].disqualified]
    if knockout.ended_early and len(sharing) > 1 and not knockout.decider:
        problems.warn(
            results.event.place_of("finished"),
            "finished-early",
            f"the event is marked finished while {listed(sharing)} are still in, so they share first place.",
            PLAY_ON,
        )


def _check_cut(results: Results, knockout: Knockout, problems: Problems) -> None:
    cut = results.cut
    if cut and cut.seeds != cut.earned:
        extra, left_out = ([n for n in a if n not in b] for a, b in ((cut.seeds, cut.earned), (cut.earned, cut.seeds)))
        differences = [f"{verb} {listed(names)}" for verb, names in (("has", extra), ("lacks", left_out)) if names]
        problems.warn(
            knockout.rounds[0].round.place,
            "other-cut",
            f"compared with the standings, the recorded top cut {' and '.join(differences)}. It stands as recorded. "
            'If someone left before it, fill in "dropped after".',
        )
    elif cut and cut.tied and not knockout.rounds:
        lucky = [name for name in cut.tied if name in cut.seeds]
        message = f"{listed(cut.tied)} are level on the cut line. The seeded draw gives it to {listed(lucky)}."
        problems.warn(results.event.place_of("top cut"), "cut-tie", message)


def _check_draw(knockout: Knockout, problems: Problems) -> None:
    """Warn of a pairing that c8site would not have made, which may be left over from a corrected result."""
    redo = pair_again_advice("If a result was corrected, correct these too, or")
    if knockout.fixed and knockout.rounds and knockout.bracket is None:
        strays = [match.table for match in knockout.tree.strays] if knockout.tree else []
        what = listed(map(describe_table, strays), most=6) if strays else "the players and the first round"
        problems.warn(
            strays[0].place if strays else knockout.rounds[0].round.place,
            "off-bracket",
            f"the bracket has no place for {what}. All stands as recorded; later rounds are drawn at random.",
            redo,
        )
    elif knockout.double and not knockout.fixed:
        for played, losses in zip(knockout.rounds, knockout.losses_before, strict=True):
            mixed = [table for table in played.round.tables if len({losses[name] for name in table.players}) > 1]
            if len(mixed) > 1:
                message = f"{listed(map(describe_table, mixed), most=6)} mix the two brackets. They stand as recorded."
                problems.warn(mixed[0].place, "off-bracket", message, redo)
