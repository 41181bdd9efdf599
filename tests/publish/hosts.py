"""The two kinds of place that a club publishes to, behind one interface, and the laptops that use them."""

import contextlib
import io
import json
import subprocess
import tarfile
import time

from c8site.publish import git as git_route
from c8site.publish import steps
from tests.helpers import c8, git, tree, write

FRIDAY = """name: Friday
date: 2026-03-06
rounds: 3
players: [Ada Quill, Ben Marsh, Cy Holt, Dee Frost]
round 1:
  - {players: [Ada Quill, Ben Marsh]}
  - {players: [Cy Holt, Dee Frost]}
"""
SUNDAY = FRIDAY.replace("Friday", "Sunday").replace("03-06", "03-08")


class Clock:
    """Waiting takes no time."""

    def __init__(self):
        self.ahead = 0

    def time(self):
        return time.time() + self.ahead

    def sleep(self, seconds):
        self.ahead += seconds


class Laptop:
    def __init__(self, root):
        self.root = root

    def c8(self, *arguments, status=0):
        with contextlib.chdir(self.root):
            return c8(*arguments, status=status).output

    def write(self, name, text):
        return write(self.root / name, text)

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def files(self):
        """The club's own."""
        own = ("events/", "pages/", "templates/", "c8site.yaml", "logo")
        return {name: data for name, data in tree(self.root).items() if name.startswith(own)}

    def score(self, event, table, result="2-0"):
        self.c8("score", f"events/{event}", "--table", table, "--result", result)


class Host:
    """`site` and `backup` are the two settings. `meanwhile` is called before each request, with whether it writes."""

    def __init__(self, folder):
        self.folder, self.meanwhile = folder, lambda writes: None
        self._left, self._loses_answer = None, False

    def laptop(self, name, *, backup=True, events=True):
        settings = f"title: The Club\npublish to: '{self.site}'\n" + (
            f"back up to: '{self.backup}'\n" if backup else ""
        )
        (laptop := Laptop(self.folder / name)).write("c8site.yaml", settings)
        if events:
            laptop.write("events/friday.yaml", FRIDAY)
        return laptop

    def restored(self, name):
        c8("init", self.folder / name, "--restore", self.backup)
        return Laptop(self.folder / name)

    def pair_of_laptops(self):
        (first := self.laptop("first")).c8("sync")
        return first, self.restored("second")

    def backed_up(self):
        return {name: data for name, data in self.files("backup").items() if not name.startswith((".", "README"))}

    def live_text(self):
        return b"".join(self.files("site").values()).decode(errors="replace")

    @contextlib.contextmanager
    def network_lost(self, after, *, loses_answer=False):
        """After so many requests. With `loses_answer`, the next one still arrives."""
        self._left, self._loses_answer = after, loses_answer
        try:
            yield
        finally:
            self._left = None

    def _carry(self, send, lost, writes):
        self.meanwhile(writes)
        if self._left is None:
            return send()
        self._left -= 1
        if self._left >= 0:
            return send()
        if self._left == -1 and self._loses_answer:
            send()
        return lost


class GitHubHost(Host):
    site, backup = "club/results", "club/files"

    def __init__(self, folder, github, monkeypatch):
        super().__init__(folder)
        self.github = github

        def answer(request):
            status, data, fields = github.answer(request.method, request.url, request.headers, request.body)
            return steps.Response(status, {name.lower(): value for name, value in fields.items()}, json.dumps(data))

        def send(request):  # with no socket, for speed; test_github.py has the real one
            return self._carry(lambda: answer(request), steps.Response(0, {}, "no route"), request.method != "GET")

        monkeypatch.setattr(steps, "send", send)

    def _place(self, which):
        return self.github.repositories.get(getattr(self, which)), "gh-pages" if which == "site" else "main"

    def files(self, which):
        repository, branch = self._place(which)
        return repository.files(branch) if repository else {}

    def commits(self, which):
        repository, branch = self._place(which)
        return repository.history(repository.branches[branch])

    def commit_by_hand(self, which, changes):
        repository, branch = self._place(which)
        repository.commit_by_hand(branch, changes)


class GitHost(Host):
    def __init__(self, folder, monkeypatch):
        super().__init__(folder)
        self.site, self.backup, run = str(folder / "results.git"), str(folder / "files.git"), git_route._run
        for path in (self.site, self.backup):
            git("init", "--bare", "--template=", "--initial-branch=trunk", path)

        def carried(place, *arguments, **options):
            if not {"ls-remote", "fetch", "push", "clone"}.intersection(arguments):
                return run(place, *arguments, **options)
            lost = subprocess.CompletedProcess(arguments, 128, b"", b"fatal: unable to access: no route")
            return self._carry(lambda: run(place, *arguments, **options), lost, "push" in arguments)

        monkeypatch.setattr(git_route, "_run", carried)

    def _branch(self, which):
        return "gh-pages" if which == "site" else "trunk"

    def files(self, which):
        done = subprocess.run(["git", "archive", self._branch(which)], cwd=getattr(self, which), capture_output=True)
        if done.returncode:
            return {}
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
            return {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}

    def commits(self, which):
        return git("rev-list", self._branch(which), cwd=getattr(self, which)).split()

    def commit_by_hand(self, which, changes):
        ref, has_branch = f"refs/heads/{self._branch(which)}", bool(self.files(which))
        stream = (
            f"commit {ref}\ncommitter A <a@example.org> 0 +0000\ndata 0\n{f'from {ref}^0' * has_branch}\n".encode().rstrip()
            + b"\n"
        )
        for path, data in changes.items():
            entry = (
                b"D %b\n" % path.encode()
                if data is None
                else b"M 644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data), data)
            )
            stream += entry
        subprocess.run(["git", "fast-import", "--quiet"], cwd=getattr(self, which), input=stream, check=True)
