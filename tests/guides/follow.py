#!/usr/bin/env python3
"""Follows each guide in an empty folder, and compares the output with what the guide shows."""

import argparse
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

GUIDES = Path(__file__).resolve().parents[2] / "docs/guides"
# A block of commands, and the block of output that directly follows it, if there is one.
STEP = re.compile(r"^```sh\n(?P<commands>.*?)^```\n(?:\n```text\n(?P<output>.*?)^```\n)?",
                  re.MULTILINE | re.DOTALL)
END_OF_STEP = "@@ end of step @@\n"
OMISSION = "…"
# Decision ids, hashes, incident ids and dates differ from one reader to the next.
VARYING = re.compile(r"\b[0-9a-f]{7,40}(-[0-9a-f]{4,12})*\b|\d{4}-\d\d-\d\d")


def outputs_of(steps: list[str], program: Path) -> list[str]:
    """Runs the steps in one shell, as a user whose git has a name, and returns what each prints."""
    script = "".join(f"{commands}printf '{END_OF_STEP}'\n" for commands in steps)
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary).resolve()
        (home / ".gitconfig").write_text(
            "[user]\nname = Demo author 1\nemail = author1@demo.example\n")
        shell = subprocess.run(
            ["bash", "-e", "-c", script], cwd=home, encoding="utf-8", stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env={"HOME": str(home), "LANG": "C.UTF-8",
                 "PATH": f"{program.parent}:{os.environ['PATH']}"})
    printed = shell.stdout.replace(str(home), "/home/you")
    printed = printed.replace(f"local/{socket.gethostname()}/", "local/your-host/")
    *finished, rest = printed.split(END_OF_STEP)
    if shell.returncode != 0:
        sys.exit(f"This step failed:\n{steps[len(finished)]}\n{rest}")
    return finished


def comparable(text: str) -> str:
    """Columns are padded to fit the host's name, so runs of spaces count as one."""
    return re.sub(" +", " ", VARYING.sub("X", text))


def matches(shown: str, printed: str) -> bool:
    pattern = "".join("(?:.*\n)*?" if line == OMISSION else re.escape(line + "\n")
                      for line in comparable(shown).splitlines())
    return re.fullmatch(pattern, comparable(printed)) is not None


def follow(guide: Path, program: Path, update: bool) -> bool:
    text = guide.read_text(encoding="utf-8")
    steps = list(STEP.finditer(text))
    if not any(step["output"] for step in steps):
        sys.exit(f"{guide.name} shows no output, so nothing would be checked.")
    outputs = outputs_of([step["commands"] for step in steps], program)
    passed = True
    # From the last step to the first, so that an update leaves the earlier offsets valid.
    for step, printed in reversed(list(zip(steps, outputs))):
        if step["output"] is None or matches(step["output"], printed):
            continue
        if update:
            text = text[:step.start("output")] + printed + text[step.end("output"):]
            guide.write_text(text, encoding="utf-8")
        else:
            print(f"{guide.name}:\n{step['commands']}\nshows\n{step['output']}\n"
                  f"but prints\n{printed}")
            passed = False
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchtrail", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite the output that differs")
    arguments = parser.parse_args()
    results = [follow(guide, arguments.benchtrail.resolve(), arguments.update)
               for guide in sorted(GUIDES.glob("*.md"))]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
