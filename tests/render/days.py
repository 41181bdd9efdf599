"""Seeded events with all that a real day brings, and their pages, without a file."""

import html
import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from c8site.club.load import Club
from c8site.club.people import People, slug
from c8site.club.privacy import PublicEvent, PublicName, Redactor
from c8site.club.settings import SiteSettings
from c8site.problems import Problems
from c8site.render.site import Site
from c8site.render.theme import BUILT_IN, Theme
from c8site.rules.results import Results
from tests.simulate import paired, score, start

KINDS = (
    {"top_cut": 4, "third_place": True},
    {"top_cut": 3, "points": True},
    {"top_cut": 4, "cut_format": "double elimination", "tie_breakers": False},
    {"table_size": 4, "top_cut": 4},
    {"decks": "draft", "capacity": 6},
    {"format": "single elimination", "third_place": True},
    {"format": "single elimination", "third_place": True, "draw": "seeded"},
    {"format": "double elimination"},
    {"format": "double elimination", "draw": "bracket"},
    {"format": "double elimination", "table_size": 3},
    {"format": "round robin", "top_cut": 4, "points": True},
)


@cache
def theme():
    return Theme(BUILT_IN)


def site_of(event, **settings):
    club = Club(Path(), SiteSettings(**settings), problems := Problems(), Redactor(People((), (), problems)))
    club.published[Path("e")] = PublicEvent(
        "e", Results(event), {n: PublicName(n, slug(n)) for n in Results(event).players}
    )
    return Site(club, theme())


def view_of(event):
    return site_of(event).event("e")


def text(event, name="index.html", **settings):
    page = site_of(event, **settings).page(f"events/e/{name}").decode()
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.replace("<bdi>", "").replace("</bdi>", ""))).split())


def changed(event, name, **facts):
    return replace(event, players=tuple(replace(p, **facts) if p.name == name else p for p in event.players))


def day(seed):
    """One event at each of its moments: announced, paired, half played, played, and ended early."""
    dice = random.Random(seed)
    event = start(dice.randint(5, 11), seed, **KINDS[seed % len(KINDS)])
    if dice.random() < 0.2:
        event = replace(event, players=(event.players[0], *(replace(p, checked_in=True) for p in event.players[1:])))
    if event.settings.format == "swiss":
        event = changed(event, event.players[1].name, sits_out=(2,))
    yield event
    while proposal := Results(event).next_round:
        event = paired(event)
        for round_ in proposal.rounds:
            before, after = event.rounds[: round_.number - 1], event.rounds[round_.number :]
            scored = tuple(score(table, proposal.terms, dice, forfeits=0.1) for table in round_.tables)
            for done in sorted({0, len(scored) // 2, len(scored)}):
                playing = replace(round_, tables=scored[:done] + round_.tables[done:])
                yield (event := replace(event, rounds=(*before, playing, *after)))
        yield replace(event, settings=replace(event.settings, finished=True))
        if (luck := dice.random()) < 0.3:
            leaving = {"dropped_after": round_.number} if luck < 0.2 else {"disqualified": True}
            event = changed(event, dice.choice(round_.players), **leaving)
            yield event
