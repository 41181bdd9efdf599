"""A stand-in for GitHub on loopback. Every request and answer is checked against GitHub's OpenAPI description."""

import base64
import contextlib
import functools
import hashlib
import http.server
import json
import re
import tarfile
import threading
from urllib.parse import unquote

from jsonschema import Draft4Validator, ValidationError, validators

from bundle import fetch

TOKEN = "github_pat_" + "made_up"
NAME = "club/results"
ROUTES = {
    "/repos/{owner}/{repo}": r"/repos/([^/]+/[^/]+)()",
    "/repos/{owner}/{repo}/contents/{path}": r"/repos/([^/]+/[^/]+)/contents/([^?]+)",
    "/repos/{owner}/{repo}/git/blobs/{file_sha}": r"/repos/([^/]+/[^/]+)/git/blobs/(\w+)",
}
# Any operation may give these. The description lists them for few, but has their form among its shared answers.
EVERYWHERE = {401: "requires_authentication", 403: "forbidden", 429: "forbidden"}
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, PUT",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "Retry-After, X-RateLimit-Remaining, X-RateLimit-Reset",
}


@functools.cache
def description():
    with tarfile.open(fetch.tarball("@octokit/openapi", fetch.read_lock()), "r|gz") as archive:
        member = next(member for member in archive if member.name == "package/generated/api.github.com.json")
        return json.load(archive.extractfile(member))


def _nullable(validator, types, instance, schema):
    if instance is not None or not schema.get("nullable"):
        yield from Draft4Validator.VALIDATORS["type"](validator, types, instance, schema)


def validate(value, schema):
    whole = {"allOf": [schema], "components": description()["components"]}
    # A conflict is "one of" two forms that both allow any message, so no answer could be exactly one.
    keywords = {"type": _nullable, "oneOf": Draft4Validator.VALIDATORS["anyOf"]}
    validators.extend(Draft4Validator, keywords)(whole).validate(value)


def resolved(part):
    keys = part["$ref"].split("/")[1:] if "$ref" in part else None
    return functools.reduce(dict.get, keys, description()) if keys else part


def example(route, method, status):
    examples = description()["paths"][route][method]["responses"][status]["content"]["application/json"]["examples"]
    return resolved(next(iter(examples.values())))["value"]


def sha(data):
    return hashlib.sha1(f"blob {len(data)}\0".encode() + data).hexdigest()


class GitHub:
    def __init__(self):
        self.files, self.asked, self.faults = {}, [], []
        self.permissions, self.about = {"contents", "workflows"}, {"default_branch": "main", "has_pages": True}
        self.refusal = None  # status, message and headers, for every request
        self.before_write = lambda: None

    def checked_answer(self, method, address, headers, body):
        route, found = next((r, found) for r, pattern in ROUTES.items() if (found := re.fullmatch(pattern, address)))
        operation = description()["paths"][route][method]
        if "requestBody" in operation:
            schema = operation["requestBody"]["content"][headers["Content-Type"]]["schema"]
            validate(body, schema)
            assert body.keys() <= schema["properties"].keys()
        assert headers["User-Agent"] and (body is None or "requestBody" in operation)
        self.asked.append((method, unquote(found[2])))
        status, answer, fields = self.answer(route, method, found[1], unquote(found[2]), headers, body)
        listed = operation["responses"].get(str(status)) or description()["components"]["responses"][EVERYWHERE[status]]
        kind = headers["Accept"].removesuffix("+json") if status < 300 else "application/json"
        validate(answer, resolved(listed)["content"][kind]["schema"])
        return status, answer, fields

    def answer(self, route, method, name, path, headers, body):
        if self.refusal:
            return error(*self.refusal)
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return error(401, "Bad credentials")
        if name != NAME:
            return error(404, "Not Found")
        if not path:
            required = description()["components"]["schemas"]["full-repository"]["required"]
            return 200, {key: example(route, method, "200").get(key) for key in required} | self.about, {}
        if method == "put":
            return self.put(route, path, body)
        if "blobs" in route:
            data = next(data for data in self.files.values() if sha(data) == path)
            content = {"content": base64.encodebytes(data).decode(), "sha": path, "size": len(data)}
            return 200, example(route, method, "200") | content, {}
        if path in self.files:
            return 200, self.entry(path), {"Cache-Control": "private, max-age=60"}
        entries = [self.entry(each) for each in self.files if each.rpartition("/")[0] == path]
        return (200, self.entry(path) | {"type": "dir", "entries": entries}, {}) if entries else error(404, "Not Found")

    def entry(self, path):
        data, links = self.files.get(path, b""), {"git": None, "html": None, "self": "about:blank"}
        addresses = {"url": "about:blank", "git_url": None, "html_url": None, "download_url": None, "_links": links}
        return {
            "type": "file",
            "name": path.rpartition("/")[2],
            "path": path,
            "sha": sha(data),
            "size": len(data),
        } | addresses

    def put(self, route, path, body):
        if "contents" not in self.permissions or (".github/workflows/" in path and "workflows" not in self.permissions):
            return error(403, "Resource not accessible by personal access token")
        self.before_write()
        old = self.files.get(path)
        if old is not None and "sha" not in body:
            return error(422, 'Invalid request.\n\n"sha" wasn\'t supplied.')
        if old is not None and body["sha"] != sha(old):
            return error(409, f"{path} does not match {body['sha']}")
        self.files[path] = base64.b64decode(body["content"], validate=True)
        status = 201 if old is None else 200
        return status, example(route, "put", str(status)), {}


def error(status, message, headers=None):
    return status, {"message": message, "documentation_url": "about:blank"}, headers or {}


@contextlib.contextmanager
def running():
    github = GitHub()

    class Handler(http.server.BaseHTTPRequestHandler):
        def reply(self, status, answer, fields):
            self.send_response(status)
            for name, value in (CORS | fields | {"Content-Type": "application/json"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def do_OPTIONS(self):
            self.reply(200, {}, {})

        def do_GET(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
            try:
                self.reply(*github.checked_answer(self.command.lower(), self.path, self.headers, body))
            except (AssertionError, LookupError, StopIteration, ValidationError) as fault:
                github.faults.append(f"{self.command} {self.path}: {fault!r}")
                self.reply(500, {}, {})

        do_PUT = do_GET

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        github.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
    assert not github.faults, github.faults
