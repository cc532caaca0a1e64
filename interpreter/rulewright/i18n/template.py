"""The syntax of quoted text: `{path}`, `{2d6}`, `{path, plural, …}` and `{path, select, …}`.

This is ICU MessageFormat's shape with two changes for authors: an apostrophe is plain, and a
backslash escapes `{`, `}`, `#` and itself.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Phrase, tr


@dataclass(frozen=True, slots=True)
class Placeholder:
    path: str
    kind: Literal["value", "plural", "select"]
    branches: dict[str, Template]


Template: TypeAlias = tuple[str | Placeholder, ...]


class TemplateError(Exception):
    def __init__(self, problem: Phrase, repair: Phrase) -> None:
        self.problem = problem
        self.repair = repair


_PATH = re.compile(r"([^{},]*)([,}{]|\Z)")
_KIND = re.compile(r"\s*([^{},\s]*)\s*(,?)")
_KEY = re.compile(r"\s*([^{}\s]+)\s*\{")
_CLOSE = re.compile(r"\s*\}")
_DICE = r"\d*[dкд](?:\d[\w!<>=]*|[%f](?:[kdprmce!][\w!<>=]*)?)"
_ROLL = re.compile(rf"(?i)[-+*/() \d]*?{_DICE}(?>(?:[-+*/()][-+*/() ]*+(?:{_DICE}|\d++|$)| )*)")
_NTH = re.compile(r"#[2-9]$|#[1-9]\d{1,3}$")
_PLAIN = re.compile(r"[^{}#\\]+")


@lru_cache(maxsize=8192)
def parse_template(source: str) -> Template:
    """Raises TemplateError."""
    return _Reader(source).parts(None, 0)


def escape(text: str) -> str:
    """The template that shows `text` as it is."""
    return re.sub(r"([{}\\])", r"\\\1", text)


def placeholders(template: Template) -> Iterator[Placeholder]:
    for part in template:
        if isinstance(part, Placeholder):
            yield part
            for branch in part.branches.values():
                yield from placeholders(branch)


def is_a_roll(path: str) -> bool:
    """Whether a placeholder looks like dice. `syntax.dice` says whether it is."""
    return len(path) <= limits.FORMULA_LENGTH and bool(_ROLL.fullmatch(path))


def path_of(key: str) -> str:
    """Dice and tables are rolled for each use. The second `{d6}` has the key `d6#2`."""
    return key.partition("#")[0]


def keyed(template: Template, is_key: Callable[[str], bool]) -> Template:
    """With each use of a path under a key of its own, as long as `is_key` accepts the next one.

    Only one form of a placeholder is shown, so its forms share their keys. One that does not show
    its value only agrees with the use before it.
    """

    def key(path: str, use: int) -> str:
        return path if use < 2 else f"{path}#{use}"

    def read(parts: Template, counts: Counter[str], around: frozenset[str]) -> Template:
        found: list[str | Placeholder] = []
        for part in parts:
            if isinstance(part, Placeholder):
                path, is_shown = part.path, shows((part,), part.path)
                if is_shown and path not in around and path == path_of(path):
                    counts[path] += is_key(key(path, counts[path] + 1))
                own, branches = key(path, counts[path]), {}
                before = counts.copy() if part.branches else counts
                for name, branch in part.branches.items():
                    branches[name] = read(branch, after := before.copy(), around | {path})
                    counts |= after
                part = Placeholder(own, part.kind, branches)
            found.append(part)
        return tuple(found)

    return read(template, Counter(), frozenset())


def uses(template: Template) -> list[tuple[str, str]]:
    """Each path with a key for each use of it, in order."""
    keys = dict.fromkeys(part.path for part in placeholders(keyed(template, lambda _: True)))
    return [(path_of(key), key) for key in keys]


def may_have_plural(text: str) -> bool:
    """A quick look at a template, or at a whole file of them."""
    return bool(re.search(r",\s*+plural\s*+,", text))


def shows(template: Template, path: str) -> bool:
    """Whether the value itself stands anywhere in the template."""
    return any(found.kind == "value" and found.path == path for found in placeholders(template))


def _is_name(word: str) -> bool:
    return word.replace("・", "_").isidentifier()


def _unclosed() -> TemplateError:
    problem = tr("a `\\{` in this text is never closed")
    repair = tr("close it with `\\}`, or write `\\\\\\{` for a brace that is just a brace")
    return TemplateError(problem, repair)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.source, self.at)
        if found:
            self.at = found.end()
        return found

    def parts(self, counted: str | None, depth: int) -> Template:
        """Read to the end, or to the brace that closes a branch. `#` stands for `counted`."""
        parts: list[str | Placeholder] = []
        while self.at < len(self.source):
            if plain := self.take(_PLAIN):
                parts.append(plain[0])
                continue
            mark = self.source[self.at]
            self.at += 1
            if mark == "\\" and self.source[self.at : self.at + 1] in ("{", "}", "#", "\\"):
                parts.append(self.source[self.at])
                self.at += 1
            elif mark == "{":
                parts.append(self.placeholder(counted, depth))
            elif mark == "}" and depth:
                return tuple(parts)
            elif mark == "#" and counted:
                parts.append(Placeholder(counted, "value", {}))
            else:
                parts.append(mark)
        if depth:
            raise _unclosed()
        return tuple(parts)

    def placeholder(self, counted: str | None, depth: int) -> Placeholder:
        found = self.take(_PATH)
        if not found or found[2] in ("", "{"):
            raise _unclosed()
        path = unicodedata.normalize("NFKC", found[1].strip())
        rolled = _NTH.sub("", path)  # `{d6#2}` names the second roll, wherever it stands
        is_path = _is_name(rolled) or all(_is_name(word) for word in path.split("."))
        if not is_path and not is_a_roll(rolled):
            problem = tr("`\\{{inside}\\}` is not a name or a field", inside=found[1])
            repair = tr("work the value out first, as in `let total = …`, then write `\\{total\\}`")
            raise TemplateError(problem, repair)
        if found[2] == "}":
            return Placeholder(path, "value", {})
        named = self.take(_KIND)
        if not named or named[1] not in ("plural", "select") or not named[2]:
            problem = tr("after `\\{{path},` comes `plural,` or `select,`", path=path)
            repair = tr("for example `\\{n, plural, one \\{# wound\\} other \\{# wounds\\}\\}`")
            raise TemplateError(problem, repair)
        if named[1] == "plural":
            return Placeholder(path, "plural", self.branches(path, path, depth + 1))
        return Placeholder(path, "select", self.branches(path, counted, depth + 1))

    def branches(self, path: str, counted: str | None, depth: int) -> dict[str, Template]:
        if depth > limits.TEMPLATE_DEPTH:
            problem = tr("placeholders nest more than {most} deep here", most=limits.TEMPLATE_DEPTH)
            repair = tr("split the text into several")
            raise TemplateError(problem, repair)
        branches: dict[str, Template] = {}
        while key := self.take(_KEY):
            name = unicodedata.normalize("NFKC", key[1])
            if name in branches:
                problem = tr("`{path}` has two forms called `{name}`", path=path, name=name)
                repair = tr("remove or rename one of them")
                raise TemplateError(problem, repair)
            branches[name] = self.parts(counted, depth)
        if not self.source[self.at :].strip():
            raise _unclosed()
        if not branches or not self.take(_CLOSE):
            problem = tr("each form of `{path}` needs a word, then its text in braces", path=path)
            repair = tr("for example `one \\{# wound\\} other \\{# wounds\\}`")
            raise TemplateError(problem, repair)
        return branches
