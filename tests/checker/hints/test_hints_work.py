"""A hint, when followed, works: its diagnostic goes, and no other comes.

The `.txt` files beside this one hold the cases, with a blank line after each:

    «wrong|right»      the edit that follows the hint; each further `|right` is another way
    $1                 in `right`, the hint's first piece of code, exactly as it is shown
    $1⟨a⟩ $1⟨old→new⟩  the same with its `…` filled in, or with an example's name changed
    @ name             starts a file. Those under `hb/` are homebrew, and `hb2/` is over that

A case with no edit has a `Fix`. One that starts indented is the steps of a move. All are checked
beside `game.rules`.
"""

import re
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest

from hint_inventory import PACKAGE, Hint, code_offering_hints
from rulewright import RulewrightError
from rulewright.i18n import phrase
from rulewright.packs.editing import PackFiles
from rulewright.packs.files import Folder, InMemory
from rulewright.testing.scenarios.checking import check_files
from support import command, without_unused, write_files

HERE = Path(__file__).parent
GAME = (HERE / "game.rules").read_text("utf-8")
MOVE = "move m(hero: Hero, n: int, sure: bool)\n{}\nend"
MANIFEST = "format: 1\nid: {}\nversion: 1.0.0\ntitle: A pack\nlanguage: en\n"
EDIT = re.compile(r"«([^»]*)»")
PIECE = re.compile(r"\$(\d)((?:⟨[^⟩]*⟩)*)")
CASES = {
    f"{file.stem}:{text.count(chr(10), 0, found.start()) + 1}": found[0].rstrip("\n")
    for file in sorted(HERE.glob("*.txt"))
    for text in [file.read_text("utf-8")]
    for found in re.finditer(r"(?:.+\n)+", text)
}


def files_of(case):
    parts = re.split(r"^@ (.+)\n", MOVE.format(case) if case[0] == " " else case, flags=re.M)
    files = {"game.rules": GAME} | ({"own.rules": parts[0]} if parts[0] else {})
    files |= dict(zip(parts[1::2], parts[2::2], strict=True))
    packs = ["base", *sorted({name.split("/")[0] for name in files if name.startswith("hb")})]
    if packs[1:] and "hb/pack.yaml" not in files:
        files.setdefault("pack.yaml", MANIFEST.format("base"))
        for under, over in pairwise(packs):
            files[f"{over}/pack.yaml"] = MANIFEST.format(over) + f"extends: {{{under}: any}}\n"
    return files


def checked(files, with_oversights):
    packs = defaultdict(dict)
    for name, text in files.items():
        pack, name = name.split("/") if name.startswith("hb") else ("base", name)
        packs[pack][name] = text
    found = check_files([InMemory(own, pack) for pack, own in packs.items()])
    return [it for it in found if with_oversights or without_unused([it])]


def messages_in(shown):
    if isinstance(shown, phrase.Phrase):
        yield shown.message
        for value in shown.values.values():
            yield from messages_in(value)


def with_places(work):
    """What `work` finds, and the place in our source of each part of the first one's hint."""
    places = {}

    def message(source):
        made, caller = phrase.Message(source), sys._getframe(2)
        places[id(made)] = made, Path(caller.f_code.co_filename), caller.f_lineno
        return made

    with mock.patch.object(phrase, "_tool_message", message):
        found = work()
    parts = (
        places[id(it)] for each in found[:1] for it in messages_in(each.repair) if id(it) in places
    )
    return found, {
        Hint(file.relative_to(PACKAGE).as_posix(), line, it.source) for it, file, line in parts
    }


@cache
def drawn(name):
    files = files_of(EDIT.sub(lambda edit: edit[1].split("|")[0], CASES[name]))
    with mock.patch.dict("os.environ", RULEWRIGHT_CACHE="off"):
        return files, *with_places(lambda: own_faults(name, files))


def own_faults(name, files):
    """The cases of oversights are held to those too, which the others are spared."""
    found = checked(files, name.startswith("oversights"))
    return [it for it in found if it.severity == "error" or it.file != "base/game.rules"]


def followed(case, way, pieces):
    def piece(found):
        code = pieces[int(found[1]) - 1]
        for change in re.findall("⟨([^⟩]*)⟩", found[2]):
            old, _, new = change.rpartition("→")
            assert (old or "…") in code
            code = code.replace(old or "…", new, 1)
        return code

    def edit(found):
        rights = found[1].split("|")[1:]
        return PIECE.sub(piece, rights[min(way, len(rights) - 1)])

    return files_of(EDIT.sub(edit, case))


@pytest.mark.parametrize("name", CASES)
def test_following_the_hint_mends_the_fault(name):
    case, (files, found, _) = CASES[name], drawn(name)
    assert found, "the case draws nothing"
    first, mended = found[0], []
    pieces = re.findall("`([^`]+)`", first.hint)
    if edits := EDIT.findall(case):
        is_removal = any(piece in edit.split("|")[0] for piece in pieces for edit in edits)
        assert "$" in case or is_removal, f"the case does not use its hint: {first}"
        mended += [followed(case, way, pieces) for way in range(max(it.count("|") for it in edits))]
    if fix := first.fix:
        file = next(name for name, text in files.items() if text == fix.span.source.text)
        text = files[file]
        mended.append(files | {file: text[: fix.span.start] + fix.text + text[fix.span.end :]})
    assert mended, f"there is no fix: {first}"
    for each in mended:
        left = own_faults(name, each)
        assert not left, f"after “{first.hint}”: {left[0]}"


def run_with_places(*arguments):
    """The first piece of code in the hint that a command gives, and where that hint is made."""
    (found,), places = with_places(lambda: raised_by(*arguments))
    return found.hint.split("`")[1], places


def raised_by(*arguments):
    raised = RulewrightError.__init__
    with mock.patch.object(RulewrightError, "__init__", autospec=True, side_effect=raised) as made:
        assert command(*arguments).status != 0
    return made.call_args.args[0].diagnostics


@pytest.fixture(scope="module")
def at_the_command_line(tmp_path_factory):
    """Hints that mend a command: for each, the command as mended, and where the hint is made."""
    rules = GAME + "module hard\n  state fever: int = 0\nend\n"
    folder = write_files(
        tmp_path_factory.mktemp("hints"), {"cave.rules": rules, "rich.yaml": "gold: 9"}
    )
    run = "run", folder / "cave.rules", "haggle", "--state"
    path, first = run_with_places(*run, folder / "ricch.yaml")
    odds = "odds", folder / "cave.rules", "haggle", "--of", "fever"
    flags, second = run_with_places(*odds)
    return [((*run, path), first), ((*odds, *flags.split()), second)]


def test_following_the_hint_mends_the_command(at_the_command_line):
    assert [command(*mended).status for mended, _ in at_the_command_line] == [0, 0]


@pytest.fixture(scope="module")
def naming_a_file(tmp_path_factory):
    """A pack's files, the name that the hint offers in place of a bad one, and where it is made."""
    folder = write_files(tmp_path_factory.mktemp("names"), {"game.rules": GAME})
    files = PackFiles(Folder(folder))

    def refused():
        with pytest.raises(RulewrightError) as raised:
            files.create("my:moves?.rules")
        return raised.value.diagnostics

    (found,), places = with_places(refused)
    return files, found.hint.split("`")[-2], places


def test_the_name_that_a_hint_offers_can_be_a_file(naming_a_file):
    files, name, _ = naming_a_file
    files.create(name)
    assert sorted(files.names()) == ["game.rules", "my-moves.rules"]


def test_every_hint_that_offers_code_has_a_case(at_the_command_line, naming_a_file):
    tried = {hint for name in CASES for hint in drawn(name)[2]}
    tried.update(hint for _, hints in at_the_command_line for hint in hints)
    tried.update(naming_a_file[2])
    hints = list(code_offering_hints())
    assert len(hints) > 150
    untried = [f"{it.file}:{it.line} {it.words}" for it in hints if it not in tried]
    assert not untried, "add a case for each of these:\n" + "\n".join(untried)
