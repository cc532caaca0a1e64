"""Run every command once, as installed in this Python, and check what it gives.

Usage: python smoke.py. `tools/smoke` sets up a Python to run it in. It needs the extras `web` and
`lsp`, works in a temporary folder, and touches neither the user's cache nor their games.
"""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import urllib.request
import zipfile
from pathlib import Path

WINDOWS = sys.platform == "win32"
PATIENCE = 180  # seconds for one process, after which it is killed
PROGRAM = [sys.executable, "-m", "rulewright"]
PACK = "Ann's D&D мод"
RULES = """\
state hits: int = 0

move shoot "Shoot"
  match 2d6
  case 6-: say "Miss."
  case 7+: hits += 1
  end
end
"""
RACE = """\
entity Runner "Runner"
end

players 2 of Runner

move dash "Dash" by active
  if d6 >= 5
    finish(active)
  else
    next_turn()
  end
end
"""
steps, tried = [], set()


def step(function):
    steps.append(function)
    return function


def require_quiet(errors):
    assert "Traceback" not in errors, errors
    assert not re.search(r"rulewright[/\\]\S+\.py:\d+: \w*Warning", errors), errors


@contextlib.contextmanager
def started(*words, **settings):
    tried.add(words[0])
    with tempfile.TemporaryFile() as errors:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
        process = subprocess.Popen([*PROGRAM, *words], **streams | settings)
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            process.terminate()
            process.wait()
            watchdog.cancel()
            errors.seek(0)
            process.errors = errors.read().decode(errors="replace")
            require_quiet(process.errors)


def run(*words, status=0, typed="", **settings):
    with tempfile.TemporaryFile() as file:  # a pipe would be held open by any worker that hangs
        with started(*words, stdout=file, **settings) as process:
            process.communicate(typed.encode())
        file.seek(0)
        out = file.read().decode()
    assert process.returncode == status, f"{words}: {process.returncode}\n{out}{process.errors}"
    return out


def data(*words, **settings):
    return json.loads(run(*words, "--json", **settings))


def hits(save):
    return int(re.search(r"hits: (\d+)", run("export", "range.rules", "state", "--save", save))[1])


@step
def bundled_packs():
    assert "city-of-mist" in run("list")
    assert "investigate" in run("show", "city-of-mist")
    move = data("run", "city-of-mist", "investigate", "power=-1", "--dice", "6,5", "--auto")
    assert move["outcome"] == "strong"
    assert "match" in run("explain", "band-gap")


@step
def new_prints_commands_that_the_shell_can_run():
    printed = [line.strip() for line in run("new", PACK).splitlines()]
    commands = [line for line in printed if line.startswith("rulewright ")]
    assert len(commands) == 2, printed
    for line in commands:
        line = line.replace("rulewright", f'"{sys.executable}" -m rulewright', 1)
        done = subprocess.run(line, shell=True, input=b"", capture_output=True, timeout=PATIENCE)
        assert done.returncode in (0, 3), (line, done)  # 3: the move asks a question


@step
def check_fmt_and_test():
    Path("untidy.rules").write_bytes(RULES.replace("  ", "\t").replace("\n", "\r\n").encode())
    assert "No mistakes" in run("check", "*.rules", "--strict")
    assert data("fmt", "*.rules")["changed"] == ["untidy.rules"]
    assert Path("untidy.rules").read_bytes() == RULES.encode()
    assert data("test", PACK)["passed"] >= 1


@step
def odds_simulate_diff_and_playtest():
    assert data("odds", "range.rules", "shoot", "--of", "hits")["rows"][0]["values"]["1"] == "7/12"
    asked = ["simulate", "range.rules", "shoot", "--of", "hits", "--seed", "1", "--trials", "3000"]
    assert data(*asked, "--jobs", "2")["values"] == data(*asked)["values"]
    Path("more").mkdir()
    Path("more/rest.rules").write_text('move rest "Rest"\n  hits = 0\nend\n')
    assert [c["id"] for c in data("diff", "range.rules", "more/rest.rules")["changes"]] == ["rest"]
    assert data("playtest", "range.rules", "--games", "3", "--moves", "4")["moves"] == 12


@step
def balance_and_a_bot():
    Path("race.rules").write_bytes(RACE.encode())
    asked = ["balance", "race.rules", "--games", "300", "--seed", "1"]
    rows = data(*asked, "--jobs", "2")["rows"]
    assert rows == data(*asked)["rows"]
    assert sum(seat["wins"] for seat in rows[0]["seats"]) == 300
    for _ in range(2):  # the second time, over its own file
        run(*asked, "--out", "report.html")
    assert "Wins by seat" in Path("report.html").read_text("utf-8")
    assert "Winner" in run("play", "race.rules", "--bot", "random", "--bot", "search")


@step
def dice_with_no_pack():
    rolled = data("roll", "4к6kh3", "-1", "--dice", "1,2,3,4", "--times", "2")["results"]
    assert (len(rolled), rolled[0]["value"]) == (2, 8)
    assert data("odds", "2d6 >= 7")["rows"][0]["values"]["true"] == "7/12"


@step
def sheet_spares_a_handwritten_page():
    Path("range.html").write_text("precious")
    run("sheet", "range.rules", status=2)
    assert Path("range.html").read_text() == "precious"
    run("sheet", "range.rules", "--force")
    run("sheet", "range.rules")
    assert "Shoot" in Path("range.html").read_text("utf-8")


@step
def translate_and_pack():
    for _ in range(2):  # the second time, over their own files
        assert Path(data("translate", PACK, "fr")["file"]).is_file()
        run("pack", PACK, "--out", "shared.zip")
    with zipfile.ZipFile("shared.zip") as archive:
        assert {"pack.yaml", "tests/moves.yaml", "locale/fr.po"} <= set(archive.namelist())
    assert data("test", "shared.zip")["passed"] >= 1


@step
def install_upgrade_and_uninstall():
    run("new", "Сон")
    run("pack", "Сон", "--out", "sent.zip")
    os.rename("Сон", "unsent")
    assert [data("install", it)["replaced"] for it in ("sent.zip", "unsent")] == [None, "0.1.0"]
    assert data("test", "Сон")["passed"] == 1
    run("uninstall", "Сон")
    run("show", "Сон", status=2)


@step
def play_save_and_export():
    save = "игра #1.save"
    run("run", "range.rules", "shoot", "--dice", "6,6", "--save", save)
    run("play", "range.rules", "--save", save, "--real-dice", typed="shoot\n5 5\n")
    assert hits(save) == 2
    run("export", "range.rules", "log", "--save", save, "--out", "log.md")
    assert Path("log.md").read_text("utf-8").count("Shoot") >= 2


def play_on_a_terminal():
    ours, theirs = os.openpty()
    words = ["play", "range.rules", "--save", "terminal.save", "--real-dice"]
    with started(*words, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"}) as table:
        os.close(theirs)
        for keys in (b"shoot\r", b"6 6\r", b"\x04"):
            shown = b""
            while b"\x1b[?2004h" not in shown:  # the line editor is ready
                shown += os.read(ours, 4096)
            os.write(ours, keys)
        assert table.wait() == 0
    assert hits("terminal.save") == 1


@step
def serve():
    with started("serve", "range.rules", "--port", "0") as server:
        lines = (re.search(rb"http://127\.0\.0\.1:\S+", line) for line in server.stdout)
        address = next(filter(None, lines))[0].decode()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        browser = urllib.request.build_opener(*handlers)

        def page(address):
            with browser.open(address, timeout=PATIENCE) as answer:
                return answer.read().decode()

        assert "Shoot" in page(address)
        Path("range.rules").write_text(RULES.replace("Shoot", "Fire"))
        while "Fire" not in page(address):
            time.sleep(0.2)
    Path("range.rules").write_bytes(RULES.encode())


@step
def lsp():
    with started("lsp") as server:

        def send(method, params, **more):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | more)
            server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            server.stdin.flush()

        def receive():
            headers = []
            while line := server.stdout.readline().strip():
                headers.append(line)
            size = re.search(rb"Content-Length: (\d+)", b" ".join(headers))[1]
            return json.loads(server.stdout.read(int(size)))

        send("initialize", {"capabilities": {}}, id=1)
        assert "capabilities" in receive()["result"]
        uri = Path("range.rules").resolve().as_uri()
        uri = re.sub("/([A-Z]):", lambda drive: f"/{drive[1].lower()}%3A", uri)  # as VS Code does
        text = RULES.replace("7+", "8+")
        document = {"uri": uri, "languageId": "rulewright", "version": 1, "text": text}
        send("textDocument/didOpen", {"textDocument": document})
        told = receive()["params"]
        assert (told["uri"], [d["code"] for d in told["diagnostics"]]) == (uri, ["band-gap"]), told
        send("shutdown", None, id=2)
        receive()
        send("exit", None)
        assert server.wait() == 0


@step
def a_reader_that_has_gone():
    with started("explain") as process:
        process.stdout.close()
        assert process.wait() == 1
    assert process.errors == "", process.errors


def the_language_of_windows():
    """`tools/smoke wine` sets Windows to Russian. It has none of the variables that say so."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    bare = {name: value for name, value in os.environ.items() if name not in variables}
    assert "Команды" in run("--help", env=bare)


def every_command_was_run():
    listed = re.findall(r"^  (\w+)  ", run("--help").partition("\nCommands")[2], re.M)
    assert listed and not set(listed) - tried, set(listed) - tried


def main():
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    print(f"Python {sys.version.split()[0]} on {sys.platform}")
    if not WINDOWS:
        step(play_on_a_terminal)
    if "--in-russian" in sys.argv:
        step(the_language_of_windows)
    failed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as top, contextlib.chdir(top):
        for name in ("RULEWRIGHT_PATH", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(name, None)
        os.environ.update(
            RULEWRIGHT_CACHE=os.path.join(top, "cache"),
            RULEWRIGHT_DATA=os.path.join(top, "data"),
            LANGUAGE="en",
            PYTHONWARNINGS="default::DeprecationWarning",
        )
        Path("range.rules").write_bytes(RULES.encode())
        for each in (*steps, every_command_was_run):
            try:
                each()
                print(f"ok      {each.__name__}")
            except Exception:
                failed += 1
                print(f"FAILED  {each.__name__}\n{traceback.format_exc()}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
