"""The organizer's desk. Each view parses a form, calls an action of `editing`, and renders."""

from c8site.web.desk import (  # noqa: F401  (each adds its routes)
    changes,
    file,
    github,
    home,
    new_event,
    pairing,
    player,
    players,
    results,
    room,
    rounds,
    settings,
    share,
    standings,
)
from c8site.web.desk.frame import blueprint

__all__ = ["blueprint"]
