"""The files for editors. The parser is the oracle for the TextMate grammar."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path

import pytest
import textmate

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.syntax.formatter import formatted
from rulewright.syntax.grammar import grammar
from rulewright.syntax.lines import logical_lines
from rulewright.syntax.recovery import Recognizer

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "tools" / "vscode"
TEXTMATE = json.loads(textmate.FILE.read_text("utf-8"))
PACKS = [
    file.read_text("utf-8")
    for folder in ("rulesets", "docs/examples")
    for file in sorted((ROOT / folder).rglob("*.rules"))
]
KEYWORD = ("keyword.control", "storage", "constant.language")
# What the bundled packs do not show.
RARE = """\
hidden entity Memo "Memo"
  about "Bookkeeping."
  kept "Kept": 0.. = 0 about "How often."
end
event jotted(memo: Memo) about "A note."
hidden rule jot(memo: Memo)
  let sure = ask "Sure?" default true seldom secretly
  choose 1 default yes seldom
  option yes
  end
end
state renown: 0.. was fame was glory
state trust: hidden -2.. per Hero = 0
remove cards in loot
remove tiles in halls
replace module damp
  excludes dry, hot
end
extend enum Stance
  calm "Calm" was still, cold
end
rule 判定・二（値： int、 сила «Сила «удара»»: ..3） －＞ 0.. by gm ＃ if
  match ２Ｄ６＋2к6 — (値)д6
  case 7 – 9, ..-3 if 値 > 1： say 「{値} # 「end」」
  case 10＋ if true: return pick up to 2 of [1] „Which?“ default 1
  else: delete (x)
  end
  while ask “Again?” by gm
    delete(x)
    stop
  end
  choose any
  option a costs 2 if not b: outcome c else d
  end
end
replace state renown "Renown": +1..most = most
extend entity Hero
  replace grit: least..3 = +1
  knacks: optional list of ability of Hero
  blow: dice = 1d8 + d4
end
cards in loot from "loot.xlsx#Cards"
replace table ruin "Far from" d% from «ruins.csv»
table omen "Far from" 4dF + 1 # from "a.csv"
  about "Signs."
  -3..-1, +1: if a then b elif c then d else 7 % by
  2+: roll(ruin, 2)
end
table far "Far from"
  3d6! weight 2
end
extend table beast
  "{2d6 + 1} {d4, plural, other {#}}" weight 12
end
extend preset ogre
  most = 4D6KH3 + 6d10!!kh3 + 2d6ro<3 + (n)d(sides)cs>=8 + 2d(sides) + 3d6! in [1]
end
replace ability sly "Sly" of Hero was cunning
  lasts 2 for
  after brave on strong, weak if self == acting and 3d6!=4
    return +1
  end
end
rule make(kind: preset of Hero) -> int
  limit 1 per dawn for hero, card
end
remove table ruin
remove preset ogre
remove ability sly
replace players 3 of Hero
state pot: 0.. seen by gm = 0
state bank: zone of loot per Hero seen by owner, gm
move bid(n: 0.. secretly, card: loot from hand() secretly) by active
  put [
    a,
  ] from active.hand into loot.discards
  put(a) from b into c
  deal(2) from a into b refill from c
  deal(2)
  put[1] = "from into"
  say "Yours" to players
  let yes = ask "Sure?" by active default true secretly
  choose any secretly
  option a: stop
  end
end
replace strategy shy "Shy" (n: int = 1)
  about "Waits."
  prefer lowest it.cost - n if turn > 1 during bid
  prefer highest (it) during bid if self.bold
  prefer highest if highest(a) > 1
  prefer lowest during bid
end
remove strategy shy
rule tidy()
  shown as "Tidy up"
end
"""
AS_A_NAME = """\
state WORD "Label": WORD = 0
entity Thing
  WORD "Label": int
  WORD: text
end
deck things
  WORD "Label": int
  action WORD(WORD: int)
end
enum Kind
  WORD "Label"
  first, WORD
end
card WORD in WORD
  WORD = 1
end
move WORD(WORD: int, other: list of WORD) uses WORD
  let WORD = WORD + thing.WORD
  WORD -= max(
    WORD,
    1..WORD
  )
  WORD.WORD(WORD = WORD)
  for WORD in WORD where WORD.a and WORD sorted by WORD
    say WORD
  end
on WORD, WORD: outcome WORD
end
table WORD
  WORD weight 2
  WORD + 1
end
table WORD d6 from "a.csv"
table WORD d6
  1-6: WORD + roll(WORD)
end
preset WORD of WORD
  WORD = WORD
end
ability WORD of WORD
  lasts 1 WORD
  after WORD on WORD, WORD if WORD.a
    new Thing(WORD = 1)
  end
end
extend entity Thing
  replace WORD: 0..WORD = WORD
  WORD: zone of WORD seen by WORD, WORD
end
players 2..4 of WORD
rule WORD(WORD: int secretly)
  put WORD from WORD into WORD
  deal WORD from WORD into WORD refill from WORD
  say WORD to WORD
end
strategy WORD (WORD: int = WORD)
  prefer WORD
  prefer highest it.WORD if WORD during WORD
end
"""
TYPED = """\
entity Hero
card "Card": text
end
deck loot
action reveal(hero: Hero)
end
card ловушка in loot
action reveal
card = 1
end
entry 1: stop
entry 2
stop
end
end
move 判定(
hero: Hero,
) uses brave
let all = [
1,
]
match d6
case 1: stop
case 2+
if a
ending += 1
elif b
option = 2
else
choose 1
option a "A"
else: stop
end
end
end
on strong
for a in all
end
end
table omen "Far from" d6
1-6: "Rain"
end
replace table ruin "Ruin" d100 from "ruins.csv"
presets of Hero from "foes.csv"
extend preset ogre
table = 1
end
ability sly of Hero
lasts 2 dusk
after brave on strong if after
before = 1
end
end
players 2..4 of Hero
strategy bold
prefer brave
end
"""


@cache
def _choices(name: str) -> list[dict]:
    return _flat(TEXTMATE["repository"][name]["patterns"])


def _flat(patterns: list[dict]) -> list[dict]:
    return [r for p in patterns for r in (_choices(p["include"][1:]) if "include" in p else [p])]


_RULES: dict[int, list[tuple]] = {}


def _rules_in(inside: dict) -> list[tuple]:
    if id(inside) not in _RULES:
        rules = [{"match": inside["end"]}] if "end" in inside else []
        sources = [(r.get("match") or r["begin"], r) for r in rules + _flat(inside["patterns"])]
        _RULES[id(inside)] = [(source, re.compile(source).search, r) for source, r in sources]
    return _RULES[id(inside)]


def _colour(row: str, at: int, stack: list[dict], scopes: list[list[str]]) -> None:
    """As much of TextMate as the grammar uses: the earliest match wins, and an `end` wins a tie."""
    ahead = {}  # by pattern: its next match, or None if the row has no more
    while at < len(row):
        inside = stack[-1]
        rules, found, rule = _rules_in(inside), None, {}
        for source, search, each in rules:
            if source not in ahead or (ahead[source] and ahead[source].start() < at):
                ahead[source] = search(row, at)
            if (match := ahead[source]) and (not found or match.start() < found.start()):
                found, rule = match, each
                if found.start() == at:
                    break
        closes = "end" in inside and rule is rules[0][2]
        if "begin" in rule:
            stack.append(rule)
        for place in range(at, found.end() if found else len(row)):
            holders = stack[:-1] if "begin" in rule and place < found.start() else stack
            scopes[place] += [each["name"] for each in holders[1:] if "name" in each]
        if not found:
            return
        captures = rule.get("captures") or rule.get("beginCaptures") or {}
        for group, capture in (inside.get("endCaptures", {}) if closes else captures).items():
            start, end = found.span(int(group))
            for place in range(start, end):
                scopes[place].append(capture["name"])
            if "patterns" in capture:
                _colour(row[:end], start, [capture], scopes)
        if closes:
            stack.pop()
        at = found.end()


def coloured(text: str) -> list[list[str]]:
    """The scopes of each character, outermost first."""
    stack, result = [TEXTMATE], []
    for row in text.split("\n"):
        scopes: list[list[str]] = [[] for _ in row + "\n"]
        _colour(row + "\n", 0, stack, scopes)
        result += scopes
    return result


def parsed(text: str) -> list:
    recognizer = Recognizer(report := Report())
    for line in logical_lines(Source("a.rules", text)):
        recognizer.read(line)
    assert not list(report)
    return [token for token in recognizer.tokens if token.type != "NL"]


def disagreements(text: str, scopes: list[list[str]]) -> list[str]:
    """The tokens that are coloured as something other than what the parser takes them for."""
    wanted = dict.fromkeys(grammar().keywords.values(), KEYWORD) | {
        "NAME": ("variable", "entity.name", "support"),
        "TEXT": ("string",),
        "NUMBER": ("constant.numeric",),
        "DIE": ("constant.numeric.dice",),
        "POOL": ("constant.numeric.dice",),
    }
    return [
        f"{token.type} {token.text} in {text.splitlines()[token.span.line - 1]}"
        for token in parsed(text)
        if token.type in wanted
        and (token.type != "NAME" or token.text not in ("true", "false", "none"))  # in a `case`
        and not all(
            scopes[at] and scopes[at][0].startswith(wanted[token.type])
            for at in range(token.span.start, token.span.end)
            if text[at] != "\n"
        )
    ]


def pieces(text: str, scope: str) -> list[str]:
    """The runs of characters whose innermost scope is this one."""
    kept = (
        letter if scopes and scopes[-1].startswith(scope) else "\n"
        for letter, scopes in zip(text + "\n", coloured(text), strict=True)
    )
    return [piece for piece in "".join(kept).split("\n") if piece]


def test_the_grammar_file_is_what_its_tool_writes():
    assert textmate.FILE.read_text("utf-8") == textmate.written(), "run tools/textmate.py"


def test_every_keyword_of_the_lark_grammar_is_tried():
    tried = {token.type for text in (*PACKS, RARE) for token in parsed(text)}
    assert set(grammar().keywords.values()) - tried == set(), "add it to RARE"


def test_packs_are_coloured_as_the_parser_reads_them():
    assert [fault for text in (*PACKS, RARE) for fault in disagreements(text, coloured(text))] == []


def test_a_keyword_used_as_a_name_is_coloured_as_a_name():
    free = sorted(
        set(grammar().keywords) - {"true", "false", "none", "not", "if"}
    )  # `if` could be either
    texts = [AS_A_NAME.replace("WORD", word) for word in free]
    assert [fault for text in texts for fault in disagreements(text, coloured(text))] == []


@pytest.mark.parametrize(
    ("text", "scope", "expected"),
    [
        (
            "case 10+, 7 – 9, 6-, -3..-1 if a > 2 - 1",
            "constant.numeric.band",
            "10+|7 – 9|6-|-3..-1",
        ),
        ("let d6x = ２Ｄ６ + 2к6 + (n)d8", "constant.numeric.dice", "２Ｄ６|2к6|d8"),
        ('say "# {герой.имя} \\{no}" # {no}', "variable", "герой.имя"),
        ('say "# a" ＃ b "c"', "comment", '＃ b "c"'),
        ('say "{n, plural, =0 {no} other {# {a}}} #"', "variable", "n|=0|other|#|a"),
        ('say "{a, select, b {#}}"', "variable", "a|b"),
        ('say """a\n# {b}\nend"""\nstop', "keyword", "say|stop"),
        ("table t d6\n  1-3, +4: a\n  5+: 6 - 1\nend", "constant.numeric.band", "1-3|+4|5+"),
        ("say d20kh + d% + dF + d % 2 + dfense", "constant.numeric.dice", "d20kh|d%|dF"),
        ('say "{2d6+1} {d4, plural, other {a}} {d6x}"', "constant.numeric.dice", "2d6+1|d4"),
        ("f(self = self.a, b = c.acting, d = acting)", "variable.language", "self|acting"),
        ("state a: dice = dice", "support.type", "dice"),
        ("let a: optional Hero = text", "entity.name.type", "Hero"),
        # What is still being typed does not spoil the rest of the file.
        ('say "a {n, plural, one {b\nstop', "keyword", "say|plural|stop"),
        ('say """{n, plural, one {b"""\nstop', "keyword", "say|plural|stop"),
        ("say max(a, [b\nend\nstop", "keyword", "say|end|stop"),
        ("enum Kind\n  a\nmove b\n  stop", "keyword", "stop"),
    ],
)
def test_what_the_parser_does_not_tell_apart(text, scope, expected):
    assert pieces(text, scope) == expected.split("|")


def read(name: str) -> dict:
    return json.loads((EXTENSION / name).read_text("utf-8"))


def test_the_extension_names_files_that_exist():
    named = re.findall(r'"(\./[^"]+)"', json.dumps(read("package.json")))
    assert len(named) == 4
    assert [name for name in named if not (EXTENSION / name).exists()] == []
    assert read("package.json")["contributes"]["grammars"][0]["scopeName"] == TEXTMATE["scopeName"]


def test_a_workspace_cannot_name_the_command():
    settings = read("package.json")["contributes"]["configuration"]["properties"]
    assert {key: each["scope"] for key, each in settings.items()} == {
        "rulewright.command": "machine"
    }


@pytest.mark.parametrize("lang", ["ru", "ja"])
def test_the_extension_is_translated(lang):
    keys = set(re.findall(r'"%(\w+)%"', json.dumps(read("package.json"))))
    assert set(read("package.nls.json")) == set(read(f"package.nls.{lang}.json")) == keys
    script = (EXTENSION / "extension.js").read_text("utf-8")
    messages = {text for _, text in re.findall(r"""l10n\.t\(\s*(["'])(.*?)\1""", script)}
    assert set(read(f"l10n/bundle.l10n.{lang}.json")) == messages


def test_typing_indents_as_the_formatter_does():
    rules = read("language-configuration.json")["indentationRules"]
    tidy = formatted(Source("a.rules", TYPED), Report())
    level, rows = 0, []
    for row in TYPED.splitlines():
        level -= bool(re.search(rules["decreaseIndentPattern"], row))
        rows.append("  " * level + row)
        level += bool(re.search(rules["increaseIndentPattern"], row))
    assert rows == tidy.splitlines()
