"""A stand-in for GitHub on loopback. Every request and answer is checked against GitHub's OpenAPI description.

It keeps to the documented rate limits, answers 409 for an empty repository, and asks for each call's permission.
"""

import base64
import contextlib
import datetime
import functools
import hashlib
import http.server
import json
import re
import tarfile
import threading
import time
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from jsonschema import Draft4Validator, ValidationError, validators

from bundle import fetch

OWNER, TOKEN = "club", "github_pat_" + "made_up"
REPO = "/repos/{owner}/{repo}"
# Each call, with the method that answers it and the permissions that a fine-grained token needs.
CALLS = {
    ("get", "/user"): ("user", ""),
    ("post", "/user/repos"): ("create", "administration"),
    ("get", REPO): ("about", ""),
    ("put", REPO + "/contents/{path}"): ("put_file", "contents"),
    ("get", REPO + "/git/ref/{ref}"): ("get_ref", "contents"),
    ("post", REPO + "/git/refs"): ("create_ref", "contents"),
    ("patch", REPO + "/git/refs/{ref}"): ("update_ref", "contents"),
    ("get", REPO + "/git/commits/{commit_sha}"): ("get_commit", "contents"),
    ("post", REPO + "/git/commits"): ("create_commit", "contents"),
    ("get", REPO + "/git/trees/{tree_sha}"): ("get_tree", "contents"),
    ("post", REPO + "/git/trees"): ("create_tree", "contents"),
    ("get", REPO + "/git/blobs/{file_sha}"): ("get_blob", "contents"),
    ("post", REPO + "/git/blobs"): ("create_blob", "contents"),
    ("get", REPO + "/pages"): ("get_pages", "pages"),
    ("post", REPO + "/pages"): ("create_pages", "pages administration"),
    ("get", REPO + "/pages/builds/latest"): ("latest_build", "pages"),
    ("post", REPO + "/pages/builds"): ("request_build", "pages"),
}
WRITE_LIMITS = {60: 80, 3600: 500}
# Any call may give these, though the description lists them for few.
EVERYWHERE = (301, 401, 403, 404, 409, 429)
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST, PATCH, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "Location, Retry-After, X-RateLimit-Remaining, X-RateLimit-Reset",
}


@functools.cache
def description():
    """The part of it that is about these calls. The whole takes seconds to read, so the part is kept."""
    lock = fetch.read_lock()
    kept = fetch.CACHE / f"openapi-{sha(repr((lock['npm'], list(CALLS))).encode())}.json"
    if not kept.exists():
        with tarfile.open(fetch.tarball("@octokit/openapi", lock), "r|gz") as archive:
            member = next(member for member in archive if member.name == "package/generated/api.github.com.json")
            whole = json.load(archive.extractfile(member))

        def inlined(part):
            if isinstance(part, dict) and "$ref" in part:
                return inlined(functools.reduce(dict.get, part["$ref"].split("/")[1:], whole))
            if isinstance(part, dict):
                return {key: inlined(value) for key, value in part.items()}
            return list(map(inlined, part)) if isinstance(part, list) else part

        part = {f"{method} {route}": inlined(whole["paths"][route][method]) for method, route in CALLS}
        fetch.keep(kept, json.dumps(part | {"error": whole["components"]["schemas"]["basic-error"]}).encode())
    return json.loads(kept.read_bytes())


def _nullable(validator, types, instance, schema):
    if instance is not None or not schema.get("nullable"):
        yield from Draft4Validator.VALIDATORS["type"](validator, types, instance, schema)


# A conflict is "one of" two forms that both allow any message, so no answer could be exactly one.
Validator = validators.extend(Draft4Validator, {"type": _nullable, "oneOf": Draft4Validator.VALIDATORS["anyOf"]})


def least(schema):
    """The smallest value that a schema allows."""
    if schema.get("nullable"):
        return None
    if schema.get("type") == "object":
        return {key: least(schema["properties"][key]) for key in schema.get("required", ())}
    return schema.get("enum", [{"string": "", "integer": 0, "boolean": False, "array": []}[schema["type"]]])[0]


def filled(schema, value):
    """`value`, with whatever else the schema requires."""
    schema = schema.get("oneOf", [schema])[0]
    if isinstance(value, dict) and "properties" in schema:
        own = {key: filled(schema["properties"].get(key, {}), part) for key, part in value.items()}
        return least(schema | {"nullable": False, "type": "object"}) | own
    return value


def sha(data, kind="blob"):
    return hashlib.sha1(f"{kind} {len(data)}\0".encode() + data).hexdigest()


class Failure(Exception):
    def __init__(self, status, message, headers=None):
        self.answer = status, {"message": message, "documentation_url": "about:blank"}, headers or {}


@dataclass
class Token:
    user: str = OWNER
    permissions: str = "contents pages administration"
    only: set | None = None  # the repositories that were selected
    is_classic: bool = False


@dataclass
class Repository:
    name: str
    private: bool = False
    collaborators: set = field(default_factory=set)
    blobs: dict = field(default_factory=dict)
    trees: dict = field(default_factory=dict)  # each is flat: a blob's sha by its whole path
    commits: dict = field(default_factory=dict)  # a tree and parents
    branches: dict = field(default_factory=dict)
    pages: dict | None = None
    builds: list = field(default_factory=list)
    ready_at: float = 0  # until then it is still being made

    def add_blob(self, data):
        self.blobs[sha(data)] = data
        return sha(data)

    def add_tree(self, listing):
        self.trees[name := sha(repr(sorted(listing.items())).encode(), "tree")] = listing
        return name

    def add_commit(self, tree, parents):
        self.commits[name := sha(repr((tree, parents, len(self.commits))).encode(), "commit")] = tree, parents
        return name

    def files(self, branch):
        listing = self.trees[self.commits[self.branches[branch]][0]] if branch in self.branches else {}
        return {path: self.blobs[blob] for path, blob in listing.items()}

    def history(self, commit):
        return [commit, *(older for parent in self.commits[commit][1] for older in self.history(parent))]

    def commit_by_hand(self, branch, changes):
        files = {path: data for path, data in (self.files(branch) | changes).items() if data is not None}
        tree = self.add_tree({path: self.add_blob(data) for path, data in files.items()})
        self.branches[branch] = self.add_commit(tree, [self.branches[branch]] if branch in self.branches else [])


class GitHub:
    def __init__(self, clock=time):
        self.clock, self.address = clock, "http://127.0.0.1:9"
        self.repositories, self.moved, self.tokens = {}, {}, {TOKEN: Token()}
        self.asked, self.faults, self.writes, self.limited = [], [], [], 0
        self.build_seconds, self.build_error, self.most_entries = 0, None, 100_000
        self.before = lambda method, path: None  # it may raise a Failure
        self._lock = threading.RLock()

    def add(self, name, **facts):
        self.repositories[name.lower()] = Repository(name, **facts)
        return self.repositories[name.lower()]

    def rename(self, old, new):
        self.repositories[new] = self.repositories.pop(old)
        self.repositories[new].name, self.moved[old] = new, new

    def answer(self, method, address, headers, text):
        """Gives a status, a JSON value and headers. What GitHub's description does not allow is a fault."""
        try:
            with self._lock:
                return self._checked(method.lower(), address, headers, text)
        except (AssertionError, LookupError, StopIteration, ValidationError) as fault:
            self.faults.append(f"{method} {address}: {fault!r}"[:1000])
            return 500, {}, {}

    def _checked(self, method, address, headers, text):
        path, body = urlsplit(address).path.replace("/repositories/", "/repos/"), json.loads(text or "null")
        patterns = (
            (route, re.sub(r"\{\w+\}", "(.+)", route.replace("{owner}/{repo}", "([^/]+/[^/]+)")))
            for m, route in CALLS
            if m == method
        )
        route, found = next((route, found) for route, pattern in patterns if (found := re.fullmatch(pattern, path)))
        operation = description()[f"{method} {route}"]
        if body is not None or operation.get("requestBody", {}).get("required"):
            schema = operation["requestBody"]["content"][headers["Content-Type"]]["schema"]
            Validator(schema).validate(body)
            assert body.keys() <= schema["properties"].keys()
        self.asked.append((method, unquote(path)))
        try:
            self.before(method, path)
            name, needs = CALLS[method, route]
            token, names = self._admit(method, headers), [unquote(part) for part in found.groups()]
            where = [self._repository(token, method, needs, route, names.pop(0))] if names else [token]
            extras = {"recursive": "recursive=1" in address, "size": len(text or "")} if "tree" in name else {}
            status, answer, fields = *getattr(self, name)(*where, *names, *([body] if body else []), **extras), {}
        except Failure as failure:
            status, answer, fields = failure.answer
        assert str(status) in operation["responses"] or status in EVERYWHERE
        schema = (
            operation["responses"][str(status)]["content"]["application/json"]["schema"]
            if status < 300
            else description()["error"]
        )
        answer = filled(schema, answer)
        Validator(schema).validate(answer | ({"tree": answer["tree"][:3]} if "truncated" in answer else {}))
        return status, answer, fields

    def _admit(self, method, headers):
        if not (token := self.tokens.get(headers["Authorization"].removeprefix("Bearer "))):
            raise Failure(401, "Bad credentials")
        for seconds, most in WRITE_LIMITS.items() if method != "get" else ():
            if len(self.writes) >= most and (left := self.writes[-most] + seconds - self.clock.time()) > 0:
                self.limited += 1
                raise Failure(403, "You have exceeded a secondary rate limit.", {"Retry-After": str(int(left) + 1)})
        self.writes += [self.clock.time()] * (method != "get")
        return token

    def _repository(self, token, method, needs, route, name):
        if name in self.moved:
            raise Failure(301, "Moved Permanently", {"Location": f"{self.address}/repositories/{self.moved[name]}"})
        if not (repository := self.repositories.get(name.lower())):
            raise Failure(404, "Not Found")
        is_owner = name.lower().startswith(f"{token.user}/")
        if token.is_classic:
            is_in = is_owner or token.user in repository.collaborators
            may = is_in and (is_owner or "administration" not in needs)
        else:
            is_in = is_owner and (token.only is None or name in token.only)
            may = is_in and set(needs.split()) <= set(token.permissions.split())
        if repository.private and not is_in:
            raise Failure(404, "Not Found")
        if not (may or (method == "get" and not repository.private and needs != "pages")):
            raise (
                Failure(404, "Not Found")
                if token.is_classic
                else Failure(403, "Resource not accessible by personal access token")
            )
        is_unmade = self.clock.time() < repository.ready_at
        if ("/git/" in route and (is_unmade or not repository.branches)) or ("/contents/" in route and is_unmade):
            raise Failure(409, "Git Repository is empty.")
        return repository

    def user(self, token):
        return 200, {"login": token.user}

    def create(self, token, body):
        if not (token.is_classic or "administration" in token.permissions):
            raise Failure(403, "Resource not accessible by personal access token")
        if (name := f"{token.user}/{body['name']}").lower() in self.repositories:
            raise Failure(422, "Repository creation failed.")
        repository = self.add(
            name, private=body.get("private", False), ready_at=self.clock.time() + self.build_seconds / 10
        )
        if body.get("auto_init"):
            repository.commit_by_hand("main", {"README.md": f"# {body['name']}".encode()})
        return 201, self.about(repository)[1]

    def about(self, repository):
        facts = {"full_name": repository.name, "private": repository.private, "has_pages": bool(repository.pages)}
        return 200, facts | {"default_branch": "main"}

    def put_file(self, repository, path, body):
        if path in repository.files("main"):
            raise Failure(422, 'Invalid request.\n\n"sha" wasn\'t supplied.')
        repository.commit_by_hand("main", {path: base64.b64decode(body["content"], validate=True)})
        return 201, {}

    def get_ref(self, repository, ref):
        if not (commit := repository.branches.get(ref.removeprefix("heads/"))):
            raise Failure(404, "Not Found")
        return 200, {"ref": f"refs/{ref}", "object": {"type": "commit", "sha": commit}}

    def create_ref(self, repository, body):
        if body["ref"].removeprefix("refs/heads/") in repository.branches:
            raise Failure(422, "Reference already exists")
        return 201, self._move(repository, body["ref"].removeprefix("refs/heads/"), body["sha"])

    def update_ref(self, repository, ref, body):
        if not (old := repository.branches.get(branch := ref.removeprefix("heads/"))):
            raise Failure(422, "Reference does not exist")
        if not body.get("force") and old not in repository.history(body["sha"]):
            raise Failure(422, "Update is not a fast forward")
        return 200, self._move(repository, branch, body["sha"])

    def _move(self, repository, branch, commit):
        assert commit in repository.commits
        repository.branches[branch] = commit
        if (
            repository.pages
            and repository.pages["build_type"] == "legacy"
            and repository.pages["source"]["branch"] == branch
        ):
            self.request_build(repository)
        return self.get_ref(repository, f"heads/{branch}")[1]

    def get_commit(self, repository, commit):
        tree, parents = repository.commits[commit]
        listed = [{"sha": parent, "url": "", "html_url": ""} for parent in parents]
        return 200, {"sha": commit, "tree": {"sha": tree}, "parents": listed}

    def create_commit(self, repository, body):
        if body["tree"] not in repository.trees:
            raise Failure(422, "Tree SHA does not exist")
        return 201, self.get_commit(repository, repository.add_commit(body["tree"], body.get("parents", [])))[1]

    def get_tree(self, repository, tree, recursive, size):
        if tree not in repository.trees:
            raise Failure(404, "Not Found")
        listing, folders = repository.trees[tree], {}
        for path, blob in listing.items():
            if "/" in path:
                folders.setdefault(path.partition("/")[0], {})[path.partition("/")[2]] = blob
        entries = [
            {"path": name, "mode": "040000", "type": "tree", "sha": repository.add_tree(inside)}
            for name, inside in folders.items()
        ]
        entries += [
            {"path": path, "mode": "100644", "type": "blob", "sha": blob}
            for path, blob in listing.items()
            if recursive or "/" not in path
        ]
        is_cut = recursive and len(entries) > self.most_entries
        return 200, {"sha": tree, "truncated": is_cut, "tree": entries[: self.most_entries] if is_cut else entries}

    def create_tree(self, repository, body, recursive, size):
        assert 0 < len(body["tree"]) <= 200 and size <= 2_500_000, "a tree this large may time out"
        if "base_tree" in body and body["base_tree"] not in repository.trees:
            raise Failure(422, "base_tree is not a valid tree oid")
        listing = dict(repository.trees.get(body.get("base_tree"), {}))
        for entry in body["tree"]:
            assert ("sha" in entry) != ("content" in entry) and entry["mode"] == "100644"
            if "content" in entry:
                listing[entry["path"]] = repository.add_blob(entry["content"].encode())
            elif entry["sha"] in repository.blobs:
                listing[entry["path"]] = entry["sha"]
            elif entry["sha"] is not None or not listing.pop(entry["path"], None):
                raise Failure(422, "GitRPC::BadObjectState")
        return 201, self.get_tree(repository, repository.add_tree(listing), False, 0)[1]

    def get_blob(self, repository, blob):
        return 200, {"sha": blob, "encoding": "base64", "content": base64.encodebytes(repository.blobs[blob]).decode()}

    def create_blob(self, repository, body):
        assert body["encoding"] == "base64"
        return 201, {"sha": repository.add_blob(base64.b64decode(body["content"], validate=True))}

    def get_pages(self, repository):
        if not repository.pages:
            raise Failure(404, "Not Found")
        owner, name = repository.name.split("/")
        return 200, repository.pages | {"html_url": f"https://{owner}.github.io/{name}/", "status": "built"}

    def create_pages(self, repository, body):
        if repository.pages:
            raise Failure(409, "GitHub Pages is already enabled.")
        if repository.private or body["source"]["branch"] not in repository.branches:
            raise Failure(422, "Your current plan does not support GitHub Pages for this repository.")
        repository.pages = body
        self.request_build(repository)
        return 201, self.get_pages(repository)[1]

    def request_build(self, repository):
        commit = repository.branches[repository.pages["source"]["branch"]]
        repository.builds.append((commit, self.clock.time() + self.build_seconds, self.build_error))
        return 201, {"url": "about:blank", "status": "queued"}

    def latest_build(self, repository):
        if not repository.builds:
            raise Failure(404, "Not Found")
        commit, end, error = repository.builds[-1]
        status = "building" if self.clock.time() < end else "errored" if error else "built"
        when = f"{datetime.datetime.fromtimestamp(end, datetime.UTC):%Y-%m-%dT%H:%M:%SZ}"
        return 200, {"status": status, "commit": commit, "error": {"message": error}, "updated_at": when}


@contextlib.contextmanager
def running(clock=time):
    github = GitHub(clock)

    class Handler(http.server.BaseHTTPRequestHandler):
        def reply(self, status, answer, fields):
            self.send_response(status)
            cache = {"Cache-Control": "private, max-age=60"}  # as GitHub's, which a browser must get past
            for name, value in (CORS | cache | fields | {"Content-Type": "application/json"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def do_OPTIONS(self):
            self.reply(200, {}, {})

        def do_GET(self):
            text = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
            github.faults += [] if self.headers["User-Agent"] else ["no User-Agent"]
            with contextlib.suppress(ConnectionError):
                self.reply(*github.answer(self.command, self.path, self.headers, text))

        do_PUT = do_POST = do_PATCH = do_GET

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        github.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
    assert not github.faults, github.faults
