"""Synthetic result files, and repositories of them."""

import hashlib
import json
import random
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

Commit = tuple[str, dict[str, str]]  # message, files


def make_repository(path: Path, commits: Iterable[Commit]) -> Path:
    """Creates a bare repository, packed as a clone would be, or reuses one from an earlier call."""
    if (path / "made").exists():
        return path
    shutil.rmtree(path, ignore_errors=True)
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "main", path], check=True)
    with subprocess.Popen(["git", "-C", path, "-c", "pack.compression=1", "fast-import", "--quiet"],
                          stdin=subprocess.PIPE, text=True) as git:
        assert git.stdin
        for number, (message, files) in enumerate(commits):
            git.stdin.write(f"commit refs/heads/main\ncommitter Bench <bench@bench.example> "
                            f"{1_600_000_000 + 60 * number} +0000\n"
                            f"data {len(message)}\n{message}\n")
            for name, contents in files.items():
                git.stdin.write(f"M 644 inline {name}\ndata {len(contents)}\n{contents}\n")
    subprocess.run(["git", "-C", path, "repack", "-adFq"], check=True)
    (path / "made").touch()
    return path


def hash_of(number: int) -> str:
    return hashlib.sha1(str(number).encode()).hexdigest()


def benchmark_file(suite: int, count: int, repetitions: int, dice: random.Random) -> str:
    rows = []
    for index in range(count):
        name = f"BM_suite_{suite}/convolution_forward/batch:{index}/channels:256/process_time"
        for repetition in range(repetitions):
            value = (index + 1) * dice.lognormvariate(0, 0.01)
            rows.append({"name": name, "family_index": index, "per_family_instance_index": 0,
                         "run_name": name, "run_type": "iteration", "repetitions": repetitions,
                         "repetition_index": repetition, "threads": 1, "iterations": 1000,
                         "real_time": value, "cpu_time": value * 0.99, "time_unit": "ms"})
    return json.dumps({"context": {"host_name": "bench"}, "benchmarks": rows}, indent=4)


def file_per_run(commits: int, benchmarks: int, repetitions: int) -> Iterator[Commit]:
    dice = random.Random(1)
    for number in range(commits):
        yield hash_of(number), {
            f"{suite}.json": benchmark_file(suite, benchmarks, repetitions, dice)
            for suite in range(9)}


def single_results(commits: int) -> Iterator[Commit]:
    """Each row gives two results, real and CPU time, so 2,000 commits hold 3,024,000 results."""
    return file_per_run(commits, 84, 1)


def repeated_results(commits: int) -> Iterator[Commit]:
    return file_per_run(commits, 5, 10)


def rolling_file(commits: int) -> Iterator[Commit]:
    """A data.js that keeps its last 100 runs. It is full from the first version on."""
    dice = random.Random(1)
    entries: list[str] = []
    for number in range(-99, commits):
        benches = [{"name": f"kernel {index}", "unit": "ms", "value": dice.lognormvariate(0, 0.01)}
                   for index in range(30)]
        entry = {"commit": {"id": hash_of(number)}, "date": 1_600_000_000_000 + number * 60_000,
                 "tool": "customSmallerIsBetter", "benches": benches}
        entries = entries[-99:] + [json.dumps(entry, indent=2)]
        if number >= 0:
            yield "Update", {"data.js": 'window.BENCHMARK_DATA = {"entries": {"suite": ['
                             + ",".join(entries) + "]}}"}


def source_commits(commits: int) -> Iterator[Commit]:
    return ((f"Change {number}", {}) for number in range(commits))
