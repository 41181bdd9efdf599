"""One command for each job in this repository. It needs only Python 3.11 or later, and sets up .venv by itself.

python dev.py site     build the sample site
python dev.py test     lint, check the types and the imports, and run the tests (more arguments go to pytest)
python dev.py bench    run the benchmarks (more arguments name some of them)
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(tool: str, *arguments: str) -> None:
    environment = {**os.environ, "PATH": f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"}
    if status := subprocess.run([TOOLS / tool, *arguments], cwd=ROOT, env=environment).returncode:
        sys.exit(status)


def install(extra: str) -> None:
    """Again only when pyproject.toml changes or the folder moves."""
    stamp, wanted = VENV / f"installed{extra}", os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv ...", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}")
    stamp.write_bytes(wanted)


def main(job: str = "", *more: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("c8site needs Python 3.11 or later.")
    if job == "site":
        install("")
        run("c8site", "build", *more)
    elif job == "test":
        install("[dev]")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports", "--no-cache")
        run("pytest", "-n", "auto", "--dist", "loadfile", *more)
    elif job == "bench":
        install("[dev,bench]")
        run("python", "-m", "benchmarks", *more)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
