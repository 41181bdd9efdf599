"""What the program that runs the app can do: `c8site serve` on a computer, or Python inside a browser."""

from collections.abc import Callable
from dataclasses import dataclass, field

from c8site.publish.github import api_address


@dataclass
class Host:
    # The app runs inside one person's browser: every request is the organizer's, and there is no room, git or thread.
    in_browser: bool = False
    # Where the room's phones reach the app, ending in a slash. Empty while the room is not let in.
    room_url: str = ""
    # Starts listening on the room's network and sets `room_url`, or raises `Refused`.
    let_room_in: Callable[[], None] | None = None
    # Where GitHub's API is.
    github: str = field(default_factory=api_address)
