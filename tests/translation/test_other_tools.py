"""A PO file that GNU gettext, translate-toolkit or polib has rewritten has lost nothing."""

import shutil
import subprocess

import polib
import pytest
from translate.storage import pypo

from support import command, write_files

NOTE = (
    "this is on a button, so keep it short - a well-known one-word verb in the imperative is best,"
    " and it should not be the same word as the one for staying in bed"
)
RULES = f"""
enum Weather
  a_long_day_of_rain
  a_long_day_of_snow
  a_long_day_of_fog
  a_long_day_of_sunshine
end
# translators: {NOTE}
move rest "Rest" (hours: int = 2, sky: Weather = a_long_day_of_fog)
  say "{{sky}}: you sleep for {{hours, plural, one {{# hour}} other {{# hours}}}}."
  choose 1
  option nap "Nap"
  option doze "Nap"
  end
  say "Old."
  say "Gone for good."
  say "Again"
  say "Again"
  say "Again"
  say "Again"
end
"""
SLEEP = "{sky}: śpisz {hours, plural, one {# godzinę} few {# godziny} many {# godzin}}."
FILE = "the rules of the camp at night.rules"


def msgcat(path, template):
    subprocess.run(["msgcat", "--width=30", "--sort-output", "-o", path, path], check=True)


def msgmerge(path, template):
    subprocess.run(["msgmerge", "-q", "--previous", "-o", path, path, template], check=True)


def toolkit(path, template):
    file = pypo.pofile.parsestring(path.read_bytes())
    for unit in file.units[1:]:
        if not unit.isobsolete():
            unit.target = unit.target  # which wraps it anew
    path.write_bytes(bytes(file))


def wrapping_notes(path, template):
    polib.pofile(str(path), wrapwidth=40).save()


def fill(path, words):
    file = polib.pofile(str(path), wrapwidth=0)
    for entry in file:
        entry.msgstr = words(entry)
    file.save()
    return file


def held(path):
    file = polib.pofile(str(path))
    return file.metadata, sorted(
        (
            it.msgctxt,
            it.msgid,
            it.msgstr,
            it.tcomment,
            "" if it.obsolete else it.comment,  # some tools drop those notes
            it.flags,
            it.obsolete,
            it.previous_msgid,
        )
        for it in file
    )


@pytest.fixture(scope="module", params=[[], ["--from", "ru"]], ids=["plain", "from"])
def made(request, tmp_path_factory):
    """A pack whose Polish has a split context, a stale and an obsolete entry and a tool's word."""
    manifest = "format: 1\nid: camp\nversion: 1.0.0\ntitle: Camp\nlanguage: en\n"
    pack = write_files(tmp_path_factory.mktemp("camp"), {"pack.yaml": manifest, FILE: RULES})
    command("translate", pack, "ru")
    fill(pack / "locale/ru.po", lambda it: {"Rest": "Отдых", "Nap": "Сон"}.get(it.msgid, ""))
    command("translate", pack, "pl", *request.param)
    words = {"Rest": "Sen", "Отдых": "Sen", "Old.": "Stare.", "Gone for good.": "Nie ma."}

    def polish(entry):
        if "option" in entry.msgctxt:
            return "Drzemka" if "option nap" in entry.msgctxt else "Półsen"
        if entry.msgid in ("Choose {count}", "Выберите {count}"):
            return "Wybierz {count}"
        return SLEEP if "you sleep" in entry.msgid else words.get(entry.msgid, "")

    file = fill(pack / "locale/pl.po", polish)
    next(it for it in file if it.msgstr == "Sen").tcomment = "or Odpoczynek?"
    file.save()
    rules = RULES.replace('"Old."', '"Older."').replace('  say "Gone for good."\n', "")
    write_files(pack, {FILE: rules})
    told = command("translate", pack, "pl", "--json").json
    assert (told["translated"], told["stale"], told["tool"]["translated"]) == (4, 1, 1)
    assert [it.msgstr for it in polib.pofile(told["file"]).obsolete_entries()] == ["Nie ma."]
    return pack


@pytest.mark.parametrize("tool", [msgcat, msgmerge, toolkit, wrapping_notes])
def test_a_file_survives_a_round_trip(made, tmp_path, tool):
    if tool in (msgcat, msgmerge) and not shutil.which(tool.__name__):
        pytest.skip("needs GNU gettext")
    pack = shutil.copytree(made, tmp_path / "camp")
    path, template = pack / "locale/pl.po", tmp_path / "camp.pot"
    before = held(path)
    blank = polib.pofile(str(path))
    blank[:] = [it for it in blank if not it.obsolete]
    for entry in blank:
        entry.msgstr, entry.flags, entry.tcomment, entry.previous_msgid = "", [], "", None
    blank.save(str(template))
    tool(path, template)
    story = command("run", pack, "rest", "--auto", "--lang", "pl").out
    assert all(words in story for words in ("Sen", "śpisz 2 godziny", "Drzemka", "Older."))
    assert command("translate", pack, "pl").status == 0
    assert held(path)[0] == before[0]
    assert held(path)[1] == before[1]
    assert [entry[3] for entry in before[1] if entry[3]] == ["or Odpoczynek?"]
