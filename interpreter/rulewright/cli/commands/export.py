"""`rulewright export`, and the table's command of that name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from rulewright import Rules, SavedGame, View, limits
from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, viewer_flag, with_setup, without_flag
from rulewright.cli.overwriting import force_flag, free_name, write_file
from rulewright.cli.play import parse_line
from rulewright.cli.play.screen import Screen
from rulewright.diagnostics import Diagnostic, suggest, wrong_input
from rulewright.export.scenario_text import left_waiting
from rulewright.i18n.phrase import Shown, tr
from rulewright.packs.atomic import Content
from rulewright.runtime.parse_input import identify
from rulewright.syntax.normalize import fold_word

KINDS: dict[str, Shown] = {"state": tr("state"), "log": tr("Log"), "scenario": tr("scenario")}
_STRETCH = re.compile(r"(-\d{1,9})|(\d{1,9})|(\d{0,9})(?:\.\.|-)(\d{0,9})")


@command("export", tr("Write a saved game's state, its log, or a stretch of it as a scenario."))
@click.argument("pack")
@click.argument("what", metavar="state|log|scenario")
@option("--save", metavar="FILE", required=True, help=tr("The saved game. It is only read."))
@option("--entries", metavar="N..M", help=tr("Only these entries of the log; -5 is the last five."))
@option("--name", metavar="TEXT", help=tr("The scenario's name."))
@viewer_flag
@option("--out", metavar="FILE", help=tr("A new file to write, in place of printing."))
@force_flag
@without_flag
@with_setup
def export(
    pack: str, what: str, entries: str | None, name: str | None, viewer: str | None, setup: Setup
) -> int:
    kind, save, out = _kind(what), setup.save or "", setup.out
    if viewer is not None and kind != "log":
        problem = tr("`--as` is for the log: a state or a scenario holds every secret")
        raise wrong_input("usage", problem, tr("leave it out"))
    rules = setup.load(pack, save)
    with copy_of(rules, save, fitted=kind == "state" or bool(viewer)) as game:
        view = _view_for(game, viewer) if kind == "log" else None
        pieces, warnings = _exported(game, kind, entries, name, view)
        notices = [*rules.notices, *game.notices, *warnings]
        if setup.as_json:  # which holds the whole text in one value
            pieces = ["".join(pieces)]
        if out is not None:
            _write(out, pieces, setup.force, save)
        if setup.as_json:
            output.write_json({"text": "".join(pieces), "file": out}, notices)
            return 0
        output.write_diagnostics(notices)
        if out is None:
            for piece in pieces:
                click.echo(piece, nl=False)
        else:
            output.write(tr("Wrote {file}.", file=out), fg="green")
    return 0


def copy_of(rules: Rules, path: str, *, fitted: bool) -> SavedGame:
    """Unless `fitted`, only its history can be read, just as the file has it."""
    if not os.path.exists(path):
        problem = tr("there is no saved game {file}", file=path)
        raise wrong_input("usage", problem, tr("name the file that was given to `--save`"))
    game = SavedGame(rules, path, 0, dict, only_read="state" if fitted else "history")
    game.notices = [_of_an_export(found) for found in game.notices if found.code != "pack-changed"]
    return game


def _view_for(game: SavedGame, viewer: str | None) -> View | None:
    return Screen(game, [], viewer, is_shared=False).view if viewer else game.view()


def _of_an_export(notice: Diagnostic) -> Diagnostic:
    """A notice speaks of a game that goes on, but this one is thrown away."""
    problem, values = notice.problem, notice.problem.values.get("values")
    if notice.code == "set-aside":
        problem = tr("the export leaves out what these rules cannot hold: {values}", values=values)
    elif notice.code == "missing-field":
        problem = tr("the export makes up what these rules need: {values}", values=values)
    return replace(notice, problem=problem, repair=tr("the saved game is unchanged"))


def at_table(game: SavedGame, line: str, view: View | None) -> None:
    """`WHAT [N..M] [FILE] [--force]`. Without a file, it makes up a name that is free. The log is
    as the `view` has it, and with none has every secret."""
    what, *words = parse_line.words_of(line) or [""]
    kind = _kind(what)
    force, words = "--force" in words, [word for word in words if word != "--force"]
    entries = words.pop(0) if words and _STRETCH.fullmatch(fold_word(words[0])) else None
    pieces, warnings = _exported(game, kind, entries, None, view)
    stem = f"{game.session.rules.loaded.played.id}-{kind}"
    suffix = ".md" if kind == "log" else ".yaml"
    file = parse_line.file_named(" ".join(words)) or free_name(stem, suffix)
    _write(file, pieces, force, game.store.name)
    has_secrets = view is not None and kind != "log"
    for found in warnings:
        if has_secrets and found.code == "unexpected":  # its reason may quote one
            found = replace(found, problem=tr("this scenario does not pass today"))
        output.write_diagnostics([found])
    output.write(tr("Wrote {file}.", file=file), fg="green")
    if has_secrets:
        output.write(tr("It holds every secret."))


def _kind(what: str) -> str:
    if kind := identify(what, KINDS, output.VOICE.get()):
        return kind
    problem = tr("say what to export: `state`, `log` or `scenario`")
    example = tr("for example `{example}`", example="export log")
    raise wrong_input("usage", problem, suggest(what, KINDS, example))


def _exported(
    game: SavedGame, kind: str, entries: str | None, name: str | None, view: View | None
) -> tuple[Iterable[str], list[Diagnostic]]:
    """The text in pieces, and the warnings. A scenario is read ahead, up to a file's limit."""
    pieces = _pieces(game, kind, entries, name, view)
    ahead, length = [], 0
    for piece in pieces if kind == "scenario" else ():
        ahead.append(piece)
        if (length := length + len(piece)) > limits.FILE_BYTES:
            break
    warnings = [left_waiting()] if game.session.ledger.head.waiting else []
    if kind == "scenario":
        from rulewright.testing.scenarios.runner import unless_it_passes

        warnings += unless_it_passes(game.session.rules.loaded, "".join(ahead))
    if kind == "log" and entries and next(game.iter_log(*_stretch(entries)), None) is None:
        problem = tr("no move was made in that stretch of the game")
        repair = tr("the log shows the number of each move")
        warnings.append(Diagnostic("no-history", None, problem, repair, "warning"))
    return chain(ahead, pieces), warnings


def _pieces(
    game: SavedGame, kind: str, entries: str | None, name: str | None, view: View | None
) -> Iterator[str]:
    if (kind == "state" and entries is not None) or (kind != "scenario" and name is not None):
        problem = tr("`{move}` has no use for `{words}`", move=kind, words=name or entries)
        raise wrong_input("usage", problem, tr("leave them out"))
    if kind == "state":
        return iter([game.export_state()])
    first, last = (None, None) if entries is None else _stretch(entries)
    if kind == "log":
        return game.iter_export_log(first, last, view=view, reveal=view is None)
    return game.iter_export_scenario(first, last, name=name)


def _stretch(entries: str) -> tuple[int | None, int | None]:
    if found := _STRETCH.fullmatch(fold_word(entries)):
        latest, only, start, end = found.groups()
        first, last = (int(n) if n else None for n in (latest or only or start, only or end))
        if 0 not in (first, last) and (last is None or (first or 1) <= last):
            return first, last
    problem = tr("`{typed}` is not a stretch of the log", typed=entries[:80])
    raise wrong_input("usage", problem, tr("for example `{example}`", example="3..7"))


def _write(file: str, text: Content, force: bool, save: str) -> None:
    if os.path.exists(file) and os.path.exists(save) and os.path.samefile(file, save):
        problem = tr("`{file}` already exists, and is the saved game itself", file=file)
        raise wrong_input("usage", problem, tr("choose another name"))
    write_file(Path(file), text, force)
