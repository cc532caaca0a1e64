"""What the Play view does beside playing: tests from play, corrections, and save files."""

import html
import re
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from rulewright.packs.finder import locate
from rulewright.web.app import Studio
from rulewright.web.http import Request
from rulewright.web.rendering import Site
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench, Work
from support import command, write_files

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
