"""A mock of the two calls of GitHub's REST API that list and download artifacts.

It is gh's HTTP proxy, so it answers for the API's host and for the one that holds the zips.
It never imports the product.
"""

import base64
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

PROXY = "http://127.0.0.1:80"
HOST = "github.localhost"
API_HOST = f"api.{HOST}"
BLOB_HOST = "blobs.test"
TOKEN = "dummy-token"
SIGNATURE = "made-up-signature"
RESET = 1_893_499_200
"""When a rate limit ends: 2030-01-01T12:00:00Z."""

_LISTING = re.compile(r"/repos/([^/]+/[^/]+)/actions/artifacts")
_DOWNLOAD = re.compile(rf"{_LISTING.pattern}/([0-9]+)/zip")
_LARGEST_PAGE = 100
# GitHub sends these with every answer, so they alone do not show a rate limit.
_USUAL_HEADERS = {"X-RateLimit-Remaining": "4000", "X-RateLimit-Reset": str(RESET)}
# Only a client that never downloads side by side waits this long.
_PATIENCE_SECONDS = 20
# Time for a client with no limit to start the rest. No correct one can fail by it.
_LINGER_SECONDS = 0.5


def answer(status, body, headers=None):
    """What to send in place of the true answer. A body that is not text is sent as JSON."""
    return {"status": status, "body": body, "headers": headers or {}}


def refusal(status, message, headers=None):
    return answer(status, {"message": message, "status": str(status)}, headers)


NOT_FOUND = refusal(404, "Not Found")
GONE = refusal(410, "Artifact has expired")
SERVER_ERROR = refusal(500, "Server Error")
FORBIDDEN = refusal(403, "Resource not accessible by integration")
RATE_LIMIT = refusal(403, "API rate limit exceeded for user ID 1.", {"X-RateLimit-Remaining": "0"})
CUT = {"cut": True}
"""Half of the true answer, and then the connection closes."""
HANG_UP = {"hang_up": True}


class Mock(ThreadingHTTPServer):
    """`tests.fetching.rig.GitHub` says what each argument means."""

    def __init__(self, repositories, pages, after_page, side_by_side):
        super().__init__(("127.0.0.1", 80), _Handler)
        self.repositories = repositories
        self.pages = pages
        self.after_page = after_page
        self.requests = []
        self.most_at_once = 0
        self._side_by_side = side_by_side
        self._at_once = 0
        self._changed = threading.Condition()

    def hold_download(self):
        """Keeps the first downloads waiting until enough are under way, and counts them."""
        with self._changed:
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            self._changed.notify_all()
            if not self._changed.wait_for(
                lambda: self.most_at_once >= self._side_by_side, _PATIENCE_SECONDS
            ):
                self._side_by_side = 0
        if self._side_by_side > 1:
            time.sleep(_LINGER_SECONDS)
        with self._changed:
            self._at_once -= 1


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def parse_request(self):
        """Notes every request, whatever its method."""
        is_valid = super().parse_request()
        url = urlsplit(self.path)
        self.server.requests.append(
            {
                "method": self.command,
                "host": url.hostname,
                "path": url.path,
                "query": url.query,
                "authorization": self.headers["Authorization"],
            }
        )
        return is_valid

    def do_GET(self):
        url = urlsplit(self.path)
        found = _DOWNLOAD.fullmatch(url.path) or _LISTING.fullmatch(url.path)
        artifacts = self.server.repositories.get(found[1].lower()) if found else None
        if url.hostname == API_HOST and self.headers["Authorization"] != f"token {TOKEN}":
            self._send(refusal(401, "Bad credentials"))
        elif artifacts is None:
            self._send(NOT_FOUND)
        elif found.re is _LISTING:
            self._list(url, found[1].lower())
        else:
            self._download(url, [each for each in artifacts if each["row"]["id"] == int(found[2])])

    def _list(self, url, repository):
        query = {name: values[-1] for name, values in parse_qs(url.query).items()}
        page, size = query.get("page", "1"), min(int(query.get("per_page", 30)), _LARGEST_PAGE)
        rows = [each["row"] for each in self.server.repositories[repository]]
        end = int(page) * size
        following = f"http://{API_HOST}{url.path}?per_page={size}&page={int(page) + 1}"
        headers = {"Link": f'<{following}>; rel="next"'} if end < len(rows) else {}
        if page in self.server.after_page:
            self.server.repositories[repository] = self.server.after_page.pop(page)
        body = {"total_count": len(rows), "artifacts": rows[end - size : end]}
        self._send(answer(200, body, headers) | self.server.pages.get(page, {}))

    def _download(self, url, found):
        if not found:
            self._send(NOT_FOUND)
        elif url.hostname == BLOB_HOST:
            whole = answer(200, base64.b64decode(found[0]["zip"]))
            self._send(whole | (found[0]["blob"] or {}))
        elif found[0]["row"]["expired"]:
            self._send(GONE)
        else:
            self.server.hold_download()
            location = f"http://{BLOB_HOST}{url.path}?sig={SIGNATURE}"
            self._send(found[0]["api"] or answer(302, "", {"Location": location}))

    def _send(self, reply):
        if reply.get("hang_up"):
            return
        body = reply["body"]
        if isinstance(body, bytes):
            kind = "application/zip"
        elif isinstance(body, str):
            kind, body = "text/html", body.encode()
        else:
            kind, body = "application/json; charset=utf-8", json.dumps(body).encode()
        headers = {"Content-Type": kind, "Content-Length": len(body)}
        if urlsplit(self.path).hostname == API_HOST:
            headers |= _USUAL_HEADERS
        self.send_response(reply["status"])
        for name, value in (headers | reply["headers"]).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.get("cut") else body)
