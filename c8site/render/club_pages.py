"""The files that look across events."""

from c8site.render.feeds import feeds
from c8site.render.frame import Frame, Pages
from c8site.render.players import people_pages


def club_pages(frame: Frame) -> Pages:
    made = [*feeds(frame, list(frame.cards.values())), *people_pages(frame, frame.club, frame.cards)]  # type: ignore
    return {path: content.__bytes__ for path, content in made}
