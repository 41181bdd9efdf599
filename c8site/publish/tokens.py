"""The token for GitHub: the pages on which one is made, and where it is kept, which is never the site folder."""

import contextlib
import os
import re
import sys
from collections.abc import Iterable, Sequence
from urllib.parse import urlencode, urlsplit

from c8site.problems import Link, Place, refuse

_PERMISSIONS = {"name": "c8site", "expires_in": 365, "contents": "write", "pages": "write"}
_NEW_TOKEN_PAGE = "https://github.com/settings/personal-access-tokens/new"
NEW_TOKEN = Link("Make a token", f"{_NEW_TOKEN_PAGE}?{urlencode(_PERMISSIONS | {'administration': 'write'})}")
NEW_LIMITED_TOKEN = Link("Make a limited token", f"{_NEW_TOKEN_PAGE}?{urlencode(_PERMISSIONS)}")
NEW_CLASSIC_TOKEN = Link(
    "Make a classic token", "https://github.com/settings/tokens/new?scopes=repo&description=c8site"
)
EDIT_TOKEN = Link("Open your tokens", "https://github.com/settings/personal-access-tokens")
TOKEN_VARIABLE = "C8SITE_TOKEN"


def checked_token(typed: str, place: Place) -> str:
    """Gives a pasted token, fine-grained or classic. Anything else may be a password, so it is refused."""
    if not re.fullmatch(r"(github_pat|gh[pousr])_\w{4,250}|[0-9a-f]{40}", typed.strip(), re.A):
        raise refuse(place, "github-token", "paste the whole token, which starts with github_pat_ or ghp_.")
    return typed.strip()


class TokenKeeper:
    """Keeps one club's token in memory and, where the system has a keyring, there too."""

    def __init__(self, api: str) -> None:
        self._service = f"c8site {urlsplit(api).netloc}"
        self._token = ""

    def find(self, repositories: Sequence[str]) -> str:
        """Gives the token that was last used for these repositories, or else for their owner. It may be empty."""
        if not self._token:
            kept = (self._keyring("get_password", key) for key in _keyring_keys(repositories))
            self._token = os.environ.get(TOKEN_VARIABLE, "").strip() or next(filter(None, kept), "")
        return self._token

    def use(self, token: str) -> None:
        self._token = token

    def keep(self, repositories: Sequence[str]) -> None:
        """Stores the token in use, once GitHub has accepted it."""
        for key in _keyring_keys(repositories) if self._token not in ("", os.environ.get(TOKEN_VARIABLE)) else ():
            if self._keyring("get_password", key) != self._token:
                self._keyring("set_password", key, self._token)

    def forget(self, repositories: Sequence[str]) -> None:
        token, self._token = self.find(repositories), ""
        for key in _keyring_keys(repositories):
            if token and self._keyring("get_password", key) == token:
                self._keyring("delete_password", key)

    def _keyring(self, function: str, *arguments: str) -> str:
        if sys.platform != "emscripten":
            import keyring

            with contextlib.suppress(Exception):  # a keyring that is absent, locked or broken raises errors of its own
                return getattr(keyring, function)(self._service, *arguments) or ""
        return ""


def _keyring_keys(repositories: Iterable[str]) -> list[str]:
    names = [name.lower() for name in repositories]
    return list(dict.fromkeys([*names, *(name.partition("/")[0] for name in names)]))
