from runtime.playing import fault, game, said, told

WORLD = """
enum Mood; calm; wild; end
entity Item; name: text; uses: 0..3 = 3; shown as "{name} ({uses})"; end
entity Hero; name: text; pack: list of Item; rival: optional Hero; trust: -2..2 per Hero = 1; end
entity Oath; to: Hero; end
entity Witness; oath: Oath; end
state felt: int per Mood = 0
"""
START = """
Item: {rope: {name: Rope}}
Hero:
  ada: {name: Ada, pack: [rope], rival: bo, trust: {bo: 2}}
  bo: {name: Bo, trust: {ada: 0}}
Oath: {vow: {to: bo}}
Witness: {monk: {oath: vow}}
"""


def world(rules):
    return game(WORLD + rules, START)


def test_new_gives_an_entity_with_its_defaults():
    played = world('move go; let i = new Item(name = "Lamp"); Hero[2].pack += i; say "{i}"; end')
    assert said(played.run("go")) == ["Lamp (3)"]
    played.run("go")
    assert played.state["bo.pack"] == ["item_2", "item_3"]
    assert played.state["item_3.uses"] == 3


def test_new_clamps_and_says_so():
    played = world('move go(n: int); let i = new Item(name = "Lamp", uses = n); end')
    assert "clamped" in told(played.run("go", {"n": 9}), "change")[0]
    assert played.state["item_2.uses"] == 3


def test_per_keeps_one_clamped_value_for_each_key():
    played = world("move go; Hero[1].trust[Hero[1]] -= 9; felt[wild] += 2; end")
    played.run("go")
    paths = ["ada.trust.ada", "ada.trust.bo", "bo.trust.bo", "felt.calm", "felt.wild"]
    assert [played.state[path] for path in paths] == [-2, 2, 1, 0, 2]


def test_a_deleted_entity_leaves_every_list_but_can_still_be_read():
    played = world('move go; let i = Item[1]; delete i; let p = Hero[1].pack; say "{i}{p}"; end')
    assert said(played.run("go")) == ["Rope (3)—"]
    assert played.state["ada.pack"] == []


def test_deleting_cascades_and_leaves_no_trace():
    played = world("move go; delete Hero[2]; end")
    step = played.run("go")
    assert [e.details["id"] for e in step.events if e.kind == "delete"] == ["bo", "vow", "monk"]
    assert played.state["ada.rival"] is None
    assert not {"bo", "vow", "monk"} & {
        word for path in played.session.cells for word in path.split(".")
    }


def test_an_entity_stored_again_after_its_deletion_is_still_gone():
    played = world("move go; let i = Item[1]; delete i; delete i; Hero[2].pack += i; end")
    played.run("go")
    assert played.state["bo.pack"] == []


def test_a_new_entity_inherits_nothing_from_one_that_had_its_id():
    played = world("""event dawn
    move join; let h = new Hero(name = "Cy"); end
    move pray(h: Hero); limit 1 per dawn for h; Hero[1].trust[h] = -2; h.trust[h] = -2; end
    move leave; delete Hero[3]; end""")
    for _ in range(2):
        played.run("join")
        assert (played.state["ada.trust.hero_3"], played.state["hero_3.trust.hero_3"]) == (1, 1)
        assert played.run("pray", {"h": "hero_3"}).status == "done"
        played.run("leave")


def test_deleting_what_a_state_must_hold_fails():
    rules = WORLD + "state leader: Hero; move go; delete leader; end"
    assert fault(game(rules, START + "leader: bo").run("go")) == "still-needed"
