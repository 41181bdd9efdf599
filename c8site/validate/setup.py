"""Settings that contradict each other, or that do nothing."""

from c8site.model import Event, Settings
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.schedule import FEWEST_PLAYERS, FEWEST_ROUNDS, entered, is_double
from c8site.validate.history import PLAY_ON
from c8site.wording import counted


def check_setup(results: Results, problems: Problems) -> None:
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
    _check_idle(event, problems)
    if event.rounds and entered(event) < FEWEST_PLAYERS:
        problems.error(event.rounds[0].place, "too-few-players", too_few_players(event))
    if settings.finished and settings.format == "swiss" and len(results.swiss) < FEWEST_ROUNDS:
        problems.warn(
            event.place_of("finished"),
            "finished-early",
            f"the event is marked finished after {counted(len(results.swiss), 'round')}, and the guidelines ask for "
            f"{FEWEST_ROUNDS}.",
            PLAY_ON,
        )


def too_few_players(event: Event) -> str:
    count = entered(event)
    return f"an event needs {FEWEST_PLAYERS} players or more, and this one has {count}. Add the others to the players."


def _check_idle(event: Event, problems: Problems) -> None:
    settings, default = event.settings, Settings()
    swiss, knockout = settings.format == "swiss", settings.format != "swiss" or bool(settings.top_cut)
    for key, idle, needs in (
        ("rounds", not swiss, "the Swiss format"),
        ("top cut", not swiss, "the Swiss format"),
        ("cut format", not settings.top_cut, 'a "top cut"'),
        ("draw", swiss and not (settings.top_cut and settings.draw == "seeded"), "an elimination format"),
        ("draw", not swiss and settings.table_size > 2, "tables of two"),
        ("third place", settings.table_size > 2, "tables of two"),
        ("third place", not knockout or is_double(settings), 'single elimination, or such a "top cut"'),
        ("third place", swiss and settings.top_cut == 2, 'a "top cut" that has semi-finals'),
        ("avoid rounds", not swiss, "the Swiss format"),
        ("pod rounds", not swiss or settings.decks != "draft", "a draft in the Swiss format"),
        ("constructed", settings.decks != "personal", "personal decks"),
        ("matching discards", settings.decks == "random", "personal decks or a draft"),
    ):
        attribute = key.replace(" ", "_")
        if idle and getattr(settings, attribute) != getattr(default, attribute):
            advice = "Set it to no, or clear it" if getattr(settings, attribute) is True else "Clear it"
            problems.warn(event.place_of(key), "not-used", f'"{key}" only works with {needs}. {advice}.')
