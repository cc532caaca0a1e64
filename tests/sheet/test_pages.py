"""The command, and the HTML that it writes."""

import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import rulewright
from rulewright import sheet
from support import EXAMPLES, bundled, command, write_files

ATTACK = "</title></style></svg><script>alert(1)</script><b onclick='x' style='y'>&lt;"
MARKUP = {
    "pack.yaml": f'format: 1\nid: markup\nversion: 1.0.0\nlanguage: en\ntitle: "{ATTACK}"\n'
    f'description: "{ATTACK}"\n',
    "game.rules": """
        enum Mood "@"
          calm "@"
          wild "@!"
        end
        state mood "@": Mood = calm
        state gold "@": 0..9 = 1
        move go "@" (n "@": int)
          when "@"
          about "@"
          say "@ [@]"
          gold += n
          choose 1 "@"
          option one "@"
          option two "@!" if gold > 1
          end
        end
        module extra "@"
          about "@"
        end
        deck loot "@"
          words "@": text = "@"
          entry(letter: text)
        end
        card coin "@" in loot
          about "@"
          entry "@": say "@"
        end
        deck halls "@"
          spot room "@": text
          side west "@"
        end
        tile hall "@" in halls
          side west short
          side east short
          start porch "<script>"
          spot well: room("@")
          path west - porch - well - east
        end
    """.replace("@", ATTACK),
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)
        self.text = "\n".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        if self.tags[-1:] != ["style"]:
            self.texts.append(data)

    def values(self, name):
        return [value for key, value in self.attributes if key == name]

    def is_inert(self):
        names = {name for name, _ in self.attributes}
        return "script" not in self.tags and not names & {"style", "onclick", "src"}


def written(folder, *arguments):
    done = command("sheet", *arguments, "--out", folder / "out.html", "--json")
    assert done.status == 0, done.out
    return done.json, Page((folder / "out.html").read_text("utf-8"))


def test_markup_stays_text_on_the_page(tmp_path):
    _, page = written(tmp_path, write_files(tmp_path / "pack", MARKUP))
    assert page.is_inert()
    assert page.tags.count("style") == 1
    assert ATTACK in page.texts
    assert f"When {ATTACK}" in page.texts


def test_markup_stays_text_in_each_fragment(tmp_path):
    made = sheet.build(rulewright.load(write_files(tmp_path, MARKUP)))
    pictures = [sheet.tile_svg(made.tiles[0]), sheet.map_svg(made.tiles, ["hall:porch"])]
    pieces = [
        sheet.move_html(made.moves[0]),
        sheet.card_html(made.cards[0]),
        sheet.module_html(made.modules[0]),
    ]
    for page in map(Page, pieces + pictures):
        assert page.is_inert()
        assert "style" not in page.tags
        assert ATTACK in page.text
    for picture in map(ElementTree.fromstring, pictures):
        assert "<script>" in [x.text for x in picture.findall(".//{*}tspan")]


def test_the_stylesheet_reaches_only_into_a_sheet():
    selectors = re.findall(r"^([^\s/}].*?) \{", sheet.stylesheet(), re.M)
    each = [x for found in selectors for x in re.sub(r"\(.*?\)", "", found).split(", ")]
    assert each
    assert [x for x in each if not x.startswith(".sheet")] == []


@pytest.mark.parametrize("lang", ["en", "ru", "ja"])
@pytest.mark.parametrize("pack", ["city-of-mist", "precious-junk", "ruined-city"])
def test_a_bundled_sheet_is_whole_and_has_no_code(tmp_path, pack, lang):
    report, page = written(tmp_path, pack, "--lang", lang)
    assert page.values("lang") == [lang] == [report["language"]]
    assert page.is_inert()
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {f"#{id}" for id in ids}
    assert {f"rule-{name}" for name in bundled(pack).moves} <= set(ids)
    assert re.findall(r"\w+_\w+|[{}]|[=!<>+-]=|\bNone\b|When When", page.text) == []
    if lang == "en":
        assert re.findall(r"[\u0400-\u04ff\u3040-\u9fff]+", page.text) == []


def test_every_copy_of_a_card_is_there_to_cut_out(tmp_path):
    report, page = written(tmp_path, "precious-junk")
    assert report["cards"] == 4 * 13 + 2
    assert sum(name.startswith("card ") for name in page.values("class")) == 54


BOX = {
    "game.rules": """
        move walk "Walk"
          say "You walk."
        end
        module boats "Boats"
          move row "Row"
            say "You row."
          end
        end
        module wings "Wings"
          move fly "Fly"
            say "You fly."
          end
        end
    """,
    "pack.yaml": "format: 1\nid: box\nversion: 1.0.0\ntitle: Box\nlanguage: en\n",
}


@pytest.mark.parametrize(
    ("flags", "moves"),
    [
        ([], ["walk", "row", "fly"]),
        (["--module", "wings"], ["walk", "fly"]),
        (["--no-module", "wings"], ["walk"]),
    ],
)
def test_naming_a_module_prints_only_what_is_in_play(tmp_path, flags, moves):
    report, page = written(tmp_path, write_files(tmp_path / "box", BOX), *flags)
    assert re.findall(r"You (\w+)\.", page.text) == moves
    assert report["moves"] == len(moves)


def test_a_homebrew_pack_adds_its_moves(tmp_path):
    _, page = written(tmp_path, "city-of-mist", "--with", EXAMPLES / "street-talk", "--all")
    assert {"rule-ask_around", "rule-convince"} <= set(page.values("id"))


def test_the_file_is_named_after_the_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("sheet", EXAMPLES / "crypt").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["crypt.html"]


def test_a_rule_file_is_not_written_over(tmp_path):
    rules = write_files(tmp_path, BOX) / "game.rules"
    before = rules.read_bytes()
    done = command("sheet", tmp_path, "--out", rules)
    assert done.status == 2
    assert ".html" in done.err
    assert rules.read_bytes() == before


def test_a_pack_with_a_mistake_leaves_the_old_sheet(tmp_path):
    write_files(tmp_path, BOX | {"more.rules": "move x\n  gold += 1\nend\n", "old.html": "old"})
    done = command("sheet", tmp_path, "--out", tmp_path / "old.html", "--json")
    assert done.status != 0
    assert "gold" in done.out
    assert (tmp_path / "old.html").read_text() == "old"
