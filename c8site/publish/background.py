"""Runs publishing, syncing and restoring beside the desk. A view only asks for a job, and later reads how it went.

It starts no thread. Whoever hosts the desk calls `advance` over and over, and carries out the step that it gives.
"""

import contextlib
import logging
from collections.abc import Callable, Iterable
from pathlib import Path

from c8site.club.files import FileCache
from c8site.problems import Place, Refused, refuse
from c8site.publish import steps
from c8site.publish.build import site_files
from c8site.publish.connections import Connections
from c8site.publish.github import RateLimited
from c8site.publish.publishing import publish, set_up, wait_until_live, with_owner
from c8site.publish.restore import restore_backup
from c8site.publish.status import PublishStatus, publish_status
from c8site.publish.steps import Progress, Response, Step, Work
from c8site.publish.sync import ClashChoice, sync
from c8site.storage import STATE_FOLDER, atomic_write, cannot_write, digest, state_folder

POLL_SECONDS = 2  # between looks at the folder while there is nothing to do
STALE_SECONDS = 15  # a command may have published, which the files do not show
SETTLE_SECONDS = 10  # after a pairing, in which it may be undone before it is published
RETRY_SECONDS = 60
MOST_AN_HOUR = 8  # GitHub Pages builds a site 10 times an hour, and two are left for the button
_KEEP_UP = Path(STATE_FOLDER, "keep-up-to-date")


class Publisher:
    """Runs one site folder's jobs of publishing, syncing and restoring, one at a time."""

    def __init__(self, files: FileCache, connections: Connections) -> None:
        self.root, self.connections, self._files = files.root, connections, files
        self.kind = ""  # of the job that is running or ran last: "publish", "sync" or "restore"
        self.progress: Progress | None = None
        self.failure: Refused | None = None
        self.choices: dict[str, ClashChoice] = {}
        self.typed: dict[str, str] = {}  # the form that asked for the last job, to be shown again if that fails
        self._waiting: dict[str, Callable[[], Work[object]]] = {}
        self._work: Work[object] | None = None
        self._is_only_waiting = False
        self._status: PublishStatus | None = None
        self._polled_at, self._state = 0.0, ("", 0.0)  # when the folder was last looked at, and how it was then
        self._due: tuple[float, str] | None = None  # when a job starts by itself, and its kind
        self._builds: list[float] = []
        self._milestones: dict[Path, tuple[object, object]] = {}
        self._has_started = False

    @property
    def is_busy(self) -> bool:
        return bool(self._work or self._waiting or self.progress)

    @property
    def is_due(self) -> bool:
        """Whether a job will start by itself."""
        return self._due is not None

    @property
    def keeps_up(self) -> bool:
        """Whether this computer publishes by itself after each pairing, and when an event ends."""
        return (self.root / _KEEP_UP).exists()

    def set_keeps_up(self, wanted: bool) -> None:
        self._has_started = True
        if wanted:
            atomic_write(state_folder(self.root) / _KEEP_UP.name, b"yes\n")
        else:
            (self.root / _KEEP_UP).unlink(missing_ok=True)
            self._due = None

    def status(self, *, fresh: bool = False) -> PublishStatus:
        """Gives how far the site and the backup are behind. Unless it is `fresh`, it is the last answer again."""
        if fresh or self._status is None:
            self._status = publish_status(self.root)
        return self._status

    def version(self) -> str:
        """Gives a text that changes whenever the desk's frame would say something else about publishing."""
        status = self.status()
        state = status.has_site, status.is_site_behind, status.is_backup_behind, status.site.is_awaited
        return digest(repr((state, self.is_busy, bool(self.failure))).encode())[:6]

    def publish(self, force: bool | str = False) -> None:
        self._waiting["publish"] = lambda: self._publish(force)

    def set_up(self, site: str, backup: str, *, may_join: bool) -> None:
        async def job() -> None:
            await set_up(self.connections, site, backup, may_join=may_join)
            self.typed = {}
            await self._publish(False)

        self._waiting["publish"] = job

    def sync(self) -> None:
        self._waiting["sync"] = lambda: sync(self.connections, self.choices)

    def again(self) -> None:
        """Starts a job of the last one's kind."""
        self._start(self.kind)

    def _start(self, kind: str) -> None:
        if kind == "sync":
            self.sync()
        else:
            self.publish()

    def restore(self, source: str) -> None:
        async def job() -> None:
            await restore_backup(self.connections, await with_owner(self.connections, source))
            self.typed = {}

        self._waiting["restore"] = job

    async def _publish(self, force: bool | str) -> None:
        self._due = None
        sent = await publish(self.connections, self._build, force=force, choices=self.choices)
        self._builds += [steps.now()] if sent.is_changed else []
        self.status(fresh=True)
        self._is_only_waiting = True
        await wait_until_live(self.root, sent)

    async def _build(self, address: str) -> Iterable[tuple[str, bytes]]:
        paths, read = self._files.scan().values(), []
        for count, path in enumerate(paths):
            if not self._files.cached(path):
                await Progress("Reading the events", count, len(paths))
            read.append(self._files.get(path))
        return site_files(self.root, address, read)

    def advance(self, answer: Response | None = None) -> Step | None:
        """Gives the next step, after the answer to the last one. With nothing to do it gives None."""
        if self._work and self._is_only_waiting:
            self._poll()
            if self._waiting:  # nobody need wait to hear that an older site is live
                self._work.close()
                self._work = None
        if self._work is None:
            self._poll()
            if not self._waiting:
                return None
            self.progress, self.failure, self._is_only_waiting, answer = Progress("Starting"), None, False, None
            self.kind = next(iter(self._waiting))
            self._work = self._waiting.pop(self.kind)()
        try:
            step: Step = self._work.send(answer)
        except StopIteration:
            self._end(None)
        except Refused as refusal:
            self._end(refusal)
        except OSError as error:
            self._end(cannot_write(Path(error.filename or self.root), error))
        except Exception as error:  # the desk must go on, whatever a server has answered
            logging.getLogger(__name__).exception("Publishing failed")
            self._end(refuse(Place(), "cannot-publish", f"something unexpected happened ({error!r}). Try again."))
        else:
            self.progress = step if isinstance(step, Progress) else self.progress
            return step
        return Progress("Done")

    def stop(self, why: str) -> None:
        """Ends the job, because what it wrote could not be stored."""
        if self._work:
            self._work.close()
        self._end(refuse(Place(), "cannot-write", why))

    def _end(self, failure: Refused | None) -> None:
        self.failure, self._status = failure, None
        self._work = self.progress = None
        if isinstance(failure, RateLimited) and self.kind != "restore" and not self.typed:
            self._due = steps.now() + failure.seconds, self.kind
        elif failure and failure.problems[0].code == "no-network" and self.keeps_up and not self.typed:
            self._due = steps.now() + RETRY_SECONDS, self.kind

    def _poll(self) -> None:
        """Brings the status up to date, and starts what is due."""
        if abs((now := steps.now()) - self._polled_at) >= POLL_SECONDS:
            with contextlib.suppress(OSError, Refused):  # a folder in mid-change: the next look will do
                self._check_folder(now)

    def _check_folder(self, now: float) -> None:
        state = self._files.version, now // STALE_SECONDS
        self._polled_at, status, self._state = now, self.status(fresh=state != self._state), state
        has_news = status.is_set_up and self._has_news()
        if self.keeps_up and has_news and status.is_site_behind:
            recent = [when for when in self._builds if now - when < 3600]
            allowed = recent[-MOST_AN_HOUR] + 3600 if len(recent) >= MOST_AN_HOUR else 0
            self._due = max(now + SETTLE_SECONDS, allowed, self._due[0] if self._due else 0), "publish"
        if self.keeps_up and status.has_backup and not self._has_started:
            self.sync()  # a co-organizer's changes should be here before this computer makes its own
        self._has_started = True
        if self._due and now >= self._due[0]:
            kind, self._due = self._due[1], None
            if kind not in self._waiting:
                self._start(kind)

    def _has_news(self) -> bool:
        """Whether a round was paired or an event ended since the last look, as far as the desk has read the files."""
        has_news = False
        for path in list(self._files.folder.events.values()):
            file, last = self._files.cached(path), self._milestones.get(path)
            if file and file.good and not (last and last[0] is file.good):
                results = file.good
                seatings = [[table.players for table in round_.tables] for round_ in results.event.rounds]
                # A round robin is paired once, so there each result is the news.
                milestone = results.status, seatings, results.in_any_order and len(results.open_matches)
                is_news = last[1] != milestone if last else results.status == "running"
                # A correction after the end changes the winners, and no pairing would follow to publish it.
                has_news |= is_news or bool(last and results.status == "finished")
                self._milestones[path] = results, milestone
        return has_news
