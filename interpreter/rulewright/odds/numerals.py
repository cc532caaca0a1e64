"""Probabilities and means, for people to read."""

from __future__ import annotations

from decimal import Context, Decimal
from fractions import Fraction

_SHORT = 10**7  # a longer fraction tells a reader nothing


def percent(share: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    text = f"{float(share):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def marked(text: str, trials: int | None) -> str:
    """An estimate wears a `~`."""
    return text if trials is None else "~" + text


def number(value: Fraction | float) -> str:
    if value and -0.01 < value < 0.01:
        return decimal(Fraction(value), 2)
    return str(Decimal(round(Fraction(value) * 100)).scaleb(-2))


def decimal(value: Fraction, digits: int = 15) -> str:
    """Unlike a float, it is never too small to tell from zero."""
    return str(Context(prec=digits).divide(Decimal(value.numerator), Decimal(value.denominator)))


def fraction(value: Fraction) -> str:
    """In full. `str` refuses a number of more than 4,300 digits."""
    over = "" if value.denominator == 1 else f"/{Decimal(value.denominator)}"
    return f"{Decimal(value.numerator)}{over}"


def short_fraction(value: Fraction) -> str:
    return str(value) if 1 < value.denominator < _SHORT else ""
