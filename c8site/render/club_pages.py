"""The files that look across events."""

from functools import partial

from c8site.club.seasons import seasons
from c8site.render.feeds import calendar, feed
from c8site.render.frame import Frame, Pages
from c8site.render.players import PlayerPages
from c8site.render.ratings import RatingPages
from c8site.render.seasons import season_files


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
    }
