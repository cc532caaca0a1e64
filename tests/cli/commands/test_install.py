"""`rulewright install`, `uninstall`, and what `list` says of them."""

import errno
import os
import re
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rulewright
from packs.test_zips import Unmarked
from rulewright.editor.service import Editor
from rulewright.packs import installed
from rulewright.packs.files import Folder
from rulewright.packs.finder import locate
from rulewright.saves.library import Library
from rulewright.source import Source
from support import command, write_files

MINE = 'state gold "Gold": int = 0\nmove dig "Dig"\n  gold += {}\nend\n'
PLAIN = MINE.format(1)
THEFT = 'move steal "Steal"\n  gold += 100\nend\n'


def manifest(id, version="1.0", more=""):
    return f'format: 1\nid: "{id}"\nversion: "{version}"\ntitle: T\nlanguage: en\n{more}\n'


def install(id="mine", version="1.0", *flags, rules=PLAIN, more=""):
    """From a folder that is then deleted."""
    write_files(Path("sent"), {"pack.yaml": manifest(id, version, more), "a.rules": rules})
    done = command("install", "sent", *flags)
    shutil.rmtree("sent")
    return done


def install_theft(versions="any"):
    assert install("theft", rules=THEFT, more=f'extends: {{mine: "{versions}"}}').status == 0


def gold(*words):
    return command("run", *words, "--json").json["state"]["gold"]


def listed():
    return {pack["id"]: pack for pack in command("list", "--json").json["packs"]}


def test_an_id_works_as_pack_overlay_and_base_and_in_python():
    install()
    install_theft()
    write_files(Path("far"), {"pack.yaml": manifest("far", more="extends: {theft: any}")})
    assert (gold("mine", "dig"), gold("theft", "dig"), gold("far", "steal")) == (1, 1, 100)
    assert gold("mine", "steal", "--with", "theft") == 100
    assert list(rulewright.load("mine", overlays=["theft"]).moves) == ["dig", "steal"]
    assert command("translate", "mine", "de", "--out", "de", "--json").json["diagnostics"] == []
    assert "did you mean `mine`" in command("show", "Mine").err


def test_an_editor_completes_the_names_of_an_installed_base():
    install()
    text = "move more\n  gol"
    files = {"pack.yaml": manifest("far", more="extends: {mine: any}"), "b.rules": text}
    folder = write_files(Path("far").resolve(), files)
    found = Editor(Folder(folder)).completions(Source(str(folder / "b.rules"), text), len(text))
    assert "gold" in [it.text.strip() for it in found]


def test_list_tells_what_each_is():
    install()
    install_theft(">=1")
    keys = "installed", "language", "extends", "translates"
    assert [listed()["theft"][key] for key in keys] == [True, "en", {"mine": ">=1"}, None]
    assert listed()["ruined-city"]["installed"] is False
    assert re.search(r"^theft +1.0 +en +T +installed; extends mine$", command("list").out, re.M)


def test_errors_refuse_a_pack_at_its_own_file_and_warnings_are_shown():
    refused = install(rules="move dig\n  silver += 1\nend\n")
    assert (refused.status, "mine" in listed()) == (1, False)
    assert f"{Path('sent/a.rules')}:2" in refused.err
    warned = install(rules=MINE.format(1) + "state idle: int = 0\n", more="include: [map.png]")
    assert (warned.status, warned.err.count("warning[")) == (0, 2)


def test_a_flood_of_warnings_is_cut_short():
    told = install(rules=PLAIN + "".join(f"state idle_{n}: int = 0\n" for n in range(8))).err
    assert (told.count("warning["), "3 more, which `rulewright check sent`" in told) == (5, True)


@pytest.mark.parametrize("name", ["pl.po", "ruined-city", "nothing.zip"])
def test_what_is_no_pack_to_install(name, data_folder):
    Path("pl.po").write_text('msgid ""')
    assert (command("install", name).status, data_folder.exists()) == (2, False)


def test_a_base_that_only_lies_beside_it_has_to_be_installed_first():
    refused = command("install", "delve-house-rules")
    assert (refused.status, "`rulewright install delve`" in refused.err) == (1, True)
    assert [command("install", id).status for id in ("delve", "delve-house-rules")] == [0, 0]


def test_what_is_private_is_not_copied():
    write_files(Path("delve"), {"notes.txt": "secret"})
    with zipfile.ZipFile(command("install", "delve", "--json").json["file"]) as kept:
        assert ("pack.yaml" in kept.namelist(), "notes.txt" in kept.namelist()) == (True, False)


def test_ids_that_windows_would_confuse_or_refuse():
    ids = ["Mine", "mine", "CON", "nul", "мой", "МОЙ", "がけ", "かけ", "ж" * 300]
    for amount, id in enumerate(ids, 1):
        assert install(id, rules=MINE.format(amount)).status == 0
    typed = [unicodedata.normalize("NFD", id) for id in ids]
    assert [gold(id, "dig") for id in typed] == list(range(1, len(ids) + 1))
    names = {path.name for path in installed.folder().glob("*.zip")}
    assert len(names) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9-]{1,40}-[0-9a-f]{12}\.zip", name) for name in names)


@pytest.mark.parametrize(("encoding", "slash"), [("cp866", "\\"), ("utf-8", "/")])
def test_a_zip_from_windows_or_macos_plays_as_it_did(encoding, slash):
    files = {"pack.yaml": manifest("mine"), "a.rules": "event ping\n"}
    files["b.rules"] = "move call\n  emit ping\nend\n"
    files |= {f"{name}.rules": f'upon ping\n  say "{name}"\nend\n' for name in "АБЕИОЯ"}
    with zipfile.ZipFile("Мой пак.zip", "w") as archive:
        archive.comment = b"made by hand"
        archive.writestr("__MACOSX/._a.rules", "\0")
        for name, text in files.items():
            archive.writestr(Unmarked(f"пак{slash}{name}", encoding), text)
    assert command("install", "Мой пак.zip").status == 0
    assert re.findall("[А-Я]", command("run", "mine", "call").out) == [*"АБЕИОЯ"]


def test_a_lone_file_goes_by_its_name_and_brings_its_spreadsheet():
    shutil.copy("oracle/road.rules", "oracle/Моя дорога.rules")
    Path("oracle/pack.yaml").unlink()
    before = command("run", "oracle/Моя дорога.rules", "encounter", "--seed", "1")
    assert command("install", "oracle/Моя дорога.rules").status == 0
    shutil.rmtree("oracle")
    assert command("run", "Моя дорога", "encounter", "--seed", "1") == before
    assert (before.status, listed()["Моя дорога"]["version"]) == (0, None)


def test_lone_homebrew_is_told_its_base():
    install()
    write_files(Path(), {"house rules.rules": THEFT})
    assert "--extends PACK" in command("install", "house rules.rules").err
    assert command("install", "house rules.rules", "--extends", "mine").status == 0
    assert gold("house-rules", "steal") == gold("mine", "steal", "--with", "house-rules") == 100


def test_an_upgrade_keeps_saves_and_kept_games_and_drops_old_files():
    write_files(Path("sent"), {"old.rules": THEFT})
    install()
    games = Library(locate("mine")).folder
    assert gold("mine", "steal", "--save", "a.save") == 100
    assert "1.10, in place of 1.0" in install("mine", "1.10", rules=MINE.format(2)).out
    assert gold("mine", "dig", "--save", "a.save") == 102
    assert (list(rulewright.load("mine").moves), Library(locate("mine")).folder) == (["dig"], games)


def test_a_downgrade_has_to_be_forced():
    install("mine", "1.10", rules=MINE.format(2))
    assert (install("mine", "1.9").status, gold("mine", "dig")) == (2, 2)
    assert "older than" in install("mine", "1.9", "--force").err
    assert gold("mine", "dig") == 1


@pytest.mark.parametrize(
    ("version", "rules"), [("2.0", MINE.format(2)), ("1.1", MINE.replace("gold", "coin").format(2))]
)
def test_so_has_an_upgrade_that_breaks_what_builds_on_it(version, rules):
    install()
    install_theft("<2")
    install("far", rules=THEFT.replace("steal", "rob"), more="extends: {theft: any}")
    refused = install("mine", version, rules=rules)
    assert re.findall(r"installed `(\w+)` will no longer work", refused.err) == ["far", "theft"]
    assert (refused.status, gold("theft", "dig")) == (2, 1)
    forced = install("mine", version, "--force", rules=rules)
    assert (forced.status, forced.err.count("warning[conflict]")) == (0, 2)


def test_a_bundled_pack_is_replaced_only_when_asked_and_comes_back():
    assert (install("ruined-city").status, listed()["ruined-city"]["installed"]) == (2, False)
    assert install("ruined-city", "1.0", "--force").status == 0
    assert (gold("ruined-city", "dig"), listed()["ruined-city"]["replaces_bundled"]) == (1, True)
    assert [command("uninstall", "ruined-city").status for _ in range(2)] == [0, 2]
    assert listed()["ruined-city"]["language"] == "ru"


def test_an_upgrade_that_fails_leaves_the_old_one(monkeypatch):
    install()
    assert install("mine", "2.0", rules="move").status == 1

    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in install("mine", "2.0", rules=MINE.format(2)).err
    assert gold("mine", "dig") == 1


def test_so_does_one_that_is_killed_and_the_next_tidies_up(environment):
    install()
    write_files(Path("new"), {"pack.yaml": manifest("mine", "2.0"), "a.rules": MINE.format(2)})
    dies = (
        "import os; os.fsync = lambda _: os._exit(9); from rulewright.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", dies, "install", "new"], env=environment)
    assert (done.returncode, len([*installed.folder().glob(".*.tmp")])) == (9, 1)
    assert (gold("mine", "dig"), command("list").err) == (1, "")
    assert (command("install", "new").status, gold("mine", "dig")) == (0, 2)
    assert not [*installed.folder().glob(".*.tmp")]


def test_an_install_waits_for_another_and_then_sees_what_it_did():
    install("mine", "3.0", rules=MINE.format(3))
    newest = installed.path_of("mine").read_bytes()
    install("mine", "1.0", "--force")
    with ThreadPoolExecutor() as pool:
        with installed.alone():
            waiting = pool.submit(install, "mine", "2.0")
            with pytest.raises(TimeoutError):
                waiting.result(0.2)
            installed.path_of("mine").write_bytes(newest)
        assert waiting.result().status == 2
    assert gold("mine", "dig") == 3


def test_a_pack_that_is_open_is_not_disturbed_by_an_upgrade():
    install()
    files = rulewright.load("mine").loaded.main.files
    install("mine", "2.0", rules=THEFT + MINE.format(2))
    assert files.read("a.rules").decode() == MINE.format(1)


def test_a_data_folder_that_cannot_be_written(data_folder):
    data_folder.write_text("a file")
    refused = install()
    assert (refused.status, "RULEWRIGHT_DATA" in refused.err) == (2, True)
    assert (command("list").status, command("list").err) == (0, "")


def test_only_install_makes_the_data_folder(data_folder):
    assert [command(*words).status for words in (["list"], ["uninstall", "mine"])] == [0, 2]
    assert not data_folder.exists()


def test_uninstall_names_what_needs_it():
    install()
    install_theft()
    assert command("uninstall", "mine", "--json").json["needed_by"] == ["theft"]
    assert "rulewright install" in command("show", "theft").err
    assert command("uninstall", "theft", "--json").json["needed_by"] == []


def test_a_damaged_pack_is_told_of_and_can_be_replaced_or_removed():
    for mend in (install, lambda: command("uninstall", "mine")):
        install()
        installed.path_of("mine").write_bytes(b"PK")
        assert ("damaged" in command("list").err, command("show", "mine").status) == (True, 1)
        assert (mend().status, command("list").err) == (0, "")


def test_a_save_opens_on_another_account_or_says_what_to_install(monkeypatch, tmp_path):
    install()
    install_theft()
    assert gold("mine", "steal", "--with", "theft", "--save", "a.save") == 100
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "friend"))
    for id, get in (("mine", install), ("theft", install_theft)):
        told = command("run", "mine", "steal", "--save", "a.save").err
        assert f"`{id}` 1.0, which is not installed" in told
        assert "rulewright install FILE" in told
        get()
    assert gold("mine", "steal", "--save", "a.save") == 200
