"""The static site: its Python side and its builder, and then the whole of it in Chromium."""

import json
import os
import re
import subprocess
import sys
from base64 import urlsafe_b64encode
from contextlib import closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from site_builder import building, image, payload

from rulewright.packs.archive import zipped
from rulewright.web.browser import Application, work_out
from support import ROOT
from web.chromium import browser  # noqa: F401
from web.static_site import served
from web.test_browser import press
from web.test_whole_games import RACE

TOSS = """state tosses "Tosses": 0.. = 0
move toss "Toss"
  tosses += 1
  if d4 == 1
    outcome rare "Rare"
  else
    outcome usual "Usual"
  end
end
"""


class Page:
    """What the site's scripts do, without a browser."""

    def __init__(self, name, rules, *, follows_a_stop=False):
        self.application, self.name = Application(follows_a_stop), name
        file = {"file.name": f"{name}.rules", "file": urlsafe_b64encode(rules.encode())}
        self.opened = self.application.respond(
            "POST", "/start", urlencode({"do": "upload", **file}), ""
        )

    def ask(self, view, **form):
        self.here = f"/{view}?open={self.name}"
        answer = self.application.respond("POST" if form else "GET", self.here, urlencode(form), "")
        return answer["body"].decode()

    def due(self, kind):
        return self.application.status(self.here)[kind]

    def close(self):
        self.application.close()


def test_odds_go_to_another_worker_and_back_and_can_be_stopped():
    with closing(Page("toss", TOSS)) as page:
        application = page.application
        assert (page.opened["status"], page.opened["address"]) == (200, "/write?open=toss")
        assert "data-pending" in page.ask("rules") and page.due("odds") == "due"
        application.take_order()
        assert page.due("odds") == "taken"
        page.ask("rules", odds="stop")
        application.deliver(None)  # as the page does, having ended that worker
        assert page.due("odds") == ""
        page.ask("rules", odds="go")
        application.deliver(work_out(application.take_order()))
        assert {"25%", "75%"} <= set(re.findall(r"\d+%", shown := page.ask("rules")))
        assert "data-pending" not in shown


def test_another_tabs_edit_is_loaded_and_then_checked(data_folder):
    with closing(Page("toss", TOSS)) as page:
        page.ask("rules")
        page.application.do_chore(page.here)
        stamp = page.application.stamp(page.here)
        assert page.due("chore") == ""
        (data_folder / "studio/toss/toss.rules").write_text(TOSS.replace('"Toss"', '"Flip it"'))
        page.application.follow_files()
        assert page.application.stamp(page.here) != stamp
        assert "Flip it" in page.ask("rules") and page.due("chore") == "check"


def test_bots_play_in_view_and_rest_after_a_stop():
    with closing(Page("race", RACE)) as page:
        page.ask("play", do="restart", players=2, **{"seat.1": "eager", "seat.2": "eager"})
        assert page.application.status("/write?open=race")["chore"] != "bot"
        page.application.do_chore(page.here)
        game = re.search('data-game="(.+?)"', page.ask("play"))[1]
    with closing(Page("race", RACE, follows_a_stop=True)) as page:
        page.ask("play", do="rejoin", game=game)
        assert page.due("chore") == ""
        page.ask("play", do="wake")
        decisions = 0
        while page.due("chore") == "bot":
            page.application.do_chore(page.here)
            decisions += 1
        assert decisions == 4  # the first to take three steps has taken one


def test_a_build_replaces_only_an_earlier_build_and_has_a_limit(tmp_path):
    (tmp_path / ".git").mkdir()
    building.put({"index.html": b"1", "old/a.js": b""}, tmp_path)
    (tmp_path / "CNAME").touch()
    building.put({"index.html": b"2", "new/a.js": b""}, tmp_path)
    with pytest.raises(building.Refused, match="at most"):
        building.put({"index.html": bytes(25_000_001)}, tmp_path)
    assert set(os.listdir(tmp_path)) == {".git", "CNAME", "index.html", "new", building.RECORD}
    (tmp_path / building.RECORD).unlink()
    with pytest.raises(building.Refused, match="other files"):
        building.build(tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"2"


CODES = """
    en en-GB ru ja de de-CH pt pt-BR pt-PT pt-AO es-MX es-419 zh zh-TW zh-Hans zh-Hant-HK sr sr-Latn
    nb nn no ar he iw pl cy ga lt lv sl uk ko hi-Latn ca-ES-valencia az-Cyrl fil tl ht qaa tlh xx br
""".split()
ABOUT_LANGUAGES = """
import json, sys
from rulewright.i18n import languages as it
from rulewright.web.rendering import _language_name as name
codes = sys.argv[1:]
print(json.dumps([
    [name(code), it.plural_examples(code), it.gettext_plural_forms(code), it.is_language(code),
     it.matching(code, codes), str(it.language_hint(code).values)]
    for code in codes
] + [it.code_of_name(name) for name in ("Welsh", "польский", "ドイツ語")]))
"""


def test_what_is_shipped_of_babel_answers_as_all_of_it_does(tmp_path):
    whole = {name: data for name, data in payload.files().items() if name.startswith("app/babel/")}
    image.write(payload.trimmed(whole), tmp_path)

    def answers(*first):
        path = os.pathsep.join(map(str, [*first, ROOT / "interpreter"]))
        line = [sys.executable, "-c", ABOUT_LANGUAGES, *CODES]
        return json.loads(subprocess.check_output(line, env=os.environ | {"PYTHONPATH": path}))

    assert (found := answers(tmp_path / "app")) == answers()
    assert found[-3:] == ["cy", "pl", "de"]


def test_work_outlives_a_reload_another_tab_a_shared_link_and_the_network(browser, site_folder):
    def add_move(page, title):
        page.locator(".cm-content").press("Control+End")
        page.keyboard.insert_text(f'move added "{title}"\n  tosses += 1\nend\n')
        page.keyboard.press("Control+s")
        expect(page.locator(".if-saved")).to_be_visible()

    with closing(browser.new_context(locale="en-US")) as context:
        context.set_default_timeout(60_000)
        wrong = []
        context.on("weberror", lambda it: wrong.append(it.error))
        context.on("console", lambda it: it.type == "error" and wrong.append(it.text))
        first, second = context.new_page(), context.new_page()
        with served(site_folder) as address:
            first.goto(address)
            manifest = b"format: 1\nid: toss\nversion: 1.0.0\ntitle: Toss\nlanguage: en\n"
            pack = zipped({"pack.yaml": manifest, "toss.rules": TOSS.encode()})
            file = {"name": "toss.zip", "mimeType": "application/zip", "buffer": pack}
            first.locator("#upload").set_input_files(file)
            press(first, "Open and check", "Share a link")
            link = first.locator("#shared-link").input_value()
            add_move(first, "Mine")

            second.goto(link)
            press(second, "Open it")
            add_move(second, "Theirs")
            first.locator("#to-play").click()
            press(first, "Mine")
            first.evaluate("navigator.serviceWorker.ready.then(() => {})")

        context.new_cdp_session(first).send("Network.clearBrowserCache")
        first.reload()
        expect(first.locator("#now h2")).to_have_text("Mine")
        first.goto(f"{address}#/rules?open=toss-2")
        expect(first.locator("#go-move-added")).to_have_text("Theirs")
        expect(first.locator("#reading")).to_contain_text("25%")
    assert wrong == []
