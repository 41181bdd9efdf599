"""Pushing a built site to the `gh-pages` branch, with git's plumbing: the working tree and the index are never used."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import MANIFEST
from c8site.problems import Place, Refused, refuse
from c8site.publish.build import Built, Progress, build_site, quietly
from c8site.publish.status import record_published, sources
from c8site.storage import exclusive

BRANCH = "refs/heads/gh-pages"
_DENIED = re.compile(r"denied|authentication|could not read (username|password)|40[13]|permission|declined", re.I)


class Pushed(NamedTuple):
    built: Built
    changed: bool
    is_first: bool  # the branch is new, so Pages has yet to be pointed at it
    address: str  # empty if it is not known


def publish_site(root: Path, remote: str = "origin", *, may_ask: bool = True, progress: Progress = quietly) -> Pushed:
    """Without `may_ask`, git fails where it would wait for a password on a terminal that nobody watches."""
    branch, published = PagesBranch(root, remote, may_ask), sources(root)
    address = branch.address
    built = build_site(root, root / "site", address, progress=progress)
    with exclusive(root / "site"):
        changed = branch.push(root / "site")
    record_published(root, published)
    return Pushed(built, changed, branch.tip is None, address)


def _problem(message: str) -> Refused:
    return refuse(Place(), "cannot-publish", message)


class PagesBranch:
    def __init__(self, root: Path, remote: str, may_ask: bool = True) -> None:
        self._root, self.remote = root, remote
        self._environment = {**os.environ, "LC_ALL": "C"}  # git's messages are searched for English words
        if not may_ask:
            self._environment["GIT_TERMINAL_PROMPT"] = "0"
        if self._try("rev-parse", "--git-dir").returncode:
            raise _problem('this folder is not a git repository. Run "git init", and add your repository as a remote.')
        if remote not in self._git("remote").splitlines():
            advice = f'Make a repository on GitHub, and run "git remote add {remote} ITS-ADDRESS". Or use --remote.'
            raise _problem(f'this repository has no remote called "{remote}". {advice}')
        self.tip = self._fetch()

    def _try(self, *arguments: str, text: str = "") -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments], cwd=self._root, env=self._environment, input=os.fsencode(text), capture_output=True
            )
        except FileNotFoundError:
            raise _problem("git is not installed. Get it from git-scm.com, and open a new terminal.") from None

    def _git(self, *arguments: str, text: str = "") -> str:
        done = self._try(*arguments, text=text)
        if done.returncode == 0:
            return os.fsdecode(done.stdout).strip()
        said = re.sub(r"//[^/@\s]+@", "//", " ".join(done.stderr.decode(errors="replace").split()))[:400]
        if arguments[0] == "push" and re.search("fetch first|non-fast-forward|cannot lock ref", said):
            raise _problem("someone else pushed to gh-pages just now, so nothing was changed. Publish again.")
        if arguments[0] in ("push", "fetch", "ls-remote"):
            advice = 'Check the network, and its address with "git remote -v".'
            if _DENIED.search(said):
                advice = "Sign in to git as someone with permission to push to it."
            raise _problem(f'"{self.remote}" did not take this. {advice} git said: {said}')
        raise _problem(f"git {arguments[0]} failed: {said}")

    def _fetch(self) -> str | None:
        if not self._git("ls-remote", "--", self.remote, BRANCH):
            return None
        self._git("fetch", "--quiet", "--no-tags", "--", self.remote, BRANCH)
        return self._git("rev-parse", "FETCH_HEAD")

    def _read(self, path: str) -> str:
        return self._try("cat-file", "blob", f"{self.tip}:{path}").stdout.decode(errors="replace") if self.tip else ""

    @property
    def address(self) -> str:
        """Where GitHub serves the branch; empty for a remote that is not GitHub's."""
        if domain := re.fullmatch(r"[\w.-]+", self._read("CNAME").strip()):
            return f"https://{domain[0]}/"
        url = self._git("config", f"remote.{self.remote}.url")
        if not (found := re.search(r"[/@]github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?$", url)):
            return ""
        host = f"{found[1].lower()}.github.io"
        return f"https://{host}/" if found[2].lower() == host else f"https://{host}/{found[2]}/"

    def push(self, site: Path) -> bool:
        """One commit on top of the branch, never forced. Files that c8site did not put there, such as CNAME, stay.

        False if nothing changed.
        """
        files = {path: site / path for path in [*(site / MANIFEST).read_text("utf-8").splitlines(), MANIFEST]}
        files |= {path.name: path for path in (self._root / "CNAME", site / "CNAME") if path.is_file()}
        paths = "".join(f"{path.absolute().as_posix()}\n" for path in files.values())
        blobs = self._git("hash-object", "-w", "--no-filters", "--stdin-paths", text=paths).split()
        entries = [f"0 {'0' * len(blobs[0])}\t{path}" for path in self._read(MANIFEST).splitlines() if path]
        entries += [f"100644 {blob}\t{path}" for path, blob in zip(files, blobs, strict=True)]
        with tempfile.TemporaryDirectory() as folder:
            self._environment["GIT_INDEX_FILE"] = str(Path(folder, "index"))
            self._git("read-tree", self.tip or "--empty")
            self._git("update-index", "-z", "--index-info", text="".join(f"{entry}\0" for entry in entries))
            tree = self._git("write-tree")
            del self._environment["GIT_INDEX_FILE"]
        if self.tip and tree == self._git("rev-parse", f"{self.tip}^{{tree}}"):
            return False
        for role in ("AUTHOR", "COMMITTER"):
            if self._try("var", f"GIT_{role}_IDENT").returncode:
                self._environment |= {f"GIT_{role}_NAME": "c8site", f"GIT_{role}_EMAIL": "c8site@localhost"}
        commit = self._git("commit-tree", tree, *(["-p", self.tip] if self.tip else []), "-m", "Publish the site")
        self._git("push", "--quiet", "--", self.remote, f"{commit}:{BRANCH}")
        return True
