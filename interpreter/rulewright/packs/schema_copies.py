"""Copies of our JSON Schemas inside a pack, so that an editor can check its YAML as it is typed.

They are ordinary files, named by a relative path. So they need no network, and go wherever the pack
is moved, zipped or sent. Nothing of ours reads them.
"""

from __future__ import annotations

import json

from rulewright.resources import data_folder

# An editor takes `title: 1984` for a number and a bare `modules:` for null. We read the first as
# text and the second as an empty list, so a copy must not complain of either.
_ALSO = {"string": ("number", "boolean", "null"), "array": ("null",), "object": ("null",)}


def comment(name: str, root: str = "./") -> str:
    """The line that names a schema, in a file from which `root` leads to the pack's folder."""
    return f"# yaml-language-server: $schema={root}{_place(name)}"


def files(*names: str) -> dict[str, str]:
    """The text of each copy, by its name in the pack."""
    return {_place(name): _copy(name) for name in names}


def _place(name: str) -> str:
    return f"schemas/{name}.schema.json"


def _copy(name: str) -> str:
    text = (data_folder("grammar") / f"{name}.schema.json").read_text("utf-8")
    schema = json.loads(text, object_hook=_for_editors)
    return json.dumps(schema, ensure_ascii=False, indent=2) + "\n"


def _for_editors(schema: dict[str, object]) -> dict[str, object]:
    if isinstance(stated := schema.get("type"), str | list):
        kinds = [stated] if isinstance(stated, str) else stated
        others = (other for kind in kinds for other in _ALSO.get(kind, ()))
        schema["type"] = list(dict.fromkeys([*kinds, *others]))
    schema.pop("examples", None)  # YAML for our messages, which an editor would insert as text
    return schema
