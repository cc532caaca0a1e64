"""`diff` of two small rule files."""

from fractions import Fraction
from pathlib import Path

from support import command


def run(base, brew, *arguments):
    Path("base.rules").write_text(base, encoding="utf-8")
    Path("brew.rules").write_text(brew, encoding="utf-8")
    return command("diff", "base.rules", "brew.rules", *arguments)


def moves(base, brew, *arguments):
    found = run(base, brew, *arguments, "--json").json
    assert [it for it in found["diagnostics"] if it["severity"] == "error"] == []
    return found["moves"]


def told(base, brew, *arguments):
    return " ".join(run(base, brew, *arguments).out.split())


def shifts(move):
    return {f["id"] or f["kind"]: Fraction(f["shift"]) for f in move["figures"] if f["shift"]}
