"""Where the grammar, the schemas and the bundled packs are, and what is kept for the user."""

import os
from functools import cache
from pathlib import Path


@cache
def data_folder(name: str) -> Path:
    """`grammar`, `rulesets` or `docs/examples`: in the installed package, or in the checkout."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return installed if installed.is_dir() else package.parent.parent / name


def user_folder() -> Path:
    """Where games and installed packs are kept. It need not exist."""
    if not (folder := os.environ.get("RULEWRIGHT_DATA")):
        from platformdirs import user_data_dir

        folder = user_data_dir("rulewright", appauthor=False)
    return Path(os.path.abspath(os.path.expanduser(folder)))
