"""A repository that the site or the backup goes to. `git.py` and `github.py` each reach one in their own way."""

import hashlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

Listing = dict[str, str]  # each file's `blob_sha`, by its path
Changes = Mapping[str, bytes | None]  # by path; None deletes

_NAME = r"([A-Za-z0-9][\w-]*/(?!\.+(?:/|$))[\w.-]+?)"
_GITHUB_ADDRESS = re.compile(
    rf"(?:(?:\w+://)?(?:[^/@]+@)?(?:www\.)?github\.com[:/]){_NAME}(?:\.git)?(?:[/?#].*)?", re.A
)


class Snapshot(NamedTuple):
    """A branch at one moment. One that does not exist yet has no commit."""

    branch: str
    commit: str = ""
    tree: str = ""
    files: Listing = {}  # noqa: RUF012
    has_parents: bool = False


class Remote(Protocol):
    """A repository whose branches can be listed, read and written."""

    name: str  # for messages, with no password in it
    identity: str  # the same for all the addresses of one repository

    async def open(self, *, create: str = "") -> None:
        """Makes sure that it can be reached. Where it can be made, `create` says how: "public" or "private"."""

    async def is_public(self) -> bool:
        """Whether anyone can read it. If that can't be found out, it is refused."""

    async def snapshot(self, branch: str = "") -> Snapshot:
        """Lists a branch as it is now. With no name, that is the repository's main one."""

    async def read(self, shas: Collection[str]) -> dict[str, bytes]:
        """Fetches the contents of some files of the last snapshot."""

    async def write(self, base: Snapshot, changes: Changes, message: str, *, keep_history: bool) -> str:
        """Makes one commit of all the changes or none, and gives its name.

        Raises `BranchMoved` if `base` is out of date.
        """


class BranchMoved(Exception):
    """Someone else wrote to the branch first, so nothing was changed."""


def blob_sha(data: bytes) -> str:
    """Gives the hash by which git knows a file with these bytes."""
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def is_github_name(target: str, root: Path) -> bool:
    """Whether this is OWNER/NAME, and no git address or path."""
    return bool(re.fullmatch(_NAME, target, re.A)) and not target.endswith(".git") and not (root / target).is_dir()


def github_identity(name: str) -> str:
    """Gives the `Remote.identity` of the repository OWNER/NAME."""
    return f"github.com/{name.lower()}"


def github_name_in(address: str) -> str:
    """Finds OWNER/NAME in any address on github.com. It is empty for another host's."""
    return found[1] if (found := _GITHUB_ADDRESS.fullmatch(address)) else ""
