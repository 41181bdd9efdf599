"""The first step of publishing from the desk: making the repositories, and naming them in c8site.yaml."""

import re
from pathlib import Path

from c8site.editing.site_change import SiteChange, change_site
from c8site.editing.site_settings import SettingsFile
from c8site.editing.typed import field
from c8site.names import folded
from c8site.problems import refuse
from c8site.publish.connections import Connections
from c8site.publish.remote import github_name_in, is_github_name
from c8site.publish.sync import open_backup

_BARE_NAME = re.compile(r"\w[\w.-]{0,99}", re.A)


def suggested_name(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", folded(title).replace("'", ""))[:60].strip("-") or "crazier-eights"


def checked_target(typed: str, key: str, root: Path, *, now: str = "") -> str:
    """A repository as it was typed in a form: NAME, OWNER/NAME or its address on GitHub. `now` may stay as it is."""
    if (typed := typed.strip()) == now:
        return now
    target = github_name_in(typed) or typed
    if target and not (_BARE_NAME.fullmatch(target) or is_github_name(target, root)):
        advice = "Use letters, digits and hyphens. For someone else's repository, paste its address on github.com."
        raise refuse(field(key), "bad-value", "this can't be the name of a repository.", advice)
    return target


async def with_owner(connections: Connections, target: str) -> str:
    """A bare name is taken for a repository of the token's own account."""
    if _BARE_NAME.fullmatch(target) and not (connections.root / target).exists() and not target.endswith(".git"):
        return f"{await connections.github().login()}/{target}"
    return target


async def set_up(connections: Connections, site: str, backup: str, *, may_join: bool = False) -> None:
    """Saves the two settings once both repositories are there. An empty `site` leaves the folder's git remote."""
    root = connections.root
    site, backup = await with_owner(connections, site), await with_owner(connections, backup)
    if backup and backup != connections.backup_target():
        async with open_backup(connections, target=backup, site=site) as opened:
            if opened and opened.theirs and not opened.record.base and not may_join:
                message = f"{backup} holds a club's files already, and they would be merged with this folder's."
                raise refuse(field("join"), "backup-in-use", message, "If it is another club's, choose another name.")
    if site:
        async with connections.open(site, create="public"):
            pass
    save_targets(root, {"publish to": site, "back up to": backup})


def save_targets(root: Path, targets: dict[str, str]) -> None:
    def plan() -> SiteChange:
        file = SettingsFile(root)
        now = {"publish to": file.settings.publish_to, "back up to": file.settings.back_up_to}
        for key, target in targets.items():
            if target != now[key]:
                file.set(key, target)
        return SiteChange("Changed where the site and its backup go.", file.writes)

    change_site(root, plan, "this computer")
