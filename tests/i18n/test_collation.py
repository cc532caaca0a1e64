"""Names sort and match as their language does. The orders are those of ICU."""

import random

import pytest

import rulewright
from rulewright.i18n.collation import sort_key
from support import write_files

ORDERS = {
    "fr": "cote coté côte côté Droit Écouter histoire œuf oui Zoologie Арфа Ёж",
    "de": "Affe Ärger Art Maße Masten Öl Ort Zug",
    "sv": "apa zon åska ära öl",
    "da": "abe zebra æble øl Aarhus ås",
    "pl": "las lód ładny łoś mama sok śnieg zupa źle żaba",
    "cs": "cena čaj hrad chata idea ruka řeka",
    "es": "nube nuez ñandú oso",
    "tr": "cam çam hız ırmak Isparta iğne İzmir",
    "ru": "ежевика ёжик ель иск йод кот Яма axe",
    "uk": "гора ґава дім ера єнот ирій іскра їжак йод",
    "ja": "Axe あさ アシ カード かお がけ きつね 剣",
}


@pytest.mark.parametrize("language", ORDERS)
def test_words_sort_as_in_a_dictionary(language):
    words = ORDERS[language].split()
    shuffled = random.Random(1).sample(words, len(words))
    assert sorted(shuffled, key=lambda word: sort_key(word, language)) == words


def skills(folder, language, names, translation=""):
    files = {
        "pack.yaml": f"format: 1\nid: s\nversion: 1.0.0\ntitle: s\nlanguage: {language}\n",
        "start.yaml": "Skill:\n"
        + "".join(f"  s{n}: {{name: {it}}}\n" for n, it in enumerate(names)),
        "a.rules": "entity Skill\n  name: text\nend\nrule listed() -> list of text\n"
        "  return s.name for s in Skill sorted by s.name\nend\n"
        "rule same(skill: Skill) -> Skill\n  return skill\nend\n",
        "locale/de.po": translation,
    }
    write_files(folder, files)
    return folder


def test_a_rule_sorts_in_its_packs_language_whatever_is_shown(tmp_path):
    german = 'msgctxt "start s0.name"\nmsgid "Zoologie"\nmsgstr "Aaskunde"\n'
    pack = skills(tmp_path, "fr", "Zoologie Écouter Droit histoire Ёж Арфа".split(), german)
    for shown in "fr", "de":
        listed = rulewright.load(pack, lang=shown).new_game().run("listed").value
        assert listed == "Droit Écouter histoire Zoologie Арфа Ёж".split()


@pytest.mark.parametrize(
    ("language", "name", "typed", "is_found"),
    [
        ("fr", "Écouter", "ecouter", True),
        ("sv", "Åska", "aska", False),
        ("tr", "Işık", "IŞIK", True),
        ("tr", "İğne", "iğne", True),
        ("ja", "ツルギ", "つるぎ", True),
        ("ja", "ツルギ", "つるき", False),
        ("ru", "Мой", "мои", False),
    ],
)
def test_a_name_is_found_by_the_letters_of_its_language(tmp_path, language, name, typed, is_found):
    game = rulewright.load(skills(tmp_path, language, [name, "x"])).new_game()
    if is_found:
        assert game.run("same", {"skill": typed}).value == "s0"
    else:
        with pytest.raises(rulewright.InputError):
            game.run("same", {"skill": typed})
