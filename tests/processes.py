"""c8site in a process of its own. Where the system can fork, that starts with everything imported already."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from c8site.cli import main

_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_context = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
if _CAN_FORK:
    _COMMANDS = (f"c8site.commands.{name}" for name in ("build", "edit", "pair", "serve"))
    _FORMATS = ("c8site.formats.workbook.edit.book", "c8site.formats.workbook.read.book", "c8site.formats.yaml.edit")
    _context.set_forkserver_preload(["__main__", "pytest", __name__, "filelock", *_COMMANDS, *_FORMATS])


class Running:
    """A command that is under way in the current folder. With `stop`, such as ("kill", 3), it ends at its third step."""

    def __init__(self, *arguments, stop=None):
        self._output = Path(tempfile.mkdtemp(), "output")
        self._output.touch()
        self._process = _context.Process(target=_run, args=([*map(str, arguments)], self._output, stop))
        self._process.start()

    def wait(self):
        """Gives the exit status. A traceback fails the test."""
        self._process.join()
        printed = self._output.read_text("utf-8")
        self._output.unlink()
        self._output.parent.rmdir()
        assert "Traceback" not in printed, printed
        return self._process.exitcode


def _run(arguments, output, stop):
    sys.argv = ["c8site", *arguments]
    sys.stdout = sys.stderr = output.open("w", encoding="utf-8", buffering=1)
    if stop:
        sys.addaudithook(_stopper(*stop))
    main()


def _stopper(how, steps):
    """A step is something that c8site does to a file in the site's folder."""

    def hook(event, arguments):
        nonlocal steps
        changes = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod")
        is_draft = (changes or event == "open") and ".c8site-" in str(arguments)
        if is_draft or (changes and "site" in str(arguments[0])[-60:]):
            steps -= 1
            if steps == 0:
                if how == "kill":
                    os._exit(9)
                raise KeyboardInterrupt

    return hook
