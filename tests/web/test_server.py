"""The server, spoken to over HTTP."""

import signal
import socket
from contextlib import closing

import pytest

import rulewright
from rulewright.cli.commands import servers
from rulewright.web import http
from support import EXAMPLES, command


def test_it_answers_only_its_own_page(serve):
    server = serve("delve")
    here = f"127.0.0.1:{server.port}"
    camp = {"run": "make_camp"}
    for host in (here, f"localhost:{server.port}", "LOCALHOST:9000"):
        cookie = server.ask(f"/?token={server.token}", Host=host).getheader("Set-Cookie")
        assert server.ask("/rules", Host=host, Cookie=cookie.partition(";")[0]).status == 200
    for host in ("example.test", f"127.0.0.1.example.test:{server.port}", f"x@{here}", ""):
        assert server.ask("/rules", Host=host).status == 403
        assert server.ask("/assets/page.js", Host=host).status == 403
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"https://{here}"):
        assert server.ask("/play", camp, Origin=origin).status == 403
        assert server.ask("/play", Origin=origin).status == 403
    assert server.ask("/play", camp, Sec_Fetch_Site="same-site").status == 403
    assert server.ask("/play", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="script").status == 403
    assert server.ask("/play", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    assert "Pick a move to begin" in server.ask("/play?run=make_camp&do=run").text
    assert server.ask("/play", camp, Origin=f"http://{here}").status == 303
    policy = server.ask("/rules").getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'none'; script-src 'self';")


def test_it_listens_on_loopback_alone():
    from rulewright.web.server import _listen

    with closing(_listen(0)) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_it_serves_no_file_but_its_assets(serve, tmp_path):
    server = serve("delve")
    assert server.ask("/assets/page.js").getheader("Content-Type").startswith("text/javascript")
    for path in (
        "/assets/../app.py",
        "/assets/..%2fapp.py",
        "/assets/%2e%2e%2ftemplates%2fframe.html",
        "/assets/..\\app.py",
        "/assets/page.js%00",
        f"/assets/{tmp_path}/delve/pack.yaml",
        "/delve/pack.yaml",
        "/pack.yaml",
    ):
        assert server.ask(path).status == 404, path


def test_a_pack_that_is_broken_from_the_start_is_served_and_comes_to_life(serve, edit):
    edit("delve/moves.rules", "hurt(hero, 2)", "hrut(hero, 2)")
    server = serve("delve")
    for view in ("/rules", "/play", "/translation"):
        assert "The pack does not load yet" in server.ask(view).text
    assert server.ask("/play", {"run": "make_camp"}).status == 422
    edit("delve/moves.rules", "hrut", "hurt")
    assert "No mistakes" in server.page_with("/play", "Force a door")


def test_it_follows_a_base_a_new_file_a_removed_one_and_a_scenario(serve, edit, tmp_path):
    server = serve("delve-house-rules")
    edit("delve/moves.rules", '"Make camp"', '"Pitch a tent"')
    server.page_with("/play", "Pitch a tent")
    extra = tmp_path / "delve-house-rules" / "more.rules"
    extra.write_text('move sing "Sing"\n  say "La."\nend\n')
    server.page_with("/play", "run-sing")
    extra.unlink()
    server.page_with("/play", lambda page: "run-sing" not in page)
    (tmp_path / "delve-house-rules" / "tests").mkdir()
    (tmp_path / "delve-house-rules" / "tests" / "a.yaml").write_text("- name: x\n  stepz: []\n")
    assert "run-listen" in server.page_with("/play", "The pack can be played, but has mistakes")


def test_an_untouched_game_follows_the_sample_table_and_a_begun_one_is_kept(serve, edit):
    server = serve("delve")
    edit("delve/start.yaml", "torches: 3", "torches: 7")
    server.page_with("/play", "7/9")
    server.ask("/play", {"run": "make_camp"})
    edit("delve/start.yaml", "torches: 7", "torches: 1")
    edit("delve/game.rules", '"Torches"', '"Lamps"')
    assert "7/9" in server.page_with("/play", "Lamps")


def test_a_base_that_is_missing_or_broken_from_the_start_is_followed(serve, edit, tmp_path):
    edit("delve/moves.rules", "hurt(hero, 2)", "hrut(hero, 2)")
    (tmp_path / "away").mkdir()
    (tmp_path / "delve").rename(tmp_path / "away" / "delve")
    server = serve("delve-house-rules")
    assert "missing-base" in server.ask("/play").text
    (tmp_path / "away" / "delve").rename(tmp_path / "delve")
    server.page_with("/play", "<mark>hrut</mark>")
    edit("delve/moves.rules", "hrut", "hurt")
    server.page_with("/play", "run-listen")


def test_the_state_file_is_followed_and_charted(serve, edit, tmp_path):
    (tmp_path / "dark.yaml").write_text("torches: 5\n")
    server = serve("delve", "--state", "dark.yaml", fresh=True)
    edit("dark.yaml", "torches: 5", "torchez: 0")
    assert "5/9" in server.page_with("/play", "<mark>torchez</mark>")
    edit("dark.yaml", "torchez", "torches")
    server.page_with("/play", "0/9")
    server.page_with("/rules?move=force_a_door", "Refused: It is too dark to try.")
    server.stop(signal.SIGTERM)


def test_a_click_on_a_stale_page_changes_nothing(serve):
    server = serve("delve")
    server.ask("/play", {"run": "make_camp"})
    server.ask("/play", {"run": "make_camp"})
    undo = {"do": "undo", "turn": server.turn()}
    assert server.ask("/play", undo).status == 303
    again = server.ask("/play", undo)
    assert (again.status, "has moved on" in again.text) == (422, True)
    assert again.text.count('class="entry done"') == 1


def test_a_save_keeps_the_game_its_modules_and_its_question(serve, tmp_path):
    server = serve("delve", "--save", "game.save")
    server.ask("/play", {"do": "module", "module": "damp", "on": "on"})
    server.ask("/play", {"do": "dice", "on": "on"})
    server.ask("/play", {"run": "make_camp"})
    server.stop()
    server = serve("delve", "--save", "game.save")
    assert "Roll d6" in server.ask("/play").text
    server.ask("/play", {"do": "answer", "answer": "2", "turn": server.turn()})
    rules = rulewright.load(tmp_path / "delve", modules=["damp"])
    with rules.open_game(tmp_path / "game.save") as game:
        assert game.state["torches"] == 2
        game.run("make_camp", dice=[1])
    server.page_with("/play", "1/9")


def test_wrong_addresses_and_forms_are_answered_with_a_page(serve):
    server = serve("delve", fresh=True)
    for query in (
        "rules?move=nope&lang=%00",
        "rules?move=brave&from=9&to=1",
        "rules?move=brave&from=0&to=99999999999999999999",
        "rules?move=brave&across=hero&arg.bonus=x&of=1%2B",
        "rules?deck=%ff&table=game",
        "play?scenario=999&log=-1",
        "play?scenario=99999999999999999999999&log=99999999999999999999999",
        "translation?to=../x&pack=y&only=z",
    ):
        assert server.ask(f"/{query}").status == 200, query
    turn = server.turn()
    for form in ({}, {"do": "x"}, {"run": "x"}, {"do": "module"}, {"do": "answer", "turn": turn}):
        assert server.ask("/play", form).status == 422, form
    assert server.ask("/play", {}, Content_Length=str(http.LONGEST_BODY + 1)).status == 413
    assert server.ask("/play", {"answer": [""] * 30_000}).status == 400


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--module", "dump"], "did you mean `damp`"),
        (["--port", "70000"], "port 70000 cannot be used"),
        (["--state", "nowhere.yaml"], "nowhere.yaml"),
    ],
)
def test_wrong_flags_are_refused_before_it_starts(flags, told):
    finished = command("serve", EXAMPLES / "delve", "--port", "0", *flags)
    assert (finished.status, told in finished.err) == (2, True)


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = command("serve", EXAMPLES / "delve", "--port", port)
    assert finished.status == 2
    assert f"another program is using port {port}" in finished.err


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(servers, "find_spec", lambda name: None)
    finished = command("serve", EXAMPLES / "delve")
    assert (finished.status, 'pip install ".[web]"' in finished.err) == (2, True)
