"""Saving an event to a repository, with all that the repository needs to build the site."""

import contextlib
import json
from collections.abc import Iterable
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE, WORKFLOW
from c8site.club.model import SiteSettings
from c8site.editing.history import History
from c8site.editing.session import Session
from c8site.load import Loaded
from c8site.names import folded
from c8site.problems import Place, refuse
from c8site.publish import status
from c8site.publish.github import Repository, blob_sha, newer
from c8site.publish.workflow import install_from, workflow_files
from c8site.storage import STATE_FOLDER, atomic_write, read_bytes, state_folder

RECORD = "github.json"


class Record:
    """The repository last saved to, and each file as it was when both had the same. It never holds a token."""

    def __init__(self, root: Path) -> None:
        self.root, self.repository = root, ""
        self.shas: dict[str, str] = {}
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads((root / STATE_FOLDER / RECORD).read_bytes())
            self.repository, self.shas = str(kept["repository"]), dict(kept["files"])

    def sha(self, repository: Repository, path: str) -> str | None:
        return self.shas.get(path) if repository.name == self.repository else None

    def note(self, repository: Repository, path: str, data: bytes) -> None:
        shas = self.shas if repository.name == self.repository else {}
        self.repository, self.shas = repository.name, shas | {path: blob_sha(data)}
        kept = {"repository": self.repository, "files": self.shas}
        atomic_write(state_folder(self.root) / RECORD, json.dumps(kept, indent=1).encode())

    def has(self, loaded: Loaded) -> bool:
        return self.shas.get(self.path_of(loaded.path)) == blob_sha(loaded.data)

    def path_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def companions(root: Path, settings: SiteSettings) -> list[str]:
    """Without these the site would lose its title and logo, and show names that the settings hide."""
    return [name for name in (settings.logo, SETTINGS_FILE) if name and (root / name).is_file()]


def save(
    repository: Repository, record: Record, loaded: Loaded, settings: SiteSettings, others: Iterable[Loaded]
) -> list[str]:
    """Gives what the organizer should know besides. Nothing is sent until all is known to be safe to send."""
    loaded.require_valid()
    about, path = repository.about(), record.path_of(loaded.path)
    _require_names_hidden(repository, record, loaded, settings, others)
    files = {name: read_bytes(record.root / name) for name in companions(record.root, settings)} | {path: loaded.data}
    theirs = {name: repository.sha_of(name) for name in files}
    notes = []
    for name, sha in theirs.items():
        if sha in (None, blob_sha(files[name]), record.sha(repository, name)):
            continue
        if name == path and sha in _earlier_shas(loaded):
            continue
        if name == path or (name == SETTINGS_FILE and any(person.shown_as for person in settings.people)):
            raise newer(name)
        del files[name]
        notes.append(f"GitHub has another version of {name}, which was left alone. The site uses that one.")
    for name, data in files.items():
        if theirs[name] != blob_sha(data):
            repository.write(name, data, theirs[name])
        record.note(repository, name, data)
    saved = {name: status.digest(data) for name, data in files.items()}
    status.record_published(record.root, (status.last_published(record.root) or {}) | saved)
    notes += _provide_workflow(repository, record)
    if about["default_branch"] != "main":
        notes.append(f"c8site’s workflow publishes the branch “main”. Rename “{about['default_branch']}” to that.")
    if not about["has_pages"]:
        notes.append(
            "The site is not switched on yet. In the repository, open Settings > Pages, and set Source to “GitHub "
            "Actions”. Then open Actions > Site, and press “Run workflow”."
        )
    return notes


def take(repository: Repository, record: Record, session: Session) -> None:
    """GitHub's version replaces the one here, which undo keeps."""
    data = repository.read(path := record.path_of(session.path))
    session.replace(data, "Took GitHub’s version of the file.")
    record.note(repository, path, data)


def _earlier_shas(loaded: Loaded) -> set[str]:
    """A file that came from GitHub by way of git or a download, and was changed here since."""
    history = History(loaded.path)
    copies = (history.copy_of(step.number) for step in history.steps(loaded.data))
    return {blob_sha(read_bytes(copy)) for copy in copies if copy.is_file()}


def _require_names_hidden(
    repository: Repository, record: Record, loaded: Loaded, settings: SiteSettings, others: Iterable[Loaded]
) -> None:
    """One event's "shown as" hides a name in all of them, but only where that event's file is."""
    hidden = {folded(name) for person in settings.people if person.shown_as for name in (person.name, *person.also)}
    bare = {folded(player.name) for player in loaded.require_event().players if not player.shown_as} - hidden
    for other in others:
        names = [p.name for p in (other.event.players if other.event else ()) if p.shown_as and folded(p.name) in bare]
        if names and repository.sha_of(path := record.path_of(other.path)) != blob_sha(other.data):
            message = f"{names[0]} is hidden by {path}, which GitHub does not have as it is here, so the site would"
            raise refuse(Place(), "private-data", f"{message} show that name. Hide it in this event too.")


def _provide_workflow(repository: Repository, record: Record) -> list[str]:
    """One that this desk has put there is kept at the desk's version. A club's own is never touched."""
    folder = repository.entry(WORKFLOW.rpartition("/")[0]) or {}
    workflows = {entry["path"]: entry["sha"] for entry in folder.get("entries", ())}
    source, theirs = install_from(None), workflows.get(WORKFLOW)
    ours = (files := workflow_files(source)).pop(WORKFLOW)
    if theirs == blob_sha(ours):
        return []
    if workflows and not (theirs and theirs == record.sha(repository, WORKFLOW)):
        if theirs and source.requirement.encode() in repository.read(WORKFLOW):
            return []
        return [
            "The repository has a workflow of its own. If it fails, it may install an older c8site than this desk’s."
        ]
    for name, data in files.items():
        if repository.sha_of(name) is None:
            repository.write(name, data, None)
    repository.write(WORKFLOW, ours, theirs)
    record.note(repository, WORKFLOW, ours)
    return []
