"""One repository through GitHub's contents API, with each refusal in an organizer's words."""

import base64
import contextlib
import hashlib
import json
import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from typing import Any, NamedTuple
from urllib.parse import quote

from c8site import __version__
from c8site.problems import Place, Refused, refuse
from c8site.wording import counted

API = "https://api.github.com"
_NAME = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/)?([\w-]+/(?!\.+(?:/|$))[\w.-]+?)(?:\.git)?(?:[/?#].*)?", re.A
)


class Answer(NamedTuple):
    status: int
    headers: Message
    text: str


Send = Callable[[str, str, dict[str, str], str | None], Answer]  # raises OSError if no answer comes


def send_by_socket(method: str, url: str, headers: dict[str, str], body: str | None) -> Answer:
    """It follows no redirect, which would take the token along."""
    import http.client
    import urllib.request

    opener = urllib.request.OpenerDirector()
    for handler in (urllib.request.ProxyHandler, urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
        opener.add_handler(handler())
    headers = headers | {"User-Agent": f"c8site/{__version__}"}
    request = urllib.request.Request(url, body.encode() if body else None, headers, method=method)
    try:
        with opener.open(request, timeout=60) as response:
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))
    except http.client.HTTPException:
        raise OSError("the answer broke off") from None


@dataclass
class Connection:
    """The way to GitHub, and the only place where a token is ever kept."""

    api: str = API
    send: Send = send_by_socket
    tokens: dict[str, str] = field(default_factory=dict, repr=False)  # by repository
    notes: list[str] = field(default_factory=list)  # from the last save


def repository_name(typed: str, place: Place) -> str:
    """OWNER/NAME, also out of a pasted address."""
    if found := _NAME.fullmatch(typed.strip()):
        return found[1].lower()
    raise refuse(place, "bad-value", "type the repository as owner/name, or paste its address on github.com.")


def checked_token(typed: str, place: Place) -> str:
    if not re.fullmatch(r"github_pat_\w{1,250}", typed.strip(), re.A):
        message = "paste a fine-grained token, which starts with github_pat_."
        raise refuse(place, "github-token", f"{message} A password or a classic token would open your whole account.")
    return typed.strip()


def blob_sha(data: bytes) -> str:
    """What git calls a file with these bytes."""
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def newer(path: str) -> Refused:
    message = f"GitHub has a version of {path} that this desk has never had, so it may be newer. It was left alone."
    return refuse(Place(path), "github-newer", message)


class Repository:
    def __init__(self, connection: Connection, name: str) -> None:
        self.name, self._connection = name, connection

    def about(self) -> dict[str, Any]:
        if (about := self._ask("GET", "")) is None:
            message = f"GitHub shows this token no repository called {self.name}. Check the spelling,"
            raise _refusal("github-permission", f'{message} and that the token lists it under "Repository access".')
        return about

    def entry(self, path: str) -> dict[str, Any] | None:
        """A file, or a folder with its `entries`. Only this form of answer serves for a file over 1 MB."""
        return self._ask("GET", f"/contents/{quote(path)}", accept="application/vnd.github.object+json")

    def sha_of(self, path: str) -> str | None:
        return str(entry["sha"]) if (entry := self.entry(path)) else None

    def read(self, path: str) -> bytes:
        sha = self.sha_of(path)
        if not sha or not (blob := self._ask("GET", f"/git/blobs/{sha}")):
            raise _refusal("github", f"GitHub has no {path}.")
        return base64.b64decode(blob["content"])

    def write(self, path: str, data: bytes, replacing: str | None) -> None:
        """GitHub itself refuses if the file is no longer the one named by `replacing`."""
        body = {"message": f"Save {path}", "content": base64.b64encode(data).decode()}
        if self._ask("PUT", f"/contents/{quote(path)}", body | ({"sha": replacing} if replacing else {}), path) is None:
            raise self._not_permitted(path)

    def _ask(
        self, method: str, address: str, body: object = None, path: str = "", accept: str = "application/json"
    ) -> dict[str, Any] | None:
        """None stands for "not found"."""
        headers = {"Accept": accept, "Authorization": f"Bearer {self._connection.tokens[self.name]}"}
        headers |= {"Content-Type": "application/json"} if body else {}
        url = f"{self._connection.api}/repos/{self.name}{address}"
        try:
            answer = self._connection.send(method, url, headers, json.dumps(body) if body else None)
        except OSError as error:
            message = f"GitHub can’t be reached ({getattr(error, 'reason', error)})."
            raise _refusal("github", f"{message} Check the network and save again. Your file here is safe.") from None
        said: dict[str, Any] = {}
        with contextlib.suppress(ValueError, TypeError):
            said = dict(json.loads(answer.text))
        if answer.status in (200, 201) and said:
            return said
        if answer.status == 404:
            return None
        raise self._explained(answer, str(said.get("message", "")), path)

    def _explained(self, answer: Answer, said: str, path: str) -> Refused:
        status = answer.status
        if status == 401:
            self._connection.tokens.pop(self.name, None)
            message = "GitHub does not accept this token. It may have expired, or been copied in part. Make a new one."
            return _refusal("github-token", message)
        if status == 429 or (status == 403 and "rate limit" in said.lower()):
            wait = counted(max(1, math.ceil(_seconds_to_wait(answer.headers) / 60)), "minute")
            return _refusal("github-limit", f"GitHub limits how often you may save. Wait {wait}, and save again.")
        if status == 403:
            return self._not_permitted(path)
        if (status == 409 and re.search("does not match|but expected", said)) or (status == 422 and '"sha"' in said):
            return newer(path)
        if status in (301, 302, 307):
            return _refusal("github", f"the repository {self.name} has moved or been renamed. Type its new name.")
        if status in (409, 422):
            return _refusal("github", f"GitHub refused the file, perhaps by a rule of the repository. It says: {said}")
        return _refusal("github", f"no usable answer came from GitHub (status {status}). Try again in a few minutes.")

    def _not_permitted(self, path: str) -> Refused:
        permission = "Workflows" if path.startswith(".github/workflows/") else "Contents"
        message = f'this token lacks a permission. On GitHub, edit it: choose {self.name} under "Repository access",'
        return _refusal("github-permission", f'{message} and set "{permission}" to "Read and write". Then save again.')


def _refusal(code: str, message: str) -> Refused:
    return refuse(Place(), code, message)


def _seconds_to_wait(headers: Message) -> float:
    if (after := headers.get("Retry-After", "")).isdecimal():
        return int(after)
    reset = headers.get("X-RateLimit-Reset", "")
    return int(reset) - time.time() if reset.isdecimal() and headers["X-RateLimit-Remaining"] == "0" else 60
