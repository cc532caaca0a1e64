"""Frozen data classes that cost next to nothing to define.

`dataclass(frozen=True)` compiles six methods for each class, and with the hundred kinds of node
that was the largest part of starting up. Records share one set of methods.
"""

from __future__ import annotations

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import TYPE_CHECKING, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """A subclass works with `match`, `fields` and `replace`. A default is a plain value."""

    _names: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out, slowly
        every = fields(dataclass(init=False, repr=False, eq=False)(cls))  # type: ignore[arg-type]
        cls._names = tuple(field.name for field in every)
        cls._defaults = {f.name: f.default for f in every if f.default is not MISSING}

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        inside = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({inside})"

    if not TYPE_CHECKING:  # which sees each subclass's own fields instead

        def __init__(self, /, *values, **named):
            names = self._names
            if named or len(values) != len(names):
                rest, given = names[len(values) :], self._defaults | named
                if len(values) > len(names) or not named.keys() <= set(rest) <= given.keys():
                    raise TypeError(f"{type(self).__name__} takes {', '.join(names)}")
                values += tuple([given[name] for name in rest])
            self.__dict__.update(zip(names, values))  # noqa: B905

        def __setattr__(self, name, value):
            raise FrozenInstanceError(f"cannot assign to field {name!r}")

        def __delattr__(self, name):
            raise FrozenInstanceError(f"cannot delete field {name!r}")
