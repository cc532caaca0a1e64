"""How much room text takes, estimated generously, since the reader's fonts are not known."""

from __future__ import annotations

import re
import unicodedata

from rulewright.sheet.model import Card, Line, every_line

_PIECE = re.compile(
    r"[\u2e80-\u9fff\uff00-\uffef][、。）」ー]*|[^\s\u2e80-\u9fff\uff00-\uffef]+\s*|\s+"
)
_POINTS_IN_MM = 72 / 25.4
CARD_SIZES = (10, 9, 8, 7)  # of type, in points


def width(text: str) -> float:
    """In ems."""
    return sum(map(_letter, text))


def _letter(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%ЖШЩЮМФжшщюмф—…":
        return 1
    if letter in " .,:;!|'ijl()":
        return 0.34
    return 0.76 if letter.isupper() else 0.6 if letter < "\u0530" else 0.8


def wrap(text: str, room: float) -> list[str]:
    """Lines of at most `room` ems. A word is only broken if it is longer than a line."""
    lines, used = [""], 0.0
    for word in _PIECE.findall(text):
        for piece in [word] if width(word.rstrip()) <= room else word:
            if lines[-1] and used + width(piece.rstrip()) > room:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width(piece)
    return [line.strip() for line in lines if line.strip()]


def fit(texts: tuple[str, ...], wide: float, high: float, size: float) -> tuple[float, list[str]]:
    """The largest type, up to `size`, in which the texts fit a box, and their lines in it."""
    longest = max((width(x.rstrip()) for text in texts for x in _PIECE.findall(text)), default=0)
    size = max(min(size, wide / (longest + 0.01)), size * 0.6)
    while True:
        lines = [line for text in texts for line in wrap(text, wide / size)]
        if len(lines) * size * 1.2 <= high:
            return size, lines
        size *= 0.92


def card_size(card: Card) -> tuple[float, bool]:
    """The size of type for a card, and whether it needs a double card, to be folded."""
    # Running text in an alphabet is narrower than the estimate, but ideographs are just that wide.
    every = card.label + "".join(line.text for line in every_line(card.lines)) + "".join(card.about)
    square = sum(unicodedata.east_asian_width(letter) == "W" for letter in every) / (len(every) + 1)
    latin = sum(letter.isascii() for letter in every) / (len(every) + 1)
    for panels in (1, 2):
        for size in CARD_SIZES[panels - 1 :]:
            room = 57 * _POINTS_IN_MM / size * (1.14 + 0.09 * latin - 0.14 * square)
            rows = sum(len(wrap(text, room)) + 0.3 for text in card.about) + _rows(card.lines, room)
            rows += sum(len(wrap(f"{name} {value}", room)) + 0.3 for name, value in card.values)
            title = len(wrap(card.label, 18 - 4 * square)) * 4.5
            if rows * size * 1.2 / _POINTS_IN_MM <= (75 - title) * panels:
                return size, panels == 2
    return CARD_SIZES[-1], True


def _rows(lines: tuple[Line, ...], room: float) -> float:
    rows = 0.0
    for line in lines:
        beside = line.kind == "band" and len(line.key) <= 3
        own = f"{'' if beside else line.key} {line.text} {line.note} {line.by}"
        bold = line.kind in ("menu", "option")
        spacing = 0.4 if line.kind == "band" else 0.1
        rows += len(wrap(own, (room - 1) * (0.93 if bold else 1))) + spacing
        rows += _rows(line.lines, max(room - (2 if beside else 1), 6))
    return rows
