import re

from support import ROOT


def test_no_group_is_repeated_possessively():
    """Before Python 3.11.5, `(?:a|b)*+` can end in the middle of a try that has failed. Debian 12
    has 3.11.2. An atomic group, `(?>(?:a|b)*)`, says the same."""
    files = [*(ROOT / "interpreter").rglob("*.py"), ROOT / "grammar" / "rules.lark"]
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert [file.name for file in files if possessive.search(file.read_text("utf-8"))] == []
