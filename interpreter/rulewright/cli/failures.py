"""The scenario of a game that has met a fault, as `playtest` and `balance` leave it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from rulewright.cli import output
from rulewright.cli.overwriting import free_name, write_file
from rulewright.diagnostics import Diagnostic, InputError
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.files import Folder
from rulewright.resources import data_folder

NOTES = (
    tr("The last step meets the fault. Once the rule is mended, say what it should do:"),
    tr("add any dice or answers that it then needs, or expect `status: refused`."),
)


def write(
    loaded: Loaded,
    stem: str,
    text: str,
    found: list[Diagnostic],
    out: str | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """Write the scenario, and say where it is. Trouble in writing is added to `found`."""
    tests = _own_tests(loaded)
    path = Path(out or free_name(str((tests or Path()) / stem), ".yaml"))
    file: str | None = str(path)
    try:
        write_file(path, text, force)
    except InputError as fault:
        found += fault.diagnostics
        file = None
    return {"file": file, "in_pack": bool(tests and path.resolve().is_relative_to(tests.resolve()))}


def _own_tests(loaded: Loaded) -> Path | None:
    """The tests folder of a pack that is the user's to write in."""
    files = loaded.main.files
    if not isinstance(files, Folder):
        return None
    is_bundled = files.path.resolve().is_relative_to(data_folder("rulesets").resolve())
    return None if is_bundled else files.path / "tests"


def tell(written: dict[str, Any], *, err: bool) -> None:
    if written["file"]:
        output.write(tr("Wrote the scenario {file}", file=written["file"]), err=err)
        if not written["in_pack"]:
            how = tr("To play it with `rulewright test`, put it in a pack's tests folder.")
            output.write(how, err=err)
