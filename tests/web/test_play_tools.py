"""What the Play view does beside playing: tests from play, corrections, and save files."""

import base64
import html
import re
import textwrap
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from rulewright.packs.finder import locate
from rulewright.saves.store import Store
from rulewright.web.app import Studio
from rulewright.web.http import Request
from rulewright.web.rendering import Site
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Work
from support import EXAMPLES, ROOT, command, write_files

MINE = """
    state gold "Gold": int = 0
    move dig "Dig"
      gold += d6
    end
    move bet "Bet"
      say ask text "Why?"
    end
    """


class Page:
    def __init__(self, studio, **query):
        self.studio, self.query = studio, {"lang": "en"} | query

    @property
    def bench(self):
        return self.studio.benches[-1]

    def read(self, **query):
        response = self.studio.respond(Request("GET", "/play", self.query | query))
        assert response.status == 200
        return html.unescape(response.body.decode())

    def post(self, view="play", **form):
        self.read()
        turn = str(self.bench.turn)
        form = {"turn": turn} | form | ({"sure": turn} if form.get("sure") else {})
        body = urlencode(form, doseq=True).encode()
        return self.studio.respond(Request("POST", f"/{view}", self.query, body))

    def click(self, **form):
        response = self.post(**form)
        assert response.status == 303, response.body.decode()

    def press(self, id):
        name, value = re.search(f'id="{id}"[^>]* name="(.*?)" value="(.*?)"', self.read()).groups()
        self.click(**{name: value})

    def refusal(self, **form):
        response = self.post(**form)
        assert response.status == 422
        faults = re.search(r'(?s)<div id="faults".*?</div>', response.body.decode())[0]
        return html.unescape(re.sub("<.*?>", "", faults))


@pytest.fixture
def visit(tmp_path):
    write_files(tmp_path, {"mine/a.rules": MINE})
    with ExitStack() as stack:

        def visit(*packs, is_static=False, **flags):
            named = [locate(tmp_path / it if (tmp_path / it).exists() else it) for it in packs]
            bench = Bench(Work(named, **flags)) if named else None
            studio = Studio(bench, Workshop(), Site(is_static=is_static))
            return Page(stack.enter_context(closing(studio)))

        yield visit


def verdict(pack):
    assert command("check", pack, "--json").json["diagnostics"] == []
    result = command("test", pack, "--json").json
    return result["passed"], result["failed"]


def test_a_move_and_a_game_become_tests_that_pass_under_names_of_their_own(visit, tmp_path):
    page, file = visit("mine", seed=1), tmp_path / "mine/tests/played.yaml"
    page.click(run="dig")
    page.press("keep-scenario")
    assert 'href="/write?lang=en&file=tests%2Fplayed.yaml"' in page.read()
    mine = file.read_bytes().replace(b"\n", b"\r\n") + b"# mine, with no end of line"
    file.write_bytes(mine)
    page.press("keep-scenario")
    assert "already" in page.read() and file.read_bytes() == mine
    page.click(run="dig")
    page.click(run="bet")
    page.press("keep-game")
    assert "waits for an answer is left out" in page.read()
    write_files(tmp_path, {"rich.yaml": "gold: 40\n"})
    page = visit("mine", state=str(tmp_path / "rich.yaml"))
    page.click(run="dig")
    page.press("keep-scenario")
    assert file.read_bytes().startswith(mine + b"\r\n")
    assert re.findall('name: "(.*)"', file.read_text()) == ["Dig (1)", "Dig (1-2)", "Dig (1), 2"]
    assert verdict(tmp_path / "mine") == (3, 0)


OWN = "scenarios:\n  - {name: own, steps: [{run: dig, expect: {status: done}}]}\n"


@pytest.mark.parametrize(
    "held",
    ["given: {gold: 5}\n" + OWN, OWN.replace("  -", "-"), "scenarios: [", "", b"\xff\x00\xff"],
    ids=["given", "indent", "broken", "empty", "binary"],
)
def test_a_file_that_cannot_take_the_scenario_is_left_alone(visit, tmp_path, held):
    tests = write_files(tmp_path / "mine/tests", {"played.yaml": held})
    before, page = (tests / "played.yaml").read_bytes(), visit("mine")
    page.click(run="dig")
    page.press("keep-scenario")
    assert "tests/played-2.yaml" in page.read() and (tests / "played.yaml").read_bytes() == before
    (tests / "played.yaml").unlink()
    assert verdict(tmp_path / "mine") == (1, 0)


def test_a_scenario_that_would_fail_in_its_pack_is_added_only_on_request(visit, tmp_path):
    write_files(tmp_path, {"house.rules": 'replace move dig "Dig"\n  gold += 100\nend\n'})
    page = visit("mine", "house.rules")
    page.click(run="dig")
    asked = page.post(keep="1")
    assert asked.status == 409 and b"does not pass" in asked.body
    assert not (tmp_path / "mine/tests").exists()
    page.click(keep="1", sure=True)
    assert "does not pass" in page.read()


def test_only_the_host_adds_a_scenario_and_only_to_a_folder(visit, tmp_path):
    secret = 'role gm "GM"\nstate plan "Plan": int seen by gm = 7\n'
    write_files(tmp_path, {"mine/b.rules": secret, "lone.rules": MINE})
    page = visit("mine")
    page.click(run="dig")
    assert "host" in page.refusal(keep="1") and not (tmp_path / "mine/tests").exists()
    page.click(look="*")
    page.press("keep-scenario")
    page = visit("lone.rules")
    page.click(run="dig")
    assert "keep-scenario" not in page.read() and "cannot be changed" in page.refusal(keep="1")


CAMP = {
    "camp/a.rules": """
        enum Mood "Mood"
          calm "Calm"
          wild "Wild"
        end
        entity Hero "Hero"
          name "Name": text
          most "Most": int = 5
          hp "Life": 0..most = 3
          mood "Mood": Mood = calm
          asleep "Asleep": bool = false
          friend "Friend": optional Hero
          notes "Notes": list of text = []
          trust "Trust": 0..3 per Hero = 0
        end
        invariant rested "No wild sleep": all(not (h.asleep and h.mood == wild) for h in Hero)
        move rest "Rest" (hero: Hero)
          hero.hp += 1
        end
        """,
    "camp/start.yaml": "Hero: {ada: {name: Ada}, bo: {name: Bo}}\n",
}


def control(page, path):
    return re.search('(?s)<div class="rows">(.*?)</div>', page.read(correct=path))[1]


def test_each_kind_of_value_has_its_control_and_is_corrected_logged_and_undone(visit, tmp_path):
    write_files(tmp_path, CAMP)
    page = visit("camp")
    for path, shown, typed, value in [
        ("ada.hp", 'type="number" value="3" min="0" max="5"', "5", 5),
        ("ada.mood", 'value="calm" selected>Calm', "wild", "wild"),
        ("bo.asleep", 'value="no" selected', "yes", True),
        ("ada.name", 'value="Ada"', "none", "none"),
        ("ada.friend", '<option value="bo">Bo', "bo", "bo"),
        ("ada.friend", 'value="bo" selected', "", None),
        ("ada.notes", "Item 2", ["rope, long", "", "-"], ["rope, long", "-"]),
        ("ada.notes", 'value="rope, long"', ["", ""], []),
        ("ada.trust.bo", 'max="3"', "2", 2),
    ]:
        assert shown in control(page, path)
        page.click(do="correct", path=path, answer=typed)
        assert page.bench.game.state[path] == value
    assert [entry.kind for entry in page.bench.game.log()] == ["correction"] * 9
    page.click(do="undo")
    assert page.bench.game.state.get("ada.trust.bo", 0) == 0
    stops = re.findall(r'<a (?![^>]*tabindex="-1")[^>]*correct=(\w+)', page.read())
    assert stops == ["ada", "bo"]


def test_a_bad_correction_is_refused_with_its_reason(visit, tmp_path):
    write_files(tmp_path, CAMP)
    page = visit("camp")
    page.click(do="correct", path="ada.mood", answer="wild")
    before = page.bench.game.state
    for path, typed, told in [
        ("ada.hp", "6", "6 is outside 0..5, the range of Life"),
        ("ada.hp", "", "Life has no value"),
        ("ada.mood", "glum", "cannot be glum"),
        ("ada.asleep", "yes", "No wild sleep"),
        ("from-scratch", "yes", "no value from-scratch"),
    ]:
        assert told in page.refusal(do="correct", path=path, answer=typed)
    assert "moved on" in page.refusal(do="correct", path="ada.hp", answer="1", turn="0")
    assert page.bench.game.state == before


def test_a_correction_neither_shows_nor_changes_a_secret(visit, tmp_path):
    secret = """
        role gm "GM"
        state top "Top": int = 9000
        state plan "Plan": 0..top seen by gm = 7777
        invariant apart "Gold is never the plan": gold != plan
        """
    write_files(tmp_path, {"mine/b.rules": secret})
    page = visit("mine")
    assert "7777" not in page.read(correct="plan") and "=plan" not in page.read().split("<main")[1]
    for path, typed in [("plan", "1"), ("top", "5"), ("gold", "7777")]:
        assert "7777" not in page.refusal(do="correct", path=path, answer=typed)
    page.click(do="correct", path="gold", answer="3")
    page.click(look="gm")
    page.click(do="correct", path="plan", answer="1234")
    page.click(look="")
    assert "1234" not in page.read().replace(str(page.bench.turn), "").split("<main")[1]


def sent(path):
    content = base64.urlsafe_b64encode(path.read_bytes()).decode()
    return {"do": "upload", "file": content, "file.name": path.name, "file.size": len(content)}


def test_a_download_goes_on_under_the_command_and_comes_back_as_another_game(visit, tmp_path):
    page, file = visit(), tmp_path / "out.save"
    page.query["open"] = page.studio.shelf.add("mine", {"a.rules": textwrap.dedent(MINE).encode()})
    page.click(do="correct", path="gold", answer="10")
    page.click(run="bet")
    first = page.bench.kept_name
    file.write_bytes(page.post(do="download").body)
    (tmp_path / "mine.zip").write_bytes(page.post("start", do="download", name="mine").body)
    flags = "--save", file, "--abandon", "--dice", "4"
    assert command("run", tmp_path / "mine.zip", "dig", *flags).status == 0
    page.click(**sent(file))
    assert page.bench.game.state["gold"] == 14 and page.bench.kept_name != first
    file.write_bytes(page.post(do="download", game=first).body)
    assert command("run", tmp_path / "mine.zip", "--save", file, "--answer", "so").status == 0
    assert page.post(do="delete", game=first).status == 409 and first in page.read()
    assert "on the table" in page.refusal(do="delete", game=page.bench.kept_name, sure=True)
    page.click(do="delete", game=first, sure=True)
    assert [it.name for it in page.bench.library.files()] == [page.bench.kept_name]
    assert page.post("start", do="remove", name="mine", sure=True).status == 303
    page.query["open"] = page.studio.shelf.add("mine", {"a.rules": b"move nap\n  say 1\nend\n"})
    assert 'id="game-1"' not in page.read()


@pytest.mark.parametrize("is_gone", [True, False])
def test_the_packs_that_an_uploaded_save_names_are_never_loaded(visit, tmp_path, is_gone):
    house, file = tmp_path / "house.rules", tmp_path / "in.save"
    house.write_text('move steal "Steal"\n  gold += 100\nend\n')
    assert command("run", tmp_path / "mine", "steal", "--with", house, "--save", file).status == 0
    with closing(Store(file)) as store, store.transaction(write=True):
        head = store.get("game", "head")
        head["packs"][1]["place"] = str(house)
        store.put("game", "head", head)
    if is_gone:
        house.unlink()
    page = visit("mine")
    page.click(**sent(file))
    assert page.bench.game.state["gold"] == 100 and "goes on without" in page.read()
    again = visit("mine")
    again.click(do="resume", game=page.bench.kept_name)
    assert "steal" not in page.bench.edition.rules.moves | again.bench.edition.rules.moves


def test_a_save_of_format_1_opens_with_its_waiting_move(visit):
    page = visit("ruined-city")
    page.click(**sent(ROOT / "tests/saves/kept/midway/ruined-city.format-1.save"))
    assert 'id="prompt"' in page.read()


def test_a_file_that_cannot_be_played_is_named_and_nothing_is_kept(visit, tmp_path):
    good, file = tmp_path / "good.save", tmp_path / "theirs.save"
    command("run", tmp_path / "mine", "dig", "--save", good)
    whole, page = good.read_bytes(), visit("mine", is_static=True)
    with closing(Store(good)) as store, store.transaction(write=True):
        store.put("history", 1, {"made": "up"})
    for content, told in [
        (b"", "theirs.save is not a saved game"),
        (b"some notes" * 100, "theirs.save is not a saved game"),
        (whole[:-5000], "theirs.save is damaged"),
        (good.read_bytes(), "theirs.save is damaged"),
        (whole[:60] + (99).to_bytes(4) + whole[64:], "theirs.save is saved in format 99"),
        ((ROOT / "tests/saves/kept/seats/kuhn.format-3.save").read_bytes(), "a game of kuhn"),
    ]:
        file.write_bytes(content)
        assert told in page.refusal(**sent(file))
    assert page.bench.library.files() == []


def test_only_the_host_downloads_a_game_with_secrets(visit):
    page = visit(EXAMPLES / "bazaar")
    assert "host" in page.refusal(do="download")
    page.click(look="*")
    assert page.post(do="download").body.startswith(b"SQLite")


def test_the_static_site_names_no_path_and_no_command(visit, data_folder):
    page = visit("mine", is_static=True)
    shown = page.read()
    page.click(run="dig")
    (page.bench.library.folder / "torn.save").write_text("torn")
    shown = "".join(it.split("<main")[1] for it in (shown, page.read(scenario="1")))
    assert "kept in this browser" in shown and "torn.save is not" in shown
    assert str(data_folder) not in shown and "rulewright " not in shown


def test_a_switch_is_logged_by_the_modules_label_and_a_real_draw_says_whose_it_is(visit, tmp_path):
    more = """
        deck omens "Omens"
        end
        card owl "Owl" in omens
        end
        card cat "Cat" in omens
        end
        extend entity Hero
          hand "Hand": list of omens = []
        end
        module dark "After dark"
          move gift "Gift" (giver: Hero, taker: Hero)
            taker.hand += draw(omens)
          end
        end
        """
    write_files(tmp_path, CAMP | {"camp/b.rules": more})
    page = visit("camp")
    page.click(do="correct", path="ada.hp", answer="1")
    page.click(do="module", module="dark", on="")
    assert "goes on with <i>After dark</i>" in page.read() and 'id="dismiss"' not in page.read()
    page.click(do="dice", on="")
    page.click(do="make", move="gift", **{"arg.giver": "ada", "arg.taker": "bo"})
    assert '<span class="by">Bo</span> What was drawn' in page.read()
    page.click(do="answer", answer="owl")
    page.click(do="correct", path="bo.hand", answer=["owl", "cat"])
    assert "Omens: Pile − Cat" in page.read()


def test_the_homebrews_moves_come_first(visit, tmp_path):
    write_files(tmp_path, {"house.rules": 'move steal "Steal"\n  gold += 100\nend\n'})
    listed = re.findall(r'id="run-(\w+)"', visit("mine", "house.rules").read())
    assert listed == ["steal", "dig", "bet"]
