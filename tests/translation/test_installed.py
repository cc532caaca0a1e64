"""Installed translations: found by their language alone, and no part of anything else."""

import io
from contextlib import closing
from pathlib import Path

import pytest

import rulewright
from rulewright.game.host import in_memory
from rulewright.packs import installed
from rulewright.packs.finder import locate
from rulewright.web.pages import Pages
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Work
from support import command, write_files

RULES = 'move rest "Rest"\n  say "You sleep."\nend\n'
POLISH = {"Rest": "Odpocznij", "You sleep.": "Śpisz."}


def manifest(id, language="en", more="", version="1.0"):
    return f"format: 1\nid: {id}\nversion: {version}\ntitle: T\nlanguage: {language}\n{more}\n"


def po(words):
    return "".join(f'msgctxt "move rest"\nmsgid "{a}"\nmsgstr "{b}"\n\n' for a, b in words.items())


def install(id, language, words, versions="<2"):
    more = f'translates: {{camp: "{versions}"}}'
    files = {"pack.yaml": manifest(id, language, more), f"locale/{language}.po": po(words)}
    done = command("install", write_files(Path(f"sent/{id}"), files))
    assert done.status == 0, done.err
    return done


@pytest.fixture(autouse=True)
def camp(tmp_path, monkeypatch):
    """The pack and its Polish are installed. `house` is homebrew for it."""
    monkeypatch.chdir(tmp_path)
    files = {"game/pack.yaml": manifest("camp"), "game/a.rules": RULES}
    files["house/pack.yaml"] = manifest("house", more="extends: {camp: any}")
    write_files(tmp_path, files | {"house/a.rules": 'move nap "Nap"\n  say "Zzz."\nend\n'})
    assert command("install", "game").status == 0
    install("camp-pl", "pl", POLISH)


def rest(*flags, pack="camp"):
    return command("run", pack, "rest", *flags).out.split()[:2]


@pytest.mark.parametrize("pack", ["camp", "game", "house"])
def test_it_is_found_by_the_flag_the_locale_and_python(pack, monkeypatch):
    assert rest(pack=pack) == ["Rest", "You"]
    assert rest("--lang", "pl", pack=pack) == ["Odpocznij", "Śpisz."]
    assert rulewright.load(pack, lang="pl").moves["rest"] == "Odpocznij"
    assert rulewright.load(pack).languages == ["en", "pl"]
    monkeypatch.setenv("LANG", "pl_PL.UTF-8")
    assert rest(pack=pack) == ["Odpocznij", "Śpisz."]
    assert rest("--lang", "en", pack=pack) == ["Rest", "You"]


def test_at_the_table_and_on_the_sheet(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("/language\n/language pl\nrest\n"))
    played = command("play", "house").out
    assert ("`en`, `pl`" in played, "Śpisz." in played) == (True, True)
    command("sheet", "camp", "--lang", "pl", "--out", "a.html")
    assert "Odpocznij" in Path("a.html").read_text("utf-8")


def page(asked=None, **form):
    with closing(Bench(Work([locate("house")], language=asked))) as bench:
        return Pages(bench, Workshop(), asked, None).render("play", form)


def test_on_the_page():
    assert ('<option value="pl"' in page(), "Odpocznij" in page()) == (True, False)
    assert "Odpocznij" in page(lang="pl")


def test_a_second_vocabulary_is_not_shown_unasked_or_as_a_fallback():
    install("camp-slang", "en", {"Rest": "Kip"})
    assert [rest()[0], rest("--lang", "de")[0], rest("--lang", "en")[0]] == ["Rest", "Rest", "Kip"]
    assert ("Kip" in page(), "Kip" in page("en")) == (False, True)


def test_of_two_the_later_is_used_alone_unless_the_other_is_named():
    assert "in place of `camp-pl`" in install("camp-z", "pl", {"Rest": "Drzemka"}).out
    assert rest("--lang", "pl") == ["Drzemka", "You"]
    assert rest("--lang", "pl", "--with", "camp-pl") == ["Odpocznij", "Śpisz."]
    assert rest("--with", "camp-z") == ["Drzemka", "You"]
    install("camp-pl", "pl", POLISH)
    assert rest("--lang", "pl") == ["Odpocznij", "Śpisz."]


def test_one_for_another_version_gives_a_notice_and_its_place_to_one_that_fits():
    install("camp-any", "pl", {"Rest": "Drzemka"}, "any")
    install("camp-pl", "pl", POLISH)
    write_files(Path("game"), {"pack.yaml": manifest("camp", version="2.0")})
    upgraded = command("install", "game")
    assert (upgraded.status, "`camp-pl` will no longer work" in upgraded.err) == (0, True)
    done = command("run", "camp", "rest", "--lang", "pl")
    assert (done.status, done.out.split()[0]) == (0, "Drzemka")
    assert "`camp-pl` is not used: it is for `camp` <2, and this is 2.0" in done.err
    assert "camp-pl" not in command("run", "camp", "rest").err


@pytest.mark.parametrize("spoilt", [b"Odpocznij", b"translates:", b"PK\x05\x06"])
def test_a_damaged_one_gives_a_notice_only_to_its_readers(spoilt):
    path = installed.path_of("camp-pl")
    path.write_bytes(path.read_bytes().replace(spoilt, b"?" * len(spoilt)))
    done = command("run", "camp", "rest", "--lang", "pl")
    assert (done.status, done.out.split()[0], "camp-pl" in done.err) == (0, "Rest", True)
    assert "warning" not in command("run", "camp", "rest", "--lang", "en").err


def test_it_changes_no_verdict():
    scenario = "language: pl\nscenarios: [{name: a, steps: [{run: rest, expect: {says: [Śpisz]}}]}]"
    write_files(Path("game"), {"tests/a.yaml": scenario})

    def verdicts():
        done = [command(it, "game", "--lang", "pl", "--json") for it in ("check", "test", "pack")]
        return [(it.status, [found["code"] for found in it.json["diagnostics"]]) for it in done]

    before = verdicts()
    assert command("test", "game", "--with", "camp-pl").status == 0
    command("uninstall", "camp-pl")
    assert (verdicts(), before[1][0]) == (before, 1)


@pytest.mark.parametrize("flags", [["--lang", "pl"], ["--with", "camp-pl"]])
def test_it_is_no_part_of_a_save_or_of_a_scenario_from_one(flags):
    assert rest(*flags, "--save", "a.save") == ["Odpocznij", "Śpisz."]
    assert b"camp-pl" not in Path("a.save").read_bytes()
    command(
        "export",
        "camp",
        "scenario",
        "--save",
        "a.save",
        "--lang",
        "pl",
        "--out",
        "game/tests/a.yaml",
    )
    command("uninstall", "camp-pl")
    assert rest("--save", "a.save") == ["Rest", "You"]
    assert command("test", "game", "--json").json["passed"] == 1


def test_a_host_of_its_own_sees_none():
    host = in_memory({"camp": {"pack.yaml": manifest("camp"), "a.rules": RULES}})
    assert rulewright.load("camp", lang="pl", host=host).moves == {"rest": "Rest"}
