"""A repository on GitHub and its Pages, reached through the API with no git. Refusals are put in plain words."""

import base64
import contextlib
import datetime
import json
import math
import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from c8site.problems import Link, Place, Refused, Suggestion, refuse
from c8site.publish import steps
from c8site.publish.records import BackupUpload, RequestTimes, SiteUpload
from c8site.publish.remote import BranchMoved, Changes, Listing, Snapshot, blob_sha, github_identity
from c8site.publish.steps import Progress, Request, Response
from c8site.publish.tokens import EDIT_TOKEN, NEW_CLASSIC_TOKEN, NEW_TOKEN
from c8site.wording import counted

API = "https://api.github.com"
WRITE_LIMITS = {60: 75, 3600: 490}  # writing requests in so many seconds; GitHub allows 80 and 500
LONGEST_WAIT = 90  # seconds; for a longer one the work stops, and goes on when it is started again
TREE_FILES, TREE_BYTES = 200, 2_400_000  # users report that larger requests time out


def api_address() -> str:
    """Gives the address of GitHub's API, unless a test has named a stand-in."""
    return os.environ.get("C8SITE_GITHUB_API") or API


class Reply(NamedTuple):
    status: int
    data: dict[str, Any]


class RateLimited(Refused):
    """GitHub takes nothing more for `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.seconds, wait = seconds, counted(math.ceil(seconds / 60), "minute")
        message = f"GitHub limits how much may be sent in an hour. Try again in {wait}: it goes on where it stopped."
        super().__init__(refuse(Place(), "github-limit", message).problems)


class GitHub:
    """Sends requests to GitHub's API with one token."""

    def __init__(self, api: str, token: str, root: Path) -> None:
        self._api, self._token, self.root = api, token, root

    async def login(self) -> str:
        """Gives the name of the token's account."""
        return str((await self.ask("GET", "/user")).data["login"])

    async def ask(self, method: str, path: str, body: object = None, *, expect: Collection[int] = ()) -> Reply:
        """Sends one request within GitHub's limits. A failure is refused, unless its status is in `expect`."""
        headers = {"Accept": "application/vnd.github+json", "Authorization": f"Bearer {self._token}"}
        headers |= {"Content-Type": "application/json"} if body else {}
        request = Request(method, self._api + path, headers, json.dumps(body) if body else None)
        for attempt in range(3):
            if method != "GET":
                await self._wait_for_quota()
            answer = await request
            if not (seconds := _seconds_to_wait(answer)):
                break
            await _wait(seconds if attempt < 2 else max(seconds, 2 * LONGEST_WAIT))
        moved_to = answer.headers.get("location", "")
        if answer.status == 301 and method == "GET" and moved_to.startswith(f"{self._api}/"):
            answer = await Request(method, moved_to, headers)  # as a browser does by itself
        data: dict[str, Any] = {}
        with contextlib.suppress(ValueError, TypeError):
            data = dict(json.loads(answer.text))
        if answer.status in (204, *expect) or (answer.status in (200, 201) and data):
            return Reply(answer.status, data)
        raise _refusal_for(answer, str(data.get("message", "")))

    async def _wait_for_quota(self) -> None:
        times = [int(when) for when in RequestTimes.load(self.root).times if when.isdecimal()]
        times = [when for when in times if 0 <= steps.now() - when <= 3600]
        for seconds, most in WRITE_LIMITS.items():
            if len(times) >= most and (left := times[-most] + seconds + 2 - steps.now()) > 0:
                await _wait(left)
        RequestTimes([str(when) for when in (*times, int(steps.now()))]).save(self.root)


async def _wait(seconds: float) -> None:
    if seconds > LONGEST_WAIT:
        raise RateLimited(seconds)
    await Progress("Waiting a minute, as GitHub's limits ask", wait=seconds)


def _seconds_to_wait(answer: Response) -> float:
    """Gives how long a rate limit asks to wait, or 0 if the answer is not about one."""
    if not (answer.status == 429 or (answer.status == 403 and "rate limit" in answer.text.lower())):
        return 0
    if (after := answer.headers.get("retry-after", "")).isdecimal():
        return max(1, int(after))
    reset = answer.headers.get("x-ratelimit-reset", "")
    is_used_up = reset.isdecimal() and answer.headers.get("x-ratelimit-remaining") == "0"
    return max(1, int(reset) - steps.now()) if is_used_up else 60


def _refusal_for(answer: Response, said: str) -> Refused:
    if answer.status == 401:
        message = "GitHub does not accept the token. It may have expired, or been copied in part. Enter a new one."
        return refuse(Place(), "github-token", message, NEW_TOKEN)
    if 400 <= answer.status < 500:
        return refuse(Place(), "github", f"GitHub refused this, perhaps by a rule of the repository. It says: {said}")
    why = f"status {answer.status}" if answer.status else answer.text
    message = f"GitHub can't be reached{f' ({why})' if why else ''}. Check the network and try again."
    return refuse(Place(), "no-network", message, "Your files here are safe.")


class GitHubRemote:
    """A `Remote` that is reached through GitHub's API. `about` is what GitHub said of it when it was opened."""

    def __init__(self, github: GitHub, name: str) -> None:
        self.name, self.identity, self.github = name, github_identity(name), github
        self.about: dict[str, Any] = {}
        self._is_empty = False

    async def ask(self, method: str, path: str, body: object = None, *, expect: Collection[int] = ()) -> Reply:
        """Sends a request for a path inside the repository, and says how to mend a token that may not do it."""
        reply = await self.github.ask(method, f"/repos/{self.name}{path}", body, expect=(403, 404, *expect))
        if reply.status in (403, 404) and reply.status not in expect:
            raise await self._not_permitted(f"the token may not {'read' if method == 'GET' else 'change'} {self.name}.")
        return reply

    async def _not_permitted(self, fault: str) -> Refused:
        if await self._is_own():
            advice = (
                'Edit it: choose this repository under "Repository access", and set "Contents" to "Read and write".'
            )
            return refuse(Place(), "github-permission", fault, advice, EDIT_TOKEN)
        advice = "Check the name. On someone else's repository you must be a collaborator, and use a classic token."
        return refuse(Place(), "github-permission", fault, advice, NEW_CLASSIC_TOKEN)

    async def _is_own(self) -> bool:
        return (await self.github.login()).lower() == self.name.partition("/")[0].lower()

    async def open(self, *, create: str = "") -> None:
        await Progress(f"Looking at {self.name}")
        status, self.about = await self.ask("GET", "", expect=[404])
        if status == 404 and create and await self._is_own():
            await self._create(create)
        elif status == 404:
            raise await self._not_permitted(f"GitHub shows the token no repository called {self.name}.")
        if (name := str(self.about["full_name"])).lower() != self.name.lower():
            message = f"the repository {self.name} has been renamed or moved. Give its new name in the site's settings."
            raise refuse(Place(), "github-renamed", message, Suggestion(self.name, name))

    async def _create(self, visibility: str) -> None:
        owner, _, name = self.name.partition("/")
        await Progress(f"Making {self.name}")
        body = {"name": name, "private": visibility == "private", "auto_init": True}
        status, self.about = await self.github.ask("POST", "/user/repos", body, expect=[403, 404, 422])
        if status == 422:
            raise await self._not_permitted(f"{self.name} seems to exist, but the token can't see it.")
        if status != 201:
            page = f"https://github.com/new?{urlencode({'owner': owner, 'name': name, 'visibility': visibility})}"
            message = f"the token can't see {self.name}, and may not make it."
            advice = f"Make it yourself, as a {visibility} repository. Add it to the token's list, and try again."
            raise refuse(Place(), "github-permission", message, advice, Link("Make the repository", page), EDIT_TOKEN)

    async def is_public(self) -> bool:
        return not self.about["private"] or bool(self.about.get("has_pages"))  # Pages shows even a private one

    async def snapshot(self, branch: str = "") -> Snapshot:
        branch = branch or str(self.about["default_branch"])
        if not (commit := await self._head(branch)):
            return Snapshot(branch)
        about = (await self.ask("GET", f"/git/commits/{commit}")).data
        tree = about["tree"]["sha"]
        return Snapshot(branch, commit, tree, await self._listing(tree), bool(about["parents"]))

    async def _head(self, branch: str) -> str:
        status, ref = await self.ask("GET", f"/git/ref/heads/{quote(branch)}", expect=[404, 409])
        self._is_empty = status == 409
        return str(ref["object"]["sha"]) if status == 200 else ""

    async def _listing(self, tree: str, prefix: str = "") -> Listing:
        answer, files = (await self.ask("GET", f"/git/trees/{tree}?recursive=1")).data, {}
        if is_cut_off := answer["truncated"]:
            answer = (await self.ask("GET", f"/git/trees/{tree}")).data
        for entry in answer["tree"]:
            if entry["mode"].startswith("100"):
                files[prefix + entry["path"]] = entry["sha"]
            elif is_cut_off and entry["type"] == "tree":
                files |= await self._listing(entry["sha"], f"{prefix}{entry['path']}/")
        return files

    async def read(self, shas: Collection[str]) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        for sha in shas:
            await Progress(f"Fetching from {self.name}", len(files), len(shas))
            files[sha] = base64.b64decode((await self.ask("GET", f"/git/blobs/{sha}")).data["content"])
        return files

    async def write(self, base: Snapshot, changes: Changes, message: str, *, keep_history: bool) -> str:
        if self._is_empty:
            await self._start()
            if (base := await self.snapshot(base.branch)).files.keys() - {"README.md"}:
                raise BranchMoved
        body = {
            "message": message,
            "tree": await self._tree(base, changes, BackupUpload if keep_history else SiteUpload),
        }
        parents = [base.commit] if base.commit and keep_history else []
        commit = str((await self.ask("POST", "/git/commits", body | {"parents": parents})).data["sha"])
        # A forced update has no "only if it is still this commit", so the branch is looked at just before.
        if not keep_history and await self._head(base.branch) != base.commit:
            raise BranchMoved
        if base.commit:
            update = {"sha": commit, "force": not keep_history}
            reply = await self.ask("PATCH", f"/git/refs/heads/{quote(base.branch)}", update, expect=[409, 422])
        else:
            new = {"ref": f"refs/heads/{base.branch}", "sha": commit}
            reply = await self.ask("POST", "/git/refs", new, expect=[409, 422])
        if reply.status >= 400 and await self._head(base.branch) != base.commit:
            raise BranchMoved
        if reply.status >= 400:
            raise _refusal_for(Response(reply.status, {}, ""), str(reply.data.get("message", "")))
        return commit

    async def _start(self) -> None:
        """Gives an empty repository its first commit, without which Git Data calls answer 409.

        If the repository was just made, that commit may be on its way.
        """
        readme = {"message": "Start the repository", "content": base64.b64encode(b"Kept by c8site.\n").decode()}
        for _ in range(5):
            if (await self.ask("PUT", "/contents/README.md", readme, expect=[409, 422])).status != 409:
                return
            await Progress(f"Waiting for GitHub to make {self.name}", wait=3)

    async def _tree(self, base: Snapshot, changes: Changes, record: type[SiteUpload]) -> str:
        """Sends the files, in parts. Each part is noted, so that the next try starts after it."""
        upload = record.load(root := self.github.root)
        if upload.onto != (onto := f"{self.identity} {base.commit}"):
            upload = record(onto)
        contents = {blob_sha(data): data for data in changes.values() if data is not None}
        wanted = base.files | {path: "" if data is None else blob_sha(data) for path, data in changes.items()}
        try:
            tree, there = (upload.tree, await self._listing(upload.tree)) if upload.tree else (base.tree, base.files)
            known = {*base.files.values(), *there.values(), *upload.blobs, ""}
            paths = sorted(path for path in {*wanted, *there} if wanted.get(path, "") != there.get(path, ""))
            done = 0
            for part in _parts([_entry(path, wanted.get(path, ""), known, contents) for path in paths]):
                for count, entry in enumerate(part, done):
                    if (sha := entry.get("sha")) and sha not in known:
                        await Progress(f"Sending to {self.name}", count, len(paths))
                        blob = {"content": base64.b64encode(contents[sha]).decode(), "encoding": "base64"}
                        await self.ask("POST", "/git/blobs", blob)
                        upload.blobs.append(sha)
                        upload.save(root)
                        known.add(sha)
                await Progress(f"Sending to {self.name}", done := done + len(part), len(paths))
                body = {"tree": part} | ({"base_tree": tree} if tree else {})
                upload.tree = tree = str((await self.ask("POST", "/git/trees", body)).data["sha"])
                upload.save(root)
        except Refused as refusal:
            if refusal.problems[0].code in ("github", "github-permission"):  # GitHub drops unused parts after a while
                record().save(root)
            raise
        return tree


def _entry(path: str, sha: str, known: Collection[str], contents: dict[str, bytes]) -> dict[str, Any]:
    """Makes a file's entry for a tree. Text goes inside it, while anything else is sent apart and named by its sha."""
    entry = {"path": path, "mode": "100644", "type": "blob"}
    if sha not in known and (data := contents[sha]) and b"\0" not in data and len(data) < TREE_BYTES // 4:
        with contextlib.suppress(UnicodeDecodeError):
            return entry | {"content": data.decode()}
    return entry | {"sha": sha or None}


def _parts(entries: list[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    part: list[dict[str, Any]] = []
    size = 0
    for entry in entries:
        size += (own := len(json.dumps(entry)) + 2)
        if part and (len(part) == TREE_FILES or size > TREE_BYTES):
            yield part
            part, size = [], own
        part.append(entry)
    if part:
        yield part


class Pages:
    """GitHub Pages for a repository's site."""

    PATIENCE = 600  # seconds

    def __init__(self, remote: GitHubRemote, branch: str) -> None:
        self._remote, self._source = remote, {"branch": branch, "path": "/"}
        self._link = Link("Open the Pages settings", f"https://github.com/{remote.name}/settings/pages")
        self._advice = f'Under "Source", choose "Deploy from a branch", then {branch} and / (root). Then publish again.'

    async def address(self) -> str:
        """Gives the address at which the site is served, or the empty text while Pages is off."""
        address = str((await self._remote.ask("GET", "/pages", expect=[403, 404])).data.get("html_url") or "")
        return f"{address.rstrip('/')}/" if address.startswith(("https://", "http://")) else ""

    async def turn_on(self) -> bool:
        """Makes sure that Pages serves the branch. Gives False if the token may not even look."""
        remote = self._remote
        status, pages = await remote.ask("GET", "/pages", expect=[403, 404])
        if status == 403 and remote.about.get("has_pages"):
            return False
        if status != 200:
            await Progress("Turning GitHub Pages on")
            body = {"build_type": "legacy", "source": self._source}
            if (await remote.ask("POST", "/pages", body, expect=[403, 404, 409, 422])).status in (201, 409):
                return True
            why = "free Pages needs a public repository" if remote.about["private"] else "the token may not turn it on"
            raise refuse(
                Place(), "github-pages", f"the site is sent, but Pages is off: {why}.", self._advice, self._link
            )
        if pages.get("build_type") == "workflow" or pages.get("source") != self._source:
            message = "the site is sent, but GitHub Pages is set to show something else."
            raise refuse(Place(), "github-pages", message, self._advice, self._link)
        return True

    async def wait_until_live(self, commit: str, *, is_new: bool) -> int:
        """Waits until GitHub has built the site from this commit. Gives the time of that, or 0 if it never came.

        Unless the commit `is_new`, a build that failed or never began is asked for again.
        """
        give_up, pause = steps.now() + self.PATIENCE, 1.0
        while steps.now() < give_up:
            build = (await self._remote.ask("GET", "/pages/builds/latest", expect=[403, 404])).data
            state = build.get("status") if build.get("commit") == commit else None
            if state == "built":
                return int(datetime.datetime.fromisoformat(build["updated_at"]).timestamp())
            if state in (None, "errored") and not is_new:
                await self._remote.ask("POST", "/pages/builds", expect=[403, 404, 409])
            elif state == "errored":
                said = str(build["error"]["message"] or "no reason was given").rstrip(".")
                message = f"the site is sent, but GitHub could not build it ({said}), so it shows the last one."
                link = Link("See GitHub's report", f"https://github.com/{self._remote.name}/actions")
                raise refuse(Place(), "github-pages", message, "Publish again in a few minutes.", link)
            elif state is None and build and await self._is_overtaken(commit):
                return 0
            is_new, pause = True, min(pause * 1.5, 5)
            await Progress("Waiting for GitHub to show the site", wait=pause)
        return 0

    async def _is_overtaken(self, commit: str) -> bool:
        ref = (await self._remote.ask("GET", f"/git/ref/heads/{self._source['branch']}")).data
        return bool(ref["object"]["sha"] != commit)
