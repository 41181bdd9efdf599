"""The organizer's desk. Each view parses a form, calls an action of `editing`, and renders."""

# Importing a screen's module adds its routes to the blueprint.
from c8site.web.desk import events, file, pairing, phones, players, publish, results, rounds, settings, share, standings  # noqa: F401
from c8site.web.desk.frame import blueprint

__all__ = ["blueprint"]
