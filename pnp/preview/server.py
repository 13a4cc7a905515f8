"""Serves the preview to this computer's own browser, and to no other site in it."""

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakSet

from pnp.core.diagnostics import PnpError, error
from pnp.preview.routes import Reply, answer
from pnp.preview.session import Session

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8470
_GUARDS = (
    ("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
)


class _Server(ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share the port
    request_queue_size = 64

    def __init__(self, session: Session, port: int) -> None:
        self._connections: WeakSet[socket.socket] = WeakSet()
        super().__init__((LOOPBACK, port), _Handler)
        self.session = session
        self.port = port = self.server_address[1]
        ends = [f":{port}", ""] if port == 80 else [f":{port}"]
        self.hosts = {name + end for name in (LOOPBACK, "localhost") for end in ends}

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def server_close(self) -> None:
        """Hangs up, and waits for the threads: Python would crash if it ended while one was in PDFium."""
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser drops what it no longer needs
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if self._is_ours(path):
            reply = answer(self.server.session, self.command, path, dict(parse_qsl(query)))
        else:
            reply = Reply(403, f"Open the preview at http://{LOOPBACK}:{self.server.port}/".encode())
        self.send_response(reply.status)
        for name, value in (("Content-Type", reply.type), *reply.headers, *_GUARDS):
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        self.wfile.write(reply.body)

    def do_POST(self) -> None:
        self.close_connection = True  # its body is not read
        self.do_GET()

    def _is_ours(self, path: str) -> bool:
        """Another site may link to the page, but may not ask for anything, even by a name that leads here."""
        from_elsewhere = self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        return self.headers.get("Host", "").lower() in self.server.hosts and (
            path == "/" or not from_elsewhere
        )

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(session: Session, port: int | None = None) -> Iterator[str]:
    """Gives the page's address. With no `port`, it takes the usual one, or else any that is free."""
    with _listen(session, port) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.port}/"
        finally:
            session.stop()
            server.shutdown()


def _listen(session: Session, port: int | None) -> _Server:
    try:
        return _Server(session, USUAL_PORT if port is None else port)
    except OSError as problem:
        if port is None:
            return _listen(session, 0)
        message = f"port {port} cannot be used: {problem.strerror}"
        raise PnpError(
            error("bad-value", message, hint="leave out --port, and a free one is chosen")
        ) from None
