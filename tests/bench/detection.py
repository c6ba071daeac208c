"""Times detection beside asv's step_detect, on the same synthetic series."""

import math
import random
import subprocess
import sys
import tempfile
import time

from asv.step_detect import detect_steps  # type: ignore[import]

SIZES = [(100, 300), (200, 200), (1_000, 20), (10_000, 2), (100_000, 1)]  # points, series


def make_series(points: int, seed: int) -> list[float]:
    """Has 2% noise, about one outlier in 50 points, and about one step of up to 20% in 100."""
    dice = random.Random(seed)
    level = 1.0
    values = []
    for _ in range(points):
        if dice.random() < 0.01:
            level *= math.exp(dice.uniform(-0.2, 0.2))
        outlier = 1.5 if dice.random() < 0.02 else 1.0
        values.append(level * outlier * dice.lognormvariate(0, 0.02))
    return values


def time_benchtrail(program: str, series: list[list[float]]) -> float:
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(" ".join(map(repr, values)) + "\n" for values in series)
        file.flush()
        return float(subprocess.check_output([program, file.name], text=True).split()[0])


def time_asv(series: list[list[float]]) -> float:
    start = time.perf_counter()
    for values in series:
        detect_steps(values)
    return time.perf_counter() - start


def main(program: str) -> None:
    print("Milliseconds a synthetic series, the best of three runs")
    print(f"{'points':>8} {'benchtrail':>11} {'asv':>11} {'ratio':>7}")
    for points, count in SIZES:
        series = [make_series(points, seed) for seed in range(count)]
        ours = min(time_benchtrail(program, series) for _ in range(3)) * 1000 / count
        theirs = min(time_asv(series) for _ in range(3)) * 1000 / count
        print(f"{points:>8} {ours:>11.3f} {theirs:>11.3f} {ours / theirs:>7.3f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
