"""Settings and players that contradict each other, or that do nothing."""

from c8site.model import Event, Settings
from c8site.names import name_key
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.schedule import FEWEST_PLAYERS, FEWEST_ROUNDS, entered
from c8site.wording import counted, quoted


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
            f'{FEWEST_ROUNDS}. Clear "finished" if there is more to play.',
        )
    public: dict[str, str] = {name_key(player.name): player.name for player in event.players}
    for player in event.players:
        if player.dropped_after and player.dropped_after < player.first_round - 1:
            message = f"{player.name} joined in round {player.joined} but dropped after round {player.dropped_after}."
            problems.error(player.place, "contradiction", f"{message} Correct one of the two.")
        if player.shown_as and public.setdefault(name_key(player.shown_as), player.name) != player.name:
            message = f"{player.name} is shown as {quoted(player.shown_as)}, which another player here already uses."
            problems.error(player.place, "given-twice", f"{message} Choose another name.")
        if name_key(player.shown_as) == "bye":
            problems.error(player.place, "bad-name", 'nobody may be shown as "BYE". Choose another name.')


def too_few_players(event: Event) -> str:
    count = entered(event)
    return f"an event needs {FEWEST_PLAYERS} players or more, and this one has {count}. Add the others to the players."


def _check_idle(event: Event, problems: Problems) -> None:
    settings, default = event.settings, Settings()
    swiss = settings.format == "swiss"
    for key, idle, needs in (
        ("rounds", not swiss, "the Swiss format"),
        ("top cut", not swiss, "the Swiss format"),
        ("cut format", not settings.top_cut, 'a "top cut"'),
        ("draw", swiss and not (settings.top_cut and settings.draw == "seeded"), "an elimination format"),
        ("draw", not swiss and settings.table_size > 2, "tables of two"),
        ("constructed", settings.decks != "personal", "personal decks"),
        ("matching discards", settings.decks == "random", "personal decks or a draft"),
    ):
        attribute = key.replace(" ", "_")
        if idle and getattr(settings, attribute) != getattr(default, attribute):
            problems.warn(event.place_of(key), "not-used", f'"{key}" only works with {needs}. Clear it.')
