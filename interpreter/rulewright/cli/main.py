"""The entry point: it turns every failure into a message, or into JSON, and an exit status."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from itertools import pairwise

import click

import rulewright
from rulewright.cli import output, streams
from rulewright.cli.click_commands import Group, Option, usage_fault
from rulewright.cli.options import lang_flag, user_locale
from rulewright.diagnostics import Diagnostic, InputError, RulewrightError
from rulewright.i18n.languages import normalize_chain
from rulewright.i18n.phrase import tr
from rulewright.translation.display import Translated

# In the order of the help.
_COMMANDS = (
    "check run roll play export test list show sheet translate new pack install uninstall"
    " explain fmt odds simulate"
    " diff playtest balance lsp serve"
).split()
# Only the module of the command that is run is imported. Most have that command's name.
_SHARED_MODULES = {
    "list": "listing",
    "uninstall": "install",
    "simulate": "odds",
    "lsp": "servers",
    "serve": "servers",
}

# The fixed keys of each command's JSON, for when it stops before it has anything to say.
_EMPTY: dict[str, dict[str, object]] = {
    "run": {
        "status": "failed",
        "outcome": None,
        "value": None,
        "events": [],
        "question": None,
        "state": {},
    },
    "roll": {"results": [], "seed": None},
    "export": {"text": None, "file": None},
    "odds": {"rows": []},
    "simulate": {"trials": 0, "outcomes": {}, "values": {}},
    "diff": {"changes": [], "moves": []},
    "playtest": {"games": 0, "moves": 0, "failure": None},
    "balance": {"rows": [], "seed": None},
    "fmt": {"changed": [], "unchanged": []},
    "test": {"passed": 0, "failed": 0, "coverage": {"branches": 0, "covered": 0}},
}


@click.group(
    cls=Group,
    modules={name: _SHARED_MODULES.get(name, name) for name in _COMMANDS},
    about=tr(
        "Tabletop rules as data: check them, play them, test them, translate them.\n"
        "PACK is a .rules file, a folder or zip with a pack.yaml, or an id that `list` shows."
    ),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(
    rulewright.__version__,
    message="rulewright %(version)s",
    is_eager=False,
    cls=Option,
    about=tr("Show the version."),
)
@lang_flag
def commands() -> None:
    pass


def execute(arguments: Sequence[str]) -> int:
    """0 done; 1 faults, a failed test, or a refused or failed move; 2 wrong usage; 3 waiting."""
    token = output.VOICE.set(Translated({}, _asked_language(arguments) or user_locale()))
    try:
        status = _execute(arguments)
        sys.stdout.flush()
        return status
    except streams.OutputLost as lost:
        problem = tr("the output cannot be written: {cause}", cause=lost.cause)
        repair = tr("send it somewhere else. A move that was saved stays saved")
        if not lost.is_unwanted:
            output.write_diagnostics([Diagnostic("usage", None, problem, repair)])
        return 1
    finally:
        output.VOICE.reset(token)


def _asked_language(arguments: Sequence[str]) -> str | None:
    """Read ahead of click, so that help and usage errors are in that language too."""
    asked = [after for flag, after in pairwise(arguments) if flag == "--lang"]
    asked += [flag.removeprefix("--lang=") for flag in arguments if flag.startswith("--lang=")]
    return normalize_chain(asked[-1]) if asked else None


def _execute(arguments: Sequence[str]) -> int:
    try:
        status = commands.main(list(arguments), "rulewright", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as asked:
        asked.show()
        return 2
    except click.UsageError as fault:
        return _fail(arguments, [usage_fault(fault)], 2)
    except RulewrightError as fault:
        return _fail(arguments, fault.diagnostics, 2 if isinstance(fault, InputError) else 1)
    except click.Abort:
        stopped = Diagnostic("usage", None, tr("the command was interrupted"), tr("run it again"))
        return _fail(arguments, [stopped], 1) if "--json" in arguments else 1
    return status if isinstance(status, int) else 0


def _fail(arguments: Sequence[str], diagnostics: list[Diagnostic], status: int) -> int:
    if "--json" in arguments:
        output.write_json(_EMPTY.get(arguments[0], {}), diagnostics)
    else:
        output.write_diagnostics(diagnostics)
    return status


def main() -> None:
    streams.set_up()
    if sys.argv[1:2] == ["check"]:  # which is soon over, and keeps nearly all that it makes
        gc.disable()
    status = execute(sys.argv[1:])
    gc.freeze()  # or Python would go over every object on the way out
    sys.exit(status)
