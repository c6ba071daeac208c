"""Times the reading of a real ROCm library, and the matching of synthetic kernels."""

import random
import struct
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from commands import middle, report, run

PACKAGE = "bitsandbytes==0.50.2"
LIBRARY = "bitsandbytes/libbitsandbytes_rocm70.so"
BUNDLE_MARK = b"__CLANG_OFFLOAD_BUNDLE__"
KERNEL_COUNT = 5000


def fetch_library(folder: Path) -> Path:
    if not (folder / LIBRARY).exists():
        subprocess.run([sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest",
                        folder, "--platform", "manylinux_2_24_x86_64", PACKAGE], check=True)
        zipfile.ZipFile(next(folder.glob("*.whl"))).extract(LIBRARY, folder)
    return folder / LIBRARY


def code_objects(library: bytes) -> Iterator[bytes]:
    """Unpacks the offload bundles. Handles only version 2 with zstd, which this library uses."""
    start = 0
    while (start := library.find(b"CCOB\2\0\1\0", start)) >= 0:
        size, = struct.unpack_from("<I", library, start + 8)
        bundle = subprocess.check_output(["zstd", "-d"], input=library[start + 24:start + size])
        count, = struct.unpack_from("<Q", bundle, len(BUNDLE_MARK))
        cursor = len(BUNDLE_MARK) + 8
        for _ in range(count):
            offset, length, name_length = struct.unpack_from("<QQQ", bundle, cursor)
            cursor += 24 + name_length
            if length:
                yield bundle[offset:offset + length]
        start += size


def time_reading(program: Path, folder: Path) -> None:
    library = fetch_library(folder)
    files = []
    for number, code in enumerate(code_objects(library.read_bytes())):
        files.append(folder / f"{number}.hsaco")
        files[-1].write_bytes(code)
    report("`kernels --json` of a compressed ROCm library",
           middle(lambda: run([program, "kernels", library, "--json"], folder)),
           f"`llvm-readelf --notes` on its {len(files)} code objects",
           middle(lambda: run(["llvm-readelf-14", "--notes", *files], folder)))


def dispatch_name(index: int, is_head: bool) -> str:
    """Names an IREE dispatch. In the head, its number and its first dimension both differ."""
    dice = random.Random(index)
    operation = dice.choice(["matmul", "matmul", "elementwise", "reduction", "conv"])
    shape = f"{384 if is_head else 256}x{64 * dice.randint(1, 64)}x{64 * dice.randint(1, 64)}"
    return f"main_dispatch_{index + is_head * (1 + index // 50)}_{operation}_{shape}_f16"


def template_name(index: int, is_head: bool) -> str:
    """Names a C++ kernel. In the head, its last template argument differs."""
    return f"void lib::kernel{index // 50}<float, {index % 50}, {128 << is_head}>(float*, int)"


def time_matching(program: Path, folder: Path, kind: str,
                  name_of: Callable[[int, bool], str]) -> None:
    for side in ("base", "head"):
        rows = (f'"{name_of(index, side == "head")}",1,{1000 + index},{1000 + index},0\n'
                for index in range(KERNEL_COUNT))
        header = "Name,Calls,TotalDurationNs,AverageNs,Percentage\n"
        (folder / f"{side}.csv").write_text(header + "".join(rows))
    report(f"`explain` two profiles of 5,000 {kind} kernels, all renamed",
           middle(lambda: run([program, "explain", "base.csv", "head.csv"], folder)),
           "`kernels` of one of them",
           middle(lambda: run([program, "kernels", "base.csv"], folder)))


def main(program: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    print("| Work | Time | Memory | Reference | Ratio |\n|---|--:|--:|---|--:|")
    time_reading(program, folder)
    time_matching(program, folder, "IREE", dispatch_name)
    time_matching(program, folder, "C++", template_name)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
