"""Mutation testing: every small change to trusted code must make a test fail.

    python tests/campaign/mutate.py SOURCE TESTS... [--jobs N]

SOURCE is a file or a folder. A module with a test file of its own name faces that one and the
first; any other faces them all. Each mutant runs in a forked process that is handed the changed
module when it imports it, so no file is touched. A survivor is acceptable only if `harmless.toml`
says why it changes nothing that matters. Exits 1 if any other survives.
"""

import argparse
import ast
import copy
import importlib
import importlib.machinery
import multiprocessing.connection
import os
import resource
import sys
import time
import tomllib
from pathlib import Path

import pytest

SWAPS = {
    ast.Lt: [ast.LtE], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot], ast.IsNot: [ast.Is], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.FloorDiv: [ast.Mult],
    ast.LShift: [ast.RShift], ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.BitXor: [ast.BitAnd],
}  # fmt: skip
#: Processor time for the first test file and for all. A mutant that runs on is killed too.
FIRST_SECONDS, ALL_SECONDS = 8, 60
OPPOSITES = {"min": "max", "max": "min", "all": "any", "any": "all"}


def changes(node):
    """The nodes that could replace this one."""

    def altered(**fields):
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (
                    altered(ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in SWAPS[type(op)]
                )
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (altered(op=new()) for new in SWAPS.get(type(op), []))
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield altered(values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield altered(value=not value)
        case ast.Constant(value=int(value)):
            yield from (altered(value=value + 1), altered(value=value - 1))
        case ast.Name(id=name) if name in OPPOSITES:
            yield altered(id=OPPOSITES[name])
        case ast.If() | ast.IfExp():
            yield from (altered(test=ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.Raise | ast.AugAssign | ast.Continue) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        yield ast.Pass()


def slots(node):
    """Each place that holds a node, as (container, key, node), leaving out annotations.

    Nor is `strict` of `zip` mutated: it only guards against lengths that cannot occur.
    """
    if isinstance(node, ast.keyword) and node.arg == "strict":
        return
    for name, value in ast.iter_fields(node):
        places = (
            [(value, *pair) for pair in enumerate(value)]
            if isinstance(value, list)
            else [(vars(node), name, value)]
        )
        for container, key, child in places:
            if isinstance(child, ast.AST) and name not in ("annotation", "returns"):
                yield container, key, child
                yield from slots(child)


def mutants(path):
    """Each mutant's code, named by the first line that it changes and what that becomes."""
    tree = ast.parse(path.read_text())
    original = ast.unparse(tree).splitlines()
    for container, key, node in list(slots(tree)):
        for change in changes(node):
            container[key] = change
            text = ast.unparse(ast.fix_missing_locations(tree))
            old, new = next(
                p for p in zip(original, text.splitlines(), strict=False) if p[0] != p[1]
            )
            shown = f"pass, for {old.strip()}" if new.strip() == "pass" else new.strip()
            yield f"{path.name}: {shown}", text
        container[key] = node


def trial(path, text, tests):
    loader, ordinary = (
        importlib.machinery.SourceFileLoader,
        importlib.machinery.SourceFileLoader.get_code,
    )
    loader.get_code = lambda self, name: (
        compile(text, self.path, "exec")
        if Path(self.path) == path.resolve()
        else ordinary(self, name)
    )
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
    resource.setrlimit(resource.RLIMIT_CPU, (FIRST_SECONDS, ALL_SECONDS))
    # Most mutants die in the first file, so each is collected only once the last has passed.
    own = [test for test in tests if test.stem == f"test_{path.stem}"]
    for test in dict.fromkeys([tests[0], *(own or tests)]):
        if pytest.main(["-x", "-q", "--tb=no", "--hypothesis-profile=unshrunk", str(test)]):
            os._exit(1)
        resource.setrlimit(resource.RLIMIT_CPU, (ALL_SECONDS, ALL_SECONDS))
    os._exit(0)


def survivors(trials, tests, jobs):
    """The names of the trials that pass every test."""
    waiting, running = list(trials), {}
    while waiting or running:
        while waiting and len(running) < jobs:
            name, path, text = waiting.pop(0)
            child = multiprocessing.get_context("fork").Process(
                target=trial, args=(path, text, tests)
            )
            child.start()
            running[child.sentinel] = name, child
        for sentinel in multiprocessing.connection.wait(list(running)):
            name, child = running.pop(sentinel)
            child.join()
            if child.exitcode == 0:
                yield name


def files(path, pattern):
    return sorted(path.glob(pattern)) if path.is_dir() else [path]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("tests", type=Path, nargs="+")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", type=Path, help="an earlier run's output, to retry its survivors")
    arguments = parser.parse_args()
    for library in ("click", "hypothesis.strategies", "numba", "pydantic", "z3"):
        importlib.import_module(library)  # Once, here, instead of in every child.
    sources = files(arguments.source, "*.py")
    tests = list({test: 0 for path in arguments.tests for test in files(path, "test_*.py")})
    if not list(survivors([("intact", sources[0], sources[0].read_text())], tests, 1)):
        sys.exit("The tests fail without any mutation.")
    harmless = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text())
    excused = {name for group in harmless.values() for name in group["mutants"]}
    trials = [(name, path, text) for path in sources for name, text in mutants(path)]
    if arguments.only:
        trials = [t for t in trials if f"survived: {t[0]}\n" in arguments.only.read_text()]
    started, alive = time.monotonic(), []
    for name in survivors(trials, tests, arguments.jobs):
        alive.append(name)
        print("harmless:" if name in excused else "survived:", name, flush=True)
    left = [name for name in alive if name not in excused]
    print(
        f"{len(trials)} mutants: {len(trials) - len(alive)} killed, {len(alive) - len(left)} "
        f"harmless, {len(left)} survived, in {time.monotonic() - started:.0f} s"
    )
    sys.exit(bool(left))


if __name__ == "__main__":
    main()
