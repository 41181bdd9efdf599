"""Mutation testing of c8site/rules: `python -m tests.mutate [FILE[:LINE]...]` prints the changes that no test notices.

`--sample N` tries a seeded choice of that many, and `--jobs N` uses that many cores.
Each mutant changes one operator, constant or call, in memory only. It needs a system that can fork.
"""

import argparse
import ast
import copy
import importlib.machinery
import multiprocessing
import os
import random
import signal
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 90
PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.And, ast.Or),
]
SWAPS = dict(PAIRS) | {b: a for a, b in PAIRS} | {ast.Mult: ast.Add, ast.FloorDiv: ast.Mult}
CALLS = {"min": "max", "max": "min", "any": "all", "all": "any"}
CASES, DETAILS = "tests/test_cases.py::test_case", "tests/rules/test_details.py"
QUICK = [f"tests/rules/test_{name}.py" for name in ("seating", "match", "results")]
DAY, PODS, LEAGUE, SORTING = (f"tests/rules/test_{name}.py" for name in ("day", "pods", "round_robin", "sorting"))
MESSAGES = "tests/validate/test_pairing.py"
TESTS = {
    "swiss": ["tests/rules/test_swiss.py", "-k", "not table"],
    "larger_tables": ["tests/rules/test_swiss.py", "-k", "table or draws"],
    "bracket": [CASES, SORTING, "tests/rules/test_knockout.py"],
    "knockout": [CASES, SORTING, "tests/rules/test_endings.py", "tests/rules/test_knockout.py"],
    "attendance": [CASES, MESSAGES, DAY],
    "swiss_round": [CASES, *QUICK, MESSAGES, PODS, DAY, "tests/rules/test_swiss.py", "-k", "not graph and not brute"],
    "pods": [PODS, CASES, DAY],
    "decks": [CASES, PODS],
    "cut": [CASES, *QUICK, "tests/rules/test_cut.py"],
    "round_names": ["tests/rules/test_round_names.py", "tests/rules/test_knockout.py"],
    "results": [CASES, *QUICK, MESSAGES, LEAGUE, "tests/rules/test_cut.py", DAY],
    "round_robin": [CASES, LEAGUE],
    "standings": [CASES, *QUICK, LEAGUE],
}


def changes(node):
    for n, operator in enumerate(getattr(node, "ops", [])):
        if type(operator) in SWAPS:
            yield "ops", [*node.ops[:n], SWAPS[type(operator)](), *node.ops[n + 1 :]]
    if type(getattr(node, "op", None)) in SWAPS:
        yield "op", SWAPS[type(node.op)]()
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "operand", ast.UnaryOp(ast.Not(), node.operand)
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield "value", not node.value if isinstance(node.value, bool) else node.value + 1
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in CALLS:
        yield "func", ast.Name(CALLS[node.func.id], ast.Load())


def mutants(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    # Without `strict=True`, a zip only checks less.
    checks = {node.value for node in nodes if isinstance(node, ast.keyword) and ast.unparse(node) == "strict=True"}
    for index, node in enumerate(nodes):
        for field, value in () if node in checks else changes(node):
            changed = copy.copy(node)
            setattr(changed, field, value)
            yield path, node.lineno, index, field, value, f"col {node.col_offset}: {ast.unparse(changed)[:90]}"


def survives(mutant):
    path, _, index, field, value, _ = mutant
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    import resource

    tree = ast.parse(path.read_text("utf-8"))
    setattr(list(ast.walk(tree))[index], field, value)
    code, loader = compile(ast.fix_missing_locations(tree), path, "exec"), importlib.machinery.SourceFileLoader
    original = loader.get_code
    loader.get_code = lambda self, name: code if Path(self.path) == path else original(self, name)
    signal.alarm(SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    tests = [DETAILS, *TESTS.get(path.stem, [CASES, *QUICK, LEAGUE])]
    with tempfile.TemporaryDirectory() as folder:
        status = pytest.main(
            ["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "--basetemp", folder, *tests]
        )
    return os._exit(status)


if __name__ == "__main__":
    for library in ("hypothesis", "openpyxl", "click", "yaml", "rustworkx", "jinja2"):
        importlib.import_module(library)  # once here, and not in every fork

    parser = argparse.ArgumentParser()
    parser.add_argument("places", nargs="*")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    every = [mutant for path in sorted(ROOT.glob("c8site/rules/*.py")) for mutant in mutants(path)]
    every = [m for m in every if not asked.places or {m[0].name, f"{m[0].name}:{m[1]}"} & set(asked.places)]
    print(f"{len(every)} mutants.", flush=True)
    if asked.sample:
        every = [every[n] for n in sorted(random.Random(0).sample(range(len(every)), min(len(every), asked.sample)))]
    survivors = 0
    with multiprocessing.get_context("fork").Pool(asked.jobs) as pool:
        for mutant, survived in zip(every, pool.imap(survives, every), strict=True):
            if survived:
                survivors += 1
                print(f"{mutant[0].name}:{mutant[1]} {mutant[-1]}", flush=True)
    print(f"{survivors} of {len(every)} mutants survived.")
