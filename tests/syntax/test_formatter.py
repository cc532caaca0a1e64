"""The one layout: what it is, and that reaching it changes no meaning."""

import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax import formatter
from rulewright.syntax.formatter import formatted, shape
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.parser import parse
from support import EXAMPLES, ROOT

BUNDLED = sorted([*(ROOT / "rulesets").rglob("*.rules"), *EXAMPLES.rglob("*.rules")])


def tidy(text):
    report = Report()
    result = formatted(Source("a.rules", text), report)
    assert list(report) == []
    return result


def meaning(text):
    return shape(parse(Source("a.rules", text), Report()))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("let x=2д6+1", "let x = 2d6 + 1"),
        ("let x＝２Ｄ６＋１", "let x = 2d6 + 1"),
        ("let x = 2к6−1×К4", "let x = 2d6 - 1 * d4"),
        ("let x = ( n ) D6", "let x = (n)d6"),
        ("let x = a- - 3*- ( b )", "let x = a - -3 * -(b)"),
        ("let x = f ( a,b=1 , ) [ 1 ] . y", "let x = f(a, b = 1,)[1].y"),
        ("let x : - 3 .. - 1=1", "let x: -3..-1 = 1"),
        ("let x:0 ..=1", "let x: 0.. = 1"),
        ("let x:.. 5=1", "let x: ..5 = 1"),
        ("let x = not(a)in[1、2]", "let x = not (a) in [1, 2]"),
        ("let x = ask number 1 .. n«?»default-1", 'let x = ask number 1..n "?" default -1'),
        ("return-1", "return -1"),
        ("delete  (a)", "delete (a)"),
        ("delete(a)", "delete(a)"),
        ("card . reveal ( end )", "card.reveal(end)"),
        ("case+=1", "case += 1"),
        ("let и\u0306 = ｘ", "let й = x"),
        ("let ᵈ6 = 1", "let ᵈ6 = 1"),
        ('say «a «b»  "c" \\" # – ２д６»', 'say "a «b»  \\"c\\" \\" # – ２д６"'),
        ("say 「『a』\\\\」", 'say "『a』\\\\"'),
        ("say “”", 'say ""'),
        ("stop＃why – «so»  ", "stop  #why – «so»"),
    ],
)
def test_a_statement(typed, plain):
    expected = f"move m\n  {plain}\nend\n"
    assert tidy(f"move m\n{typed}\nend") == tidy(expected) == expected


LAID_OUT = '''\
# First.

module m
  move a "A" (
    x "X": Hero from Hero  # who
      else "No.",
    # Last.
  ) by gm
    match 2d6
    case 10+, -3..-1, -9--7: stop
    # About the band.
    case 7-9 if x.n - 1 > 0
      if any(
        h in Hero
        where h.n > 0
          and h != x
      )
        stop
      elif true
        say """One
          two

          three
        """
      else
        stop
        # Before the end.
      end
    case 6-
    else: stop
    end
  on hit
    choose 1
    option b
      stop
    end
  end
end
'''


def test_blocks_brackets_comments_and_blank_lines():
    flat = re.sub(r"(?m)^ +", "", LAID_OUT).replace("\n\n", "\n \n\n\t\n")
    assert tidy(f"\n\n{flat}\n\n") == tidy(LAID_OUT) == LAID_OUT


def test_a_comment_stays_in_the_branch_that_it_was_indented_under():
    typed = "move m\nif a\n     # Nothing.\n# Otherwise.\nelse\nend\nend\n"
    assert tidy(typed) == "move m\n  if a\n    # Nothing.\n  # Otherwise.\n  else\n  end\nend\n"


@pytest.mark.parametrize(("typed", "plain"), [("", ""), (" \n\n", ""), ("  # a", "# a\n")])
def test_a_file_without_rules(typed, plain):
    assert tidy(typed) == plain


@pytest.mark.parametrize(
    "wrong",
    [
        "state a: int = 2  # why\n",
        "state b: int = 1  # why\n",
        "state a: int = 1\n",
        "# why\nstate a: int = 1\n",
        "state a: int =  # why\n",
    ],
)
def test_a_layout_that_loses_something_is_refused(monkeypatch, wrong):
    monkeypatch.setattr(formatter, "laid_out", lambda source: wrong)
    report = Report()
    assert formatted(Source("a.rules", "state a:int=1 # why"), report) is None
    assert ["would change its meaning" in found.message for found in report] == [True]


def test_a_long_sum():
    terms = ["1"] * 1000
    assert tidy("state a:int=" + "+".join(terms)) == f"state a: int = {' + '.join(terms)}\n"


def retyped_word(token, chance):
    text = token.text
    if token.type == "TEXT":
        marks = chance.choice(['""', "«»", "“”", "「」"])
        if text.startswith('"""') or marks == '""' or set(marks) & set(text):
            return text
        return marks[0] + text[1:-1] + marks[1]
    if token.type in ("DIE", "POOL"):
        text = text.replace("d", chance.choice("dDкКдД"))
    if text == "-":
        return chance.choice("-–—−")
    if chance.random() < 0.2:
        return "".join(chr(ord(mark) + 0xFEE0) if mark.isascii() else mark for mark in text)
    return unicodedata.normalize(chance.choice(["NFC", "NFD"]), text)


def retyped(text, chance):
    """The same tokens, comments and rows, with other spaces and typographic forms."""

    def space(fewest):
        return "".join(chance.choices(" \t\xa0\u3000", k=chance.randint(fewest, 3)))

    pieces, done, last = [], 0, ""
    for token in (t for line in logical_lines(Source("a", text)) for t in line.tokens):
        gap = text[done : token.span.start]
        if "\n" in gap or not last:
            margin = space(0)
            gap = re.sub(r"\n +", "\n", gap).replace("\n\n", "\n" * chance.randint(2, 4))
            gap = gap.replace("\n", space(0) + "\n" + margin)
        elif last in ("delete", "say", "pay", "spend", "limit"):  # the space after these counts
            gap = gap and space(1)
        else:
            signs = {last, token.text} & {"(", ")", "[", "]", ",", ":", "+", "*"}
            gap = space(0 if signs or not gap else 1)
        pieces += [gap, retyped_word(token, chance)]
        done, last = token.span.end, token.text
    return "".join(pieces) + text[done:].rstrip("\n") + "\n" * chance.randrange(3)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(BUNDLED), st.integers(0, 2**32))
def test_any_way_of_typing_a_file_gives_the_same_layout(path, seed):
    clean = path.read_text("utf-8")
    typed = retyped(clean, random.Random(seed))
    result = tidy(typed)
    assert result == clean != typed
    assert meaning(typed) == meaning(result)
    assert tidy(result) == result
