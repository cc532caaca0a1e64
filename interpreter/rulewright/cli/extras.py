"""The commands whose libraries are installed only on request."""

from __future__ import annotations

from importlib.util import find_spec

from rulewright.diagnostics import wrong_input
from rulewright.i18n.phrase import tr

_LIBRARIES = {"web": ("python_multipart", "starlette", "uvicorn"), "lsp": ("pygls",)}


def require_extra(extra: str, command: str) -> None:
    """Raises InputError."""
    if not all(map(find_spec, _LIBRARIES[extra])):
        problem = tr(
            "`{command}` needs the extra `{extra}`, which is not installed",
            command=command,
            extra=extra,
        )
        repair = tr(
            'in Rulewright\'s folder, run `pip install ".[{extra}]"`, or use `tools/run {command}`',
            extra=extra,
            command=command,
        )
        raise wrong_input("usage", problem, repair)
