import zipfile

import pytest

from rulewright.source import Source
from rulewright.syntax.nesting import too_deep
from support import ROOT, command, write_files


def test_a_zip_that_unpacks_past_the_limit_is_refused_before_it_is_parsed(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(15):
            archive.writestr(f"{number}.rules", "oops\n" + "\n" * 1_900_000)
    found = command("check", tmp_path / "bomb.zip", "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["too-large"]


def found_in(folder, files):
    found = command("check", write_files(folder, files), "--json").json["diagnostics"]
    return [(each["code"], each["line"]) for each in found]


def test_an_oversized_file_is_too_large(tmp_path):
    assert found_in(tmp_path, {"a.rules": b"#" * 2_000_001}) == [("too-large", 1)]


def test_every_kind_of_file_counts_towards_the_size_of_a_pack(tmp_path):
    names = [name.format(n) for n in range(4) for name in ("{}.rules", "tests/{}.yaml", "{}.po")]
    assert found_in(tmp_path, dict.fromkeys(names, b"?" * 1_700_000)) == [("too-large", 1)]


@pytest.mark.parametrize("deep", ["let n = " + "(" * 500, "if true\n" * 500])
def test_deep_nesting_in_a_large_pack_is_refused_before_the_rest_is_parsed(tmp_path, deep):
    files = {"a.rules": "oops\n" * 50_000, "b.rules": f"move act\n{deep}"}
    assert [code for code, _ in found_in(tmp_path, files)] == ["too-deep"]


@pytest.mark.parametrize("deep", ["[" * 100, "{a: " * 100, "- " * 100])
def test_deep_nesting_in_large_yaml_is_refused_before_the_rest_is_parsed(tmp_path, deep):
    files = {"a.rules": "move act\nend", "start.yaml": "a: b: c\n" * 20_000 + deep}
    assert found_in(tmp_path, files) == [("too-deep", 20_001)]


def test_the_quick_look_accuses_no_sound_file():
    texts = [file.read_text("utf-8") for file in (ROOT / "rulesets").rglob("*.rules")]
    texts.append("move act\nlet n = [\n" + "if true then 1 else 2,\n" * 500 + "]\nend")
    texts.append(f'move act\nsay "{"(" * 500}" # {"[" * 500}\n' + "if (true)\nend\n" * 500 + "end")
    assert too_deep(Source("all.rules", "\n".join(texts))) is None
