"""The organizer's desk. Each view parses a form, calls an action of `editing`, and renders."""

from flask import Blueprint

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
