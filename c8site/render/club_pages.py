"""The files that look across events."""

from collections.abc import Callable
from functools import cache, partial

from c8site.club.privacy import Published
from c8site.club.seasons import seasons
from c8site.render.cards import event_path
from c8site.render.feeds import calendar, feed
from c8site.render.frame import Frame, Pages
from c8site.render.players import PlayerPages
from c8site.render.ratings import RatingPages
from c8site.render.seasons import season_files

CARD = "card.png"  # beside a finished event's page


def club_pages(frame: Frame) -> Pages:
    club = frame.club
    its_seasons = seasons(club.events, club.settings.seasons)
    ratings = RatingPages(frame) if club.settings.ratings else None
    return {
        "feed.xml": frame.lazy("feed.xml", partial(feed, frame)),
        "events.ics": partial(calendar, frame),
        **PlayerPages(frame, its_seasons, ratings).files(),
        **season_files(frame, its_seasons),
        **(ratings.files() if ratings else {}),
        **_cards(frame),
    }


def _cards(frame: Frame) -> Pages:
    @cache
    def painter() -> Callable[[Published], bytes]:
        from c8site.render.results_card import look_of, results_card  # with the fonts, only when one is asked for

        return partial(results_card, look_of(frame))

    def card(event: Published) -> bytes:
        return painter()(event)

    finished = (event for event in frame.club.events if event.results.status == "finished")
    return {event_path(event.slug, CARD): partial(card, event) for event in finished}
