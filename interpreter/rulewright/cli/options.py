"""The flags that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

import rulewright
from rulewright.api.rules import language_code
from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr
from rulewright.runtime.naming import split_list

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@dataclass(frozen=True)
class Setup:
    """Which packs, modules and language a command is to use."""

    overlays: tuple[str, ...]
    modules: list[str]
    no_modules: list[str]
    lang: str | None

    def load(self, pack: str) -> rulewright.Rules:
        return rulewright.load(
            pack,
            overlays=self.overlays,
            modules=self.modules,
            no_modules=self.no_modules,
            lang=self.lang,
        )


def items(flags: tuple[str, ...]) -> list[str]:
    """The values of a flag that may be repeated and may hold a list."""
    return [item for flag in flags for item in split_list(flag)]


def with_setup(command: Callable[..., int]) -> Callable[..., int]:
    @click.option("--with", "overlays", multiple=True, metavar="PACK", help="Add a homebrew pack.")
    @click.option("--module", multiple=True, metavar="ID", help="Switch a module on.")
    @click.option("--no-module", multiple=True, metavar="ID", help="Switch a module off.")
    @click.option("--lang", metavar="L", help="The language to show, such as en or ru.")
    @json_flag
    @wraps(command)
    def wrapped(
        overlays: tuple[str, ...],
        module: tuple[str, ...],
        no_module: tuple[str, ...],
        lang: str | None,
        **rest: Any,
    ) -> int:
        setup = Setup(overlays, items(module), items(no_module), lang)
        for name in setup.modules:
            if name in setup.no_modules:
                problem = tr("the module `{name}` is switched both on and off", name=name)
                raise wrong_input("module-clash", problem, tr("remove one of them"))
        if lang is not None:
            language_code(lang)
        return command(setup=setup, **rest)

    return wrapped
