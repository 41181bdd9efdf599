import compileall
import contextlib
import os
import platform
import sys
import tempfile
from pathlib import Path

import c8site
from benchmarks import app, commands, desk, importing, pairing, people, publishing, serve, sites

PARTS = {
    "pairing": pairing.run,
    "commands": commands.run,
    "build": sites.build,
    "serve": serve.run,
    "desk": desk.run,
    "people": people.run,
    "import": importing.run,
    "publishing": publishing.run,
    "app": app.run,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    compileall.compile_dir(Path(c8site.__file__).parent, quiet=1)  # as pip does for an installed copy
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            PARTS[name]()
