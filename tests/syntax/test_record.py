"""Records behave as frozen data classes do."""

from dataclasses import FrozenInstanceError, replace

import pytest

from rulewright.syntax.record import Record


class Point(Record):
    x: int
    y: int = 0


class Other(Point):
    pass


def test_values_and_equality():
    assert {Point(1), Point(1, 0), Point(y=0, x=1), replace(Point(2), x=1)} == {Point(1, 0)}
    assert Point(1) != Point(1, 2)
    assert Point(1) != Other(1)
    assert repr(Point(y=2, x=1)) == "Point(x=1, y=2)"
    assert Other.__match_args__ == ("x", "y")


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"x": 1}), ((1,), {"z": 1})]
)
def test_wrong_arguments(values, named):
    with pytest.raises(TypeError):
        Point(*values, **named)


def test_frozen():
    with pytest.raises(FrozenInstanceError):
        Point(1).x = 2
