"""Pickles that hold nothing but plain values and our own data classes."""

from __future__ import annotations

import io
import pickle
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

_OTHERS = {("builtins", "Ellipsis"), ("builtins", "range"), ("rulewright.i18n.phrase", "Text")}


@cache
def _arguments(kind: Any) -> tuple[str, ...] | None:
    """The fields of a frozen class with slots, which is far quicker to call than to restore."""
    if is_dataclass(kind) and "__slots__" in vars(kind) and "__setattr__" in vars(kind):
        every = fields(kind)
        if all(field.init and not field.kw_only for field in every):
            return tuple(field.name for field in every)
    return None


class _Writer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind: Any = type(value)
        if names := _arguments(kind):
            return kind, tuple([getattr(value, name) for name in names])
        return NotImplemented


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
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


def loads(data: bytes) -> Any:
    return _Reader(io.BytesIO(data)).load()
