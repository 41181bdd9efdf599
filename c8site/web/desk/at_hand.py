"""The events that a page can have without keeping the organizer waiting, on a site of many."""

import datetime
from typing import NamedTuple

from c8site.club.files import stamp
from c8site.load import Loaded
from c8site.web.context import current_site
from c8site.web.public import FEW, FIRST_READ


class AtHand(NamedTuple):
    events: dict[str, Loaded]
    unread: int


def events_at_hand() -> AtHand:
    """Those that are read already, those that were saved last, and any that has today's date in its file's name."""
    files, today = current_site().files.scan(), datetime.date.today().isoformat()
    unread = [slug for slug, file in files.items() if file.loaded is None]
    by_age = sorted(files, key=lambda slug: stamp(files[slug].path))
    left = {slug for slug in unread if today not in slug}.difference(by_age[-FIRST_READ:]) if len(unread) > FEW else ()
    return AtHand({slug: file.current() for slug, file in files.items() if slug not in left}, len(left))
