"""Turns a wheel that needs the toolchain's libraries into a portable wheel and a tarball.

usage: bundle.py WHEEL TOOLCHAIN OUTPUT_FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PLATFORM = "manylinux_2_28_x86_64"


@dataclass(frozen=True)
class Package:
    """A package of conda-forge."""

    name: str
    version: str
    build: str
    licence: str
    unpacked: Path


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def packages_by_file(toolchain: Path) -> dict[Path, Package]:
    owners = {}
    for path in (toolchain / "conda-meta").glob("*.json"):
        record = json.loads(path.read_text())
        package = Package(record["name"], record["version"], record["build"],
                          record.get("license", ""), Path(record["extracted_package_dir"]))
        owners.update({toolchain / file: package for file in record["files"]})
    return owners


def copy_libraries(binary: Path, toolchain: Path, folder: Path) -> set[Path]:
    """Copies the toolchain libraries that the binary loads, and returns their original paths.

    Each copy gets a name of its own, so that it is never mistaken for the system's library.
    """
    originals = set()
    for name in run("patchelf", "--print-needed", binary).split():
        original = toolchain / "lib" / name
        if not original.exists():
            continue  # a part of glibc
        copy = folder / name.replace(".so", "-benchtrail.so", 1)
        if not copy.exists():
            shutil.copy(original, copy)
            run("x86_64-conda-linux-gnu-strip", "--strip-unneeded", copy)
            run("patchelf", "--set-soname", copy.name, copy)
            run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", copy)
            originals |= {original.resolve()} | copy_libraries(copy, toolchain, folder)
        run("patchelf", "--replace-needed", name, copy.name, binary)
    return originals


def rename_gcc_versions(binary: Path) -> None:
    """Gives the symbol versions of the bundled libstdc++ and libgcc names of their own.

    auditwheel treats a version such as GLIBCXX_3.4.30 as a requirement on the system's library,
    even when the wheel's own copy provides it. The program and the libraries are renamed alike, so
    the loader still matches them.
    """
    own_names = {b"GLIBCXX": b"OWNCXXL", b"CXXABI": b"OWNABI", b"GCC": b"OWN"}
    binary.write_bytes(re.sub(rb"(?<=\0)(GLIBCXX|CXXABI|GCC)(?=_[0-9.]+\0)",
                              lambda found: own_names[found[0]], binary.read_bytes()))


def write_licences(packages: set[Package], folder: Path) -> None:
    lines = ["The programs contain or load these libraries. Each has its licence in a folder here.",
             "https://conda-forge.org/packages/ leads to the recipe and the source of each.", ""]
    for package in sorted(packages, key=lambda one: one.name):
        # SQLite's "blessing" puts it in the public domain, and comes with no text.
        if package.licence != "blessing":
            texts = package.unpacked / "info/licenses"
            shutil.copytree(texts if texts.exists() else package.unpacked / "share/licenses",
                            folder / package.name)
        lines.append(f"{package.name} {package.version} {package.build}: {package.licence}")
    lines += ["", "These are Debian's builds; https://sources.debian.org/ has their sources.", ""]
    for name in ("libiberty-dev", "libjs-dygraphs"):
        (folder / name).mkdir()
        shutil.copy(f"/usr/share/doc/{name}/copyright", folder / name)
        lines.append(run("dpkg-query", "--show", "--showformat=${Package} ${Version}", name))
    (folder / "README").write_text("\n".join(lines) + "\n")


def bundle(prefix: Path, toolchain: Path) -> None:
    program = prefix / "bin/benchtrail"
    (prefix / "lib").mkdir()
    libraries = copy_libraries(program, toolchain, prefix / "lib")
    run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)
    run("patchelf", "--remove-rpath", prefix / "bin/benchtrail-hip")
    for binary in [program, *(prefix / "lib").iterdir()]:
        rename_gcc_versions(binary)
    owners = packages_by_file(toolchain)
    headers = {toolchain / "include" / name
               for name in ("CLI/CLI.hpp", "toml++/toml.h", "msgpack.hpp")}
    write_licences({owners[file] for file in libraries | headers},
                   prefix / "share/doc/benchtrail/licences")


def main(wheel: Path, toolchain: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        run("wheel", "unpack", "--dest", scratch, wheel)
        unpacked = next(Path(scratch).iterdir())
        prefix = unpacked / "benchtrail"
        bundle(prefix, toolchain.resolve())
        shutil.copy(next(unpacked.glob("*.dist-info/licenses/LICENSE")),
                    prefix / "share/doc/benchtrail")
        run("wheel", "pack", "--dest-dir", output, unpacked)
        print(run("wheel", "tags", "--remove", "--platform-tag", PLATFORM, output / wheel.name))
        run("tar", "--create", "--gzip", "--owner=0", "--group=0", "--exclude=*.py",
            "--file", output / f"{unpacked.name}-linux-x86_64.tar.gz",
            "--directory", unpacked, "benchtrail")


if __name__ == "__main__":
    main(*(Path(argument) for argument in sys.argv[1:]))
