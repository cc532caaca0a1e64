"""Homebrew brings what its start.yaml adds to a game that has begun, or to one's own party."""

import pytest

import rulewright
from support import command, write_files

MANIFEST = "format: 1\nid: {}\nversion: 1.0.0\ntitle: x\nlanguage: en\n"
FILES = {
    "base/pack.yaml": MANIFEST.format("base"),
    "base/game.rules": """\
deck loot
end
card ruby in loot
end
card coin in loot
  copies 2
end
entity Item
  name: text
end
entity Hero
  name: text
  pack: list of Item
  hand: list of loot
  rival: optional Hero
  trust: int per Hero = 0
end
entity Oath
  to: Hero
end
state torches: int = 3
move find(hero: Hero)
  hero.pack += new Item(name = "Found")
  hero.hand += draw(loot)
  torches -= 1
end
move slay(hero: Hero)
  delete hero.pack
  delete hero
end
""",
    "base/start.yaml": "Hero:\n  ada: {name: Ada}\n  bo: {name: Bo}\n",
    "danger/pack.yaml": MANIFEST.format("danger") + 'extends: {base: ">=1"}\n',
    "danger/more.rules": "state dread: int = 0\nmove sing\n  dread += 1\nend\n",
    "danger/start.yaml": """\
torches: 9
dread: 4
ada.pack: [{name: Earplugs}]
ada.trust.siren: -1
Hero:
  siren: {name: Siren, pack: [{name: Harp}], hand: [ruby, coin], rival: bo, trust: {ada: 2}}
""",
}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)
    return lambda *overlays: rulewright.load("base", overlays=overlays).open_game("x.save")


def names(game, path):
    return [game.state[f"{id}.name"] for id in game.state[path]]


def brought(game):
    return [it.message for it in game.notices if it.code == "homebrew-adds"]


def test_a_campaign_gets_the_additions_and_keeps_its_own(opened):
    with opened() as game:
        game.run("find", {"hero": "ada"}, draws=["ruby"])
    with opened("danger") as game:
        assert brought(game) == [
            "`danger` brings to the table: Siren, dread, Ada: pack + Earplugs, Ada: trust (Siren)"
        ]
        assert (names(game, "ada.pack"), names(game, "siren.pack")) == (
            ["Found", "Earplugs"],
            ["Harp"],
        )
        state = game.state
        assert (state["torches"], state["dread"], state["siren.rival"]) == (2, 4, "bo")
        assert (state["ada.trust.siren"], state["siren.trust.ada"]) == (-1, 2)
        assert (state["ada.hand"], state["siren.hand"], state["loot.pile"]) == (
            ["ruby"],
            ["coin"],
            ["coin"],
        )


def test_they_come_once_and_taking_the_pack_out_loses_nothing(opened):
    opened().close()
    with opened("danger") as game:
        game.run("sing")
        before = game.state
    with opened() as game:
        assert game.state["siren.name"] == "Siren"
        assert game.notices[-1].message == "without `danger`, this is set aside: `dread = 5`"
    with opened("danger") as game:
        assert (game.state, brought(game)) == (before, [])
        game.run("slay", {"hero": "siren"})
    opened().close()
    with opened("danger") as game:
        assert ("siren.name" in game.state, brought(game)) == (False, [])


def test_what_the_author_adds_later_comes_too(opened, tmp_path):
    with opened("danger") as game:
        game.run("slay", {"hero": "siren"})
    write_files(
        tmp_path, {"danger/start.yaml": FILES["danger/start.yaml"] + "  troll: {name: Troll}\n"}
    )
    with opened("danger") as game:
        assert brought(game) == ["`danger` brings to the table: Troll"]
        assert "siren.name" not in game.state


def test_undo_past_their_coming_does_not_bring_them_twice(opened):
    with opened() as game:
        game.run("find", {"hero": "ada"}, draws=["coin"])
    with opened("danger") as game:
        game.undo()
        assert names(game, "ada.pack") == ["Earplugs"]
        game.redo()
        assert names(game, "ada.pack") == ["Found", "Earplugs"]


def test_one_that_needs_somebody_who_is_gone_stays_away_with_a_warning(opened, tmp_path):
    write_files(
        tmp_path,
        {"danger/start.yaml": "Oath:\n  vow: {to: bo}\nHero:\n  siren: {name: Siren, rival: bo}\n"},
    )
    with opened() as game:
        game.run("slay", {"hero": "bo"})
    with opened("danger") as game:
        assert (game.state["siren.rival"], "vow.to" in game.state) == (None, False)
        assert "cannot bring `vow`" in brought(game)[1]


def test_a_party_of_ones_own_meets_them(opened):
    rules = rulewright.load("base", overlays=["danger"])
    game = rules.new_game(state={"Hero": {"cy": {"name": "Cy", "rival": "siren"}}})
    assert brought(game) == ["`danger` brings to the table: Siren"]
    assert [path for path in game.state if path.endswith(".name")] == [
        "item_2.name",
        "siren.name",
        "cy.name",
    ]
    alone = rules.new_game(state={"Hero": {"cy": {"name": "Cy"}}, "has-homebrew": ["danger"]})
    assert ("siren.name" in alone.state, alone.notices) == (False, [])


def test_an_export_has_had_its_own_homebrew_and_no_other(opened, tmp_path):
    rules = rulewright.load("base", overlays=["danger"])
    (tmp_path / "plain.yaml").write_text(rulewright.load("base").new_game().export_state())
    game = rules.new_game(state="plain.yaml")
    assert (names(game, "siren.pack"), len(brought(game))) == (["Harp"], 1)
    game.run("slay", {"hero": "siren"})
    (tmp_path / "later.yaml").write_text(game.export_state())
    assert rules.new_game(state="later.yaml").state == game.state


def test_a_danger_joins_a_city_of_mist_campaign(tmp_path):
    danger = {
        "pack.yaml": MANIFEST.format("danger") + 'extends: {city-of-mist: ">=1"}\n',
        "start.yaml": "Character:\n  siren: {name: Neon Siren}\n",
    }
    write_files(tmp_path / "danger", danger)
    rulewright.load("city-of-mist").open_game(save := tmp_path / "x.save").close()
    move = "investigate", "hero=vera", "power=0", "--auto", "--lang", "en"
    ran = command("run", "city-of-mist", *move, "--with", tmp_path / "danger", "--save", save)
    assert "`danger` brings to the table: Neon Siren" in ran.err
