"""Times the command line on synthetic inputs, each beside a reference in the same run."""

import hashlib
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

Commit = tuple[str, dict[str, str]]  # message, files


def run(command: list[str | Path], folder: Path, text: bytes = b"") -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert process.stdin
    process.stdin.write(text)
    process.stdin.close()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed in {folder}")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def make_repository(path: Path, commits: Iterable[Commit]) -> Path:
    if (path / "made").exists():
        return path
    shutil.rmtree(path, ignore_errors=True)
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "main", path], check=True)
    with subprocess.Popen(["git", "-C", path, "fast-import", "--quiet"],
                          stdin=subprocess.PIPE, text=True) as git:
        assert git.stdin
        for number, (message, files) in enumerate(commits):
            git.stdin.write(f"commit refs/heads/main\ncommitter Bench <bench@bench.example> "
                            f"{1_600_000_000 + 60 * number} +0000\n"
                            f"data {len(message)}\n{message}\n")
            for name, contents in files.items():
                git.stdin.write(f"M 644 inline {name}\ndata {len(contents)}\n{contents}\n")
    subprocess.run(["git", "-C", path, "repack", "-adq"], check=True)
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


def file_per_run(commits: int) -> Iterator[Commit]:
    dice = random.Random(1)
    for number in range(commits):
        yield hash_of(number), {f"{suite}.json": benchmark_file(suite, 50, 1, dice)
                                for suite in range(9)}


def rolling_file(commits: int) -> Iterator[Commit]:
    dice = random.Random(1)
    entries: list[str] = []
    for number in range(commits):
        benches = [{"name": f"kernel {index}", "unit": "ms", "value": dice.lognormvariate(0, 0.01)}
                   for index in range(30)]
        entry = {"commit": {"id": hash_of(number)}, "date": 1_600_000_000_000 + number * 60_000,
                 "tool": "customSmallerIsBetter", "benches": benches}
        entries = entries[-99:] + [json.dumps(entry, indent=2)]
        yield "Update", {"data.js": 'window.BENCHMARK_DATA = {"entries": {"suite": ['
                         + ",".join(entries) + "]}}"}


def report(work: str, seconds: float, note: str) -> None:
    print(f"| {work} | {seconds:.2f} s | {note} |", flush=True)


class Bench:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def fresh_import(self, *arguments: str | Path) -> tuple[float, float]:
        (self.folder / "fresh.db").unlink(missing_ok=True)
        return run([self.program, "import", *arguments, "--db", "fresh.db"], self.folder)

    def history(self, work: str, name: str, commits: Iterable[Commit]) -> None:
        path = make_repository(self.folder / name, commits)
        blobs = subprocess.check_output(
            ["git", "rev-list", "--objects", "--no-object-names", "--filter=object:type=blob",
             "--filter-provided-objects", "main"], cwd=path)
        reference = min(run(["git", "cat-file", "--batch"], path, blobs)[0] for _ in range(2))
        seconds, megabytes = self.fresh_import(path, "--ref", "main")
        report(work, seconds, f"{seconds / reference:.1f}× `git cat-file --batch` "
               f"({reference:.2f} s); {megabytes:.0f} MB")

    def source(self) -> None:
        path = make_repository(self.folder / "source.git",
                               ((f"Change {number}", {}) for number in range(500_000)))
        (self.folder / "one.csv").write_text("benchmark,value\na,1\n")
        arguments: list[str | Path] = ["one.csv", "--commit", "main", "--source", path]
        reference = min(run(["git", "log"], path)[0] for _ in range(2))
        seconds = self.fresh_import(*arguments)[0]
        report("First import with a source of 500,000 commits", seconds,
               f"{seconds / reference:.1f}× `git log` ({reference:.2f} s)")
        report("The same again",
               run([self.program, "import", *arguments, "--db", "fresh.db"], self.folder)[0], "")

    def files(self) -> None:
        for seed, name in enumerate(["base.json", "head.json"]):
            (self.folder / name).write_text(benchmark_file(0, 5000, 10, random.Random(seed)))
        report("`compare` of two files of 5,000 benchmarks with 10 repetitions",
               run([self.program, "compare", "base.json", "head.json"], self.folder)[0], "")

    def large_database(self) -> None:
        project = self.folder / "large-copy"
        shutil.rmtree(project, ignore_errors=True)
        shutil.copytree(self.folder / "large", project)
        (project / "new").mkdir()
        (project / "benchtrail.toml").write_text('[[results]]\npath = "new"\n')
        run([self.program, "sync"], project)
        os.sync()
        report("`sync` of 10 million points, with nothing new",
               run([self.program, "sync"], project)[0], "")
        rows = [f"{hash_of(0)},2030-01-01,gpu-{machine},family_{model // 20}/model_{model},"
                f"{metric},{value},{unit}\n" for machine in range(2) for model in range(834)
                for metric, value, unit in [("latency", model + 1, "ms"),
                                            ("dispatches", 500 + model, "count"),
                                            ("size", 1_000_000 + 1000 * model, "B")]]
        (project / "new/run.csv").write_text(
            "commit,date,machine,benchmark,metric,value,unit\n" + "".join(rows))
        report("The same with 5,004 new results", run([self.program, "sync"], project)[0], "")
        report("`compare --markdown` of two commits there",
               run([self.program, "compare", hash_of(0), "--markdown"], project)[0], "")
        shutil.rmtree(project)


def main(program: Path, folder: Path) -> None:
    bench = Bench(program, folder)
    print("| Work | Time | Reference, and peak memory |\n|---|--:|---|")
    bench.history("Import 1,800 Google Benchmark files", "small.git", file_per_run(200))
    bench.history("Import 18,000 of them (900,000 rows)", "files.git", file_per_run(2000))
    bench.history("Import 2,000 versions of a rolling file", "rolling.git", rolling_file(2000))
    bench.source()
    bench.files()
    bench.large_database()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
