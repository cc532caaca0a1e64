"""Hover and go to definition."""

from pathlib import Path

from markdown_it import MarkdownIt

from support import EXAMPLES, write_files


def shown(editor, file, text):
    return (editor.hover(file, text)).text(markdown=True)


def test_a_check_shows_its_odds(editor, house):
    text = 'check c\n  match 2d6\n  case 10+: outcome hit "Hit"\n'
    text += '  else: outcome miss "Miss"\n  end\nend\n'
    said = shown(editor, house / "a.rules", text + "move m uses ‸c\nend\n")
    assert "check c()" in said
    assert said.endswith("- Hit: 16.67%\n- Miss: 83.33%")  # 6 and 30 of 36


def test_a_move_of_the_base_shows_label_signature_and_odds(editor, house):
    said = shown(editor, house / "a.rules", "extend move force_‸a_door\nend\n")
    assert said.startswith("**Force a door**\n\n```rulewright\n")
    assert "move force_a_door(hero: Hero, bonus: int = …) uses brave" in said
    assert "When you put your shoulder to a stuck door" in said
    assert "Pack: delve" in said
    assert "Strong hit: 27.78%" in said  # Ada, with grit 1, needs 9 or more: 10 of 36


def test_odds_that_are_too_much_work_are_marked(editor, house):
    text = """
    check ‸long
      let total = 0
      for step in 1..30
        total = total * 2 / 3 + d100
      end
      outcome done
    end
    check user
      let r = long()
      require r.total > 0
    end
    """.replace("      outcome done", "      if total > 0\n        outcome done\n      end")
    said = shown(editor, house / "a.rules", text)
    assert "marks an estimate from" in said
    assert "- done: \\~100%" in said


def test_a_check_in_a_module_that_is_off_has_odds(editor, house):
    text = "module m\n  check ‸c\n    outcome sure\n  end\nend\n"
    assert (shown(editor, house / "a.rules", text)).endswith("- sure: 100%")


def test_hover_works_in_a_broken_file_but_gives_no_odds(editor, house):
    said = shown(editor, house / "a.rules", "move m uses bra‸ve\n  if (\n")
    assert "check brave(hero: Hero" in said
    assert "%" not in said


def test_labels_stay_text(editor, house):
    label = "![x](a.png) <b>b</b> *c* `d` &amp; _e_ ~~f~~ https://example.org"
    text = f'check ‸c "{label}"\n  about "# {label}\\n\\n    1. x"\n  outcome o "1. {label}"\nend\n'
    tokens = (
        MarkdownIt("commonmark")
        .enable("strikethrough")
        .parse(shown(editor, house / "a.rules", text))
    )
    inlines = [token.children for token in tokens if token.type == "inline"]
    kinds = {child.type for children in inlines for child in children}
    lines = ["".join(child.content for child in children) for children in inlines]
    assert kinds == {"text", "strong_open", "strong_close"}
    assert [lines[0], lines[1], lines[-1]] == [label, f"# {label} 1. x", f"1. {label}: 100%"]


def test_nothing_is_shown_where_there_is_no_name(editor, house):
    for text in (
        "mo‸ve m\nend",
        "# tor‸ches",
        'rule r\n  say "tor‸ches"\nend',
        "rule r\n  n‸o()\nend",
    ):
        assert editor.hover(house / "a.rules", text) is None


def places(editor, file, text):
    """Each as its file's name, and its line with the target in brackets."""
    found = []
    for place in editor.define(file, text):
        path, whole, start, end = Path(place.source.name), place.source.text, place.start, place.end
        before, after = whole[:start].rpartition("\n")[2], whole[end:].partition("\n")[0]
        found.append(f"{path.name}: {before.lstrip()}[{whole[start:end]}]{after}")
    return found


def test_definitions(editor, house):
    def move(line):
        return f"move m uses brave\n  {line}\nend\n"

    cases = {
        "move m uses b‸rave\nend": "game.rules: check [brave](",
        "move m by guide‸\nend": "game.rules: role [guide]",
        "rule r(h: list of ‸Hero)\nend": "game.rules: entity [Hero]",
        move("‸torches += 1"): "game.rules: state [torches]",
        move("hero.‸wounds += 1"): "game.rules: [wounds]",
        move("‸hero.wounds += 1"): "game.rules: check brave([hero]: Hero",
        move('say "{hero.gr‸it}"'): "game.rules: [grit]",
        move("emit d‸usk"): "game.rules: event [dusk]",
        move("hurt(hero, am‸ount = 1)"): "game.rules: rule hurt(hero: Hero, [amount]: int)",
        move("new Hero(na‸me = 1)"): "game.rules: [name]: text",
        move("discard(loose_‸slab)"): "finds.rules: card [loose_slab]",
        move("draw(finds).rev‸eal(hero)"): "finds.rules: action [reveal](",
        move("on we‸ak"): "game.rules: case 7-9: outcome [weak]",
        move("on weak\n  torches = bo‸nus"): "game.rules: check brave(hero: Hero, [bonus]",
        move(
            "let r = brave(hero)\n  torches = r.bo‸nus"
        ): "game.rules: check brave(hero: Hero, [bonus]",
        move(
            "let r = brave(hero)\n  require r.outcome == mi‸ss"
        ): "game.rules: case 6-: outcome [miss]",
        move("let torches = 1\n  say tor‸ches"): "a.rules: let [torches] = 1",
        move("let n = 1\n  for n in 1..2\n  say ‸n\n  end"): "a.rules: for [n] in",
        move("let n = 1\n  for n in 1..2\n  end\n  say ‸n"): "a.rules: let [n] = 1",
        "module m\n  needs da‸mp\nend": "moves.rules: module [damp]",
        "replace move make_‸camp\nend": "moves.rules: move [make_camp]",
        "replace move make_camp\n  orig‸inal()\nend": "moves.rules: move [make_camp]",
        "extend move force_a_door\noption o beside no‸ise\nend": "moves.rules: option [noise]",
        'enum A\n  x "1"\nend\nenum B\n  x "2"\nend\nstate s: B = ‸x': 'a.rules: [x] "2"',
    }
    for text, expected in cases.items():
        assert [found[: len(expected)] for found in places(editor, house / "a.rules", text)] == [
            expected
        ], text


def test_a_call_leads_to_the_rule_and_its_replacement(editor, house):
    assert places(editor, house / "a.rules", "rule r(h: Hero)\n  hu‸rt(h, 1)\nend") == [
        "game.rules: rule [hurt](hero: Hero, amount: int)",
        "house.rules: replace rule [hurt](hero: Hero, amount: int)",
    ]


def test_a_definition_in_an_unsaved_base(editor, delve, house):
    editor.type(delve / "more.rules", "\n\nstate rope: int = 0\n")
    found = places(editor, house / "a.rules", "rule r\n  ro‸pe = 1\nend")
    assert found == ["more.rules: state [rope]: int = 0"]


def test_a_definition_in_a_bundled_pack(editor, tmp_path):
    manifest = (EXAMPLES / "street-talk" / "pack.yaml").read_bytes()
    folder = write_files(tmp_path / "talk", {"pack.yaml": manifest})
    (found,) = places(editor, folder / "a.rules", "move m uses power_‸roll\nend")
    assert found.startswith("power_roll.rules: check [power_roll]")
