"""The display language never changes a game: the words on the screen mean the pack's text."""

import io
import random
from fractions import Fraction
from functools import cache

import polib
import pytest

import rulewright
from rulewright import InputError
from rulewright.cli.play.dialogue import meant
from rulewright.game.suggestions import arguments_of
from support import command, rules_of, write_files

RULES = """
enum Suit
  cups "Кубки"
  swords "Мечи"
  bare "Никакая"
end
entity Track
  name: text
end
entity Hero
  name: text
  foe: optional Hero
end
deck runes
  word: text
end
card fire in runes
  word = "Огонь"
end
state held: text = ""
state list: list of text

rule known(name: text) -> bool
  return any(t.name == name for t in Track)
end
rule asked() -> bool
  return known(ask text "Какой?")
end
rule unset(name: text) -> bool
  return name == "Пароль"
end
rule rune(name: text) -> bool
  return any(c.word == name for c in runes.cards)
end
rule matched(name: text) -> int
  match name
  case "Север": return 1
  else: return 0
  end
end
rule suggested() -> text
  return ask text "Какой?" default "Ужас"
end
rule listed(name: text from ["Ужас", "Беги, прячься"]) -> text
  return name
end
rule counted(n: int, name: text from ["Зверей: {n}", "Ужас"]) -> text
  return name
end
rule picked() -> list of text
  return pick 1..2 of ["Страх", "Беги, прячься", "Gift", "Подарок"] "Что?"
end
rule twins() -> text
  return pick one of ["Ужас", "Жуть"] "Что?"
end
rule guessed(name: text, suit: Suit, n: int) -> bool
  let hero = Hero[1]
  return name in ["{suit}", "Зверей: {n}", "{hero.name} Смелая"]
end
rule dub(hero: Hero) -> text
  if hero.foe != none
    return "{hero.foe.name}"
  end
  return "{hero}"
end
rule maybe(name: optional text = "Ничто") -> bool
  return name == "Ничто"
end
rule suited(suit: optional Suit) -> bool
  return suit == bare
end
move keep "Хранить" (name: text)
  held = name
  say "{held}"
end
move tell
  say "{held}"
end
move gather(names: list of text = [])
  list = names
end
move name_twice
  held = ask text "Какой?"
  list += ask text "Какой?"
end
move strike
  choose 1
  option hit "Удар": held = "a"
  option blow "Толчок": held = "b"
  end
end
"""
START = """
Track: {fear: {name: Страх}}
Hero: {vera: {name: Надежда}, gleb: {name: Глеб}}
"""
ENGLISH = {
    "Кубки": "Cups",
    "Никакая": "None",
    "Ничто": "none",
    "Огонь": "Fire",
    "Страх": "Fear",
    "Пароль": "Smuggler’s word",
    "Север": "North",
    "Ужас": "Dread",
    "Жуть": "Dread",
    "Беги, прячься": "Run, hide",
    "Gift": "Poison",
    "Подарок": "Gift",
    "Зверей: {n}": "{n, plural, one {# beast} other {# beasts}}",
    "{hero.name} Смелая": "{hero.name} the Bold",
    "Надежда": "Hope",
    "Хранить": "Keep",
    "Удар": "Blow",
    "Толчок": "Shove",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    manifest = "format: 1\nid: words\nversion: 1.0.0\ntitle: Words\nlanguage: ru\n"
    files = {"pack.yaml": manifest, "words.rules": RULES, "start.yaml": START}
    folder = write_files(tmp_path_factory.mktemp("words"), files)
    file = polib.pofile(command("translate", folder, "en", "--json").json["file"], wrapwidth=0)
    for entry in file:
        entry.msgstr = ENGLISH.get(entry.msgid, entry.msgid)
    file.save()
    return folder


@cache
def rules_in(pack, lang):
    return rulewright.load(pack, lang=lang)


@pytest.fixture
def game(folder):
    with rules_in(folder, "en").open_game(None, seed=1) as game:
        yield game


def said(step):
    return [event.text for event in step.events if event.kind == "say"]


@pytest.mark.parametrize(
    ("lang", "typed"),
    [("en", "Fear"), ("en", " fEAR "), ("en", "Страх"), ("ru", "Страх"), ("ru", "страх")],
)
def test_an_argument_and_an_answer_mean_the_text_on_the_table(folder, lang, typed):
    game = rules_in(folder, lang).new_game(1)
    assert game.run("known", {"name": typed}).value is True
    assert game.run("asked", answers=[typed]).value is True
    game.run("asked")
    assert game.answer(typed).value is True
    assert game.run("known", answers=[typed]).value is True


def test_a_translation_means_nothing_while_it_is_not_shown(folder):
    assert rules_in(folder, "ru").new_game(1).run("known", {"name": "Fear"}).value is False


@pytest.mark.parametrize(
    ("rule", "arguments", "value"),
    [
        ("unset", {"name": "smuggler's word"}, True),
        ("unset", {"name": "smuggler"}, False),
        ("rune", {"name": "Fire"}, True),
        ("matched", {"name": "North"}, 1),
        ("listed", {"name": "dread"}, "Ужас"),
        ("listed", {"name": "Run, hide"}, "Беги, прячься"),
        ("counted", {"name": "3 beasts", "n": 3}, "Зверей: 3"),
        ("counted", {"name": "Dread", "n": 3}, "Ужас"),
        ("guessed", {"name": "Cups", "suit": "cups", "n": 1}, True),
        ("guessed", {"name": "Cups", "suit": "swords", "n": 1}, False),
        ("guessed", {"name": "1 beast", "suit": "cups", "n": 1}, True),
        ("guessed", {"name": "4000 beasts", "suit": "cups", "n": 4000}, True),
        ("guessed", {"name": "2 beasts", "suit": "cups", "n": 1}, False),
        ("guessed", {"name": "Hope the Bold", "suit": "cups", "n": 1}, True),
        ("maybe", {"name": "none"}, True),
        ("maybe", {"name": "-"}, False),
        ("maybe", {"name": None}, False),
        ("suited", {"suit": "None"}, True),
        ("suited", {"suit": "none"}, False),
    ],
)
def test_any_text_that_a_rule_can_hold_can_be_typed(game, rule, arguments, value):
    assert game.run(rule, arguments).value == value


@pytest.mark.parametrize("typed", ["", "Dread", "dread", "Ужас"])
def test_a_default_can_be_accepted_or_retyped(game, typed):
    assert game.run("suggested").question.default == "Dread"
    assert game.answer(typed).value == "Ужас"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("fear", ["Страх"]),
        ("Run, hide", ["Беги, прячься"]),
        ("run,hide, Fear", ["Страх", "Беги, прячься"]),
        ("gift", ["Подарок"]),
        ("Poison", ["Gift"]),
    ],
)
def test_a_pick_goes_by_the_words_shown(game, typed, value):
    assert game.run("picked", answers=[typed]).value == value
    assert game.answer(meant(game.run("picked").question, typed)).value == value


def test_on_a_terminal_a_label_comes_before_an_id_that_is_not_shown(game):
    assert game.answer(meant(game.run("picked").question, "Gift")).value == ["Подарок"]


def test_a_label_is_not_taken_for_the_id_of_another_option(game):
    game.run("strike", answers=["Blow"])
    assert game.state["held"] == "a"
    game.run("strike", answers=["blow"])
    assert game.state["held"] == "b"


def test_a_list_of_texts_is_not_split_inside_one(game):
    game.run("gather", {"names": "Fear, Run, hide, my own"})
    assert game.state["list"] == ["Страх", "Беги, прячься", "my own"]


@pytest.mark.parametrize("rule", ["keep", "twins"])
def test_two_texts_with_one_translation_are_never_guessed_between(game, rule):
    game.run(rule)
    with pytest.raises(InputError) as caught:
        game.answer("Dread")
    (found,) = caught.value.diagnostics
    assert found.code == "ambiguous-name"
    assert "`Ужас`" in found.hint and "`Жуть`" in found.hint
    assert (game.answer("Жуть").value or game.state["held"]) == "Жуть"


@pytest.mark.parametrize("typed", ["Fear", "fear", "FEAR", "Страх", "hope", "Keep", "{n} \\ #"])
def test_what_was_typed_is_shown_back_as_typed(folder, tmp_path, typed):
    with rules_in(folder, "en").open_game(tmp_path / "save") as game:
        assert said(game.run("keep", {"name": typed})) == [typed]
    with rules_in(folder, "en").open_game(tmp_path / "save") as game:
        assert said(game.run("tell")) == [typed]


@pytest.mark.parametrize(
    ("typed", "held", "in_russian"),
    [("Fear", "Страх", "Страх"), ("fear", "Страх", "fear"), ("Keep", "Keep", "Keep")],
)
def test_only_the_packs_very_words_are_translated(game, typed, held, in_russian):
    game.run("keep", {"name": typed})
    game.speak("ru")
    assert (game.state["held"], said(game.run("tell"))) == (held, [in_russian])


def test_a_players_own_text_on_the_table_stays_theirs(folder):
    game = rules_in(folder, "en").new_game(1, {"Track": {"mine": {"name": "Fire"}}})
    assert game.run("known", {"name": "Fire"}).value is True


def test_a_players_own_texts_may_differ_in_letter_case(game):
    game.correct("gleb.name", "bob")
    game.correct("gleb.name", "Bob")
    assert game.state["gleb.name"] == "Bob"


def test_a_correction_goes_by_the_words_shown(game):
    game.correct("held", "Fear")
    game.correct("list", "Fire, Run, hide")
    game.correct("gleb.foe", "Hope")
    game.correct("Track", {"twin": {"name": "North"}})
    state = game.state
    assert (state["held"], state["list"]) == ("Страх", ["Огонь", "Беги, прячься"])
    assert (state["gleb.foe"], state["twin.name"]) == ("vera", "Север")


def test_an_answer_keeps_its_meaning_when_the_language_changes_in_the_move(game):
    game.run("name_twice", answers=["Fear"])
    game.speak("ru")
    game.answer("Огонь")
    assert (game.state["held"], game.state["list"]) == ("Страх", ["Огонь"])


def test_odds_read_the_words_as_play_does(folder):
    rules = rules_in(folder, "en")
    for odds in (rules.odds("asked", answers=["Fear"]), rules.odds("known", {"name": "Fear"})):
        assert odds.values == {True: 1}


def test_odds_read_the_words_anew_in_each_state():
    rules = rules_of("""
    state n: int = 0
    rule go -> bool
      n = d3
      return (ask text "How many?") == "{n} Wolves"
    end
    """)
    assert rules.odds("go", answers=["2 wolves"]).values[True] == Fraction(1, 3)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_an_exported_scenario_replays_in_any_language(game, folder, tmp_path, lang):
    game.run("keep", {"name": "fear"})
    game.correct("gleb.name", "Fire")
    game.run("name_twice", answers=["North", "my own"])
    game.run("picked", answers=["gift"])
    game.speak("ru")
    game.run("known", {"name": "Fear"})
    files = {found.name: found.read_bytes() for found in folder.iterdir() if found.is_file()}
    files["locale/en.po"] = (folder / "locale" / "en.po").read_bytes()
    copy = write_files(tmp_path, files | {"tests/played.yaml": game.export_scenario().encode()})
    finished = command("test", copy, "--lang", lang)
    assert finished.status == 0, finished.out + finished.err


@pytest.mark.parametrize(("lang", "fear"), [("en", "Fear"), ("ru", "Страх")])
def test_statuses_stack_on_the_spectrum_that_is_typed(tmp_path, monkeypatch, lang, fear):
    lines = (
        "give_status victim=collector tier=2 name=x spectrum=fear duration=ongoing\n"
        f"give_status victim=collector tier=2 name={fear} duration=ongoing\n\n"
    )
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    command("play", "city-of-mist", "--lang", lang, "--save", tmp_path / "save")
    with rules_in("city-of-mist", lang).open_game(tmp_path / "save") as game:
        (status,) = game.state["collector.statuses"]
        assert (game.state[f"{status}.tier"], game.state[f"{status}.spectrum"]) == (3, "fear")


def _texts_on_screen(game):
    """The words of every name on the table, in an order that no language changes."""
    table, found = game.session.view().tabletop(), []
    sheets = list(table.sheets)
    for sheet in sheets:
        sheets += [held for value in sheet.values for held in value.held]
        found += [value.text for value in sheet.values if value.path.endswith(".name")]
    return found


def _typed_option(options, at):
    """Its label, unless another has the same."""
    is_alone = [option.text for option in options].count(options[at].text) == 1
    return options[at].text if is_alone else options[at].id


def _typed_answer(game, question, chooser):
    if question.kind == "text":
        words = chooser.choice([*_texts_on_screen(game), "Zed"])
        if question.default is not None and chooser.random() < 0.4:
            words = question.default
        return words.lower() if chooser.random() < 0.3 else words
    if question.kind == "number":
        low = question.low if question.low is not None else min(question.high or 0, 0)
        return str(chooser.randint(low, low + 3 if question.high is None else question.high))
    count = min(chooser.randint(question.fewest, question.most), len(question.options))
    places = chooser.sample(range(len(question.options)), count)
    return [_typed_option(question.options, at) for at in places]


def _states(rules, seed, turns):
    """Play by typing only what the screen shows. The choices go by place, not by words."""
    game, chooser = rules.new_game(seed), random.Random(seed)
    for _ in range(turns):
        move = chooser.choice(sorted(rules.moves))
        given = {
            argument.name: chooser.choice([*_texts_on_screen(game), "Zed"])
            for argument in arguments_of(game.session, move)
            if argument.is_text and chooser.random() < 0.5
        }
        step = game.run(move, given)
        while (question := step.question) and len(question.options or "x") >= question.fewest:
            step = game.answer(_typed_answer(game, question, chooser))
        game.abandon()
        yield move, step.status, step.outcome, game.state


@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_typing_what_the_screen_shows_gives_one_game_in_every_language(pack):
    own, *others = rules_in(pack, None).languages
    assert len(others) == 2
    for seed in range(2):
        expected = list(_states(rules_in(pack, own), seed, 25))
        assert any(status == "done" for _, status, _, _ in expected)
        for lang in others:
            played = _states(rules_in(pack, lang), seed, 25)
            for turn, pair in enumerate(zip(played, expected, strict=True)):
                assert pair[0] == pair[1], (lang, seed, turn)


def test_a_typed_text_counts_as_its_source_inside_another_text():
    rules = """\
state fear: text = "Fear"
state note: text = ""
move jot(word: text)
  note = "Felt {word}"
end
"""
    game = rules_of(rules).new_game()
    step = game.run("jot", {"word": "FEAR"})
    assert (game.state["note"], step.events[-1].text[-9:]) == ("Felt Fear", "Felt FEAR")
