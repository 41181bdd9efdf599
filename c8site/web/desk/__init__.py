"""The organizer's desk. Each view parses a form, calls an action of `editing`, and renders."""

# Importing a screen's module adds its routes to the blueprint.
from c8site.web.desk import (  # noqa: F401
    changes,
    events,
    file,
    importing,
    pairing,
    people,
    phones,
    players,
    publish,
    results,
    rounds,
    seasons,
    settings,
    share,
    standings,
    versions,
)
from c8site.web.desk.frame import blueprint

__all__ = ["blueprint"]
