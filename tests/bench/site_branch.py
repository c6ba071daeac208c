"""A results branch that also holds a synthetic documentation site, as gh-pages often does."""

import itertools
import json
import random
from collections.abc import Callable, Iterator

from histories import Commit, rolling_file

WORDS = ("kernel launch buffer device stream tensor layout pass dialect module compile target "
         "the of a to and is in for with returns, value, name, size,").split()


def prose(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(WORDS, k=words))


def page(dice: random.Random) -> str:
    return ("<!DOCTYPE html>\n<html><body>\n"
            + "".join(f'<p class="text">{prose(dice, 60)}</p>\n' for _ in range(20))
            + "</body></html>\n")


def style(dice: random.Random) -> str:
    return "".join(f".c{dice.randrange(10**6)},.d{{margin:0;color:rgb(1,2,3)}}" for _ in range(200))


def minified(dice: random.Random) -> str:
    """Returns JavaScript that starts with a brace, and so could be mistaken for JSON."""
    calls = (f"f{dice.randrange(10**6)}(a,b[{index}],(c))" for index in range(800))
    return '{"use strict";' + ",".join(calls) + ";}\n"


def source_map(dice: random.Random) -> str:
    return json.dumps({"version": 3, "sources": ["a.ts"], "sourcesContent": [prose(dice, 1500)]})


def search_index(dice: random.Random) -> str:
    return json.dumps({"docs": [{"location": f"{index}.html", "text": prose(dice, 40)}
                                for index in range(100)]})


def search_script(dice: random.Random) -> str:
    return f"Search.setIndex({search_index(dice)})"


def binary(dice: random.Random) -> str:
    return "\0" + dice.randbytes(3000).hex()


def markdown(dice: random.Random) -> str:
    """Returns a page that quotes part of a result file, and so could be mistaken for one."""
    return ("# Title\n\n" + "".join(f"{prose(dice, 30)}\n" for _ in range(30))
            + '\n```json\n{\n  "benchmarks": [\n    ...\n```\n')


# Each kind of file: its path, the function that makes its contents, and its percentage of files.
KINDS: list[tuple[str, Callable[[random.Random], str], int]] = [
    ("api/{}/index.html", page, 50),
    ("_sources/{}.rst.txt", markdown, 15),
    ("guide/{}.md", markdown, 6),
    ("_static/{}.min.js", minified, 10),
    ("_static/{}.min.js.map", source_map, 3),
    ("_static/{}.css", style, 4),
    ("_static/{}.woff2", binary, 2),
    ("_images/{}.png", binary, 8),
    ("search/{}/search_index.json", search_index, 1),
    ("search/{}/searchindex.js", search_script, 1),
]


def site_files(count: int) -> dict[str, str]:
    dice = random.Random(1)
    kinds = itertools.cycle([(path, make) for path, make, share in KINDS for _ in range(share)])
    return {path.format(f"{number // 100}/{number}"): make(dice)
            for number, (path, make) in zip(range(count), kinds)}


def results_alone(commits: int = 20) -> Iterator[Commit]:
    for message, files in rolling_file(commits):
        yield message, {"dev/bench/data.js": files["data.js"]}


def results_with_site(files: int = 30_000, commits: int = 20) -> Iterator[Commit]:
    """The same runs as results_alone(), after a commit of `files` files that an import skips."""
    yield "Publish the manual", site_files(files)
    yield from results_alone(commits)
