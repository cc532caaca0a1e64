"""The Translation view's requests. `rulewright translate` and `check` are the oracles."""

import base64
import csv
import io
import json
import re
import shutil
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from babel.messages.pofile import read_po

from rulewright.web.app import Studio
from rulewright.web.http import Request
from rulewright.web.rendering import Site
from rulewright.web.workshop import Workshop
from support import command, write_files
from web.test_views import bench_of

RULES = """
    move go "Go" (n: int)
      say "You walk very far."
      say "Rain"
      say "{n} left"
      say "Quiet"
    end
    """
MANIFEST = "format: 1\nid: walk\nversion: 1.0.0\ntitle: Walk\nlanguage: en\n"


def entry(source, text, above=""):
    return f'{above}msgctxt "move go"\nmsgid "{source}"\nmsgstr "{text}"\n\n'


BEGUN = (
    entry("Go", "Иди", "# ask Olga\n#, no-wrap\n")
    + entry("You walk far.", "Ты идёшь далеко.")
    + entry("Rain", "Дождь", "#, fuzzy\n")
    + entry("{n} left", "осталось")
    + '#~ msgid "Long gone"\n#~ msgstr "Давно нет"\n'
)


class View:
    """One window on the view, as it was when it was opened."""

    def __init__(self, studio, **query):
        self.studio = studio
        self.html = studio.respond(Request("GET", "/translation", query)).body.decode()
        self.states = json.loads(re.search(r'id="states"[^>]*>([^<]*)', self.html)[1])
        found = re.findall(r'id="source-(\w+)"[^>]*>([^<]*)', self.html)
        self.ids = {unescape(source): id for id, source in found}
        self.action = unescape(re.search(r'data-action="([^"]*)', self.html)[1])

    def post(self, address=None, **form):
        _, _, path, query, _ = urlsplit(address or self.action)
        body = urlencode(form).encode()
        return self.studio.respond(Request("POST", path, dict(parse_qsl(query)), body))

    def send(self, do, source, text, **more):
        id = self.ids[source]
        form = {"seen": self.states[id]["text"], "overrules": "", "context": "move go"} | more
        return json.loads(self.post(do=do, entry=id, text=text, source=source, **form).body)[id]


def studio_of(*packs):
    return Studio(bench_of(*packs) if packs else None, Workshop(), Site())


def texts_in(path):
    with path.open("rb") as file:
        return {it.id: (it.string, it.fuzzy) for it in read_po(file) if it.id and it.string}


@pytest.fixture
def walk(tmp_path):
    return write_files(tmp_path / "walk", {"pack.yaml": MANIFEST, "a.rules": RULES})


@pytest.fixture
def begun(walk):
    return write_files(walk, {"locale/ru.po": BEGUN})


def test_a_translation_shows_what_is_stale_faulty_or_missing(begun):
    view = View(studio_of(begun), to="ru")
    shown = {source: view.states[id] for source, id in view.ids.items()}
    assert [(source, it["status"], it["text"]) for source, it in shown.items()] == [
        ("Walk", "missing", ""),
        ("Go", "translated", "Иди"),
        ("n", "missing", ""),
        ("You walk very far.", "stale", "Ты идёшь далеко."),
        ("Rain", "stale", "Дождь"),
        ("{n} left", "faulty", "осталось"),
        ("Quiet", "missing", ""),
    ]
    assert "written for: You walk far." in shown["You walk very far."]["remarks"]
    assert "has lost <code>{n}</code>" in shown["{n} left"]["remarks"]
    assert (begun / "locale/ru.po").read_text("utf-8") == BEGUN


def test_a_key_is_checked_with_no_write_and_no_reload(walk):
    view = View(studio := studio_of(walk), to="ru")
    half = view.send("check", "{n} left", "{n, plural, one {# шаг} other {# шага}}")
    assert half["status"] == "faulty" and "few" in half["remarks"]
    assert not (walk / "locale").exists()
    edition = studio.benches[0].edition
    view.send("save", "Go", "Иди")
    doubled = view.send("check", "Rain", "l''<b>")
    assert doubled["status"] == "translated" and "apostrophes" in doubled["remarks"]
    assert "<b>x" not in view.send("check", "Rain", "{<b>x}")["remarks"]
    assert studio.benches[0].edition is edition


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_save_gives_the_file_that_the_command_and_an_editor_would(begun, tmp_path, ending):
    twin = shutil.copytree(begun, tmp_path / "twin")
    (begun / "locale/ru.po").write_text(BEGUN, "utf-8", newline=ending)
    view = View(studio_of(begun), to="ru")
    view.send("save", "Rain", "Дождь")
    assert view.send("save", "Quiet", 'Тихо "{x}"')["status"] == "faulty"
    command("translate", twin, "ru")
    expected = (twin / "locale/ru.po").read_text("utf-8")
    rain = 'msgctxt "move go"\nmsgid "Rain"'
    expected = expected.replace(f"#, fuzzy\n{rain}", rain)
    expected = expected.replace('"Quiet"\nmsgstr ""', '"Quiet"\nmsgstr "Тихо \\"{x}\\""')
    assert all(kept in expected for kept in ("# ask Olga", "no-wrap", "Давно нет"))
    assert (begun / "locale/ru.po").read_bytes() == expected.replace("\n", ending).encode()


def test_another_programs_changes_stay_and_the_same_entry_is_asked_about(begun):
    view, file = View(studio_of(begun), to="ru"), begun / "locale/ru.po"
    file.write_text(BEGUN.replace("Иди", "Ступай"), "utf-8")
    view.send("save", "Quiet", "Тихо")
    asked = view.send("save", "Go", "Шагай")
    assert (asked["refusal"], asked["theirs"]["text"]) == ("conflict", "Ступай")
    assert {"Go": ("Ступай", False), "Quiet": ("Тихо", False)}.items() <= texts_in(file).items()
    view.send("save", "Go", "Шагай", seen="Ступай", overrules="yes")
    assert texts_in(file)["Go"] == ("Шагай", False)
    assert "# Other wording: Ступай" in file.read_text("utf-8")


def test_a_file_that_has_become_unreadable_is_left_as_it_is(begun):
    view = View(studio_of(begun), to="ru")
    write_files(begun, {"locale/ru.po": 'msgid "Go\n'})
    assert "do not pair up" in view.send("save", "Quiet", "Тихо")["remarks"]
    assert (begun / "locale/ru.po").read_text("utf-8") == 'msgid "Go\n'


def test_words_for_a_text_that_has_just_changed_come_in_as_stale(walk):
    view = View(studio := studio_of(walk), to="ru")
    write_files(walk, {"a.rules": RULES.replace("Quiet", "Quiet now")})
    studio.benches[0].reload()
    view.send("save", "Quiet", "Тихо")
    assert texts_in(walk / "locale/ru.po") == {"Quiet now": ("Тихо", True)}


def test_the_page_mends_a_changed_source_with_no_command(walk):
    gone = entry("1234", "Нет").replace("go", "gone")
    write_files(walk, {"locale/ru.po": entry("Go", "Иди") + gone})
    (studio := studio_of(walk)).benches[0].check_the_rest()
    view = View(studio, to="ru")
    assert "orphaned-text" in view.html and "rulewright translate" not in view.html
    view.post(update="yes")
    assert '#~ msgstr "Нет"' in (walk / "locale/ru.po").read_text("utf-8")
    assert 'id="update"' not in View(studio, to="ru").html


def test_a_new_language_is_made_from_the_readers_and_keeps_to_that(begun):
    view = View(studio := studio_of(begun), to="Polish", lang="ru")
    assert {"Иди", "Quiet", "Undo"} & set(view.ids) == {"Иди", "Quiet"}
    view.send("save", "Иди", "Idź")
    view.send("save", "Отменить", "Cofnij")
    assert "Idź" in studio.respond(Request("GET", "/play", {"lang": "pl"})).body.decode()
    assert "Иди" in View(studio, to="pl", lang="en").ids
    View(studio, to="pl", **{"from": "en"}).send("save", "Quiet", "Cicho")
    expected = {"Go": "Idź", "Undo": "Cofnij", "Quiet": "Cicho"}
    assert texts_in(begun / "locale/pl.po") == {k: (it, False) for k, it in expected.items()}
    assert "is not a language code" in View(studio, to="../x").html


def test_a_base_is_read_only_and_gets_a_translation_pack_on_the_shelf(walk, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "data"))
    shelf = (studio := studio_of()).shelf.folder
    shutil.copytree(walk, shelf / "mine")
    manifest = MANIFEST.replace("walk", "more") + 'extends:\n  walk: "*"\n'
    write_files(shelf / "more", {"pack.yaml": manifest})
    view = View(studio, open="more", pack="walk", to="ru")
    assert view.send("save", "Go", "Иди")["refusal"] and not (shelf / "mine/locale").exists()
    base = re.search(r'name="base" value="([^"]*)', view.html)[1]
    made = view.post("/start", do="translation", base=base, to="ru").headers["Location"]
    View(studio, **dict(parse_qsl(urlsplit(made).query))).send("save", "Go", "Иди")
    assert texts_in(shelf / "walk-ru/locale/ru.po") == {"Go": ("Иди", False)}
    assert "Go on with walk-ru" in View(studio, open="more", pack="walk", to="ru").html


def test_a_spreadsheet_goes_out_and_comes_back(begun, tmp_path):
    view = View(studio_of(begun), to="ru")
    data = view.post(export=".csv").body
    twin = shutil.copytree(begun, tmp_path / "twin")
    command("translate", twin, "ru", "--csv", tmp_path / "theirs.csv")
    assert data == (tmp_path / "theirs.csv").read_bytes()
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    next(row for row in rows if row[2] == "Quiet")[3] = "Тихо"
    csv.writer(filled := io.StringIO()).writerows(rows)
    sheet = base64.urlsafe_b64encode(filled.getvalue().encode())
    assert "imported=1" in view.post(sheet=sheet, **{"sheet.name": "a.csv"}).headers["Location"]
    assert texts_in(begun / "locale/ru.po")["Quiet"] == ("Тихо", False)
