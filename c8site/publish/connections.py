"""Where a club's site and backup go, and the way to each: GitHub's API for OWNER/NAME, and git for anything else."""

import contextlib
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE
from c8site.club.settings import read_site_settings
from c8site.problems import Hint, Place, Problems, Refused, refuse
from c8site.publish import git
from c8site.publish.club_files import readable_settings
from c8site.publish.github import GitHub, GitHubRemote, api_address
from c8site.publish.records import BackupRecord
from c8site.publish.remote import Remote, github_identity, github_name_in, is_github_name
from c8site.publish.tokens import NEW_TOKEN, TOKEN_VARIABLE, TokenKeeper


@dataclass
class Connections:
    """Opens the repositories that a site folder publishes and backs up to.

    `ask_token` is called with the reason why a new token is needed. It is given on a terminal, where git may ask too.
    """

    root: Path
    api: str = field(default_factory=api_address)
    ask_token: Callable[[str], str] | None = None

    def __post_init__(self) -> None:
        self.tokens = TokenKeeper(self.api)

    def site_target(self) -> str:
        """Gives the setting "publish to", or else where the folder's own git repository pushes. It may be empty."""
        if target := readable_settings(self.root).publish_to:
            return target
        return git.remote_address(self.root, "origin") if shutil.which("git") else ""

    def backup_target(self) -> str:
        """Gives the setting "back up to" or, while c8site.yaml is lost or broken, the backup that was last used."""
        path, problems = self.root / SETTINGS_FILE, Problems()
        target = read_site_settings(path, problems).back_up_to
        return target or (BackupRecord.load(self.root).target if problems.failed or not path.exists() else "")

    def require_sound_settings(self) -> None:
        """Refuses if c8site.yaml has a mistake, which may be why a target seems not to be set."""
        read_site_settings(self.root / SETTINGS_FILE, problems := Problems())
        if problems.failed:
            raise Refused(problems)

    def github_name(self, target: str) -> str:
        """Gives a target's OWNER/NAME if it is reached through GitHub's API, and otherwise the empty text."""
        if is_github_name(target, self.root):
            return target
        return "" if shutil.which("git") else github_name_in(target)

    def github_names(self) -> list[str]:
        """Lists the club's repositories that need the token."""
        site = readable_settings(self.root).publish_to
        return [name for target in (site, self.backup_target()) if (name := self.github_name(target))]

    def identity(self, target: str) -> str:
        name = self.github_name(target)
        return github_identity(name) if name else git.canonical_address(target, self.root)

    def github(self, *repositories: str) -> GitHub:
        if not self.tokens.find([*repositories, *self.github_names()]) and self.ask_token:
            self.tokens.use(self.ask_token("GitHub needs a token."))
        if not (token := self.tokens.find(())):
            advice = Hint(f"Run this in a terminal to paste one, or put it in {TOKEN_VARIABLE}.", desk="Paste it here.")
            raise refuse(Place(), "github-token", "GitHub needs your token.", advice, NEW_TOKEN)
        return GitHub(self.api, token, self.root)

    @contextlib.asynccontextmanager
    async def open(self, target: str, *, create: str = "") -> AsyncIterator[Remote]:
        if name := self.github_name(target):
            try:
                await (remote := GitHubRemote(self.github(name), name)).open(create=create)
            except Refused as refusal:
                if not self.ask_token or refusal.problems[0].code != "github-token":
                    raise
                self.tokens.use(self.ask_token(refusal.problems[0].fault))
                await (remote := GitHubRemote(self.github(name), name)).open(create=create)
            self.tokens.keep([name])
            yield remote
        else:
            with tempfile.TemporaryDirectory(prefix="c8site-", ignore_cleanup_errors=True) as work:
                await (other := git.GitRemote(target, self.root, Path(work), may_ask=bool(self.ask_token))).open()
                yield other
