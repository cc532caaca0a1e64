"""Click commands whose help and usage errors are our own phrases, and so can be translated."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from itertools import pairwise
from typing import Any, TypeVar

import click

from rulewright.cli import output
from rulewright.diagnostics import Diagnostic, suggest
from rulewright.i18n.phrase import Phrase, tr
from rulewright.syntax.normalize import fold_word

F = TypeVar("F", bound=Callable[..., Any])

_NEGATIVE = re.compile(r"(?i)-(?:[\d( ]|[dкд][\d%f])")


class Option(click.Option):
    def __init__(self, *declarations: Any, about: Phrase, **settings: Any) -> None:
        super().__init__(*declarations, **settings)
        self.about = about

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        is_typed_number = self.type is click.INT and isinstance(value, str)
        return super().type_cast_value(ctx, fold_word(value) if is_typed_number else value)


class Command(click.Command):
    """In one that `takes_dice`, the `-1` of `2d6 -1` is no flag."""

    def __init__(
        self, *arguments: Any, about: Phrase, takes_dice: bool = False, **settings: Any
    ) -> None:
        super().__init__(*arguments, **settings)
        self.about, self.takes_dice = about, takes_dice

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if self.takes_dice:
            flags = (found for found in self.params if isinstance(found, Option))
            valued = {name for found in flags if not found.is_flag for name in found.opts}
            args = [
                f" {word}" if _NEGATIVE.match(word) and before not in valued else word
                for before, word in pairwise(["", *args])
            ]
        return super().parse_args(ctx, args)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write(output.plain(tr("Usage: {usage}", usage=f"{ctx.command_path} {pieces}")))
        formatter.write(f"\n\n{output.plain(self.about)}\n")
        options = [
            (" ".join([*found.opts, found.metavar or ""]).strip(), found.about)
            for found in self.params
            if isinstance(found, Option)
        ]
        sections = [(tr("Options"), [*options, ("-h, --help", tr("Show this help."))])]
        if isinstance(self, Group):
            inner = [(name, self.get_command(ctx, name)) for name in self.modules]
            rows = [(name, found.about) for name, found in inner if found]
            sections.append((tr("Commands"), rows))
        for title, rows in sections:
            formatter.write(f"\n{output.plain(title)}\n")
            width = max(len(name) for name, _ in rows)
            formatter.write("".join(f"  {n:{width}}  {output.plain(about)}\n" for n, about in rows))


class Group(Command, click.Group):
    """`modules` names the module of `rulewright.cli` that defines each command."""

    def __init__(self, *arguments: Any, modules: Mapping[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command | None:
        if cmd_name not in self.modules:
            return None
        defined = vars(import_module(f"rulewright.cli.commands.{self.modules[cmd_name]}")).values()
        return next(c for c in defined if isinstance(c, Command) and c.name == cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.modules and not args[0].startswith("-"):
            raise _NoSuchCommand(args[0], ctx)
        return super().resolve_command(ctx, args)


class _NoSuchCommand(click.UsageError):
    pass


def command(
    name: str, about: Phrase, *, takes_dice: bool = False
) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, about=about, takes_dice=takes_dice)


def option(*declarations: str, help: Phrase, **settings: Any) -> Callable[[F], F]:
    return click.option(*declarations, cls=Option, about=help, **settings)


def missing(name: str) -> click.MissingParameter:
    """For an argument of the running command that can be left out, but not this time."""
    context = click.get_current_context()
    wanted = next(found for found in context.command.params if found.name == name)
    return click.MissingParameter(ctx=context, param=wanted)


def usage_fault(fault: click.UsageError) -> Diagnostic:
    ctx = fault.ctx
    repair = tr("see `{command} --help`", command=ctx.command_path if ctx else "rulewright")
    match fault:
        case _NoSuchCommand() if ctx and isinstance(ctx.command, Group):
            problem = tr("there is no command `{name}`", name=fault.message)
            repair = suggest(fault.message, ctx.command.modules)
        case click.NoSuchOption():
            problem = tr("there is no flag `{name}`", name=fault.option_name)
            known = [flag for found in ctx.command.params for flag in found.opts] if ctx else []
            repair = suggest(fault.option_name, [f for f in known if f.startswith("-")], repair)
        case click.MissingParameter() if fault.param:
            problem = tr("`{name}` is missing", name=_spelt(fault.param))
        case click.BadParameter() if fault.param and fault.param.type is click.INT:
            name, given = _spelt(fault.param), fault.message.partition(" is not")[0].strip("'")
            problem = tr("`{name}` takes a whole number, not `{value}`", name=name, value=given)
        case click.BadOptionUsage():
            problem = tr("`{name}` lacks its value, or takes none", name=fault.option_name)
        case _:
            words = fault.message.partition("(")[2].removesuffix(")")
            problem = tr("there is too much on the command line: `{words}`", words=words)
            problem = problem if words else tr("{problem}", problem=fault.format_message())
    return Diagnostic("usage", None, problem, repair)


def _spelt(parameter: click.Parameter) -> str:
    is_flag = isinstance(parameter, click.Option)
    return parameter.opts[0] if is_flag else parameter.human_readable_name
