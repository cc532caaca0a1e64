"""The names in a zip, as their author saw them, whatever system packed it."""

from __future__ import annotations

import re
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipInfo

_IS_UTF8 = 0x800
_UNICODE_PATH = 0x7075  # the extra field in which 7-Zip and WinRAR repeat a name
_RUSSIAN_WORD = re.compile("(?:[А-ЯЁ]?[а-яё]+)+|[А-ЯЁ]+")


def member_names(members: Sequence[ZipInfo]) -> list[str]:
    """Composed, and with `/`. One guess at an older encoding serves the whole zip."""
    stated = [_stated(member) for member in members]
    encoding = _encoding([name for name in stated if isinstance(name, bytes)])
    # A backslash is a separator only once decoded: it is also half of some cp932 characters.
    decoded = (name if isinstance(name, str) else name.decode(encoding) for name in stated)
    return [unicodedata.normalize("NFC", name).replace("\\", "/") for name in decoded]


def _stated(member: ZipInfo) -> str | bytes:
    if member.flag_bits & _IS_UTF8:
        return member.orig_filename
    raw, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BL", 1, zlib.crc32(raw)):
            return _decoded(field[5:], "utf-8") or raw
    return raw


def _decoded(raw: bytes, encoding: str) -> str | None:
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError:
        return None


def _encoding(names: list[bytes]) -> str:
    raw = b"/".join(names)
    if _decoded(raw, "utf-8") is not None:
        return "utf-8"
    russian, japanese = raw.decode("cp866"), _decoded(raw, "cp932")
    words = re.findall(r"[A-Za-z]*[^\x00-\x7f№][^\x00-\x40\x5b-\x60\x7b-\x7f№]*", russian)
    reads_as_russian = all(_RUSSIAN_WORD.fullmatch(word) for word in words)
    # Russian read as cp932 is mostly half-width kana and rare kanji, which have high lead bytes.
    reads_as_japanese = japanese is not None and all(
        letter.isascii() or (len(code := letter.encode("cp932")) == 2 and code[0] <= 0x98)
        for letter in japanese
    )
    # Russian capitals pair up into common kanji, but seldom kana, and never with an ASCII byte.
    in_capitals = reads_as_russian and all(map(str.isupper, words))
    if japanese and reads_as_japanese:
        halves = any(letter.encode("cp932")[-1] < 0x80 for letter in japanese if letter > "\x7f")
        if halves or not in_capitals or re.search("[ぁ-ヿ]{2}", japanese):
            return "cp932"
    if reads_as_russian:
        return "cp866"
    if japanese and re.search("[ぁ-ヿ]", japanese):
        return "cp932"
    return "cp866" if re.search("[А-яЁё]{3}", russian) else "cp932" if japanese else "cp437"
