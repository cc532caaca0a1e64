"""`rulewright explain`."""

from __future__ import annotations

import re
from dataclasses import asdict

import click

from rulewright.cli import output
from rulewright.cli.click_commands import command
from rulewright.cli.options import json_flag, lang_flag
from rulewright.diagnostics import loosely, suggest, wrong_input
from rulewright.explanations.examples import Example, examples
from rulewright.explanations.meanings import MEANINGS
from rulewright.i18n.phrase import Phrase, tr


@command("explain", tr("Show a wrong and a right example for the code of an error or warning."))
@click.argument("code", required=False)
@lang_flag
@json_flag
def explain(code: str | None, as_json: bool) -> int:
    if code is None:
        _list_codes(as_json)
    else:
        _explain(_known_code(code), as_json)
    return 0


def _known_code(typed: str) -> str:
    """The code, also from `error[band-gap]:` as it is copied from a message."""
    copied = re.search(r"\[(.+)\]", loosely(typed))
    code = re.sub(r"[\s_‐-―−]+", "-", copied[1] if copied else loosely(typed))
    if code not in MEANINGS:
        repair = suggest(code, MEANINGS, tr("`rulewright explain` lists the codes"))
        raise wrong_input("usage", tr("there is no code `{name}`", name=typed), repair)
    return code


def _list_codes(as_json: bool) -> None:
    rows = [(code, output.plain(meaning)) for code, meaning in MEANINGS.items()]
    if as_json:
        codes = [{"code": code, "meaning": meaning} for code, meaning in rows]
        output.write_json({"codes": codes})
    else:
        output.write_table(rows, indent="")


def _explain(code: str, as_json: bool) -> None:
    meaning, pair = output.plain(MEANINGS[code]), examples()[code]
    if as_json:
        both = {"wrong": _example_json(pair.wrong), "right": _example_json(pair.right)}
        output.write_json({"code": code, "meaning": meaning, **both})
    else:
        output.write(f"{code}: {meaning}", bold=True)
        _write_example(tr("Wrong"), pair.wrong, "red")
        _write_example(tr("Right"), pair.right, "green")


def _example_json(example: Example) -> dict[str, object]:
    files = [asdict(file) | {"encoding": file.encoding or "utf-8"} for file in example.files]
    return {"files": files, "command": example.command}


def _write_example(title: Phrase, example: Example, colour: str) -> None:
    output.write_apart(title, fg=colour, bold=True)
    for file in example.files:
        saved = tr("{file}, saved as {encoding}", file=file.name, encoding=file.encoding or "")
        output.write(f"  {output.plain(saved) if file.encoding else file.name}", bold=True)
        for number, line in enumerate(file.text.splitlines(), 1):
            if number in file.marked:
                output.write(f"  > {line}".rstrip(), fg=colour)
            else:
                output.write(f"    {line}".rstrip())
    output.write(f"  $ {example.command}")
