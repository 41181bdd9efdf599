"""The sockets on which the app is served, by waitress."""

import contextlib
import errno
import logging
import socket
import sys
import threading

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from c8site.problems import Place, Refused, refuse
from c8site.web.guard import ORGANIZER_BYTES

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class PortInUse(Refused):
    pass


class _ClosingTask(WSGITask):
    """Closes each connection, since a room has more polling phones than a process may have open files."""

    def build_response_header(self) -> bytes:
        self.request.headers["CONNECTION"] = "close"  # type: ignore[attr-defined]
        return super().build_response_header()


class _Channel(HTTPChannel):
    task_class = _ClosingTask


def bind(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if sys.platform == "win32":  # there SO_REUSEADDR would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in address:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((address, port))
        listener.listen()
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            advice = f"Stop that, or add --port {port % 65535 + 1}."
            message = f"port {port} is in use, perhaps by another c8site serve. {advice}"
            raise PortInUse(refuse(Place(), "cannot-serve", message).problems) from None
        message = f"{address} is not an address of this computer. Use --host alone, and c8site finds it."
        raise refuse(Place(), "cannot-serve", message) from None
    return listener


def serve_on(listener: socket.socket, app: Flask) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a queue is no news when a whole room scans the code
    server = create_server(
        app,
        sockets=[listener],
        threads=8,
        connection_limit=500,  # Windows can watch 512
        asyncore_use_poll=True,
        channel_timeout=20,
        cleanup_interval=5,
        max_request_body_size=2 * ORGANIZER_BYTES,  # up to here the app refuses, in its own words
        clear_untrusted_proxy_headers=False,  # the guard must see them
        log_socket_errors=False,  # phones hang up all the time
        ident="c8site",
    )
    server.channel_class = _Channel  # type: ignore[union-attr]
    threading.Thread(target=server.run, daemon=True).start()


def address_in_room() -> str | None:
    """This computer's address on its network. Connecting a datagram socket only asks for the route: nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # reserved for documentation
        return str(probe.getsockname()[0])
    with contextlib.suppress(OSError):  # a network with no way out, such as this computer's own hotspot
        return next((a for a in socket.gethostbyname_ex(socket.gethostname())[2] if not a.startswith("127.")), None)
    return None
