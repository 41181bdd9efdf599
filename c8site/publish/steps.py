"""Runs long work as a coroutine that hands each request, pause and piece of news to its caller.

A command or the desk's thread runs it with `run_steps`. The web page has no threads or sockets, so there JavaScript
carries out each step and answers the desk's requests in between. That is why asyncio plays no part.
"""

import contextlib
import functools
import time
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from c8site import __version__

if TYPE_CHECKING:
    from urllib.request import OpenerDirector

T = TypeVar("T")
TIMEOUT = 60  # seconds for one request


class Response(NamedTuple):
    """What a server said. Status 0 means that no answer came, and `text` may then say why."""

    status: int
    headers: dict[str, str]  # their names are in lower case
    text: str


@dataclass(frozen=True)
class Request:
    """An HTTP request, which is sent when it is awaited."""

    method: str
    url: str
    headers: dict[str, str] = field(repr=False)  # they hold the token
    body: str | None = None

    def __await__(self) -> Generator["Request", Response, Response]:
        return (yield self)


@dataclass(frozen=True)
class Progress:
    """News of what the work is doing. Awaiting it shows the news, and pauses the work for `wait` seconds."""

    text: str
    done: int = 0
    total: int = 0
    wait: float = 0

    def __await__(self) -> Generator["Progress", None, None]:
        yield self


Step = Request | Progress
Work = Coroutine[Any, Any, T]


def now() -> float:
    """Gives the time by which work is paced. Tests replace this module's clock."""
    return time.time()


def run_steps(work: Work[T], show: Callable[[Progress], object] = id) -> T:
    """Carries out all the steps of some work, and gives its result."""
    answer = None
    with contextlib.closing(work):
        while True:
            try:
                step = work.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(step, Progress):
                show(step)
            answer = carry_out_step(step)


def carry_out_step(step: Step) -> Response | None:
    if isinstance(step, Request):
        return send(step)
    time.sleep(step.wait)
    return None


def send(request: Request) -> Response:
    """Sends a request over a socket. It follows no redirect, which would take the token along."""
    import http.client
    import urllib.request

    headers = request.headers | {"User-Agent": f"c8site/{__version__}"}
    body = request.body.encode() if request.body else None
    try:
        asked = urllib.request.Request(request.url, body, headers, method=request.method)
        with _opener().open(asked, timeout=TIMEOUT) as response:
            fields = {name.lower(): value for name, value in response.headers.items()}
            return Response(response.status, fields, response.read().decode(errors="replace"))
    except http.client.HTTPException:
        return Response(0, {}, "the answer broke off")
    except OSError as error:
        return Response(0, {}, str(getattr(error, "reason", error)))


@functools.cache
def _opener() -> "OpenerDirector":
    import ssl
    import urllib.request

    import truststore  # python.org's Python for macOS comes with no certificates of its own

    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
    return opener
