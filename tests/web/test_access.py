"""The server answers only whoever has the address that it printed."""

import hmac
import os
import re
import stat
from pathlib import Path

from rulewright.web.guard import Access


def test_no_route_answers_without_the_cookie(serve, data_folder):
    server = serve("delve")
    name, _, value = server.cookie.partition("=")
    paths = ["/", "/rules", "/play", "/translation", "/changes", "/assets/page.js", "/nowhere"]
    wrong = ["", f"{name}=", f"{name}={value[:-1]}", f"{name}=é", f"rulewright-1={value}"]
    for path in [*paths, "/?token=", "/?token=%C3%A9%ff", f"/play?token={server.token[:-1]}"]:
        for cookie in wrong:
            for form in (None, {"run": "make_camp"}):
                refusal = server.ask(path, form, Cookie=cookie)
                assert (refusal.status, refusal.getheader("Set-Cookie")) == (403, None), path
    assert "open the address that it printed" in refusal.text
    assert not re.search("(?i)delve|[0-9a-f]{32}", refusal.text)
    assert "Pick a move to begin" in server.ask("/play").text and not data_folder.exists()


def test_the_token_is_exchanged_for_a_cookie_and_leaves_the_address(serve):
    server = serve("delve")
    answer = server.ask(f"/rules?move=brave&token={server.token}&lang=ru", Cookie="")
    assert (answer.status, answer.getheader("Location")) == (303, "/rules?move=brave&lang=ru")
    cookie, *flags = answer.getheader("Set-Cookie").split("; ")
    assert cookie.startswith(f"rulewright-{server.port}=") and server.token not in cookie
    assert {"HttpOnly", "SameSite=lax"} <= set(flags)
    assert server.ask(f"//a/b?token={server.token}").getheader("Location") == "/a/b"
    assert server.ask("/play?token=old").getheader("Location") == "/play"
    assert server.token not in server.ask("/play").text


def test_only_the_key_of_an_open_page_outlasts_a_restart(serve):
    first = serve("delve")
    key = re.search(r'data-key="(\w+)"', first.ask("/play").text)[1]

    def proof(server):
        challenge = server.ask("/play", Cookie="").getheader("Rulewright-Challenge")
        return hmac.new(key.encode(), challenge.encode(), "sha256").hexdigest()

    old_proof = proof(first)
    first.stop()
    second = serve("delve", "--port", first.port)
    assert second.ask("/play", Cookie=first.cookie).status == 403
    assert second.ask(f"/?token={first.token}", Cookie="").status == 403
    assert second.ask("/changes", Cookie="", Rulewright_Proof=old_proof).status == 403
    admission = second.ask("/changes", Cookie="", Rulewright_Proof=proof(second))
    assert admission.getheader("Set-Cookie").startswith(second.cookie + ";")


def test_the_key_is_the_users_own_and_differs_by_port(monkeypatch):
    assert Access(1).page_key == Access(1).page_key != Access(2).page_key
    file = Path(os.environ["RULEWRIGHT_CACHE"], "workbench.key")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    assert Access(1).page_key != Access(1).page_key
