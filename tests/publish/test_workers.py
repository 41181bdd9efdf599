import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, linux, tree, write

# In a process of its own, since a program with threads must not fork.
BOTH_WAYS = """
import json, os
from pathlib import Path
from c8site.problems import Refused
from c8site.publish import workers
from c8site.publish.build import build_site

workers.EVENTS_PER_WORKER = 1
with workers.in_workers(lambda _: os.getpid(), "ab", 2) as pids:
    assert os.getpid() not in list(pids)
for cores in (1, 2):
    try:
        problems = build_site(Path.cwd(), Path(f"out{cores}").absolute(), cores=cores).warnings
    except Refused as refusal:
        problems = refusal.problems
    print(json.dumps(list(map(str, problems))))
"""


@linux
@pytest.mark.parametrize("spoilt", ["", "templates/round.html", "events/bad.xlsx", "events/bad.yaml"])
def test_several_cores_give_the_same_site_or_the_same_refusal(spoilt):
    shutil.copytree(ROOT / "events", "events")
    write("c8site.yaml", "url: https://example.org/\nplayers: [{name: Ada Quill, shown as: Q.}]")
    if spoilt:
        write(spoilt, "rounds: {{ nothing }}")
    done = subprocess.run([sys.executable, "-c", BOTH_WAYS], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    alone, together = map(json.loads, done.stdout.splitlines())
    assert alone == together and tree("out1") == tree("out2")
    assert (
        any(spoilt in problem for problem in together) if spoilt else "events/sample-draft/index.html" in tree("out2")
    )


KILLED = """
import os, signal, struct
from multiprocessing.connection import Connection
from c8site import cli
from c8site.publish import workers

def half_sent(pipe, data):
    os.write(pipe.fileno(), struct.pack("!i", len(data)) + data[:10])
    os.kill(os.getpid(), signal.SIGKILL)

workers.EVENTS_PER_WORKER, workers.usable_cores = 1, lambda: 2
Connection.send_bytes = half_sent
cli.main()
"""


@linux
def test_a_worker_that_is_killed_while_it_sends_gives_an_error_and_no_site():
    shutil.copytree(ROOT / "events", "events")
    done = subprocess.run([sys.executable, "-c", KILLED, "build"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 1 and "stopped from outside" in done.stderr and "Traceback" not in done.stderr
    assert not Path("site").exists()
