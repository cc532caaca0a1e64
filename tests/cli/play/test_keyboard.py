"""`play` on a pseudo-terminal, read back through a terminal emulator."""

import sys
from pathlib import Path

import pytest

import rulewright
from support import write_files

pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
pytest.importorskip("pty")

ROWS, COLUMNS = 120, 100


class Terminal:
    def __init__(self, environment, *arguments):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "rulewright", "play", *arguments],
            env=environment | {"TERM": "xterm", "COLUMNS": str(COLUMNS)},
            dimensions=(ROWS, COLUMNS),
            encoding="utf-8",
            timeout=120,
        )
        self.child.delaybeforesend = None
        self.child.logfile_read = self
        self.prompted()

    def write(self, text):
        self.stream.feed(text)

    def flush(self):
        pass

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def prompted(self):
        self.child.expect_exact("\x1b[?2004h")  # a prompt starts by asking for bracketed paste,
        self.child.expect_exact("\x1b[?25h")  # and shows the cursor once it is drawn

    def enter(self, *lines):
        for line in lines:
            self.press(line + "\r")

    def press(self, keys):
        self.child.send(keys)
        self.prompted()

    def complete(self, keys, shown):
        self.child.send(keys + "\t")
        while shown not in self.text:
            self.child.read_nonblocking(10_000, 60)

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0 and "Traceback" not in self.text


@pytest.fixture
def terminal(environment):
    opened = []

    def terminal(*arguments):
        opened.append(Terminal(environment, *arguments))
        return opened[-1]

    yield terminal
    for each in opened:
        each.child.close(force=True)


def saved(pack, file="g.save", **setup):
    with rulewright.load(pack, **setup).open_game(file) as game:
        return game.state, game.question


def test_an_investigation_in_the_city_of_mist_outlasts_ctrl_c(terminal):
    table = terminal("city-of-mist", "--lang", "en", "--save", "g.save", "--real-dice")
    table.enter("/brisk off", "start_scene")
    table.complete("Investi", "> Investigate")
    table.complete(" ve", "> Investigate vera")
    table.enter("", "sifting the ashes", "the warehouse")
    table.complete("reads", "> reads the ashes")
    table.enter(", official")
    assert table.text.rindex("[MC] Which tags hinder?") > table.text.rindex("[Vera Sazhina] Which")
    table.press("half a thought\x03")  # only clears the line
    table.leave("\x03")

    table = terminal("city-of-mist", "--lang", "ru", "--save", "g.save")
    assert "[Мастер]" in table.text
    table.enter("", "4 4")  # with two tags, a strong hit: as many Clues as Power
    table.leave("\x04")
    state, question = saved("city-of-mist")
    (clues,) = state["vera.clues"]
    assert (state[f"{clues}.amount"], question) == (2, None)


def test_a_scene_of_precious_junk_in_japanese(terminal):
    table = terminal("precious-junk", "--lang", "ja", "--save", "g.save", "--real-dice")
    table.enter("行為判定　アカネ", "身のこなし", "２", "1 1 7 2", "１　１　３　２")
    assert "成功" in table.text
    table.enter("場面を終える", "場面を始める", "チヨ", "1 2", "ハートの5")  # which Akane holds
    table.enter("スペードのA", "sheet チヨ")
    # The emulator gives a wide character two cells, as a terminal does.
    rows = [[table.screen.buffer[y][x].data or " " for x in range(COLUMNS)] for y in range(ROWS)]
    starts = [line.index("chiyo.") for line in map("".join, rows) if "chiyo." in line]
    assert len(starts) > 10 and len(set(starts)) == 1
    table.leave("quit\r")
    state, _ = saved("precious-junk")
    assert (state["key_player"], state["souta.present"]) == ("chiyo", False)
    assert state["chiyo.hand"] == ["hearts_1", "diamonds_3", "spades_1"]


def test_a_day_in_the_ruined_city_outlasts_a_closed_terminal(terminal, data_folder):
    table = terminal("ruined-city", "--lang", "ru", "--module", "sewers", "--seed", "2")
    table.enter("Спуститься в канализацию", "Весна, Милош", "", "map")
    assert "● Помещение H" in table.text
    table.enter("отменить", "вернуть")
    assert table.text.count(": Спуститься в канализацию") == 2
    table.enter("лист Весна")
    assert "в походе через канализацию" in table.text.rpartition("лист Весна")[2]
    table.enter("undo")
    table.complete("/correct vesna.em", "/correct vesna.empathy")
    table.enter(" 9", "language en", "next_phase")
    assert "Vesna" in table.text
    table.child.close(force=True)
    table = terminal("ruined-city", "--lang", "en")
    assert "with `sewers`" in table.text
    table.enter("")
    for _ in range(40):
        if "Day 1 → 2" in table.text:
            break
        asking = table.text.splitlines()[-2].endswith(")")
        table.enter(
            ("" if "Enter" in table.text.splitlines()[-2] else "1") if asking else "next_phase"
        )
    table.leave("\x04")
    (file,) = (data_folder / "games" / "ruined-city").iterdir()
    state, _ = saved("ruined-city", file, modules=["sewers"])
    assert (state["day"], state["vesna.empathy"], state["trail"]) == (2, 9, [])


def test_a_game_that_cannot_be_kept_is_dropped_only_on_request(terminal, data_folder):
    data_folder.write_text("in the way")
    before = set(Path().iterdir())
    table = terminal("precious-junk", "--lang", "en")
    table.enter("correct akane.life 1")
    assert "`/save FILE`" in table.text
    table.enter("quit")
    table.press("\x03")  # back to the game
    table.enter("quit", "no/such/folder")
    assert "no/such/folder cannot be used" in table.text
    table.enter("quit")
    table.leave("no\r")
    assert set(Path().iterdir()) == before


def test_escapes_in_a_pack_stay_text_in_the_prompt_and_the_completions(terminal):
    retitle = "\x1b]0;taken\x07"
    rules = f"""
        role gm "GM{retitle}"
        state gold "Gold": int = 0
        move dig "Dig{retitle}" (depth "Depth{retitle}": 1..3) by gm
          gold += depth
        end
        move dive "Dive{retitle}"
          gold += 1
        end
        """
    write_files(Path(), {"a.rules": rules})
    table = terminal("a.rules", "--lang", "en", "--save", "g.save")
    table.complete("di", "dive")
    table.enter("g")
    assert table.text.endswith("GM\\x1b]0;taken\\x07>")
    table.enter("2", "log", "? dig")
    table.leave("\x04")
    assert table.screen.title == "" and saved("a.rules")[0]["gold"] == 2
