"""Homebrew that passes every other check and does nothing is warned of, and the hint repairs it."""

import textwrap

import pytest

import rulewright
from support import command, write_files

BASE = """
state gold: 0..9 = 0
rule count_power(tags: int) -> int
  let sum = tags + 1
  return sum
end
check act(tags: int = 5, power: int = count_power(tags))
  let total = 2d6 + power
  match total
  case 12+: outcome triumph else hit
  case 7-11: outcome hit
  case 6-: outcome miss
  end
end
move earn uses act
on hit: gold += power
end
move flee uses act
  pant()
end
rule pant
  say "Phew."
end
rule spare  # allow: unused-rule
  say "For homebrew."
end
"""


def manifest(id, language="en"):
    return f"format: 1\nid: {id}\nversion: 1.0.0\ntitle: A pack\nlanguage: {language}\n"


def warned(folder, *homebrew, base=None):
    """Each homebrew pack extends the one before it."""
    write_files(folder / "p0", {"pack.yaml": manifest("p0"), **(base or {"game.rules": BASE})})
    for number, rules in enumerate(homebrew, 1):
        own = manifest(f"p{number}") + f"extends: {{p{number - 1}: '>=1.0.0'}}\n"
        write_files(folder / f"p{number}", {"pack.yaml": own, "own.rules": rules})
    overlays = [folder / f"p{number + 1}" for number in range(len(homebrew))]
    return rulewright.check(folder / "p0", overlays=overlays)


CAP = "power = min(power, 3)"
HOOK = f"`before act`, then `{CAP}`"
CAPPED = "rule cap(n: int) -> int\n return min(n, 3)\nend\n"


@pytest.mark.parametrize(
    ("rules", "hint"),
    [
        (f"extend check act\n {CAP}\nend", HOOK),
        (f"extend check act\n let {CAP}\nend", HOOK),
        (f"extend check act\non hit: {CAP}\nend", HOOK),
        ("extend check act\n if power > 3\n  power = 3\n end\nend", "then `power = …`"),
        (f"extend move flee\n {CAP}\nend", f"`before flee`, then `{CAP}`"),
        (f"replace check act\n original(tags, power)\n {CAP}\nend", HOOK),
        (f"replace check act\n {CAP}\n original(tags)\nend", HOOK),
        ("replace check act\n let capped = min(power, 3)\n original(tags, power)\nend", "remove"),
        ("extend check act\n total = min(total, 9)\nend", "`before act`"),
        ("extend rule count_power\n sum = min(sum, 3)\nend", "`replace rule count_power`"),
        ("extend rule count_power\n tags = min(tags, 2)\nend", "`before count_power`"),
        (f"before act\n let {CAP}\nend", "`power = …`"),
        ("before act\n tags = min(tags, 2)\nend", "change `power` instead"),
        (f"after act\n let {CAP}\nend", HOOK),
        (f"{CAPPED}before act\n cap(power)\nend", "`power = cap(power)`"),
        ("rule cap(n: int)\n n = min(n, 3)\nend\nbefore act\n cap(power)\nend", "`return`"),
        ("move sneak uses act\n let power = 3\nend", "`uses act(power = 3)`"),
        (f"move sneak uses act\non hit: {CAP}\nend", "`before sneak`"),
        (
            "replace rule count_power\n let n = original(tags)\n let m = min(n, 3)\n return n\nend",
            "use `m`",
        ),
    ],
)
def test_a_cap_that_does_nothing(tmp_path, rules, hint):
    (found,) = warned(tmp_path, rules)
    assert found.code == "never-read"
    assert hint in found.hint


@pytest.mark.parametrize(
    "rules",
    [
        f"before act\n {CAP}\nend",
        f"before flee\n {CAP}\nend",
        f"{CAPPED}before act\n power = cap(power)\nend",
        f"replace check act\n {CAP}\n original(tags, power)\nend",
        "replace rule count_power\n return min(original(tags), 3)\nend",
        "before count_power\n tags = min(tags, 2)\nend",
    ],
)
def test_a_cap_that_works(tmp_path, rules):
    assert warned(tmp_path, rules) == []
    game = rulewright.load(tmp_path / "p1").new_game()
    assert game.run("flee", dice=[1, 2]).outcome == "miss"  # 3 + 3, and not 3 + 6


def test_a_cap_on_power_in_city_of_mist(tmp_path):
    file = write_files(tmp_path, {"cap.rules": f"extend check power_roll\n  {CAP}\nend\n"})
    finished = command("check", "city-of-mist", "--with", file / "cap.rules", "--strict")
    assert finished.status == 1
    assert "warning[never-read]: nothing reads the new value" in finished.out + finished.err
    assert "`before power_roll`" in finished.out + finished.err


def test_a_spectrum_by_name_in_city_of_mist(tmp_path):
    rules = """\
    move sing "Sing" (hero: Character)
      let found = first(s in Spectrum where s.name == "Influence")
      inflict(hero, 2, name = "entranced", spectrum = found or new Spectrum(name = "Influence"))
    end
    """
    file = write_files(tmp_path, {"sing.rules": rules}) / "sing.rules"
    (found,) = rulewright.check("city-of-mist", overlays=[file])
    assert (found.code, found.line) == ("other-language", 2)
    assert "Влияние" in found.message
    assert found.fix.text == "s == influence_spectrum()"
    file.write_text(fixed(found), "utf-8")
    game = rulewright.load("city-of-mist", overlays=[file], lang="en").new_game()
    assert game.run("sing", {"hero": "vera"}).status == "done"
    assert game.state[f"{game.state['vera.statuses'][-1]}.spectrum"] == "sway"


def fixed(found):
    text, span = found.span.source.text, found.fix.span
    return text[: span.start] + found.fix.text + text[span.end :]


def russian(more="", start=""):
    rules = """
    entity Spectrum
      name: text
    end
    entity Status
      name: text
    end
    deck omens
      title: text
    end
    card raven in omens
      title = "Ворон"
    end
    rule find(name: text) -> optional Spectrum
      return first(s in Spectrum where s.name == name)
    end
    rule inflict(name: text, spectrum: optional Spectrum = find(name))
      new Status(name = name)
      say "{spectrum}"
    end
    move hurt(name: text)
      inflict(name)
    end
    """
    catalogue = [("start sway.name", "Влияние", "Influence"), ("card raven", "Ворон", "Raven")]
    return {
        "pack.yaml": manifest("p0", "ru"),
        "game.rules": textwrap.dedent(rules) + more,
        "start.yaml": f"Spectrum:\n  sway: {{name: Влияние}}\n  fear: {{name: Страх}}\n{start}",
        "locale/en.po": "".join(
            f'msgctxt "{owner}"\nmsgid "{source}"\nmsgstr "{words}"\n\n'
            for owner, source, words in catalogue
        ),
    }


def move(steps):
    return f"move m(s: Spectrum, omen: omens)\n {steps}\nend\n"


def of_language(found):
    assert all(it.severity == "warning" for it in found), list(map(str, found))
    return [it for it in found if it.code == "other-language"]


IS_SWAY = 'require s.name == "Influence"'


@pytest.mark.parametrize(
    ("steps", "more", "start", "repair"),
    [
        (IS_SWAY, "", "", '"Влияние"'),
        ('require "influence" != s.name', "", "", '"Влияние"'),
        ('require s.name in ["Страх", "Influence"]', "", "", '"Влияние"'),
        ('require "Influence" in (it.name for it in Spectrum)', "", "", '"Влияние"'),
        (
            'match s.name\n case "Influence": say "Yes."\n else: say "No."\n end',
            "",
            "",
            '"Влияние"',
        ),
        ('let wanted = "Influence"\n require s.name == wanted', "", "", '"Влияние"'),
        ('require find("Influence") != none', "", "", '"Влияние"'),
        ('inflict("Influence")', "", "", '"Влияние"'),
        (IS_SWAY, 'rule sway_name -> text\n return "Влияние"\nend\n', "", "sway_name()"),
        (IS_SWAY, 'state sway_name: text = "Влияние"\n', "", "sway_name"),
        (IS_SWAY, "state social: Spectrum\n", "social: sway\n", "s == social"),
        (
            IS_SWAY,
            'enum By\n social "Влияние"\nend\nextend entity Spectrum\n sort: optional By\nend\n',
            "",
            "s.sort == social",
        ),
        ('require omen.title == "Raven"', "", "", "omen == omens.raven"),
    ],
)
def test_a_translation_that_is_compared(tmp_path, steps, more, start, repair):
    base = russian(more, start)
    (found,) = of_language(warned(tmp_path, move(steps), base=base))
    assert found.fix.text == repair
    assert of_language(warned(tmp_path, fixed(found), base=base)) == []


def test_a_text_that_no_catalogue_has(tmp_path):
    (found,) = of_language(warned(tmp_path, move('require s.name == "Fear"'), base=russian()))
    assert '`"Страх"`' in found.hint


@pytest.mark.parametrize(
    "rules",
    [
        move('require s.name == "Влияние"'),
        move('require s.name != ""'),
        move('inflict("Influence", s)'),  # it is only stored
        move('say "Influence"'),
        move('require any(it.name == "dazed" for it in Status)'),  # a player may type it
        move('new Spectrum(name = "Doom")\n require s.name == "Doom"'),
        move(IS_SWAY) + 'preset own "Influence" of Spectrum\nend\n',
    ],
)
def test_a_text_that_can_be_equal(tmp_path, rules):
    assert of_language(warned(tmp_path, rules, base=russian())) == []


SAYS = '\n say "Hm."\nend\n'
FLEES = "replace move flee uses act" + SAYS


@pytest.mark.parametrize(
    ("homebrew", "reason"),
    [
        (["before spare" + SAYS], "nothing calls `spare`"),
        (["replace rule spare" + SAYS], "nothing calls `spare`"),
        (["extend rule spare" + SAYS], "nothing calls `spare`"),
        ([FLEES + "after pant" + SAYS], "only by steps of `flee`"),
        ([FLEES, "after pant" + SAYS], "only by steps of `flee`"),
        (["remove move flee\nafter pant" + SAYS], "only by steps of `flee`"),
        (["after earn" + SAYS, "remove move earn"], "`earn` is removed"),
        (["replace rule pant" + SAYS] * 2, "`pant` is replaced again"),
        (["replace check act\n outcome hit\nend\nafter flee on triumph" + SAYS], "`triumph`"),
    ],
)
def test_homebrew_that_nothing_reaches(tmp_path, homebrew, reason):
    base = {"game.rules": BASE}
    (found,) = warned(tmp_path, *homebrew, base=base)
    assert found.code == "never-runs"
    assert reason in found.message


@pytest.mark.parametrize(
    "homebrew",
    [
        ["before spare" + SAYS + "move use\n spare()\nend"],
        ["replace rule pant" + SAYS, "replace rule pant\n original()\nend"],
        ["replace rule pant" + SAYS, "module other\nreplace rule pant" + SAYS + "end"],
        ["module other\n" + FLEES + "end\nafter pant" + SAYS],
        ["replace check act\n outcome miss\nend"],  # the base's `on hit` is not its fault
        ["remove move flee"],
    ],
)
def test_homebrew_that_is_reached(tmp_path, homebrew):
    assert warned(tmp_path, *homebrew) == []


def test_a_rule_that_a_scenario_runs_is_played(tmp_path):
    steps = "scenarios:\n  - name: a\n    steps: [{run: spare, expect: {status: done}}]\n"
    base = {"game.rules": BASE, "tests/a.yaml": steps}
    assert warned(tmp_path, "before spare" + SAYS, base=base) == []


def test_an_ability_that_no_field_can_hold_is_an_error(tmp_path):
    (found,) = warned(tmp_path, "entity Foe\nend\nability sly of Foe\n before act" + SAYS + "end")
    assert (found.severity, found.code) == ("error", "missing-field")


def test_bounds_that_homebrew_replaces(tmp_path):
    test = "move m\n require gold > 9\nend\n"
    assert [it.code for it in warned(tmp_path, test)] == ["never-true"]
    assert warned(tmp_path, test + "replace state gold: 0..50") == []


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("never-read", f"extend check act\n {CAP}  #\nend"),
        ("never-true", "move m\n require gold > 9  #\nend"),
        ("never-runs", "before spare  #" + SAYS),
        ("other-language", move(IS_SWAY + "  #")),
    ],
)
def test_a_comment_allows_it(tmp_path, code, rules):
    base = russian() if code == "other-language" else None
    assert code in [it.code for it in warned(tmp_path, rules, base=base)]
    allowed = rules.replace("#", f"# allow: {code}")
    assert code not in [it.code for it in warned(tmp_path, allowed, base=base)]
