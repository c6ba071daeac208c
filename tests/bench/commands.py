"""Times commands on synthetic inputs, each beside a reference that is timed in the same run."""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from histories import (Commit, benchmark_file, hash_of, make_repository, repeated_results,
                       rolling_file, single_results, source_commits)
from site_branch import results_alone, results_with_site

COMPARE_PY = ["/usr/bin/python3", "/usr/share/benchmark/compare.py"]  # Debian's libbenchmark-tools


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Sequence[str | Path], folder: Path, text: bytes = b"") -> Cost:
    # GNU time measures the memory, because the peak of a direct child would include the memory
    # that it inherits from this process.
    start = time.perf_counter()
    ended = subprocess.run(["/usr/bin/time", "--format=\\n%M", *command], cwd=folder, input=text,
                           stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    seconds = time.perf_counter() - start
    if ended.returncode:
        raise SystemExit(f"{command} failed in {folder}: {ended.stderr.decode()}")
    return Cost(seconds, int(ended.stderr.split()[-1]) / 1000)


def middle(measure: Callable[[], Cost]) -> Cost:
    """Measures three times, and returns the cost with the median time."""
    return sorted(measure() for _ in range(3))[1]


def report(work: str, cost: Cost, name: str, reference: Cost) -> None:
    print(f"| {work} | {cost.seconds:.2f} s | {cost.megabytes:.0f} MB | {name}: "
          f"{reference.seconds:.2f} s | {cost.seconds / reference.seconds:.3g} |", flush=True)


def report_tenth(whole: Cost, tenth: Cost) -> None:
    report("A tenth of it", tenth, "the whole", whole)


class Bench:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def fresh_import(self, *arguments: str | Path) -> Cost:
        (self.folder / "fresh.db").unlink(missing_ok=True)
        os.sync()
        return run([self.program, "import", *arguments, "--db", "fresh.db"], self.folder)

    def history(self, work: str, make: Callable[[int], Iterable[Commit]]) -> None:
        path, tenth = (make_repository(self.folder / f"{make.__name__}-{count}.git", make(count))
                       for count in (2000, 200))
        blobs = subprocess.check_output(
            ["git", "rev-list", "--objects", "--no-object-names", "--filter=object:type=blob",
             "--filter-provided-objects", "main"], cwd=path)
        reference = middle(lambda: run(["git", "cat-file", "--batch"], path, blobs))
        cost = middle(lambda: self.fresh_import(path, "--ref", "main"))
        report(work, cost, "`git cat-file --batch`", reference)
        report_tenth(cost, middle(lambda: self.fresh_import(tenth, "--ref", "main")))

    def format_one(self, released: Path) -> None:
        """Compares with the release that wrote database format 1.

        Both programs import the history that has no repetitions. This one then migrates the
        release's database.
        """
        history = self.folder / "single_results-2000.git"
        self.fresh_import(history, "--ref", "main")
        size = (self.folder / "fresh.db").stat().st_size
        old = Bench(released, self.folder).fresh_import(history, "--ref", "main")
        old_size = (self.folder / "fresh.db").stat().st_size
        report("Migrate that history from format 1",
               run([self.program, "series", "--db", "fresh.db"], self.folder),
               "importing it into format 1", old)
        (self.folder / "fresh.db-format-1").unlink()
        print(f"| The size of its database | | {size / 1e6:.0f} MB | format 1: "
              f"{old_size / 1e6:.0f} MB | {size / old_size:.3g} |", flush=True)

    def site(self) -> None:
        path = make_repository(self.folder / "site.git", results_with_site())
        alone = make_repository(self.folder / "no-site.git", results_alone())
        report("Import a branch that also holds a site of 30,000 files",
               middle(lambda: self.fresh_import(path, "--ref", "main")), "its results alone",
               middle(lambda: self.fresh_import(alone, "--ref", "main")))

    def source(self) -> None:
        path, tenth = (make_repository(self.folder / f"source-{count}.git", source_commits(count))
                       for count in (500_000, 50_000))
        (self.folder / "one.csv").write_text("benchmark,value\na,1\n")
        flags = ["one.csv", "--commit", "main", "--source"]
        reference = middle(lambda: run(["git", "log"], path))
        cost = middle(lambda: self.fresh_import(*flags, path))
        again = run([self.program, "import", *flags, path, "--db", "fresh.db"], self.folder)
        report("First import with a source of 500,000 commits", cost, "`git log`", reference)
        report_tenth(cost, middle(lambda: self.fresh_import(*flags, tenth)))
        report("A later import with that source", again, "`git log`", reference)

    def compare_files(self, count: int) -> Cost:
        for seed, name in enumerate(["base.json", "head.json"]):
            (self.folder / name).write_text(benchmark_file(0, count, 10, random.Random(seed)))
        return middle(lambda: run([self.program, "compare", "base.json", "head.json"], self.folder))

    def files(self) -> None:
        tenth, cost = self.compare_files(500), self.compare_files(5000)
        report("`compare` two files of 5,000 benchmarks with 10 repetitions", cost, "`compare.py`",
               run([*COMPARE_PY, "benchmarks", "base.json", "head.json"], self.folder))
        report_tenth(cost, tenth)

    def large_database(self) -> None:
        project = self.folder / "large-copy"
        shutil.rmtree(project, ignore_errors=True)
        shutil.copytree(self.folder / "large", project)
        (project / "new").mkdir()
        (project / "benchtrail.toml").write_text('[[results]]\npath = "new"\n')
        days = iter(range(1, 10))

        def sync() -> Cost:
            os.sync()
            return run([self.program, "sync"], project)

        def sync_new_run() -> Cost:
            day = next(days)
            rows = [f"{hash_of(day)},2030-01-0{day},gpu-{machine},family_{model // 20}/"
                    f"model_{model},{metric},{value},{unit}\n"
                    for machine in range(2) for model in range(834)
                    for metric, value, unit in [("latency", model + 1, "ms"),
                                                ("dispatches", 500 + model, "count"),
                                                ("size", 1_000_000 + 1000 * model, "B")]]
            (project / f"new/{day}.csv").write_text(
                "commit,date,machine,benchmark,metric,value,unit\n" + "".join(rows))
            return sync()

        check = ["sqlite3", ".benchtrail/results.db", "PRAGMA quick_check"]
        reference = ("SQLite checking the file", middle(lambda: run(check, project)))
        report("`sync` 5,004 new results into 10 million points", middle(sync_new_run), *reference)
        report("`sync` there with nothing new", middle(sync), *reference)
        compare: list[str | Path] = [self.program, "compare", hash_of(1), "--markdown"]
        report("`compare --markdown` of two commits there",
               middle(lambda: run(compare, project)), *reference)
        report("`site` there (target: 30 s)",
               run([self.program, "site", "-o", "site"], project), *reference)
        first_page = ["index.html", "*/site.*", "*/dygraph.*", "*/overview.js"]
        size = sum(file.stat().st_size for glob in first_page
                   for file in (project / "site").glob(glob))
        print(f"| All that its first page loads (target: 1 MB) | | {size / 1e6:.2f} MB | | |")
        shutil.rmtree(project)


def main(program: Path, folder: Path, released: Path | None = None) -> None:
    bench = Bench(program, folder)
    print("| Work | Time | Memory | Reference | Ratio |\n|---|--:|--:|---|--:|")
    files = "Import 18,000 Google Benchmark files"
    bench.history(f"{files}, 900,000 rows in tens of repetitions", repeated_results)
    bench.history(f"{files}, 3 million results with no repetitions", single_results)
    if released:
        bench.format_one(released)
    else:
        print("| Skipped: the comparison with format 1 needs the git history | | | | |")
    bench.site()
    bench.history("Import 2,000 versions of a rolling file", rolling_file)
    bench.source()
    bench.files()
    bench.large_database()


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
