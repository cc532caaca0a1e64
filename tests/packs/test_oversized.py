import zipfile

from support import command


def test_a_zip_that_unpacks_past_the_limit_is_refused_before_it_is_parsed(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(15):
            archive.writestr(f"{number}.rules", "oops\n" + "\n" * 1_900_000)
    found = command("check", tmp_path / "bomb.zip", "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["too-large"]
