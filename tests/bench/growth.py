"""Looks for commands whose cost grows faster than their input.

Each is timed at one size and at four times that size, and should take at most six times as long.
"""

import random
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from histories import benchmark_file

MOST_GROWTH = 6

# A case fills a folder with input of the given size, and returns the commands to run there.
# Only the last command is timed.
Case = Callable[[Path, int], list[list[str]]]


def write_csv(path: Path, header: str, rows: list[str]) -> None:
    path.write_text("\n".join([header, *rows, ""]))


def branch_beside_main(folder: Path, size: int) -> list[list[str]]:
    source = folder / "source.git"
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "main", source], check=True)
    script = "".join(
        f"commit refs/heads/{'side' if number else 'main'}\n"
        f"committer Bench <bench@bench.example> {1_600_000_000 + number} +0000\ndata 1\n.\n"
        + ("from refs/heads/main\n" if number == 1 else "") for number in range(size + 1))
    subprocess.run(["git", "-C", source, "fast-import", "--quiet"], input=script, text=True,
                   check=True)
    hashes = subprocess.check_output(["git", "-C", source, "rev-list", "side"], text=True).split()
    write_csv(folder / "r.csv", "commit,benchmark,value",
              [f"{commit},unet,{100 + number % 7}" for number, commit in enumerate(hashes)])
    return [["import", "r.csv", "--source", "source.git"]]


def rows_at_one_commit(folder: Path, size: int) -> list[list[str]]:
    write_csv(folder / "r.csv", "commit,date,benchmark,value",
              [f"v1,{1_600_000_000 + 60 * row},unet,{100 + row / size}" for row in range(size)])
    return [["import", "r.csv"]]


def files_at_one_commit(folder: Path, size: int) -> list[list[str]]:
    (folder / "out").mkdir()
    for number in range(size):
        write_csv(folder / f"out/{number}.csv", "commit,benchmark,value", [f"v1,model_{number},1"])
    return [["import", "out"]]


def forget_a_machine(folder: Path, size: int) -> list[list[str]]:
    write_csv(folder / "r.csv", "commit,date,machine,benchmark,value",
              [f"v{commit},{1_600_000_000 + 60 * commit},{machine},{benchmark},{100 + commit % 7}"
               for commit in range(size) for machine in ("old", "new")
               for benchmark in ("unet", "clip")])
    return [["import", "r.csv"], ["forget", "--machine", "old", "--yes"]]


def rule_for_each_benchmark(folder: Path, size: int) -> list[list[str]]:
    for seed, name in enumerate(["base.json", "head.json"]):
        (folder / name).write_text(benchmark_file(0, size, 1, random.Random(seed)))
    (folder / "benchtrail.toml").write_text("".join(
        f'[[rules]]\nbenchmark = "BM_suite_0/convolution_forward/batch:{index}/channels:256*"\n'
        'relative = "9%"\n' for index in range(size)))
    return [["compare", "base.json", "head.json"]]


CASES: list[tuple[str, Case, int]] = [
    ("`import` results of a branch beside main: commits", branch_beside_main, 4000),
    ("`import` dated rows of one commit: rows", rows_at_one_commit, 4000),
    ("`import` a file for each benchmark of one commit: files", files_at_one_commit, 2000),
    ("`forget` one of two machines: commits", forget_a_machine, 4000),
    ("`compare` with a rule for each benchmark: rules", rule_for_each_benchmark, 3000),
]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(program: Path, folder: Path, case: Case, size: int) -> float:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "benchtrail.toml").touch()
    start = 0.0
    for command in case(folder, size):
        start = processor_seconds()
        subprocess.run([str(program), *command], cwd=folder, capture_output=True, check=True)
    return processor_seconds() - start


def main(program: Path, folder: Path) -> None:
    print("| Work | Size | Processor time | At four times the size | Growth |")
    print("|---|--:|--:|--:|--:|")
    for work, case, size in CASES:
        small, large = (sorted(cost(program, folder, case, count) for _ in range(3))[1]
                        for count in (size, 4 * size))
        verdict = "" if large <= MOST_GROWTH * small else f", over the target of {MOST_GROWTH}"
        print(f"| {work} | {size:,} | {small:.2f} s | {large:.2f} s | "
              f"{large / small:.1f}{verdict} |", flush=True)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
