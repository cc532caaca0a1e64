"""Modules and homebrew packs."""

import pytest

import rulewright
from runtime.playing import game, lines, offered, said
from support import write_files

BASE = """
event dusk; upon dusk; say "base"; end; move sleep; emit dusk; end
rule price(n: int = 1) -> int; return n; end
check test; let total = d6; outcome hit; end
move go uses test; on hit: say "own"; end
move camp; let fire = 3; choose 1; option rest: say "rest"; option watch: say "watch"; end; end
deck loot; action show; end
card gem in loot; action show; say "gem"; end; end
move search; let card = draw(loot); card.show(); end
entity Hero; end; enum Mood; calm; end
module double; replace rule price; return original(n) * 2; end; end
module triple; replace rule price; return original(n) * 3; end; end
"""


@pytest.fixture
def load(tmp_path):
    def pack(id, bases, files):
        needs = ", ".join(f'{base}: ">=1.0"' for base in bases)
        manifest = f"format: 1\nid: {id}\nversion: 1.0.0\ntitle: T\nlanguage: en\n"
        manifest += f"extends: {{{needs}}}\n" if bases else ""
        return write_files(tmp_path / id, {"pack.yaml": manifest} | files)

    def load(*, chain=False, modules=(), **overlays):
        base = pack("base", [], {"z.rules": lines(BASE), "start.yaml": "Hero: {ada: {}}"})
        below, paths = "base", []
        for id, rules in overlays.items():
            files = rules if isinstance(rules, dict) else {"a.rules": rules}
            paths.append(pack(id, [below], {name: lines(text) for name, text in files.items()}))
            below = id if chain else below
        return rulewright.load(base, overlays=paths, modules=modules).new_game(1)

    return load


def upon(*words):
    return "".join(f'upon dusk; say "{word}"; end; ' for word in words)


def test_handlers_run_base_first_then_by_pack_id_file_and_line(load):
    played = load(zed=upon("z"), abe={"b.rules": upon("b"), "a.rules": upon("a2", "a1")})
    assert said(played.run("sleep")) == ["base", "a2", "a1", "b", "z"]


def test_a_packs_handlers_run_after_those_of_its_base_whatever_its_id(load):
    played = load(chain=True, zed=upon("z"), abe=upon("a"))
    assert said(played.run("sleep")) == ["base", "z", "a"]


@pytest.mark.parametrize(("modules", "expected"), [([], 60), (["double"], 110)])
def test_replacements_wrap_each_other_and_the_bases_modules(load, modules, expected):
    played = load(
        chain=True,
        modules=modules,
        one="replace rule price; return original(n) + 1; end",
        two="replace rule price; return original(n) * 10; end",
    )
    assert played.run("price", {"n": 5}).value == expected


def test_a_replacement_that_leaves_out_the_signature_keeps_its_defaults(load):
    assert load(modules=["triple"]).run("price").value == 3


def test_a_replacement_keeps_the_extensions_and_original_runs_without_them(load):
    played = load(
        chain=True,
        one='extend move go; on hit: say "extension {total}"; end',
        two='replace move go; original(); say "after"; on hit: say "new {total}"; end',
    )
    step = played.run("go", dice=[4])
    assert (step.outcome, said(step)) == ("hit", ["own", "after", "new 4", "extension 4"])


def test_a_replaced_or_extended_check_changes_every_move_that_uses_it(load):
    played = load(
        one='replace check test; say "first"; original(); end',
        two='extend check test; on hit: say "check {total}"; end',
    )
    assert said(played.run("go", dice=[2])) == ["first", "check 2", "own"]


def test_an_added_option_joins_the_menu_and_sees_its_names(load):
    played = load(one='extend move camp; option brew "Brew" beside rest; say "{fire}"; end')
    assert sorted(offered(played.run("camp"))) == ["brew", "rest", "watch"]
    assert said(played.answer("brew")) == ["3"]


def test_added_fields_values_and_cards(load):
    played = load(
        one="""extend entity Hero; luck: int = 2; end; extend enum Mood; wild; end
        card ore in loot; action show; say "ore"; end; end
        replace card gem in loot; action show; original(); say "shines"; end; end
        rule moods() -> list of Mood; return Mood; end"""
    )
    assert (played.state["ada.luck"], played.run("moods").value) == (2, ["calm", "wild"])
    assert said(played.run("search", draws=["ore"])) == ["ore"]
    assert said(played.run("search")) == ["gem", "shines"]


def test_what_is_removed_cannot_be_run_or_drawn(load):
    played = load(one="remove move camp; remove card gem")
    assert played.run("search").status == "refused"
    with pytest.raises(rulewright.InputError, match="removed"):
        played.run("camp")


REPLACE = "replace rule price; return 0; end"


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"one": REPLACE, "two": REPLACE}, ["conflict", "`one`", "`two`"]),
        ({"modules": ["double", "triple"]}, ["conflict", "`double`", "`triple`"]),
        ({"one": "rule price() -> int; return 0; end"}, ["replace"]),
        ({"one": "remove check test"}, ["removed"]),
    ],
)
def test_changes_that_do_not_fit_together(load, setting, words):
    with pytest.raises(rulewright.RulewrightError) as raised:
        load(**setting)
    assert [word for word in words if word not in str(raised.value)] == []


@pytest.mark.parametrize("on", [True, False])
def test_a_module_counts_only_while_it_is_on(on):
    extra = """module extra; state fever: int = 0; upon dusk; say "extra"; end
    card ore in loot; action show; end; end
    extend move camp; option brew beside watch; fever += 1; end
    extend move go; on hit: say "extra"; end
    end"""
    played = game(BASE + extra, modules=["extra"] * on)
    assert ("fever" in played.state) == on
    assert played.state["loot.pile"] == ["gem"] + ["ore"] * on
    assert said(played.run("sleep")) == ["base"] + ["extra"] * on
    assert said(played.run("go")) == ["own"] + ["extra"] * on
    assert offered(played.run("camp")) == ["rest", "watch"] + ["brew"] * on


@pytest.mark.parametrize(("modules", "shown"), [([], "Hit"), (["loud"], "Smash")])
def test_an_outcome_has_a_modules_label_only_while_it_is_on(modules, shown):
    rules = """
        check swing; outcome hit "Hit"; end
        module loud; replace check swing; outcome hit "Smash"; end; end
    """
    step = game(rules, modules=modules).run("swing")
    assert [event.text for event in step.events if event.kind == "outcome"] == [shown]
