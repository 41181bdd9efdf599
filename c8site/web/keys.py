"""This computer's secrets for a site. They are kept, so that open pages and helpers' phones outlast a restart."""

import contextlib
import hmac
import secrets
from pathlib import Path
from threading import Lock

from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, state_folder


class Keys:
    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, Lock()
        self._known: dict[str, str] = {}

    @property
    def link(self) -> str:
        """The secret in the link that makes another device the organizer's."""
        return self._get("link")

    def renew_link(self) -> None:
        """Every device that came in by the old link is shut out."""
        with self._lock:
            self._known["link"] = self._make("link")

    def sign(self, text: str) -> str:
        return hmac.new(self._get("forms").encode(), text.encode(), "sha256").hexdigest()[:32]

    def _get(self, name: str) -> str:
        with self._lock:
            if name not in self._known:
                with contextlib.suppress(OSError, ValueError):
                    self._known[name] = (self._root / STATE_FOLDER / f"{name}.key").read_text("ascii").strip()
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
