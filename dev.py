"""One command for each job in this repository. It needs only Python 3.11 or later, and sets up .venv by itself.

python dev.py desk     open the desk on the sample events (more arguments go to c8site desk)
python dev.py site     build the sample site
python dev.py app      build the desk as a static page, in site/app
python dev.py lock     pin that page's packages again, after a change of dependencies
python dev.py quick    lint, check the types and the imports, and run the quick tests, in about a minute
python dev.py test     lint, check the types and the imports, and run every test (more arguments go to pytest)
python dev.py bench    run the benchmarks (more arguments name some of them)
"""

import contextlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
MOST_WORKERS = 4


def run(tool: str, *arguments: str) -> None:
    environment = {**os.environ, "PATH": f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"}
    # With no input, a tool that asks a question fails instead of waiting for ever.
    done = subprocess.run([TOOLS / tool, *arguments], cwd=ROOT, env=environment, stdin=subprocess.DEVNULL)
    if status := done.returncode:
        sys.exit(status)


def install(extra: str) -> None:
    """Again only when pyproject.toml or the version changes, or the folder moves."""
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "c8site/__init__.py"))
    stamp, wanted = VENV / f"installed{extra}", os.fsencode(ROOT) + sources
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv ...", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}")
    stamp.write_bytes(wanted)


def workers() -> int:
    """A container may have the use of fewer cores than it sees, and each worker may run a browser besides."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


def main(job: str = "", *more: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("c8site needs Python 3.11 or later.")
    if job == "desk":
        install("")
        with contextlib.suppress(KeyboardInterrupt):
            run("c8site", "desk", *more)
    elif job == "site":
        install("")
        run("c8site", "build", *more)
    elif job == "app":
        install("")
        run("python", "-m", "bundle")
    elif job == "lock":
        install("[dev]")
        run("python", "-m", "bundle", "lock")
    elif job in ("quick", "test"):
        install("[dev]")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports", "--no-cache")
        which = ["--quick"] if job == "quick" else []
        run("pytest", "-n", str(workers()), "--dist", "loadfile", "--max-worker-restart", "0", *which, *more)
    elif job == "bench":
        install("[dev,bench]")
        run("python", "-m", "benchmarks", *more)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
