"""A word's uses, names with no label, inflected values and language codes."""

import polib
import pytest

import rulewright
from rulewright.i18n.languages import matching, normalize_language
from support import command, write_files

MANIFEST = "format: 1\nid: c\nversion: 1.0.0\ntitle: c\nlanguage: en\n"
TWICE = """\
check try_it "Try"
  match d6
  case 4+: outcome near_hit "Narrow"
  case 3-: outcome near_miss "Narrow"
  end
end
"""


@pytest.fixture
def pack(tmp_path):
    def pack(rules, **catalogues):
        files = {
            f"locale/{code}.po": "".join(
                f'msgctxt "{c}"\nmsgid "{a}"\nmsgstr "{b}"\n\n' for c, a, b in entries
            )
            for code, entries in catalogues.items()
        }
        write_files(tmp_path, {"pack.yaml": MANIFEST, "a.rules": rules, **files})
        return tmp_path

    return pack


def last_line(folder, lang, name, arguments=None, **script):
    step = rulewright.load(folder, lang=lang).new_game().run(name, arguments, **script)
    return step.events[-1].text


def test_each_use_of_a_word_has_its_entry_and_an_old_file_serves_both(pack):
    folder = pack(TWICE, ru=[("check try_it", "Narrow", "Едва")])
    assert [last_line(folder, "ru", "try_it", dice=[die]) for die in (6, 1)] == [
        "Едва (4+)",
        "Едва (3-)",
    ]
    assert rulewright.check(folder) == []
    command("translate", folder, "ru")
    entries = polib.pofile(str(folder / "locale/ru.po"))
    hit, miss = (it for it in entries if it.msgid == "Narrow")
    assert [(it.msgctxt, it.msgstr, it.fuzzy) for it in (hit, miss)] == [
        ("check try_it, outcome near_hit", "Едва", False),
        ("check try_it, outcome near_miss", "Едва", False),
    ]
    miss.msgstr = "Чуть мимо"
    entries.save()
    assert [last_line(folder, "ru", "try_it", dice=[die]) for die in (6, 1)] == [
        "Едва (4+)",
        "Чуть мимо (3-)",
    ]
    pack(TWICE.replace('near_hit "Narrow"', 'near_hit "Hit"'))
    assert last_line(folder, "ru", "try_it", dice=[1]) == "Чуть мимо (3-)"


def test_one_sentence_said_twice_is_one_entry(pack):
    folder = pack('move m "M"\n  say "Hm."\n  say "Hm."\nend\n', ru=[("move m", "Hm.", "Хм.")])
    events = rulewright.load(folder, lang="ru").new_game().run("m").events
    assert [event.text for event in events[1:]] == ["Хм.", "Хм."]


def test_a_name_with_no_label_can_be_translated(pack):
    rules = """\
state noise: 0.. = 0
state tally: hidden int = 0
move sneak(bonus: int = 1)
  let unseen = 3
  tally = unseen
  if 2d6 + bonus > 6
    outcome hit
  end
  choose 1
  option loud: noise += 1
  option soft
  end
end
"""
    command("translate", folder := pack(rules), "ru")
    entries = polib.pofile(str(folder / "locale/ru.po"))
    words = {
        "c": "c",
        "noise": "шум",
        "sneak": "красться",
        "bonus": "бонус",
        "hit": "успех",
        "loud": "громко",
        "soft": "тихо",
    }
    assert [entry.msgid for entry in entries] == list(words)
    for entry in entries:
        entry.msgstr = words[entry.msgid]
    entries.save()
    game = rulewright.load(folder, lang="ru").new_game()
    step = game.run("sneak", dice=[3, 4], answers=["громко"])
    assert [event.text for event in step.events if not event.hidden] == [
        "красться", "2d6 [3, 4] + бонус 1 = 8", "успех", "Выберите 1 → громко", "шум 0 → 1",
    ]  # fmt: skip
    assert game.state["noise"] == 1


KING = """\
enum Suit
  cups "Cups"
  swords "Swords"
end
move king "King" (suit: Suit)
  say "King of {suit}"
end
"""


@pytest.mark.parametrize(
    ("forms", "codes"),
    [
        ("cups {Кубков} swords {Мечей} other {}", []),
        ("cups {Кубков} swords {Мечей}", []),
        ("cups {Кубков} other {{suit}}", ["lost-placeholder"]),
        ("cups {Кубков} swords {} other {}", ["lost-placeholder"]),
    ],
)
def test_a_select_over_every_value_shows_it(pack, forms, codes):
    folder = pack(KING, ru=[("move king", "King of {suit}", f"Король {{suit, select, {forms}}}")])
    assert [it.code for it in rulewright.check(folder)] == codes
    assert last_line(folder, "ru", "king", {"suit": "cups"}) == (
        "King of Cups" if codes else "Король Кубков"
    )


@pytest.mark.parametrize(
    ("code", "forms", "codes"),
    [
        ("de", "=1 {ein Apfel} other {# Äpfel}", []),
        ("fr", "=1 {une pomme} other {# pommes}", ["plural-form"]),  # 0 is `one` too
        ("fr", "=0 {aucune pomme} =1 {une pomme} other {# pommes}", []),
        ("pl", "=1 {jabłko} few {# jabłka} many {# jabłek}", []),
        ("ru", "=1 {яблоко} few {# яблока} many {# яблок}", ["plural-form"]),  # and so is 21
    ],
)
def test_a_form_that_exact_ones_cover_is_not_demanded(pack, code, forms, codes):
    rules = 'move eat "Eat" (n "N": int)\n  say "{n} apples"\nend\n'
    folder = pack(rules, **{code: [("move eat", "{n} apples", f"{{n, plural, {forms}}}")]})
    assert [it.code for it in rulewright.check(folder)] == codes


@pytest.mark.parametrize(
    ("wanted", "offered", "served"),
    [
        ("zh-CN", "zh_Hant zh_Hans", "zh-Hans"),
        ("zh_tw", "zh_Hans zh_Hant", "zh-Hant"),
        ("zh-HK", "zh_CN zh_TW", "zh-TW"),
        ("ZH", "zh_TW zh_CN", "zh-CN"),
        ("zh-TW", "zh_Hans", ""),
        ("sr@latin", "sr sr_Latn", "sr-Latn sr"),
        ("sr-Latn-RS", "sr@latin", "sr-Latn"),
        ("sr_RS.UTF-8", "sr@latin sr", "sr"),
        ("pt-PT", "pt_BR pt_PT", "pt-PT pt-BR"),
        ("pt", "pt_PT pt_BR", "pt-BR pt-PT"),
        ("pt-AO", "pt_BR pt", "pt pt-BR"),
        ("en-GB", "en ru", "en"),
        ("en", "en_GB", "en-GB"),
        ("iw", "he", "he"),
        ("no", "nb nn", "nb"),
        ("de_DE@euro", "de", "de"),
    ],
)
def test_codes_match_by_language_script_and_region(wanted, offered, served):
    codes = map(normalize_language, offered.split())
    assert matching(normalize_language(wanted), codes) == served.split()


def test_a_region_finds_the_file_of_its_script(pack):
    folder = pack('move rest "Rest"\nend\n', zh_Hans=[("move rest", "Rest", "休息")])
    assert "休息" in command("run", folder, "rest", "--lang", "zh-CN").out


def test_a_text_that_has_moved_to_another_rule_is_still_shown(pack):
    rules = 'move m "M"\n  sigh()\nend\nrule sigh()\n  say "Hm."\nend\n'
    folder = pack(rules, ru=[("move m", "Hm.", "Хм.")])
    assert (last_line(folder, "ru", "m"), rulewright.check(folder)) == ("Хм.", [])
