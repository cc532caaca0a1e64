"""Files as editors save them."""

import pytest

import rulewright
from support import write_files

RUSSIAN = 'move m "Ход"\n  say "Дверь открывается, и становится светло."\nend\n'
JAPANESE = 'move m "判定"\n  say "とびらが開いて、あたりが明るくなる。"\nend\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_in_any_form(tmp_path, encoding, line_end):
    files = {"A.RULES": RUSSIAN + "state name: text\n", "Start.YML": "# Стол\nname: Ада\n"}
    write_files(tmp_path, {k: v.replace("\n", line_end).encode(encoding) for k, v in files.items()})
    rules = rulewright.load(tmp_path)
    assert (rules.moves, rules.new_game().state) == ({"m": "Ход"}, {"name": "Ада"})


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "CP1251"),
        (RUSSIAN, "KOI8-R"),
        (RUSSIAN, "CP866"),
        (JAPANESE, "CP932"),
        (JAPANESE, "EUC-JP"),
        ('move m "Épée"\n  say "Déjà vu"\nend\n', "CP1252"),
    ],
)
def test_an_older_encoding_is_refused(tmp_path, text, encoding):
    [found] = rulewright.check(write_files(tmp_path, {"a.rules": text.encode(encoding)}))
    assert (found.code, found.line, found.message) == ("encoding", 1, "this file is not in UTF-8")
    assert "Save As" in found.hint


@pytest.mark.parametrize(
    ("encoding", "damage"),
    [("utf-8", b"\xff"), ("utf-8-sig", b"\xff"), ("utf-16", b"\0"), ("utf-16-be", b"\xdc\0")],
)
@pytest.mark.parametrize(("before", "place"), [("# Ход", (1, 6)), ("# Ход\r\n\r# 判", (3, 4))])
def test_the_first_unreadable_byte_is_shown(tmp_path, encoding, damage, before, place):
    [found] = rulewright.check(write_files(tmp_path, {"a.rules": before.encode(encoding) + damage}))
    assert (found.code, (found.line, found.column)) == ("encoding", place)
