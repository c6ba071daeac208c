#!/usr/bin/env python3
"""Checks the include rules that the linker cannot enforce. docs/architecture.md explains them."""

import re
import sys
from pathlib import Path, PurePosixPath
from posixpath import normpath

TOP_FOLDERS = ["model", "importers", "collectors", "views", "app", "resources", "tests"]

# A file in model/ may include only from its own folder and from folders of a lower rank.
RANKS = {
    "base": 0,
    "statistics": 1,
    "results": 2,
    "config": 3,
    "kernels": 4,
    "verdicts": 5,
    "triage": 6,
    "answers": 7,
    "report": 8,
    "store": 8,
}

# rocprof writes SQLite files of its own.
PROFILE_DATABASE_READER = "importers/kernels/RocprofDatabase.cpp"

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def model_folder(path: str) -> str | None:
    """Returns the folder of model/ that holds the path, or None for a path outside model/."""
    parts = PurePosixPath(path).parts
    return parts[1] if parts[0] == "model" else None


def order_fault(source: str, header: str) -> str | None:
    own, other = model_folder(source), model_folder(header)
    if own is None:
        return None
    if own == "statistics" and re.match(r"Q[A-Zt]", header):
        return "model/statistics does not use Qt"
    if other is None and header.split("/")[0] in TOP_FOLDERS:
        return "model/ includes no other top folder"
    if own in RANKS and other in RANKS and own != other and RANKS[other] >= RANKS[own]:
        return f"model/{own} may not include model/{other}"
    return None


def store_fault(source: str, header: str) -> str | None:
    if source.startswith(("model/store/", "tests/")):
        return None
    if PurePosixPath(header).name == "sqlite3.h" and source != PROFILE_DATABASE_READER:
        return "only model/store uses SQLite"
    if model_folder(header) != "store":
        return None
    if source.startswith(("views/", "importers/", "collectors/")):
        return f"{source.split('/')[0]}/ may not include model/store"
    if PurePosixPath(header).parent != PurePosixPath("model/store"):
        return "the subfolders of model/store are private"
    return None


def faults_in(root: Path, file: Path) -> list[str]:
    source = file.relative_to(root).as_posix()
    faults = []
    if (folder := model_folder(source)) is not None and folder not in RANKS:
        faults.append(f"{source}: its folder has no rank in .ci/check-includes.py")
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if not (match := INCLUDE.match(line)):
            continue
        header = match[1]
        # The compiler first looks beside the file, so a relative path must not escape the rules.
        if (file.parent / header).is_file():
            header = normpath(f"{PurePosixPath(source).parent}/{header}")
        if fault := order_fault(source, header) or store_fault(source, header):
            faults.append(f"{source}:{number}: {header}: {fault}")
    return faults


def main() -> int:
    root = Path(__file__).resolve().parent.parent
    faults = [
        fault
        for folder in TOP_FOLDERS
        for file in sorted((root / folder).rglob("*"))
        if file.suffix in (".h", ".cpp")
        for fault in faults_in(root, file)
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
