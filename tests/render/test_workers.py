import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import linux, write
from tests.simulate import played, save

# In a process of its own, since a program with threads must not fork.
BOTH_WAYS = """
import os
from pathlib import Path
from c8site.club.load import load_club
from c8site.problems import Refused
from c8site.render import workers
from c8site.render.site import Site
from c8site.render.theme import Theme

workers.EVENTS_PER_WORKER = 1
with workers.in_workers(lambda _: os.getpid(), "ab", 2) as pids:
    assert os.getpid() not in list(pids)
made = []
for cores in (1, 2):
    try:
        made.append(list(Site(load_club(Path.cwd()), Theme(Path.cwd()), "https://example.org/").pages(cores=cores)))
    except Refused as refusal:
        made.append([str(problem) for problem in refusal.problems])
assert made[0] == made[1]
print(len(made[0]), made[0][-2:][0][:200])
"""


@linux
@pytest.mark.parametrize(("override", "seen"), [("", "events/2/version.json"), ("{{ nothing }}", "round.html:1: error")])
def test_several_cores_give_the_same_files_in_the_same_order_or_the_same_refusal(override, seen):
    for n in range(3):
        save(played(6, seed=n), Path(f"events/{n}.yaml"))
    if override:
        write("templates/round.html", override)
    done = subprocess.run([sys.executable, "-c", BOTH_WAYS], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "") and seen in done.stdout
