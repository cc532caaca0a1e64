"""Completion in a homebrew pack over `delve`, mostly on lines that are not finished."""

import pytest

MOVE = "enum Mood\n  calm, grim\nend\nmove probe(mood: Mood) uses brave\n  let spare = 1\n"
FIELDS = {"name", "grit", "wounds"}
OUTCOMES = {"strong", "weak", "miss"}


@pytest.mark.parametrize("ending", ["", "\nend\n\nmove next\nend\n"], ids=["open", "closed"])
def test_exactly_what_fits(editor, house, ending):
    cases = {
        "  hero.‸": FIELDS,
        "  hero.wo‸unds += 1": FIELDS,
        "  if hero.‸": FIELDS,
        "  hurt(hero, max(1, [hero.‸": FIELDS,
        "  let x = if hero.g‸": FIELDS,
        "  let x = = 1 $ hero.‸": FIELDS,
        "  let x = h for h in Hero where h.‸": FIELDS,
        '  say "Ouch, {hero.‸}"': FIELDS,
        '  say "Ouch, {hero.‸': FIELDS,
        "  say 「痛い{hero.‸」": FIELDS,
        "  let c = draw(finds)\n  c.‸": {"reveal"},
        "  let c = finds.‸": {"pile", "discards", "removed", "cards", "spare_torch", "loose_slab"},
        "  let m = Mood.‸": {"calm", "grim"},
        "  let r = brave(hero)\n  say r.‸": {"outcome", "hero", "bonus"},
        "  match mood\n  case ‸": {"calm", "grim"},
        "  let r = brave(hero)\n  match r.outcome\n  case weak, ‸": OUTCOMES,
        "on ‸": OUTCOMES,
        "on strong, w‸": OUTCOMES,
        "  if spare > 0\non ‸": OUTCOMES,
        "  outcome ‸": OUTCOMES,
        "  emit ‸": {"dusk"},
        "  let h = new ‸": {"Hero"},
        "  limit 1 per ‸": {"dusk"},
        "  let ‸": set(),
        "  # hero.‸": set(),
        '  say "hero.‸"': set(),
        "  let x = 2d‸": set(),
    }
    for typed, expected in cases.items():
        assert set(editor.complete(house / "a.rules", MOVE + typed + ending)) == expected, typed


def test_headings(editor, house):
    cases = {
        "move m uses ‸": {"brave"},
        "move m by ‸": {"guide"},
        "move m ‸": {"by", "uses"},
        "move ‸": set(),
        "replace ‸": set(
            "move check rule card tile module invariant state table preset ability".split()
        )
        | {"players", "strategy"},
        "replace move ‸": {"force_a_door", "make_camp", "listen"},
        "extend entity ‸": {"Hero"},
        "remove card ‸": {"spare_torch", "loose_slab"},
        "upon ‸": {"dusk"},
        "card c in ‸": {"finds"},
        "card c in finds\n  action ‸": {"reveal"},
        "tile t in finds\n  side north wide\n  side south ‸": {"wide"},
        "tile t in finds\n  side north wide\n  spot well\n  path well - ‸": {"north", "well"},
        "module m\n  needs ‸": {"damp", "m"},
        "extend move force_a_door\non ‸": OUTCOMES,
        "extend move force_a_door\noption o beside ‸": {"noise", "splinters", "o"},
        "rule r(\n  who: Hero,\n  n: int = who.‸\n)\nend": FIELDS,
    }
    for typed, expected in cases.items():
        assert set(editor.complete(house / "a.rules", typed)) == expected, typed


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("‸", "move rule entity replace", "let say torches end"),
        ("state s: ‸", "Hero finds int text optional list hidden", "torches hurt move"),
        (MOVE + "  ‸", "let say on end hero spare mood torches hurt draw", "move case bonus"),
        (MOVE + "  if‸", "if spare", "then"),
        (MOVE + "  let x = ‸\n  let later = 1\nend", "spare ask pick not", "x later let"),
        (MOVE + "  if true\n    let inner = 1\n  end\n  say ‸", "spare", "inner"),
        (MOVE + "on weak\n  let x = ‸", "bonus spare", "strong"),
        (MOVE + "  require spare > 0 ‸", "else and or", "spare let"),
        (MOVE + "  if mood == ‸", "calm grim", "strong"),
        (MOVE + "  hurt(hero, ‸", "amount= spare", "hero="),
        (MOVE + "  hurt(amount = 1, ‸)", "hero=", "amount="),
        (MOVE + "  new Hero(‸", "name= grit=", "amount="),
        ("replace move make_camp\n  ‸", "original", "hero"),
        ("module m\n  state own: int = 0\nend\nrule r\n  ‸", "torches", "own original"),
        ("module m\n  state own: int = 0\n  rule r\n    ‸", "torches own", "original"),
        ("rule a\n  if true\nrule b(n: int)\n  say ‸", "n", "original"),
    ],
)
def test_names_and_keywords(editor, house, typed, offered, left_out):
    labels = {label.replace(" ", "") for label in editor.complete(house / "a.rules", typed)}
    assert set(offered.split()) <= labels
    assert not set(left_out.split()) & labels


def test_an_item_replaces_the_whole_word(editor, house):
    text = MOVE + "  hero.wo‸nds += 1\nend\n"
    item = (editor.complete(house / "a.rules", text))["wounds"]
    assert (item.signature, item.label) == ("wounds: 0..4", "Wounds")
    assert editor.applied(item) == MOVE + "  hero.wounds += 1\nend\n"


def test_a_broken_manifest_leaves_the_buffers_own_names(editor, house):
    editor.type(house / "pack.yaml", "id: [")
    assert "spare" in editor.complete(house / "a.rules", MOVE + "  say ‸")
