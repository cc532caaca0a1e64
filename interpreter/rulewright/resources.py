"""Where the grammar, the schemas and the bundled packs are."""

from pathlib import Path


def data_folder(name: str) -> Path:
    """`grammar` or `rulesets`: inside the package once installed, at the root of a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / name
    return installed if installed.is_dir() else package.parent.parent / name
