"""Reads the examples from the `.txt` files beside this module, one file a topic.

A wrong example and its repair are written together, so that they differ only where they must:

    == bad-die             starts the pair for a code
    @ cave/moves.rules     starts a file; an encoding may follow. Until one, it is `game.rules`
    $ rulewright run …     the command. Without one, it is `rulewright check game.rules`
    -…                     a line of any of these kinds that only the wrong example has
    +…                     one that only the right example has
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_LONE_FILE = "game.rules"


@dataclass(frozen=True, slots=True)
class File:
    """`marked` counts from 1 the lines that the other example of the pair lacks."""

    name: str
    encoding: str | None
    text: str
    marked: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Example:
    files: tuple[File, ...]
    command: str


@dataclass(frozen=True, slots=True)
class Pair:
    wrong: Example
    right: Example


@cache
def examples() -> dict[str, Pair]:
    pairs = {}
    for topic in files("rulewright.explanations").iterdir():
        if topic.name.endswith(".txt"):
            for entry in re.split("^== ", topic.read_text("utf-8"), flags=re.M)[1:]:
                code, *lines = entry.rstrip().splitlines()
                pairs[code] = Pair(_example(lines, "-", "+"), _example(lines, "+", "-"))
    return pairs


def _example(lines: list[str], own: str, other: str) -> Example:
    command, header = f"rulewright check {_LONE_FILE}", _LONE_FILE
    bodies: dict[str, list[tuple[str, bool]]] = {}
    for written in lines:
        if written.startswith(other):
            continue
        line = written.removeprefix(own)
        if line.startswith("$ "):
            command = line[2:]
        elif line.startswith("@ "):
            header = line[2:]
        else:
            bodies.setdefault(header, []).append((line, line != written))
    return Example(tuple(_file(header, body) for header, body in bodies.items()), command)


def _file(header: str, body: list[tuple[str, bool]]) -> File:
    name, _, encoding = header.partition(" ")
    marked = tuple(number for number, (_, differs) in enumerate(body, 1) if differs)
    return File(name, encoding or None, "".join(f"{line}\n" for line, _ in body), marked)
