"""This computer's secrets for a site. They are kept, so that open pages and helpers' phones outlast a restart."""

import contextlib
import hmac
import secrets
import time
from pathlib import Path
from threading import Lock

from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, state_folder

LINK_SECONDS = 18 * 3600  # an older link is not taken up at a start, so last week's helpers are shut out


class Keys:
    """The secret of the helpers' link, and the one that signs forms and phones."""

    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, Lock()
        self._known: dict[str, str] = {}

    @property
    def link(self) -> str:
        """The secret in the link that makes another device the organizer's."""
        return self._get("link")

    def renew_link(self) -> None:
        """Makes a new secret link, which shuts out every device that came in by the old one."""
        with self._lock:
            self._known["link"] = self._make("link")

    def sign(self, text: str) -> str:
        return hmac.new(self._get("forms").encode(), text.encode(), "sha256").hexdigest()[:32]

    def _get(self, name: str) -> str:
        with self._lock:
            if name not in self._known:
                with contextlib.suppress(OSError, ValueError):
                    path = self._root / STATE_FOLDER / f"{name}.key"
                    if name != "link" or time.time() - path.stat().st_mtime < LINK_SECONDS:
                        self._known[name] = path.read_text("ascii").strip()
            if len(self._known.get(name, "")) < 32:
                try:
                    self._known[name] = self._make(name)
                except (OSError, Refused):  # a folder that can't be written to can still be shown
                    self._known[name] = secrets.token_hex(16)
            return self._known[name]

    def _make(self, name: str) -> str:
        key = secrets.token_hex(16)
        atomic_write(state_folder(self._root) / f"{name}.key", key.encode())
        return key
