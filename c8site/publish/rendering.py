"""The part of a build that renders the site's files and sets them aside, in this process and in its helpers."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, starmap
from pathlib import Path
from typing import TYPE_CHECKING

from c8site.club.load import Club
from c8site.club.privacy import PublicEvent, PublicName
from c8site.model import Event
from c8site.publish.folder import StagedFile, Staging
from c8site.publish.workers import shared_map
from c8site.render.event_pages import all_event_pages, prepare_event_pages
from c8site.render.frame import CardStyle, Frame, SiteFacts
from c8site.render.site import Site
from c8site.render.theme import Theme
from c8site.rules.results import Results

if TYPE_CHECKING:
    from concurrent.futures import Executor

_helpers_theme = cache(Theme)  # a helper ends with the build, so its theme can't go out of date


def stage_site(
    club: Club, url: str, helpers: "Executor | None", event_done: Callable[[], object], staging: Staging
) -> Iterator[StagedFile]:
    """Renders every file, and sets it aside. Helpers get only finished events, as a next round needs private facts."""
    site = Site(club, Theme(club.root), url)

    def here(slug: str) -> tuple[bool, list[StagedFile]]:
        return True, list(starmap(staging.add, site.event_pages(slug)))

    own_work = chain(
        ((False, [staging.add(*page)]) for page in site.club_pages()),
        (here(event.slug) for event in club.events if event.results.status != "finished"),
    )
    finished = [(e.slug, e.results.event, e.who) for e in club.events if e.results.status == "finished"]
    there = partial(_stage_in_helper, club.root, site.frame.site, site.frame.card_style, staging)
    for is_event, files in shared_map(helpers, there, lambda facts: here(facts[0]), finished, own_work):
        if is_event:
            event_done()
        yield from files


def prepare_helper(root: Path) -> None:
    """Gets a helper ready to render, which takes as long as the build takes to check the club."""
    prepare_event_pages(_helpers_theme(root))


def _stage_in_helper(
    root: Path, head: SiteFacts, style: CardStyle, staging: Staging, facts: tuple[str, Event, dict[str, PublicName]]
) -> tuple[bool, list[StagedFile]]:
    slug, event, who = facts
    pages = all_event_pages(Frame(head, _helpers_theme(root), style), PublicEvent(slug, Results(event), who))
    return True, list(starmap(staging.add, pages))
