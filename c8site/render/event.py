"""The pages of one event."""

import json
from collections.abc import Iterator, Sequence
from types import SimpleNamespace as View
from typing import Any

from c8site.club.load import Published
from c8site.names import unaccented
from c8site.render import sentences
from c8site.render.brackets import panels
from c8site.render.chart import rank_chart
from c8site.render.data import event_data
from c8site.render.frame import Frame, Page, event_card, qr_code
from c8site.render.prose import to_html
from c8site.render.rounds import by_name, proposal_view, round_view, slip_boxes
from c8site.render.theme import digest
from c8site.render.why import explain, signed
from c8site.rules import decks
from c8site.rules.schedule import minutes, terms_of
from c8site.rules.standings import STEPS, Standing, steps_in_use
from c8site.wording import counted

LARGE_FIELD = 256  # above it, opponents are named on the players' own pages only, to keep the event's page light
EXTRA_TURNS = 6


def event_pages(frame: Frame, event: Published) -> Iterator[Page]:
    """The event's own page comes first."""
    results, settings, card = event.results, event.results.settings, event_card(event)
    folder, data = f"events/{event.slug}/", event_data(results)
    rounds = [round_view(event, played) for played in results.rounds]
    after = [results.standings_after(played.number) for played in results.rounds]
    running = results.status == "running"
    terms = terms_of(results.event, max(1, len(rounds)))
    words = sentences.format_in_words(results)
    facts = (card.long_date, card.venue, card.season, settings.notes, *words, str(frame.site.show_next_round))
    version = digest(b"".join([*data.values(), "\n".join(facts).encode()]))
    shared: dict[str, Any] = {
        "event": card,
        "version": version,
        "steps": [STEPS[n] for n in steps_in_use(settings)] if results.swiss else [],
        "standings": _rows(event, results.standings, len(rounds)),
        "rounds": rounds,
        "current": rounds[-1] if running else None,
        "seats": by_name(event, rounds[-1]) if running else [],
        "random_decks": settings.decks == "random",
        "draft": _draft(event),
        "address": frame.address(f"{folder}index.html"),
        "clock": View(
            minutes=minutes(results.event, terms),
            round=len(rounds),
            at_time=sentences.at_time(terms),
            turns=0 if terms.knockout else EXTRA_TURNS,
        ),
    }
    _add_reasons(event, shared["standings"])
    about = ". ".join(filter(None, (card.progress, card.long_date, card.format, counted(card.players, "player"))))
    yield frame.page(
        f"{folder}index.html",
        "event.html",
        settings.name,
        f"{about}.",
        **shared,
        format_in_words=words,
        notes=to_html(settings.notes, 3),
        entrants=sorted(event.who.values(), key=lambda who: (unaccented(who.name), who.name)),
        proposal=proposal_view(event) if frame.site.show_next_round else None,
        panels=panels(results.knockout, event.who) if results.knockout else [],
        chart=rank_chart([after[played.number - 1] for played in results.swiss if played.over]),
        deck_lists=_deck_lists(event) if results.status == "finished" else [],
    )
    yield from ((folder + name, content) for name, content in data.items())
    qr = qr_code(shared["address"])
    extras: dict[str, tuple[str, dict[str, Any]]] = {
        "projector": ("Projector", {"qr": qr}),
        "standings": ("Standings", {}),
    }
    if results.status != "finished":
        extras["clock"] = "Clock", {}
        extras["pairings"] = "Pairings by name", {}
        extras["slips"] = "Match slips", {"boxes": slip_boxes(results, max(1, len(rounds)))}
        extras["poster"] = "Poster", {"qr": qr, "format_in_words": words}
    if shared["draft"]:
        extras["draft"] = "Draft seating", {}
    for name, (title, values) in extras.items():
        yield frame.page(f"{folder}{name}.html", f"day/{name}.html", f"{title}: {settings.name}", **shared, **values)
    for view, standings in zip(rounds, after, strict=True):
        values = shared | {"round": view, "standings": _rows(event, standings, view.number)}
        yield frame.page(
            f"{folder}round-{view.number}.html", "round.html", f"Round {view.number}: {settings.name}", **values
        )
    yield f"{folder}version.json", json.dumps({"version": version}).encode()


def _rows(event: Published, standings: Sequence[Standing], number: int) -> list[View]:
    """The standings after round `number`."""
    results = event.results
    steps = steps_in_use(results.settings) if results.swiss else []
    knockout = results.knockout if number > len(results.swiss) else None
    cut = set(results.cut.seeds) if results.cut and number >= len(results.swiss) > 0 else set()
    line = max((n for n, row in enumerate(standings) if row.player in cut), default=None)
    rows = []
    for n, row in enumerate(standings):
        player = results.players[row.player]
        exit_ = knockout.exits.get(row.player) if knockout else None
        tags = ["dropped"] * (player.left_before(number + 1) and not (exit_ and not exit_.dropped))
        tags += [f"out in round {exit_.round}"] if exit_ and not exit_.dropped and exit_.round <= number else []
        tags += ["level on the cut line"] * bool(
            results.knockout and results.cut and cut and row.player in results.cut.tied
        )
        tags += [f"bye in round {bye.round}" for bye in row.lines if bye.result == "bye"]
        rows.append(
            View(
                rank=row.rank,
                who=event.who[row.player],
                record="–".join(map(str, row.record)),
                figures=[signed(row.figures[step]) for step in steps],
                tags=", ".join(tags),
                cut_line=n == line and n + 1 < len(standings),
            )
        )
    return rows


def _add_reasons(event: Published, rows: list[View]) -> None:
    results, whys = event.results, explain(event.results)
    steps, small = steps_in_use(results.settings), len(rows) <= LARGE_FIELD
    for row, standing in zip(rows, results.standings, strict=True):
        name = standing.player
        row.why = why = whys[name]
        row.decisive = [steps.index(step) for step in why.decided_by if step]
        lines = (*standing.lines, *(line for line in results.histories[name] if line.round > len(results.swiss)))
        row.rounds = [(line.round, sentences.line_in_words(line, name)) for line in lines] if small else []


def _draft(event: Published) -> View | None:
    """The seating matters until round 1 is over."""
    results = event.results
    if results.settings.decks != "draft" or any(played.over for played in results.rounds) or not results.players:
        return None
    circles = [[event.who[name] for name in circle] for circle in decks.draft_circles(results.event)]
    cards = sum(map(len, circles)) * decks.POOL_SIZE
    return View(circles=circles, cards=cards, each=decks.POOL_SIZE, pile=decks.PILE_SIZE, passes=decks.PASSES)


def _deck_lists(event: Published) -> list[View]:
    results = event.results
    known, draft = decks.palette(results.event), results.settings.decks == "draft"
    return [
        View(
            who=event.who[player.name],
            colors=decks.deck_colors(player, known, draft),
            cards=[View(name=card.name, count=card.count, colors=decks.colors_of(card, known)) for card in player.deck],
        )
        for row in results.standings
        if (player := results.players[row.player]).deck
    ]
