"""`check --format github`."""

import pytest

from support import command, write_files

WARNED = "move act\n  let n = d66\nend\n"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(rules, *flags, name="game.rules"):
        write_files(tmp_path, {name: rules})
        return command("check", tmp_path / name, "--format", "github", *flags)

    return run


def test_an_error_is_one_line_with_its_place_and_hint(check):
    finished = check("state gold: int = 0\nmove act\n  glod += 1\nend\n")
    line, summary = finished.out.splitlines()
    assert line.startswith("::error file=game.rules,line=3,col=3,title=unknown-name::")
    assert line.endswith("%0Ahint: did you mean `gold`?")
    assert (summary, finished.status) == ("1 error, 0 warnings", 1)


def test_a_warning_fails_only_when_strict(check):
    assert check(WARNED).out.startswith("::warning file=game.rules,line=2,col=11,title=d66::")
    assert (check(WARNED).status, check(WARNED, "--strict").status) == (0, 1)


def test_a_path_is_escaped(check):
    assert "file=a%2Cb%3A 5%25.rules,line=2" in check(WARNED, name="a,b: 5%.rules").out


def test_a_fault_of_a_whole_folder_has_no_line(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"empty/notes.md": "Soon."}))
    printed = command("check", "empty", "--format", "github").out
    assert printed.startswith("::error file=empty,title=not-a-pack::")


@pytest.mark.parametrize("flags", [["--json"], ["--format", "gitlab"]])
def test_wrong_usage(check, flags):
    finished = check(WARNED, *flags)
    assert finished.status == 2
    assert "usage" in finished.out + finished.err
