"""A mock of the parts of GitHub's and GitLab's REST APIs that benchtrail calls, on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlparse

WORKFLOW_TOKEN = "workflow-token"
PERSONAL_TOKEN = "personal-token"
ACCOUNTS = {
    WORKFLOW_TOKEN: {"id": 41898282, "login": "github-actions[bot]", "type": "Bot"},
    PERSONAL_TOKEN: {"id": 7, "login": "bench-account", "type": "User"},
}
BYSTANDER = {"id": 99, "login": "demo-author-1", "type": "User"}


class Forge:
    def __init__(self):
        self.pulls = {}
        self.comments = []
        self.requests = []
        self.largest_page = 100
        # Maps an HTTP method to the error statuses that its next requests get, in order.
        self.refusals = {}
        self.lock = threading.Lock()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.forge = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def add_comment(self, number, body, user):
        # Real ids are too large for 32 bits.
        self.comments.append({"id": 3_000_000_000 + len(self.comments), "pull": number,
                              "body": body, "user": user, "author": user})
        return self.comments[-1]

    def bodies(self, number):
        return [one["body"] for one in self.comments
                if one["pull"] == number and one["user"] != BYSTANDER]

    def page(self, entries, query):
        size = min(int(query.get("per_page", [30])[0]), self.largest_page)
        start = (int(query.get("page", [1])[0]) - 1) * size
        return entries[start:start + size]

    def answer(self, method, path, query, token, body):
        self.requests.append((method, path))
        if token not in ACCOUNTS:
            return 401, {"message": "Bad credentials"}
        if self.refusals.get(method):
            return self.refusals[method].pop(0), {"message": "Refused by the mock"}
        if path == "/user":
            if token == WORKFLOW_TOKEN:
                return 403, {"message": "Resource not accessible by integration"}
            return 200, ACCOUNTS[token]
        if body and len(body["body"]) > 65_536:
            return 422, {"message": "Validation Failed"}

        def match(wanted, pattern):
            found = method == wanted and re.fullmatch(pattern, path)
            return found and int(found[1])

        github, gitlab = "/repos/team/compiler", "/projects/5/merge_requests"
        if (method, path) == ("GET", github + "/pulls"):
            return 200, self.page([pull for pull in self.pulls.values()
                                   if pull["head"]["label"] == query["head"][0]], query)
        if number := match("GET", github + r"/pulls/(\d+)"):
            return 200, self.pulls[number]
        if number := match("GET", gitlab + r"/(\d+)"):
            pull = self.pulls[number]
            return 200, {"sha": pull["head"]["sha"], "target_branch": pull["base"]["ref"]}
        for listing in (github + r"/issues/(\d+)/comments", gitlab + r"/(\d+)/notes"):
            if number := match("GET", listing):
                return 200, self.page([c for c in self.comments if c["pull"] == number], query)
            if number := match("POST", listing):
                return 201, self.add_comment(number, body["body"], ACCOUNTS[token])
        if wanted := (match("PATCH", github + r"/issues/comments/(\d+)")
                      or match("PUT", gitlab + r"/\d+/notes/(\d+)")):
            comment = next(one for one in self.comments if one["id"] == wanted)
            comment["body"] = body["body"]
            return 200, comment
        return 404, {"message": "Not Found"}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        url = urlparse(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        with self.server.forge.lock:
            status, answer = self.server.forge.answer(
                self.command, url.path, parse_qs(url.query), token, sent and json.loads(sent))
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_PUT = respond

    def log_message(self, *arguments):
        pass
