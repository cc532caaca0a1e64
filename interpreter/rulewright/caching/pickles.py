"""Pickles that hold nothing but plain values and our own data classes."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter

_OTHERS = {("builtins", "Ellipsis"), ("builtins", "range"), ("rulewright.i18n.phrase", "Text")}


@cache
def _arguments(kind: type) -> Callable[[object], tuple[object, ...]] | None:
    """Gets the fields of a class with slots, which is far quicker to call than to restore.

    Only a class that hashes by its fields is sure not to hold itself.
    """
    if is_dataclass(kind) and "__slots__" in vars(kind) and vars(kind).get("__hash__"):
        every = fields(kind)
        if len(every) > 1 and all(field.init and not field.kw_only for field in every):
            return attrgetter(*(field.name for field in every))
    return None


class _Writer(pickle.Pickler):
    def reducer_override(self, value: object) -> tuple[type, tuple[object, ...]]:
        kind: type = type(value)
        arguments = _arguments(kind)
        return (kind, arguments(value)) if arguments else NotImplemented


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        if (module, name) in _OTHERS:
            return super().find_class(module, name)
        if module.startswith("rulewright.") and "__" not in module and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and is_dataclass(found):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")


def dumps(value: object) -> bytes:
    stream = io.BytesIO()
    _Writer(stream, protocol=5).dump(value)
    return stream.getvalue()


def loads(data: bytes) -> object:
    return _Reader(io.BytesIO(data)).load()
