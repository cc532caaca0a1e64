"""`play` reading plain lines from a pipe."""

import io
import re
from pathlib import Path

import pytest

import rulewright
from rulewright.cli.output import cell_len
from rulewright.cli.play.slash_commands import COMMANDS
from rulewright.cli.render import layout
from support import ROOT, command, write_files

RULES = """
    role gm "Game master"
    entity Hero "Hero"
      name "Name": text
      wounds "Wounds": 0..4 = 0
      luck "運の良さ": int = 1
      hand "Hand": list of omens
      secret "Secret": hidden int = 7
    end
    deck omens "Omens"
    end
    card crow "A crow" in omens
    end
    card owl "An owl" in omens
    end
    state gold "Gold": 0.. = 0
    move dig "Dig for gold" (hero "Who digs?": Hero, depth "How deep?": 1..9)
      when "you dig"
      gold += depth
    end
    move gamble "Gamble"
      gold += 2d6
    end
    move foresee "Foresee" (hero: Hero)
      hero.hand += draw(omens)
    end
    move rename "Rename" (hero: Hero, name "New name?": text) by gm
      hero.name = name
    end
    move spend_it "Spend"
      require gold > 0 else "There is no gold."
      gold -= 1
    end
    move help "Lend a hand"
      gold += 100
    end
    """
START = "Hero:\n  ada: {name: Ada Lovelace}\n  bo: {name: アカネ}\n"


@pytest.fixture
def play(monkeypatch):
    write_files(Path("mine"), {"a.rules": RULES, "start.yaml": START})
    write_files(
        Path("mine"),
        {"pack.yaml": "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\n"},
    )

    def play(*lines, flags=("--save", "g.save"), pack="mine"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        finished = command("play", pack, *flags)
        assert finished.status == 0, finished.err
        return finished

    return play


def saved(path="gold", file="g.save"):
    with rulewright.load("mine").open_game(file) as game:
        return game.state[path]


@pytest.mark.parametrize(
    "lines",
    [
        ["dig hero=ada depth=3"],
        ["dig ada 3"],
        ["dig for GOLD Ada Lovelace 3"],
        ["dig depth=3 hero=Ada Lovelace"],
        ['dig "Ada Lovelace" depth=3'],
        ["１　アカネ　ｄｅｐｔｈ＝３"],
        ["dig", "1", "3"],
        ["", "dig\r", "lovelace", "3"],
    ],
)
def test_a_move_by_number_id_or_label(play, lines):
    assert play(*lines).err == ""
    assert saved() == 3


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("digg", "did you mean `dig`?"),
        ("99", "no move or command `99`"),
        ("dig hero=zed", "no such `Hero`"),
        ("dig dept=3", "did you mean `depth`?"),
        ("dig ada 3 4", "no use for `4`"),
        ("dig depth=1 depth=2", "given twice"),
        ("undo", "nothing to undo"),
        ("/cancel", "no question is waiting"),
        ("/nope", "no move or command"),
        ("/", "no move or command"),
        ('"', "no move or command"),
        ("sheet zed", "no `zed`"),
        ("log -1", "write `log [N|all]`"),
        ("correct gold", "write `correct PATH VALUE`"),
        ("correct ada.wounds 9", "outside 0..4"),
        ("language ???", "not a language code"),
        ("save g.save", "already exists"),
        ("save no/such/folder", "cannot be used"),
    ],
)
def test_a_wrong_line_is_reported_and_play_goes_on(play, line, told):
    assert told in play(line, "dig ada 2").err
    assert saved() == 2


def test_a_question_goes_to_its_person_and_waits_for_the_next_evening(play):
    out = play("dig ada", "10", "quit", "4").out
    assert "[Ada Lovelace] How deep?" in out and saved() == 0
    assert "[Ada Lovelace] How deep?" in play("4").out
    assert saved() == 4
    assert "[Game master] New name?" in play("rename ada").out


def test_a_text_answer_may_look_like_a_command(play):
    for typed, name in [("undo", "undo"), ('"quit"', "quit"), ("/dev", "/dev"), ("it's", "it's")]:
        play("rename ada", "/sheet", typed)
        assert saved("ada.name") == name


def test_only_possible_moves_are_listed_and_the_rest_say_why(play):
    assert "Spend" not in play().out
    assert "There is no gold." in play("moves all").out
    assert "Now possible: 4. Spend" in play("dig ada 1").out


def test_a_move_named_like_a_command_stays_reachable_and_so_does_the_command(play):
    out = play("help", "/help", "? dig").out
    assert saved() == 100
    assert "/undo" in out and "When you dig" in out


def test_undo_redo_correct_and_log(play):
    play("dig ada 2", "dig ada 3", "undo")
    assert saved() == 2
    out = play("redo", "correct ada.wounds = 2", "dig ada", "undo", "log").out
    assert (saved(), saved("ada.wounds")) == (5, 2)
    assert out.rindex("Gold 0 → 2") < out.rindex("Gold 2 → 5") < out.rindex("Wounds 0 → 2")


def test_real_dice_and_cards(play):
    finished = play(
        "gamble",
        "7 1",
        "3 4",
        "foresee ada",
        "fox",
        "owl",
        flags=("--save", "g.save", "--real-dice"),
    )
    assert "cannot show 7" in finished.err and "`fox` is not there" in finished.err
    assert (saved(), saved("ada.hand")) == (7, ["owl"])
    out = play("dice off", "gamble", "hands", "decks").out
    assert 9 <= saved() <= 19
    assert "Hand (1): An owl" in out and ["Omens", "1", "0", "0"] in map(
        str.split, out.splitlines()
    )


def test_a_sheet_lines_up_and_keeps_secrets(play):
    out = play("sheet bo").out
    rows = [line for line in out.splitlines() if " bo." in line]
    assert len(rows) == 3 and len({cell_len(row[: row.index("bo.")]) for row in rows}) == 1
    assert "Secret" not in out


def test_no_text_becomes_an_escape(play):
    write_files(Path("mine"), {"b.rules": 'move x "\x1b[2Jx\x9b"\n gold += 1\nend'})
    lines = [
        "rename ada \x1b]0;pwn\x07",
        "x",
        "sheet",
        "sheet ada",
        "dig",
        "ada",
        "1",
        "log",
        "\x1b",
    ]
    finished = play(*lines)
    assert not {"\x1b", "\x07", "\x9b"} & set(finished.out + finished.err)
    assert "\\x1b]0;pwn" in finished.out


def test_a_game_can_be_put_in_a_file_midway(play):
    play("dig ada 2", "dig ada", "/save later.save", "3", "dig ada 1", "undo", flags=())
    assert saved(file="later.save") == 5


def test_a_change_of_language_reaches_the_log(play):
    out = play(
        "next_phase", "/cancel", "language ru", "sheet", pack="ruined-city", flags=("--lang", "en")
    ).out
    before, after = out.split("> language ru")
    assert "Весна" in after and "Весна" not in before


@pytest.mark.parametrize("faces", ["3 4", "3,4", "3 + 4", "34", "３４"])
def test_faces_can_be_typed_as_people_say_them(play, faces):
    assert play("dice on", "gamble", faces).err == ""
    assert saved() == 7


@pytest.mark.parametrize("faces", ["7", "345", "37", "0 1", "x y"])
def test_a_total_or_an_impossible_face_is_no_roll(play, faces):
    assert play("dice on", "gamble", faces, "1 1").err
    assert saved() == 2


def test_a_card_that_has_left_the_deck_cannot_be_drawn(play):
    write_files(Path("mine"), {"b.rules": 'card fox "A fox" in omens\nend'})
    err = play("dice on", "foresee ada", "owl", "foresee bo", "An owl", "fox").err
    assert "`An owl` is not there" in err
    assert (saved("ada.hand"), saved("bo.hand")) == (["owl"], ["fox"])


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("3", "no option `3`: give the number or the name"),
        ("1, 2", "you have chosen 2: choose one"),
        ("Ada Lovelase", "did you mean `Ada Lovelace`?"),
        (",", "no option `,`"),
    ],
)
def test_a_wrong_choice_is_explained_in_the_words_shown(play, answer, told):
    assert told in play("dig", answer, "1", "3").err
    assert saved() == 3


@pytest.mark.parametrize("columns", range(20, 30))
def test_folding_keeps_every_character_and_starts_no_line_with_punctuation(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = "[頭クロガネ] 使う「包括技能」は？（空にすると、新しく作る。） Весна идёт " + "x" * 50
    lines = layout.folded(text, 0)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(cell_len(line) < columns for line in lines)
    assert not any(line[0] in "」？、。）" or line[-1] in "「（" for line in lines)
    assert cell_len(lines[0]) > columns - 8 and any("Весна" in line for line in lines)


def test_a_question_is_put_again_after_a_command(play):
    assert "How deep?" in play("dig ada", "sheet").out.rpartition("Gold")[2]


def test_switching_real_dice_off_makes_the_roll_that_waits(play):
    play("dice on", "gamble", "dice off")
    assert 2 <= saved() <= 12


def test_the_way_back_names_the_file_and_the_language(play):
    assert "rulewright play mine --save g.save --lang ru" in play("language ru", "quit").out


def test_the_pipe_that_the_manual_shows(play):
    page = (ROOT / "docs" / "play.md").read_text("utf-8")
    lines, pack, flags = re.search(r"printf '(.*)' \|\s+rulewright play (\S+) (.*)", page).groups()
    play(*lines.split(r"\n"), pack=str(ROOT / pack), flags=flags.split())
    with rulewright.load(ROOT / pack).open_game("cave.save") as game:
        assert game.state["noise"] == 2  # 3 + 4 + 1 is a weak hit, and a loud one


def test_the_manual_lists_every_command():
    page = (ROOT / "docs" / "play.md").read_text("utf-8").partition("## Commands")[2]
    assert set(re.findall(r"`/(\w+)", page)) == set(COMMANDS)


def test_an_answer_is_not_given_to_another_programs_question(play, monkeypatch):
    class Overtaken(io.StringIO):
        def readline(self):
            if (line := super().readline()) == "3\n":
                with rulewright.load("mine").open_game("g.save") as game:
                    game.answer(5)
                    game.run("dig", {"hero": "bo"})
            return line

    monkeypatch.setattr("sys.stdin", Overtaken("dig ada\n3\n1\n"))
    assert "Another program" in command("play", "mine", "--save", "g.save").out
    assert saved() == 5 + 1


def test_a_line_that_cannot_be_saved_is_told_and_can_be_tried_again(play, monkeypatch):
    class Unplugged(io.StringIO):
        def readline(self):
            if (line := super().readline()) == "dig ada 3\n":
                Path("g.save").rename("away.save")
            elif line == "dig ada 4\n":
                Path("away.save").rename("g.save")
            return line

    monkeypatch.setattr("sys.stdin", Unplugged("dig ada 1\ndig ada 3\ndig ada 4\n"))
    finished = command("play", "mine", "--save", "g.save")
    assert finished.status == 1 and "moved or deleted" in finished.err
    assert saved() == 1 + 4


@pytest.mark.parametrize("lang", ["en", "ru", "ja"])
def test_help_fits_a_narrow_terminal(play, monkeypatch, lang):
    monkeypatch.setenv("COLUMNS", "60")
    told = play("?", flags=("--lang", lang)).out.partition("> ?")[2]
    assert "/quit" in told and max(map(cell_len, told.splitlines())) < 60


@pytest.mark.parametrize(
    ("encoding", "end", "unread"),
    [
        ("utf-8-sig", "\r\n", None),
        ("utf-8", "\r", None),
        ("utf-16", "\r\n", 1),
        ("cp1251", "\n", 2),
    ],
)
def test_lines_from_a_file_are_read_as_utf_8_or_refused(play, monkeypatch, encoding, end, unread):
    Path("lines").write_bytes(end.join(["rename hero=ada", "Вера", "/quit"]).encode(encoding))
    with open("lines", encoding="utf-8", errors="replace") as lines:
        monkeypatch.setattr("sys.stdin", lines)
        finished = command("play", "mine", "--save", "g.save")
    assert saved("ada.name") == ("Ada Lovelace" if unread else "Вера")
    assert (f"line {unread} of the input is not in UTF-8" in finished.err) == bool(unread)
