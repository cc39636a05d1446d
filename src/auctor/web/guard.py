"""Keeps other sites, other users of the machine, and the texts themselves out of the app."""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

LARGEST_UPLOAD = 500 * 2**20

APP_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# For everything but the app's own page: no script runs, and it has no origin in common with it.
CONTENT_POLICY = (
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"
)


class Guard:
    """Serves an application below `/<token>/`, and only to requests that name this server.

    The token is in the path because a cookie would also go to every other port of the machine.
    """

    def __init__(self, application: WSGIApplication, token: str, port: int) -> None:
        self._application, self._token = application, token
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST")
        token, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if host not in self._hosts or environ.get("HTTP_ORIGIN") not in (None, f"http://{host}"):
            refusal = "auctor answers only its own page."
        elif not secrets.compare_digest(token.encode(), self._token.encode()):
            refusal = "Open the address that `auctor app` printed. It is new at each start."
        else:
            environ |= {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}
            return self._application(environ, start)
        return Response(refusal, 403, mimetype="text/plain")(environ, start)
