import json
import pickle
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from c8site.publish.build import _read, site_files
from c8site.publish.workers import shared_map
from tests.helpers import ROOT, tree, write

# In a process of its own, since helpers are started from its main module.
BOTH_WAYS = """
import json
from pathlib import Path
from c8site.problems import Refused
from c8site.publish import workers
from c8site.publish.build import build_site

workers.EVENTS_PER_PROCESS = 1  # half of the events are handed out at once
for cores in (1, 2):
    try:
        problems = build_site(Path.cwd(), Path(f"out{cores}").absolute(), cores=cores).warnings
    except Refused as refusal:
        problems = refusal.problems
    print(json.dumps(list(map(str, problems))))
"""


@pytest.mark.slow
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


def test_an_event_that_a_helper_has_read_gives_the_same_pages(folder):
    """Otherwise each build would change some old pages, and each publish would send them."""
    shutil.copytree(ROOT / "events", "events")
    read = [pickle.loads(pickle.dumps(_read(path))) for path in (folder / "events").iterdir()]
    assert dict(site_files(folder, already_read=read)) == dict(site_files(folder))


def test_each_item_is_made_once_by_a_helper_or_here():
    gate = threading.Event()

    def here(n):
        gate.set()
        return n, "here"

    with ThreadPoolExecutor(1) as helper:
        helper.submit(gate.wait)
        made = dict(results := list(shared_map(helper, lambda n: (n, "there"), here, range(200))))
    assert len(results) == 200 and sorted(made) == list(range(200)) and set(made.values()) == {"here", "there"}


KILLED = """
import multiprocessing
from c8site import cli
from c8site.publish import build, workers

def after_a_kill(path):
    for helper in multiprocessing.active_children():
        helper.kill()
    return read(path)

read, build.read_event_file = build.read_event_file, after_a_kill
workers.EVENTS_PER_PROCESS, workers.usable_cores = 1, lambda: 2
cli.main()
"""


def test_a_helper_that_is_killed_gives_an_error_and_no_site():
    shutil.copytree(ROOT / "events", "events")
    done = subprocess.run([sys.executable, "-c", KILLED, "build"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 1 and "stopped from outside" in done.stderr and "Traceback" not in done.stderr
    assert not Path("site").exists()
