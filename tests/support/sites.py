"""Small web servers on loopback."""

import mimetypes
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        route = self.server.routes.get(path)
        if callable(route):
            route(self)
        elif route is None:
            self.answer("Not found", status=404)
        else:
            self.answer(route, kind=mimetypes.guess_type(path)[0])

    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def answer(self, body, *, status=200, kind=None, headers=None):
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        self.send_header("Content-Type", kind or "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def hang(self):
        """Give no answer until the server closes."""
        self.server.closing.wait()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A browser that leaves in the middle of a response is no fault."""


@contextmanager
def serve(routes, *, tls=None):
    """Yields the origin. A route is a body, or a function of the Handler; `routes` may change while it serves."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.routes, server.closing = routes, threading.Event()
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.closing.set()
            server.shutdown()
