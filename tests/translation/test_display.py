import pytest

import rulewright
from support import command


def said(report):
    return [event["text"] for event in report["events"] if event["kind"] in ("move", "say")]


@pytest.mark.parametrize(
    ("hours", "word"), [(1, "час"), (2, "часа"), (5, "часов"), (11, "часов"), (21, "час")]
)
def test_russian_counts_and_a_gender_that_the_source_lacks(camp, hours, word):
    report = camp.translate().rest("--lang", "ru", f"hours={hours}")
    assert said(report) == ["Отдых", f"Ада проспала {hours} {word}."]
    assert report["diagnostics"] == []


def test_plurals_follow_any_language(camp):
    forms = "{hero.name} {hours, plural, zero {z#} one {o#} two {t#} few {f#} many {m#} other {x#}}"
    camp.translate("ar", {camp.sleeps: forms})
    shown = [said(camp.rest("--lang", "ar", f"hours={n}"))[1] for n in (0, 1, 2, 3, 11, 100)]
    assert shown == ["Ada z0", "Ada o1", "Ada t2", "Ada f3", "Ada m11", "Ada x100"]


def test_state_keeps_the_source_wording_and_stored_text_is_shown_translated(camp):
    camp.translate()
    report = camp.rest("--lang", "ru", "hours=3")
    assert report["state"] == camp.rest("hours=3")["state"]
    assert report["state"]["ada.title"] == "the Sleeper of 3"
    assert "Ада: title — → Соня № 3" in [event["text"] for event in report["events"]]


def test_taking_a_translated_default_stores_the_source_wording(camp):
    game = rulewright.load(camp.translate().folder, lang="ru").new_game()
    question = game.run("sign").question
    assert question.default == "друг"
    assert game.answer(question.default).events[-1].text == "Подпись: друг."
    assert game.state["ada.title"] == "a friend"


def test_a_region_falls_back_to_its_language_and_then_the_source_with_one_notice(camp):
    camp.translate("pt", {"Rest": "Descansar", "Ada": "Adá"}).translate("pt-BR", {"Rest": "Folga"})
    report = camp.rest("--lang", "pt_br", "hours=2")
    assert said(report) == ["Folga", "Adá sleeps for 2 hours."]
    assert [found["code"] for found in report["diagnostics"]] == ["no-translation"]


def test_text_that_falls_back_keeps_the_plurals_of_its_own_language(camp):
    camp.translate("ru", {"Rest": "Отдых"})
    assert said(camp.rest("--lang", "ru", "hours=21"))[1] == "Ada sleeps for 21 hours."


def test_stale_text_is_never_shown(camp):
    camp.translate().reword('"Rest"', '"Rest well"')
    assert said(camp.rest("--lang", "ru"))[0] == "Rest well"
    command("translate", camp.folder, "ru")
    assert said(camp.rest("--lang", "ru"))[0] == "Rest well"


@pytest.mark.parametrize("text", ["{hero.nmae} спит {hours}", "Спит.", "{hero.name"])
def test_a_faulty_entry_falls_back(camp, text):
    camp.translate().translate(words={camp.sleeps: text})
    assert said(camp.rest("--lang", "ru")) == ["Отдых", "Ада sleeps for 1 hour."]


def test_labels_work_as_names_in_any_case_and_with_е_for_ё(camp):
    camp.translate()
    run = command(
        "run", camp.folder, "ОТДЫХ", "hero=ада", "--answer", "подъем", "--lang", "ru", "--json"
    )
    assert (run.status, run.json["events"][-1]["answer"]) == (0, ["wake"])


def test_an_ambiguous_label_lists_the_candidates(camp):
    camp.translate().translate(words={"Stay in bed": "Подъем"})
    run = command("run", camp.folder, "rest", "--answer", "Подъём", "--lang", "ru", "--json")
    [found] = run.json["diagnostics"]
    assert (run.status, found["code"]) == (2, "ambiguous-name")
    assert "`wake`, `stay`" in found["hint"]


def test_the_order_in_which_a_language_is_chosen(camp, tmp_path, monkeypatch):
    camp.translate().translate("de", {"Rest": "Rast"}, out=tmp_path / "camp-de")
    german = ["--with", tmp_path / "camp-de"]
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert (said(camp.rest())[0], camp.rest()["diagnostics"]) == ("Rest", [])
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert said(camp.rest())[0] == "Отдых"
    assert said(camp.rest(*german))[0] == "Rast"
    assert said(camp.rest(*german, "--lang", "en"))[0] == "Rest"


def test_two_translations_into_one_language_coexist(camp, tmp_path):
    camp.translate().translate("ru", {"Rest": "Привал"}, out=tmp_path / "camp-other")
    assert said(camp.rest("--lang", "ru"))[0] == "Отдых"
    assert said(camp.rest("--with", tmp_path / "camp-other")) == ["Привал", "Ада проспала 1 час."]
    assert rulewright.load(tmp_path / "camp-other").moves["rest"] == "Привал"


def test_show_is_translated(camp):
    camp.translate()
    pack = command("show", camp.folder, "--lang", "ru", "--json").json
    assert (pack["title"], pack["languages"]) == ("Лагерь", ["en", "ru"])
    assert 'option stay "Лежать"' in command("show", camp.folder, "отдых", "--lang", "ru").out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_po_file_as_windows_saves_it(camp, encoding):
    text = camp.translate().po().read_text("utf-8")
    camp.po().write_bytes(text.replace("\n", "\r\n").rstrip().encode(encoding))
    assert (camp.check(), said(camp.rest("--lang", "ru"))[0]) == ([], "Отдых")
