"""A repository that is reached through the git program.

The work is done in a temporary repository, so no working tree or index is touched, and no copy of a backup stays.
"""

import os
import re
import subprocess
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from c8site.problems import Link, Place, Refused, refuse
from c8site.publish.remote import BranchMoved, Changes, Snapshot, github_identity, github_name_in
from c8site.publish.steps import Progress

_DENIED = re.compile(r"denied|authentication|could not read (username|password)|\b40[13]\b|permission|declined", re.I)
_MOVED = re.compile(r"stale info|fetch first|non-fast-forward|cannot lock ref|failed to update ref|incorrect old value")
_SCP_LIKE = re.compile(r"(?:[^/@]+@)?([^/:\\]{2,}):(?!//)(.*)")  # one letter before the colon is a Windows drive
_PUBLIC_HOSTS = ("github.com", "gitlab.com", "codeberg.org", "bitbucket.org")
_ENVIRONMENT = {
    "LC_ALL": "C",  # git's messages are searched for English words
    "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",  # the others run commands, and an address may come from a backup
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "60",
}
_NO_CREDENTIALS = ("-c", "credential.helper=", "-c", "core.askPass=", "-c", "http.extraHeader=")


def _problem(message: str, *advice: Link) -> Refused:
    return refuse(Place(), "cannot-publish", message, *advice)


def _run(folder: Path, *arguments: str, feed: bytes = b"", **settings: str) -> subprocess.CompletedProcess[bytes]:
    # Inside a git hook, these would lead every command to the hook's own repository.
    inherited = {key: value for key, value in os.environ.items() if key not in ("GIT_DIR", "GIT_INDEX_FILE")}
    try:
        environment = inherited | _ENVIRONMENT | settings
        return subprocess.run(["git", *arguments], cwd=folder, env=environment, input=feed, capture_output=True)
    except OSError:  # as in the web page, which can start no program
        advice = "Install it, or name a repository on GitHub as OWNER/NAME, which needs no git."
        raise _problem(f"git is not installed. {advice}", Link("Get git", "https://git-scm.com")) from None


def remote_address(root: Path, remote: str) -> str:
    """Gives the address of a remote of the site folder's own repository. It is empty if there is none."""
    if not any((folder / ".git").exists() for folder in (root, *root.absolute().parents)):
        return ""
    address = os.fsdecode(_run(root, "remote", "get-url", "--push", "--", remote).stdout).strip()
    if address and not _host_and_path(address):  # git takes a path from the top of the repository
        return os.fspath(root / os.fsdecode(_run(root, "rev-parse", "--show-cdup").stdout).strip() / _path(address))
    return address


def was_pushed_from(root: Path, commit: str) -> bool:
    """Whether the folder's own repository pushed this commit, as c8site 0.2.0 did when it published."""
    for log in root.glob(".git/logs/refs/remotes/*/gh-pages"):
        if re.search(rf" {commit} .*\tupdate by push", log.read_text("utf-8", "replace")):
            return True
    return False


def _host_and_path(address: str) -> tuple[str, str] | None:
    """Splits a git address into its host and its path. A path on this computer gives None."""
    if found := _SCP_LIKE.fullmatch(address):
        return found[1].lower(), found[2]
    found = re.fullmatch(r"(?!file:)[\w+]+://(?:[^/]*@)?([^/]*)(.*)", address, re.I)
    return (found[1].lower(), found[2]) if found else None


def _path(address: str) -> Path:
    return Path(os.path.expanduser(url2pathname(urlsplit(address).path) if address.startswith("file:") else address))  # noqa: PTH111


def canonical_address(address: str, root: Path) -> str:
    """Gives one text for all the ways to write a repository's address."""
    if name := github_name_in(address):
        return github_identity(name)
    if parts := _host_and_path(address):
        return f"{parts[0]}/{unquote(parts[1]).strip('/').removesuffix('.git')}"
    return os.path.normcase((root / _path(address)).resolve()).removesuffix(".git").rstrip("/\\")


def _without_password(text: str) -> str:
    return re.sub(r"//[^/\s]+@", "//", text)


class GitRemote:
    """A `Remote` that is reached through the git program.

    `work` is an empty folder. Without `may_ask`, git fails where it would wait for a password on a terminal.
    """

    def __init__(self, address: str, root: Path, work: Path, *, may_ask: bool) -> None:
        self.name, self.identity = _without_password(address), canonical_address(address, root)
        self._address = address if _host_and_path(address) else os.fspath((root / _path(address)).absolute())
        self._root, self._work = root, work
        self._settings = {} if may_ask else {"GIT_TERMINAL_PROMPT": "0"}

    async def open(self, *, create: str = "") -> None:
        self._git("init", "--quiet", "--bare", "--template=")
        # A folder's own repository may say how to sign in, and as whom.
        own = _run(
            self._root, "config", "--local", "-z", "--get-regexp", r"^(credential|http|user)\.|^core\.sshcommand"
        )
        for entry in filter(None, os.fsdecode(own.stdout).split("\0")):
            key, _, value = entry.partition("\n")
            self._git("config", "--add", "--", key, value)

    async def is_public(self) -> bool:
        if not (parts := _host_and_path(self._address)):
            return False
        host, address = parts[0], _without_password(self._address)
        is_ssh = not re.match(r"(https?|git)://", address, re.I)
        if is_ssh:  # which always needs a key, though the same repository may be open to all on the web
            host = host.partition(":")[0]
            address = f"https://{host}/{parts[1].lstrip('/')}"
        await Progress("Checking that the backup is private")
        silent = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "SSH_ASKPASS": ""}
        tried = self._try(*_NO_CREDENTIALS, "ls-remote", "--", address, "HEAD", feed=b"", **silent)
        said = tried.stderr.decode(errors="replace")
        if tried.returncode == 0:
            return True
        if _DENIED.search(said) or "not found" in said or (is_ssh and host not in _PUBLIC_HOSTS):
            return False
        raise self._unreachable(said)

    async def snapshot(self, branch: str = "") -> Snapshot:
        await Progress(f"Looking at {self.name}")
        listed = self._git("ls-remote", "--symref", "--", self._address).decode(errors="replace")
        branches = re.findall(r"^\w+\trefs/heads/(.+)$", listed, re.M)
        branch = branch or self._main_branch(listed, branches)
        if branch not in branches:
            return Snapshot(branch)
        self._git("fetch", "--quiet", "--no-tags", "--depth=1", "--", self._address, f"refs/heads/{branch}")
        commit = self._git("rev-parse", "FETCH_HEAD").decode().strip()
        header = self._git("cat-file", "commit", commit).partition(b"\n\n")[0]
        entries = re.findall(rb"100\d+ blob (\w+)\t([^\0]*)", self._git("ls-tree", "-r", "-z", commit))
        files = {path.decode(errors="replace"): sha.decode() for sha, path in entries}
        return Snapshot(branch, commit, header.split()[1].decode(), files, b"\nparent " in header)

    def _main_branch(self, listed: str, branches: list[str]) -> str:
        if head := re.search(r"^ref: refs/heads/(.+)\tHEAD$", listed, re.M):
            return head[1]
        if branches:
            return "master" if "master" in branches else "main"
        # Only a clone learns which branch an empty repository expects.
        self._git("-c", "init.defaultBranch=main", "clone", "--quiet", "--bare", "--", self._address, "empty")
        return self._git("--git-dir=empty", "symbolic-ref", "--short", "HEAD").decode().strip()

    async def read(self, shas: Collection[str]) -> dict[str, bytes]:
        out = self._git("cat-file", "--batch", feed="".join(f"{sha}\n" for sha in shas).encode()) if shas else b""
        files, at = {}, 0
        for sha in shas:
            start = out.index(b"\n", at) + 1
            end = start + int(out[at:start].split()[2])
            files[sha], at = out[start:end], end + 1
        return files

    async def write(self, base: Snapshot, changes: Changes, message: str, *, keep_history: bool) -> str:
        await Progress(f"Sending to {self.name}")
        known = self._try("var", "GIT_COMMITTER_IDENT").stdout.strip()
        stream = [b"commit refs/heads/new\ncommitter %b\n" % (known or b"c8site <c8site@localhost> now")]
        stream.append(_data(message.encode()))
        if base.commit:
            stream.append(f"from {base.commit}\n".encode() if keep_history else f'M 040000 {base.tree} ""\n'.encode())
        for path, data in sorted(changes.items(), key=lambda change: change[1] is not None):
            quoted = b'"%b"' % re.sub(rb'["\\\n]', lambda found: b"\\%03o" % found[0][0], os.fsencode(path))
            stream.append(b"D %b\n" % quoted if data is None else b"M 100644 inline %b\n%b" % (quoted, _data(data)))
        dates = "raw" if known else "now"
        self._git("fast-import", "--quiet", "--force", f"--date-format={dates}", feed=b"".join(stream))
        commit, ref = self._git("rev-parse", "refs/heads/new").decode().strip(), f"refs/heads/{base.branch}"
        self._git("push", "--quiet", f"--force-with-lease={ref}:{base.commit}", "--", self._address, f"{commit}:{ref}")
        return commit

    def _try(self, *arguments: str, feed: bytes = b"", **settings: str) -> subprocess.CompletedProcess[bytes]:
        named = () if {"init", "clone"}.intersection(arguments) else ("--git-dir=.",)
        return _run(self._work, *named, *arguments, feed=feed, **self._settings | settings)

    def _git(self, *arguments: str, feed: bytes = b"") -> bytes:
        done = self._try(*arguments, feed=feed)
        if done.returncode == 0:
            return done.stdout
        said = done.stderr.decode(errors="replace")
        if arguments[0] == "push" and _MOVED.search(said):
            raise BranchMoved
        if "--" in arguments and self._address in arguments:
            raise self._unreachable(said)
        raise _problem(f"git {arguments[0]} failed: {_shortened(said)}")

    def _unreachable(self, said: str) -> Refused:
        if _DENIED.search(said):
            advice = "Sign in to git as someone with permission to push to it."
            return _problem(f"{self.name} did not let you in. {advice} git said: {_shortened(said)}")
        why = f"Check the network and the address. git said: {_shortened(said)}"
        if not _host_and_path(self._address) and "not appear to be a git repository" in said:
            fault = "is a folder, but no git repository" if Path(self._address).is_dir() else "does not exist"
            why = f"It {fault}. Check the path, and that its drive is there."
        return refuse(Place(), "no-network", f"{self.name} can't be reached. {why}")


def _data(data: bytes) -> bytes:
    """Frames bytes as git fast-import takes them."""
    return b"data %d\n%b\n" % (len(data), data)


def _shortened(said: str) -> str:
    return _without_password(" ".join(said.split()))[:400]
