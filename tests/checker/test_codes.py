"""docs/diagnostics.md lists exactly the codes that the source can give."""

import ast
import re

from hint_inventory import name_of
from support import ROOT

REPORTERS = {
    "Diagnostic",
    "Failed",
    "Fault",
    "error",
    "warn",
    "wrong_input",
    "_fault",
    "_warning",
    "_whole_file",
    "__init__",
}


def codes_in(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Call) and name_of(node.func) in REPORTERS:
            words = [given.value for given in node.args[:2] if isinstance(given, ast.Constant)]
            yield from (word for word in words if re.fullmatch(r"[a-z][a-z0-9-]+", str(word)))


def test_the_table_and_the_source_have_the_same_codes():
    page = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
    listed = re.findall(r"^\| `([a-z0-9-]+)` \|", page, re.M)
    given = {code for file in (ROOT / "interpreter").rglob("*.py") for code in codes_in(file)}
    assert sorted(listed) == sorted(given)
