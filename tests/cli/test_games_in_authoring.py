"""Whole games, and homebrew for them, under `show`, `new`, `diff`, `fmt` and `translate`."""

from pathlib import Path

import pytest

import rulewright
from support import command, write_files

HOUSE = """\
replace players 3..5 of Trader
role gm "GM"
state purse "Purse": 0..9 seen by gm = 0
extend entity Trader
  replace hand "Wallet": zone of wares
  vault: zone of wares seen by owner, gm
end
upon turn_start
  say "Your turn, {active}." to active
end
move bid "Bid" (n "How much?": 0..3 secretly) by active
  purse = n
  put [salt] from wares into active.vault
  deal 1 + n from active.stock into active.hand refill from active.used
  if ask "Give up?" by active secretly
    eliminate(active)
  end
end
replace strategy spender "Thrifty" (most "At most": int = 3)
  about "Saves."
  prefer lowest it.cost during buy
  prefer buy if turn < most
end
"""


def homebrew(rules, base="bazaar"):
    manifest = "format: 1\nid: house\nversion: 1.0.0\ntitle: House\nlanguage: en\n"
    files = {"pack.yaml": f"{manifest}extends: {{{base}: any}}\n", "house.rules": rules}
    return write_files(Path("house"), files)


def test_show_lists_the_players_their_moves_and_the_strategies():
    told = command("show", homebrew(HOUSE), "--names").out
    lines = {" ".join(line.split()) for line in told.splitlines()}
    assert lines >= {
        "Players: 3..5 (Trader)",
        "Moves on your turn",
        "spender most=3 Thrifty",
        "purse: 0..9 seen by gm # Purse",
        "Trader.stock: zone of wares seen by nobody # Stock",
        "Trader.hand: zone of wares seen by owner # Wallet",
        "Trader.vault: zone of wares seen by owner, gm",
        "active: Trader # Whose turn",
        "turn_start()",
    }


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("players", "replace players 3..5"),
        ("Thrifty", "replace strategy spender"),
        ("game_start", "upon game_start"),
        ("active", "replace players 3..5"),
    ],
)
def test_show_gives_what_is_in_force(name, source):
    [found] = command("show", homebrew(HOUSE), name, "--json").json["source"]
    assert found["text"].startswith(source)


def test_show_leaves_out_a_removed_strategy():
    assert command("show", homebrew("remove strategy spender\n"), "--json").json["strategies"] == []


def test_show_gives_every_form_of_a_row():
    row = "{wet, select, true {Rain} other {Sun}}"
    Path("sky.rules").write_text(f'state wet: bool = false\ntable sky\n  "{row}"\nend\n')
    assert command("show", "sky.rules", "sky", "--json").json["rows"][0]["result"] == row


@pytest.mark.parametrize("base", ["bazaar", "pig.rules", "kuhn.rules", "court"])
def test_new_writes_a_move_for_the_active_player(base):
    move = command("new", "mine", "--extends", base, "--json").json["move"]
    assert (rulewright.check("mine"), command("test", "mine", "--json").json["passed"]) == ([], 1)
    shown = command("show", "mine", move, "--json").json
    assert shown["by_active"]


def test_homebrew_cannot_open_a_secret():
    found = rulewright.check(homebrew(HOUSE.replace("wares\n  vault", "wares seen by gm\n  vault")))
    hints = [(it.line, it.hint) for it in found]
    assert hints == [(5, "keep its type: `zone of wares seen by owner`")]


def test_diff_lists_the_new_forms():
    found = command("diff", "bazaar", homebrew(HOUSE), "--move=affordable", "--budget=1", "--json")
    changes = {(it["kind"], it["id"]): (it["before"], it["after"]) for it in found.json["changes"]}
    assert changes == {
        ("players", "Trader"): ("2..4", "3..5"),
        ("role", "gm"): (None, None),
        ("state", "purse"): (None, None),
        ("entity", "Trader"): (None, None),
        ("field", "Trader.hand"): (None, None),
        ("field", "Trader.vault"): (None, None),
        ("handler", "turn_start"): (None, None),
        ("move", "bid"): (None, None),
        ("strategy", "spender"): (None, None),
        ("strategy", "spender.most"): (None, 3),
    }


def mean(*flags):
    moves = command("diff", "pig.rules", "house", "--of=pot", "--json", *flags).json["moves"]
    [figures] = [move["figures"] for move in moves if move["id"] == "roll_die"]
    return next((it["before"], it["after"]) for it in figures if it["kind"] == "mean")


def test_diff_sees_a_change_to_the_start():
    """A roll adds 20/6 on average, and keeps what was in the pot five times in six."""
    homebrew("upon game_start\n  pot = 3 * size(players)\nend\n", "pig")
    assert mean() == ("10/3", "25/3")
    assert mean("--players=4") == ("10/3", "40/3")


def test_diff_seats_as_many_on_both_sides():
    homebrew("replace players 3..5 of Player\n", "pig")
    flags = "--move=roll_die", "--of=size(players)", "--json"
    [move] = command("diff", "pig.rules", "house", *flags).json["moves"]
    assert move["before"]["values"] == move["after"]["values"] == {"3": "1"}


def test_fmt_restores_the_layout():
    untidy = "".join(line.strip() + "\n" for line in HOUSE.splitlines())
    for tidy, loose in {
        "..": " .. ",
        ", gm": " ,gm",
        " [": "[",
        " from": "   from",
        " + ": "+",
    }.items():
        untidy = untidy.replace(tidy, loose)
    assert command("fmt", homebrew(untidy)).status == 0
    assert Path("house/house.rules").read_text() == HOUSE


def test_translate_takes_the_texts_of_strategies_and_whispers():
    command("translate", homebrew(HOUSE), "ru")
    file = Path("house/locale/ru.po")
    text = file.read_text("utf-8")
    for owner, source, words in [
        ("strategy spender", "Thrifty", "Скупой"),
        ("strategy spender", "At most", "Не больше"),
        ("strategy spender", "Saves.", "Копит."),
        ("upon turn_start", "Your turn, {active}.", "Ваш ход, {active}."),
    ]:
        entry = f'msgctxt "{owner}"\nmsgid "{source}"\nmsgstr '
        text = text.replace(f'{entry}""', f'{entry}"{words}"')
    file.write_text(text, "utf-8")
    shown = command("show", "house", "spender", "--lang=ru", "--json").json
    assert (shown["label"], shown["about"]) == ("Скупой", ["Копит."])
    assert shown["parameters"][0]["label"] == "Не больше"
    game = rulewright.load("house", lang="ru").new_game(1)
    heard = [[it.text for it in game.view(seat).events] for seat in ("trader_1", "trader_2")]
    assert [any("Ваш ход" in text for text in each) for each in heard] == [True, False]
