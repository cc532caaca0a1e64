"""A saved game whose abilities, presets, bounds, `dice` fields and limits are edited."""

import pytest

import rulewright
from runtime.playing import lines
from support import rules_of, write_files


@pytest.fixture
def opened(tmp_path):
    games = []

    def open_with(rules, start=None, modules=()):
        """Twice, since an opening that follows no edit must change and tell nothing."""
        rules = rules_of(lines(rules), start, modules)
        if games:
            games[-1].close()
        with rules.open_game(tmp_path / "g.save", 1) as first:
            state, notices = first.state, first.notices
        games.append(game := rules.open_game(tmp_path / "g.save"))
        assert (game.state, game.notices) == (state, [])
        game.notices = notices
        return game

    yield open_with
    games[-1].close()


def told(game):
    return [notice.message for notice in game.notices]


HERO = """event dusk; move sleep; emit dusk; end
entity Hero; traits: list of ability; kin: preset of Hero = elf; end
preset elf of Hero; end; ability brave of Hero; end
"""
SICK = "ability sick of Hero; lasts 3 dusk; end\n"
ORC = "preset orc of Hero; end\n"
ADA = "Hero: {ada: {traits: [brave, sick], kin: orc}}"


@pytest.fixture
def sick(opened):
    """Ada has been sick for one of three dusks."""
    game = opened(HERO + SICK + ORC, ADA)
    game.run("sleep")
    return game.state


def dusks_left(game, ability="sick"):
    count = 0
    while ability in game.state["ada.traits"] and count < 9:
        game.run("sleep")
        count += 1
    return count


@pytest.mark.parametrize("other", ["", "ability slow of Hero; lasts 1 dusk; end\n"])
def test_a_deleted_ability_comes_back_with_its_count(opened, sick, other):
    game = opened(HERO + ORC + other)
    assert game.state["ada.traits"] == ["brave"]
    assert told(game) == [
        "`Hero.traits` can no longer hold all of this, so it is set aside:"
        " `ada.traits = [brave, sick]`"
    ]
    game.run("sleep")
    game = opened(HERO + SICK + ORC)
    assert told(game) == ["data that was set aside is back: `ada.traits`"]
    assert game.state == sick
    assert dusks_left(game) == 2


def test_a_game_outlives_every_ability(opened, sick):
    game = opened(HERO.replace("; ability brave of Hero; end", "") + ORC)
    assert game.state["ada.traits"] == []
    assert opened(HERO + SICK + ORC).state == sick


def test_a_deleted_preset_comes_back(opened, sick):
    game = opened(HERO + SICK)
    assert (game.state["ada.kin"], [it.code for it in game.notices]) == ("elf", ["set-aside"])
    assert opened(HERO + SICK + ORC).state == sick


@pytest.mark.parametrize("is_late", [False, True])
def test_was_renames_an_ability_with_its_count_and_a_preset(opened, sick, is_late):
    ill, ogre = SICK.replace("sick", "ill"), ORC.replace("orc", "ogre")
    if is_late:
        opened(HERO + ill + ogre)
    game = opened(
        HERO + ill.replace("Hero", "Hero was sick") + ogre.replace("Hero", "Hero was orc")
    )
    assert told(game)[0] == "renamed: `sick → ill`, `orc → ogre`"
    assert (game.state["ada.traits"], game.state["ada.kin"]) == (["brave", "ill"], "ogre")
    assert dusks_left(game, "ill") == 2


def test_an_ability_that_returns_is_not_held_twice(opened, sick):
    ill = SICK.replace("sick", "ill")
    opened(HERO + ill + ORC).correct("ada.traits", ["ill"])
    game = opened(HERO + ill.replace("Hero", "Hero was sick") + ORC)
    assert game.state["ada.traits"] == ["ill"]


def test_abilities_and_presets_follow_their_renamed_entity(opened, sick):
    rules = (
        (HERO + SICK + ORC).replace("Hero", "Pawn").replace("entity Pawn", "entity Pawn was Hero")
    )
    game = opened(rules)
    assert (game.state, told(game)) == (sick, ["renamed: `Hero → Pawn`"])


@pytest.mark.parametrize(
    ("rules", "away", "back"),
    [
        (f"{HERO}module plague; {SICK}{ORC}end", [], ["plague"]),
        (
            f"{HERO}{SICK}{ORC}module cure; remove ability sick; remove preset orc; end",
            ["cure"],
            [],
        ),
    ],
)
def test_an_ability_lies_dormant_while_it_is_switched_off(opened, sick, rules, away, back):
    game = opened(rules, None, away)
    assert dusks_left(game) == 9
    assert "set-aside" not in [notice.code for notice in game.notices]
    game = opened(rules, None, back)
    assert game.state == sick
    assert dusks_left(game) == 2


@pytest.mark.parametrize(("lasts", "left"), [(5, 4), (2, 1), (1, 1)])
def test_the_events_that_have_passed_count_towards_another_lasts(opened, sick, lasts, left):
    game = opened(HERO + SICK.replace("3", str(lasts)) + ORC)
    assert (told(game), dusks_left(game)) == ([], left)


def test_an_ability_stays_once_it_has_no_lasts(opened, sick):
    game = opened(HERO + "ability sick of Hero; end\n" + ORC)
    assert (told(game), dusks_left(game)) == ([], 9)
    assert dusks_left(opened(HERO + SICK + ORC)) == 2


BODY = """enum Stat; might, wits; end; entity Hero; name: text; {}; end
move grow(h: Hero); h.most += 5; end; move hurt(h: Hero); h.hp -= 1; end
"""
HALE = "most: 1.. = 20; hp: 0..most = most"
TWO = "Hero: {ada: {name: Ada}, bo: {name: Bo, most: 8, hp: 6}}"


def health(game):
    return [game.state[f"{id}.{name}"] for id in ("ada", "bo") for name in ("hp", "most")]


def test_a_new_field_takes_the_value_that_its_default_names(opened):
    opened(BODY.format(HALE), TWO)
    game = opened(BODY.format(f"{HALE}; vigour: 0..10 = hp; title: text = name; calm: 0..most = 9"))
    new = [game.state[f"{id}.{it}"] for id in ("ada", "bo") for it in ("vigour", "title", "calm")]
    assert (new, told(game)) == ([10, "Ada", 9, 6, "Bo", 8], [])


@pytest.mark.parametrize(
    ("edited", "modules", "expected"),
    [
        (BODY.format("most: 1..7 = 7; hp: 0..most = most"), [], [7, 7, 6, 7]),
        (BODY.format("most: 1.. = 20; cap: int = 7; hp: 0..cap = cap"), [], [7, 20, 6, 8]),
        ("state cap: int = 5\n" + BODY.format("most: 1.. = 20; hp: 0..cap = 5"), [], [5, 20, 5, 8]),
        (
            BODY.format(HALE)
            + "module frail; extend entity Hero; replace most: 1..7 = 7; end; end",
            ["frail"],
            [7, 7, 6, 7],
        ),
    ],
)
def test_a_lowered_bound_sets_aside_what_it_clamps(opened, edited, modules, expected):
    before = opened(BODY.format(HALE), TWO).state
    game = opened(edited, None, modules)
    assert health(game) == expected
    assert any("ada.hp = 20" in message for message in told(game))
    assert not any("nothing is lost" in notice.hint for notice in game.notices)
    assert opened(edited if modules else BODY.format(HALE)).state == before


def test_homebrew_that_replaces_a_bound_comes_and_goes(tmp_path):
    manifest = "format: 1\nid: {0}\nversion: 1.0.0\ntitle: {0}\nlanguage: en\n"
    files = {
        "base/pack.yaml": manifest.format("base"),
        "base/game.rules": lines(BODY.format(HALE)),
        "base/start.yaml": TWO,
        "frail/pack.yaml": manifest.format("frail") + "extends: {base: any}\n",
        "frail/frail.rules": lines("extend entity Hero; replace most: 1..7 = 7; end"),
    }
    folder = write_files(tmp_path, files)
    for overlays, expected in [
        ([], [20, 20, 6, 8]),
        (["frail"], [7, 7, 6, 7]),
        ([], [20, 20, 6, 8]),
    ]:
        rules = rulewright.load(folder / "base", overlays=[folder / it for it in overlays])
        with rules.open_game(folder / "g.save") as game:
            assert health(game) == expected


def test_a_raised_bound_that_is_switched_off_gives_its_values_back_later(opened):
    rules = "state gold: 0..5 = 0; module rich; replace state gold: 0..50; end"
    opened(rules, None, ["rich"]).correct("gold", 40)
    assert opened(rules).state == {"gold": 5}
    assert opened(rules, None, ["rich"]).state == {"gold": 40}


def test_a_bound_clamps_and_gives_back_what_is_kept_per_something(opened):
    before = opened(BODY.format(f"{HALE}; stats: 0.. per Stat = 9"), TWO).state
    game = opened(BODY.format(f"{HALE}; stats: 0..most per Stat = 9"))
    assert (game.state["ada.stats.wits"], game.state["bo.stats.wits"]) == (9, 8)
    assert opened(BODY.format(f"{HALE}; stats: 0.. per Stat = 9")).state == before


def test_a_bound_that_play_raises_heals_nobody_at_the_next_opening(tmp_path):
    file, party = tmp_path / "g.save", "Hero: {ada: {name: Ada, most: 8}}"
    rules_of(lines(BODY.format("most: 1.. = 20; hp: 0.. = 10")), party).open_game(file).close()
    rules = rules_of(lines(BODY.format(HALE)))
    with rules.open_game(file) as game:
        game.run("grow")
    with rules.open_game(file) as game:
        assert (game.state["ada.hp"], game.state["ada.most"], game.notices) == (8, 13, [])
    with rules_of(lines(BODY.format(f"{HALE}; luck: int = 0"))).open_game(file) as game:
        assert game.state["ada.hp"] == 8
        assert told(game)[0].endswith("these stay set aside: `ada.hp = 10`")


@pytest.mark.parametrize(
    ("old", "new", "value", "codes"),
    [
        ('text = "1d8+2"', "dice = d4", "1d8+2", []),
        ("dice = 1d8+2", 'text = ""', "1d8+2", []),
        ('text = "a lot"', "dice = d4", "d4", ["set-aside"]),
        ("int = 8", "dice = d4", "d4", ["set-aside"]),
        ("dice = 1d8+2", "int = 1", 1, ["set-aside"]),
        ("list of dice = [d6, 2d4]", "list of dice; state other: int = 0", ["d6", "2d4"], []),
    ],
)
def test_a_field_becomes_dice(opened, old, new, value, codes):
    before = opened(f"state harm: {old}").state
    game = opened(f"state harm: {new}")
    assert (game.state["harm"], [notice.code for notice in game.notices]) == (value, codes)
    assert opened(f"state harm: {old}").state == before


def test_a_new_dice_field_with_no_default_can_be_rolled(opened):
    opened("entity Hero; end", "Hero: {ada: {}}")
    game = opened(
        "entity Hero; harm: dice; end; rule hit(h: Hero) -> int; return roll(h.harm); end"
    )
    assert (game.run("hit").value, [it.code for it in game.notices]) == (0, ["missing-field"])


PRAY = """event dawn; entity Hero; end; enum God; sun, moon; end
move pray(h: Hero, g: God); limit 3 per dawn {}; end
"""
PARTY = "Hero: {ada: {}, bo: {}}"
PAIRS = [("ada", "sun"), ("ada", "moon"), ("bo", "sun"), ("bo", "moon")]


def prayers_left(game, pairs=PAIRS):
    left = []
    for h, g in pairs:
        twin = game.session.clone()
        left.append(sum(twin.apply("pray", {"h": h, "g": g}).status == "done" for _ in range(3)))
    return left


@pytest.mark.parametrize(
    ("old", "new", "left", "left_again"),
    [
        ("for h, g", "for g, h", [1, 3, 3, 2], [1, 3, 3, 2]),
        ("for h, g", "for h", [1, 1, 2, 2], [1, 1, 2, 2]),
        ("for h, g", "for g", [1, 2, 1, 2], [1, 2, 1, 2]),
        ("for h, g", "", [0, 0, 0, 0], [0, 0, 0, 0]),
        ("for h", "for h, g", [1, 1, 2, 2], [1, 1, 2, 2]),
        ("for g", "for h, g", [1, 2, 1, 2], [1, 2, 1, 2]),
    ],
)
def test_a_limit_gains_or_loses_a_holder(opened, old, new, left, left_again):
    game = opened(PRAY.format(old), PARTY)
    for h, g in (PAIRS[0], PAIRS[0], PAIRS[3]):
        assert game.run("pray", {"h": h, "g": g}).status == "done"
    assert prayers_left(opened(PRAY.format(new))) == left
    assert prayers_left(opened(PRAY.format(old))) == left_again


def test_one_use_is_one_again_when_its_limit_loses_the_holders_that_it_gained(opened):
    opened(PRAY.format(""), PARTY).run("pray", {"h": "ada", "g": "sun"})
    game = opened(PRAY.format("for h, g"))
    assert prayers_left(game) == [2, 2, 2, 2]
    game.run("pray", {"h": "bo", "g": "moon"})
    assert prayers_left(opened(PRAY.format("for h"))) == [2, 2, 1, 1]
    assert prayers_left(opened(PRAY.format(""))) == [1, 1, 1, 1]


def test_each_holder_of_a_limit_can_be_renamed(opened):
    opened(PRAY.format("for h, g"), PARTY).run("pray", {"h": "ada", "g": "sun"})
    edited = PRAY.format("for h, g").replace("sun,", "star was sun,") + "state ada: int = 0"
    game = opened(edited.replace("God", "Idol").replace("enum Idol", "enum Idol was God"))
    assert prayers_left(game, [("ada_2", "star"), ("ada_2", "moon"), ("bo", "star")]) == [2, 3, 3]


FEAT = "ability {} of Hero{}; before act if h == self; limit 1 per dawn for self; end; end\n"
ACT = "event dawn; entity Hero; feats: list of ability; end; move act(h: Hero); end\n"


@pytest.mark.parametrize(
    ("feats", "first"),
    [
        ([("calm", ""), ("rash", "")], "rash"),
        ([("bold", ""), ("calm", ""), ("rash", "")], "rash"),
        ([("calm", ""), ("hasty", " was rash")], "hasty"),
    ],
)
def test_the_limit_in_a_hook_stays_with_its_ability(opened, feats, first):
    rules = ACT + FEAT.format("rash", "") + FEAT.format("calm", "")
    assert opened(rules, "Hero: {ada: {feats: [rash]}}").run("act").status == "done"
    opened(ACT + FEAT.format("calm", ""))
    game = opened(ACT + "".join(FEAT.format(*feat) for feat in feats))
    assert (game.state["ada.feats"], game.run("act").status) == ([first], "refused")
    game.correct("ada.feats", ["calm"])
    assert game.run("act").status == "done"
