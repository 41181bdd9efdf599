"""A web server for a `LiveSite`. It looks pages up in memory and never opens a file, so it can serve nothing else."""

import json
import socket
import socketserver
import sys
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from c8site.render.theme import BUILT_IN, digest
from c8site.web.live import LiveSite

LOOPBACK = "127.0.0.1"
_SCRIPT = (BUILT_IN / "serve" / "serve.js").read_bytes()
_WAITING = b'<!doctype html><html lang="en"><title>Not ready</title><body><main><h1>Not ready yet</h1></main></body>'
# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    "html": "text/html", "css": "text/css", "js": "text/javascript", "csv": "text/csv", "ics": "text/calendar",
    "txt": "text/plain", "json": "application/json", "xml": "application/xml", "pdf": "application/pdf",
    "svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif",
    "webp": "image/webp",
}  # fmt: skip


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share the port
    request_queue_size = 1024  # a whole room scans the code at once

    def __init__(self, host: str, port: int, site: LiveSite) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.site = site
        super().__init__((host, port), _Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # phones hang up all the time
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the organizer's problems."""

    def do_GET(self) -> None:
        raw, _, query = self.path.partition("?")
        path, files = unquote(raw), self.server.site.files
        if path == "/_c8/serve.js":
            self._send(200, _SCRIPT, "js")
        elif path == "/_c8/state":
            _, name = _find(files, unquote(parse_qs(query).get("page", ["/"])[0]))
            panel = self.server.site.panel if self._is_organizer() else {}
            self._send(200, json.dumps({"version": digest(files.get(name, _WAITING)), **panel}).encode(), "json")
        elif f"{path[1:]}/index.html" in files:
            self._send(301, b"", "txt", Location=quote(path) + "/")
        else:
            status, name = _find(files, path)
            content = files.get(name, _WAITING)
            if name.endswith(".html"):
                script = f'<script defer src="/_c8/serve.js" data-version="{digest(content)}"></script>'.encode()
                head, end, rest = content.rpartition(b"</body>")
                content = head + script + end + rest if end else content + script
            self._send(status, content, name.rpartition(".")[2].lower())

    do_HEAD = do_GET

    def _is_organizer(self) -> bool:
        """This computer's own browser. The name asked for counts too, or any web page could ask in its stead."""
        host = self.headers.get("Host", "").rsplit(":", 1)[0].lower()
        is_local = self.client_address[0] in (LOOPBACK, "::1", f"::ffff:{LOOPBACK}")
        return is_local and host in ("localhost", LOOPBACK, "[::1]") and "X-Forwarded-For" not in self.headers

    def _send(self, status: int, content: bytes, ending: str, **headers: str) -> None:
        kind = _TYPES.get(ending, "application/octet-stream")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text") else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)


def _find(files: dict[str, bytes], path: str) -> tuple[int, str]:
    name = path[1:] + "index.html" * path.endswith("/")
    return (200, name) if name in files else (404, "404.html")


def address_in_room() -> str | None:
    """This computer's address on its network. Connecting a datagram socket only asks for the route: nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation
        except OSError:
            return None
        return str(probe.getsockname()[0])
