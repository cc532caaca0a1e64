"""Diagnostics as workflow commands, which GitHub Actions shows beside the lines at fault."""

from __future__ import annotations

from pathlib import Path

from rulewright.cli import output
from rulewright.diagnostics import Diagnostic
from rulewright.i18n.phrase import tr

_IN_MESSAGE = {ord("%"): "%25", ord("\n"): "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


def annotation(found: Diagnostic) -> str:
    properties: dict[str, object] = {}
    if span := found.span:
        properties["file"] = _from_here(span.source.name)
        if span.source.text:
            properties |= {"line": span.line, "col": span.column}
    properties["title"] = found.code
    listed = ",".join(
        f"{key}={output.safe(str(value)).translate(_IN_PROPERTY)}"
        for key, value in properties.items()
    )
    said = output.diagnostic_json(found)
    message = said["message"] + "\n" + output.plain(tr("hint: {hint}", hint=said["hint"]))
    return f"::{found.severity} {listed}::{output.safe(message).translate(_IN_MESSAGE)}"


def _from_here(name: str) -> str:
    """GitHub wants paths from the root of the repository, where a job starts."""
    path, here = Path(name), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
