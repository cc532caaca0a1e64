"""The start page and the Write view, asked as their scripts ask."""

import base64
import html
import io
import json
import re
import zipfile
from contextlib import ExitStack, closing
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from rulewright.packs.finder import locate
from rulewright.web import start, transfer
from rulewright.web.app import Studio
from rulewright.web.http import Request
from rulewright.web.rendering import Site
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Work
from support import EXAMPLES, command, write_files

RULES = 'state gold "Gold": int = 0\nmove dig "Dig"\n  gold += d6\nend\n'
MANIFEST = "format: 1\nid: mine\nversion: 1.0.0\ntitle: Mine\nlanguage: en\n"
SCENARIO = "  - {{name: {}, steps: [{{run: dig, dice: [4], expect: {{state: {{gold: {}}}}}}}]}}\n"


def words(markup):
    return " ".join(html.unescape(re.sub("<.*?>", "", markup, flags=re.S)).split())


def uploaded(name, data):
    return {"file": base64.urlsafe_b64encode(data).decode(), "file.name": name}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


class Tab:
    def __init__(self, studio):
        self.studio, self.path, self.query = studio, "/write", {}

    def go(self, address):
        parts = urlsplit(address)
        self.path, self.query = parts.path, dict(parse_qsl(parts.query))
        return self.read()

    def read(self):
        return self.studio.respond(Request("GET", self.path, self.query)).body.decode()

    def post(self, path=None, **form):
        body = urlencode(form).encode()
        return self.studio.respond(Request("POST", path or self.path, self.query, body))

    def click(self, **form):
        response = self.post(**form)
        assert response.status == 303, response.body.decode()
        return self.go(response.headers["Location"])

    def refusal(self, **form):
        response = self.post(**form)
        assert response.status == 422
        return words(re.search(r'(?s)<div id="faults".*?</div>', response.body.decode())[0])

    def ask(self, what, **form):
        return json.loads(self.post("/editor", ask=what, **form).body)

    def save(self, text):
        return self.ask("save", text=text, version=self.ask("read")["version"])


@pytest.fixture
def mine(tmp_path):
    return write_files(tmp_path / "mine", {"pack.yaml": MANIFEST, "a.rules": RULES})


@pytest.fixture
def visit():
    with ExitStack() as stack:

        def open_tab(address, *packs, is_static=False):
            bench = Bench(Work(list(map(locate, packs)))) if packs else None
            studio = Studio(bench, Workshop(), Site(is_static=is_static), "en")
            tab = Tab(stack.enter_context(closing(studio)))
            tab.go(address)
            return tab

        yield open_tab


@pytest.fixture
def tab(visit, mine):
    return visit("/write?file=a.rules", mine)


# The editor


def test_a_mistake_and_its_fix_are_placed_in_the_units_that_a_browser_counts(tab):
    text = RULES.replace('"Dig"', '"Dig 🎲🎲"').replace("gold +=", "gould +=")
    units = text.encode("utf-16-le")
    for asked in ("glance", "check"):
        answer = tab.ask(asked, text=text)
        [mark] = answer["marks"]
        assert units[2 * mark["from"] : 2 * mark["to"]].decode("utf-16-le") == "gould"
        assert mark["fix"]["insert"] == "gold"
        assert "Line 3" in words(answer["list"])
    text = text.replace("gould", "gold")
    at = text.index("gold +=") + 2 + 1
    assert tab.ask("define", text=text, at=at) == {"from": 6, "to": 10}
    assert "Gold" in words(tab.ask("hover", text=text, at=at)["html"])
    assert "gold" in [it["text"] for it in tab.ask("complete", text=text, at=at)["options"]]


def test_unsaved_text_is_shown_and_touches_neither_the_file_nor_the_game(tab, mine):
    tab.ask("check", text=RULES.replace("Dig", "<Delve>"))
    assert "<h3>&lt;Delve&gt;" in tab.read()
    tab.ask("check", text=RULES.replace("end", ""))
    assert "the last version that worked. <Delve>" in words(tab.read())
    assert (mine / "a.rules").read_text() == RULES
    assert "Delve" not in tab.go("/play")


def test_a_save_is_in_the_very_next_page(tab):
    tab.save(RULES.replace("Dig", "Delve"))
    assert "Delve" in tab.go("/play")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_keeps_the_encoding_and_the_line_endings(tab, mine, encoding):
    (mine / "a.rules").write_bytes(RULES.replace("\n", "\r\n").encode(encoding))
    assert tab.ask("read")["text"] == RULES
    tab.save(RULES + "# Ж\n")
    assert (mine / "a.rules").read_bytes() == (RULES + "# Ж\n").replace("\n", "\r\n").encode(
        encoding
    )


def test_a_file_that_is_not_unicode_is_not_opened(tab, mine):
    (mine / "a.rules").write_bytes("# Привет\n".encode("cp1251"))
    assert "not in UTF-8" in tab.ask("read")["fault"]


@pytest.mark.parametrize("meanwhile", ["# theirs\n", None])
def test_a_file_that_another_program_has_changed_is_not_written(tab, mine, meanwhile):
    file, seen = mine / "a.rules", tab.ask("read")["version"]
    file.write_text(meanwhile) if meanwhile else file.unlink()
    assert tab.ask("save", text="# mine\n", version=seen)["isChanged"]
    assert (file.read_text() if file.exists() else None) == meanwhile
    tab.save("# mine\n")
    assert file.read_text() == "# mine\n"


@pytest.mark.parametrize(
    "name",
    [
        "../out.rules",
        "{}/out.rules",
        "C:/x.rules",
        ".git/x",
        "nul.rules",
        "a?.rules",
        "A.RULES",
        "x\0",
        "link/x.rules",
    ],
)
def test_nothing_is_written_outside_the_pack_or_under_a_name_that_will_not_travel(
    tab, mine, tmp_path, name
):
    (tmp_path / "other").mkdir()
    (mine / "link").symlink_to(tmp_path / "other")
    name, before = name.format(tmp_path), set(tmp_path.rglob("*"))
    assert tab.refusal(do="add", name=name)
    assert tab.refusal(do="rename", name=name.replace("A.RULES", "PACK.yaml"))
    tab.query["file"] = name
    assert "fault" in tab.ask("save", text="x", version="")
    assert set(tmp_path.rglob("*")) == before


def test_no_file_outside_the_pack_is_read(tab, mine, tmp_path):
    write_files(tmp_path, {"secret.rules": "# secret", "mine/.env": "secret"})
    (mine / "link.rules").symlink_to(tmp_path / "secret.rules")
    for name in ("../secret.rules", str(tmp_path / "secret.rules"), "link.rules", ".env"):
        tab.query["file"] = name
        assert not tab.ask("read").get("text")
        assert tab.post(do="file").body not in (b"# secret", b"secret")


def test_a_base_is_read_and_never_written(visit):
    tab = visit("/write?file=house.rules", EXAMPLES / "delve-house-rules")
    text = "move m uses brave\nend\n"
    tab.go(tab.ask("define", text=text, at=text.index("brave"))["address"])
    source = tab.ask("read")
    assert source["text"].split("\n")[int(tab.query["line"]) - 1].startswith("check brave")
    assert "cannot be changed here" in tab.ask("save", text="", version=source["version"])["fault"]
    assert tab.refusal(do="delete", sure="yes")


def test_files_are_added_renamed_brought_in_and_deleted(tab, mine):
    tab.click(do="add", name="foes\\орки")
    tab.save("# Orcs\n")
    tab.click(do="rename", name="orcs")
    assert (mine / "orcs.rules").read_text() == "# Orcs\n"
    assert tab.post(do="delete").status == 409
    tab.click(do="delete", sure="yes")
    tab.click(do="upload", **uploaded("foes.csv", b"1"))
    assert tab.post(do="upload", **uploaded("foes.csv", b"2")).status == 409
    assert (mine / "foes.csv").read_bytes() == b"1"
    assert sorted(it.name for it in mine.iterdir()) == ["a.rules", "foes.csv", "pack.yaml"]


def test_a_pack_that_does_not_load_can_be_mended(visit, mine):
    (mine / "pack.yaml").write_text("id: [")
    tab = visit("/write?file=pack.yaml", mine)
    assert tab.ask("check", text="id: [")["marks"]
    assert "mend its mistakes" in tab.refusal(do="test").lower()
    tab.save(MANIFEST)
    assert "<h3>Dig" in tab.read()


def test_scenarios_run_show_their_failures_and_can_be_stopped(tab, mine, monkeypatch):
    scenarios = "scenarios:\n" + SCENARIO.format("Right", 4) + SCENARIO.format("Wrong", 5)
    tab.query["file"] = "tests/a.yaml"
    tab.save(scenarios)
    tab.click(do="test")
    while tab.studio.benches[0].advance_trial():
        pass
    assert re.search(
        "1 passed, 1 failed Record what they do Close Wrong gold should be 5, but is 4",
        words(tab.read()),
    )
    monkeypatch.setattr("rulewright.web.trial._SLICE", 0)
    assert "Playing the scenarios: 0 of 2" in words(tab.click(do="test"))
    assert "The work was stopped" in words(tab.click(do="stop-test"))
    assert not tab.studio.benches[0].advance_trial()


def test_what_the_scenarios_do_is_recorded_and_a_change_can_be_accepted(tab, mine):
    def run():
        tab.click(do="test")
        while tab.studio.benches[0].advance_trial():
            pass
        return words(tab.read())

    tab.query["file"] = "tests/a.yaml"
    tab.save("scenarios: [{name: Dig, steps: [{run: dig, dice: [4]}]}]\n")
    assert "1 passed, 0 failed Record what they do Close" in run()
    tab.click(do="record")
    assert "change gold: 4" in tab.ask("read")["text"]
    assert "1 passed, 0 failed Close" in run()
    tab.query["file"] = next(mine.glob("*.rules")).name
    tab.save(RULES.replace("d6", "d8"))
    assert "did roll d6, and now does roll d8" in run()
    tab.save(RULES.replace("d6", "d10"))
    tab.click(do="record")  # of a run that is out of date
    assert "roll d6" in (mine / "tests/scenarios.record.txt").read_text("utf-8")
    run()
    tab.click(do="record")
    assert command("test", mine).out == "1 passed, 0 failed\n"


def test_the_odds_can_be_stopped_and_taken_up_again(tab):
    assert "Working out the odds: 0 of 1" in words(tab.read())
    assert "The work was stopped" in words(tab.click(odds="stop"))
    assert tab.studio.workshop.due() is None
    tab.click(odds="go-on")
    assert tab.studio.workshop.due().routine == "dig"


def test_the_zip_is_the_commands_own_and_leaves_private_notes_out(tab, mine, tmp_path):
    (mine / "notes.txt").write_text("The butler did it.")
    command("pack", mine, "--out", tmp_path / "x.zip")
    response = tab.post(do="zip")
    assert response.body == (tmp_path / "x.zip").read_bytes()
    assert response.headers["Content-Disposition"].endswith("mine-1.0.0.zip")


# Change this


def test_change_this_adds_to_the_homebrew_and_then_leads_to_it(visit, tmp_path, mine):
    own = MANIFEST.replace("mine", "house") + "extends: {mine: any}\n"
    house = write_files(tmp_path / "house", {"pack.yaml": own})
    tab = visit("/rules?move=dig", house)
    tab.click(change="move:dig")
    tab.save(tab.ask("read")["text"].replace("d6", "100"))
    assert "Gold 0 → 100" in command("run", house, "dig").out
    assert 'id="edit"' in tab.go("/rules?move=dig")
    assert (mine / "a.rules").read_text() == RULES


def test_change_this_on_a_pack_that_cannot_be_written_begins_a_homebrew(
    visit, tmp_path, data_folder
):
    command("pack", EXAMPLES / "delve", "--out", tmp_path / "delve.zip")
    tab = visit("/rules?deck=finds", tmp_path / "delve.zip")
    page = tab.click(change="card:loose_slab")
    assert "replace card loose_slab" in tab.ask("read")["text"]
    assert page.count('class="piece"') == 1
    tab.go("/rules")
    tab.click(change="move:force_a_door")
    assert [path.name for path in data_folder.glob("studio/my-*")] == ["my-delve"]
    assert len(list(data_folder.glob("studio/my-delve/changes/*.rules"))) == 2
    assert command("check", "--strict", data_folder / "studio/my-delve").status == 0


def test_a_changed_move_comes_first_in_play(visit, tmp_path, mine):
    (mine / "a.rules").write_text(RULES + 'move rest "Rest"\n  gold -= 1\nend\n')
    own = MANIFEST.replace("mine", "house") + "extends: {mine: any}\n"
    tab = visit("/rules", write_files(tmp_path / "house", {"pack.yaml": own}))
    tab.click(change="move:rest")
    assert re.findall(r'name="run" value="(\w+)"', tab.go("/play")) == ["rest", "dig"]


def test_each_row_of_a_spreadsheet_is_a_region(visit):
    tab = visit("/start")
    tab.click(do="example", example="skirmish")
    tab.query["file"] = "bestiary.csv"
    saved = tab.ask("read")["text"]
    for text in (saved, saved + "ogre,Ogre,30,11,2d8+4,\n"):
        regions = tab.ask("check", text=text)["regions"]
        rows = [line.partition(",")[0] for line in text.splitlines()[1:]]
        assert [(it["id"], it["from"]) for it in regions] == [
            (id, text.index(f"\n{id},") + 1) for id in rows
        ]


# The start page


def test_a_new_game_passes_its_own_tests(visit, data_folder):
    tab = visit("/start")
    assert "Ночь: &lt;1&gt;" in tab.click(do="game", title="Ночь: <1>")
    assert command("test", data_folder / "studio" / tab.query["open"]).status == 0


@pytest.mark.parametrize("example", list(start.EXAMPLES)[1:])
def test_an_example_opens_as_a_copy_with_no_mistakes(visit, example):
    tab = visit("/start")
    assert 'class="verdict sound"' in tab.click(do="example", example=example)
    assert "data-writable" in tab.read()


def test_a_link_gives_a_copy_and_never_takes_the_place_of_anything(visit, data_folder):
    tab = visit("/start", is_static=True)
    tab.click(do="upload", **uploaded("x.zip", zipped({"pack.yaml": MANIFEST, "a.rules": RULES})))
    link = re.search('data-address="(.*?)"', tab.click(do="share"))[1]
    tab.query["file"] = "a.rules"
    tab.save(RULES + "# My own work\n")
    for _ in range(2):
        assert "Someone has shared" in tab.go(link)
        tab.click(do="shared", shared=tab.query["shared"])
    kept = {it.parent.name: it.read_text() for it in data_folder.glob("studio/*/a.rules")}
    assert kept == {"mine": RULES + "# My own work\n", "mine-2": RULES}
    assert "cut short" in tab.go(link[:-9])


def test_a_strangers_pack_does_not_pass_for_a_bundled_game(visit):
    tab = visit("/start")
    files = {"pack.yaml": MANIFEST.replace("mine", "city-of-mist"), "a.rules": RULES}
    tab.click(do="upload", **uploaded("x.zip", zipped(files)))
    tab.go("/start")
    assert 'class="verdict sound"' in tab.click(do="example", example="street-talk")


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("a.zip", b"not a zip", "cannot be read"),
        ("a.pdf", b"%PDF", "is not a pack"),
        ("a.zip", {"photo.png": ""}, "is not a pack"),
        ("a.zip", {"../a.rules": ""}, "leads out of the pack"),
        ("a.zip", {"a.rules": "", "aux.rules": ""}, "cannot be the name"),
        ("a.zip", {f"{n}.rules": " " * 1_900_000 for n in range(11)}, "larger than"),
    ],
    ids=range(6),
)
def test_what_is_no_pack_is_refused_and_leaves_nothing(visit, data_folder, name, data, told):
    data = data if isinstance(data, bytes) else zipped(data)
    assert told in visit("/start").refusal(do="upload", **uploaded(name, data))
    assert not list(data_folder.glob("studio/*"))


def test_a_pack_with_mistakes_comes_in_and_goes_out_whole(visit):
    files = {"pack.yaml": "id: [", "a.rules": "move", "art/map.png": "\0"}
    tab = visit("/start")
    assert 'class="verdict error"' in tab.click(do="upload", **uploaded("x.zip", zipped(files)))
    parcel = transfer.from_file("x.zip", tab.post(do="zip").body)
    assert parcel.contents == {name: text.encode() for name, text in files.items()}


def test_each_window_keeps_to_its_own_pack_until_that_is_deleted(visit, data_folder):
    first = visit("/start")
    second = Tab(first.studio)
    second.go("/start")
    for tab, name in ((first, "one"), (second, "two")):
        tab.click(do="upload", **uploaded(f"{name}.rules", RULES.encode()))
    first.query["file"] = "one.rules"
    first.save("# One\n")
    assert (data_folder / "studio/two/two.rules").read_text() == RULES
    second.go("/start")
    assert second.post(do="remove", name="one").status == 409
    assert "no pack" in second.refusal(do="remove", name="..", sure="yes")
    second.click(do="remove", name="one", sure="yes")
    assert "There is no pack one among yours" in words(first.read())


def test_without_a_pack_serve_takes_no_flags_of_a_game():
    assert "name the pack" in command("serve", "--seed", "0").err
