"""Checks for settings that contradict each other, or that do nothing."""

from c8site.model import Event, Settings
from c8site.problems import Problems
from c8site.rules.attendance import FEWEST_PLAYERS
from c8site.rules.results import Results
from c8site.rules.schedule import count_entered, is_double_elimination
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.validate.phrases import PLAY_ON
from c8site.wording import counted


def check_settings(results: Results, problems: Problems) -> None:
    event, settings = results.event, results.settings
    if settings.table_size > 2:
        for key, wrong, right in (
            ("best of", settings.best_of != 1, "1"),
            ("cut best of", settings.cut_best_of != 1 and "cut best of" in event.stated, "1"),
            ("points", not settings.points, "yes"),
        ):
            if wrong:
                message = f'tables of three or more are best of one and play for points. Set "{key}" to {right}.'
                problems.error(event.place_of(key), "contradiction", message)
    _check_unused(event, problems)
    if event.rounds and count_entered(event) < FEWEST_PLAYERS:
        problems.error(event.rounds[0].place, "too-few-players", too_few_players(event))
    is_short = settings.format == "swiss" and len(results.group_stage) < FEWEST_ROUNDS
    if settings.finished and is_short and not results.placings_only:
        problems.warn(
            event.place_of("finished"),
            "finished-early",
            f"the event is marked finished after {counted(len(results.group_stage), 'round')}, and the guidelines "
            f"ask for {FEWEST_ROUNDS}.",
            PLAY_ON,
        )


def too_few_players(event: Event) -> str:
    count = count_entered(event)
    return f"an event needs {FEWEST_PLAYERS} players or more, and this one has {count}. Add the others to the players."


def _check_unused(event: Event, problems: Problems) -> None:
    settings, default = event.settings, Settings()
    swiss, round_robin = settings.format == "swiss", settings.format == "round robin"
    elimination = settings.is_knockout
    knockout = elimination or bool(settings.top_cut)
    for key, unused, needs in (
        ("rounds", elimination, "Swiss or a round robin"),
        ("top cut", elimination, "Swiss or a round robin"),
        ("meetings", not round_robin, "a round robin"),
        ("days per round", not round_robin, "a round robin"),
        ("repeat byes", round_robin, "the Swiss format"),
        ("cut format", not settings.top_cut, 'a "top cut"'),
        ("draw", not elimination and not (settings.top_cut and settings.draw == "seeded"), "an elimination format"),
        ("draw", elimination and settings.table_size > 2, "tables of two"),
        ("third place", settings.table_size > 2, "tables of two"),
        ("third place", not knockout or is_double_elimination(settings), 'single elimination, or such a "top cut"'),
        ("third place", not elimination and settings.top_cut == 2, 'a "top cut" that has semi-finals'),
        ("avoid rounds", not swiss, "the Swiss format"),
        ("pod rounds", not swiss or settings.decks != "draft", "a draft in the Swiss format"),
        ("constructed", settings.decks != "personal", "personal decks"),
        ("matching discards", settings.decks == "random", "personal decks or a draft"),
    ):
        attribute = key.replace(" ", "_")
        if unused and getattr(settings, attribute) != getattr(default, attribute):
            advice = "Set it to no, or clear it" if getattr(settings, attribute) is True else "Clear it"
            problems.warn(event.place_of(key), "not-used", f'"{key}" only works with {needs}. {advice}.')
