"""`translate` loses nothing of a translator's. GNU gettext says what a PO file holds."""

import random
import shutil
import subprocess

import pytest

from rulewright.diagnostics import Report
from rulewright.source import Source
from rulewright.translation.po import read_po
from support import ROOT, command, write_files

needs_gettext = pytest.mark.skipif(not shutil.which("msgcat"), reason="needs GNU gettext")
HEADER = 'msgid ""\nmsgstr "Language: ru\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
REST = 'msgctxt "move rest"\nmsgid "Rest"\n'


@pytest.fixture
def po(tmp_path):
    def po(text):
        files = {
            "pack.yaml": "format: 1\nid: p\nversion: 1.0.0\ntitle: P\nlanguage: en\n",
            "a.rules": 'move rest "Rest"\nend\n',
            "locale/ru.po": text.encode(),
        }
        return write_files(tmp_path, files) / "locale" / "ru.po"

    return po


def update(path):
    """The file's text after `translate`, which a second one leaves as it is."""
    command("translate", path.parent.parent, "ru")
    text = path.read_bytes()
    command("translate", path.parent.parent, "ru")
    assert path.read_bytes() == text
    assert b'msgid "P"' in text
    return text.decode()


def label(path):
    return command("run", path.parent.parent, "rest", "--lang", "ru").out.split("\n")[0]


def msgcat(text):
    line = ["msgcat", "--no-wrap", "--to-code=UTF-8", "--force-po", "-"]
    return subprocess.run(line, input=text.encode(), capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("charset", "typed"),
    [
        ("UTF-8", r'msgstr "\320\236\321\202\320\264\321\213\321\205"'),
        ("CHARSET", r'msgstr "\xd0\x9e\xD1\x82дых"'),
        ("UTF-8", 'msgstr "\\320"\n"\\236тдых"'),
        ("CP1251", r'msgstr "\316\362\344\373\365"'),
        ("UTF-8", 'msgstr\n"От" "дых"  # a verb?'),
        ("UTF-8", 'msgstr "От\\\nдых"'),
    ],
)
def test_a_text_is_read_as_gettext_reads_it(po, charset, typed):
    path = po(f"{HEADER.replace('UTF-8', charset)}{REST}{typed}\n")
    assert label(path) == "Отдых"
    assert 'msgstr "Отдых"' in update(path)
    assert label(path) == "Отдых"


@pytest.mark.parametrize(
    "lines",
    [
        '# msgctxt "move rest"\n# msgid "You rest."\n# msgstr "Черновик"',
        '#~ msgctxt "move rest"\n#~ msgid "Rest"\n#~ msgstr "Привал"',
        '#~ msgid "Gone"\n#~ msgstr "Раз"\n\n#~ msgid "Gone"\n#~ msgstr "Два"',
        '# why\n#. a note\n#, fuzzy\n#~| msgid "Went"\n#~ msgid "Gone"\n#~ msgstr "Нет"',
        '#~ msgid "a"\n#~ msgid_plural "b"\n#~ msgstr[0] "в"\n#~ msgstr[1] "г"',
        "#. last\n#: thoughts\n#, here\n#~ and here\n##\n#\n# C:\\\n# end",
    ],
)
def test_what_follows_the_last_entry_stays(po, lines):
    path = po(f'{HEADER}{REST}msgstr "Отдых"\n\n{lines}\n')
    assert f"\n{lines}\n" in update(path)
    assert label(path) == "Отдых"


def test_the_header_keeps_its_comments_flags_and_fields(po):
    lines = ["# Ours", "#", "#. by hand", "#, fuzzy", 'msgid ""', 'msgstr ""']
    fields = ["X-B: 1", "X-B: 2", "no colon", "Language: ru_RU", "Project-Id-Version: Our own 2"]
    typed = "\n".join([*lines, *(f'"{field}\\n"' for field in fields)])
    assert update(po(typed)).startswith(typed)


def test_an_entry_keeps_what_stands_above_it(po):
    above = '# one\n#\n#  two\n#. mine\n#: see the book\n#, no-wrap, range: 1..3\n#| msgid "Nap"\n'
    kept = above.replace(
        "#. mine\n#: see the book", "# mine\n# see the book\n#. The name of a move\n#: a.rules:1"
    )
    assert f'{kept}{REST}msgstr "Отдых"' in update(po(f'{HEADER}{above}{REST}msgstr "Отдых"'))


def test_a_blank_entry_takes_its_twins_words_and_keeps_both_comments(po):
    twin = '# old\n#~ msgctxt "move rest"\n#~ msgid "Rest"\n#~ msgstr "Отдых"\n'
    text = update(po(f'{HEADER}# new\n{REST}msgstr ""\n\n{twin}'))
    assert f'# new\n# old\n#. The name of a move\n#: a.rules:1\n{REST}msgstr "Отдых"' in text


@pytest.mark.parametrize("context", ["move rest", "move gone"])
def test_words_typed_over_the_source_wording_stay(po, context):
    assert 'msgid "Отдых"' in update(po(f'{HEADER}msgctxt "{context}"\nmsgid "Отдых"\nmsgstr ""'))


def test_an_entry_with_the_plurals_of_gettext_stays_but_is_not_shown(po):
    entry = f'{REST}msgid_plural "Rests"\nmsgstr[0] "Сон"\nmsgstr[1] "Сны"\n'
    path = po(HEADER + entry)
    assert entry in update(path)
    [found] = command("check", path.parent.parent, "--json").json["diagnostics"]
    assert (found["code"], label(path)) == ("plural-form", "Rest")


@pytest.mark.parametrize(
    "text",
    [
        f'{REST}msgstr "\\320"',
        f"{REST}msgstr",
        f'{REST}msgstr "Отдых" или сон',
        f'{REST}msgstr "Отдых "#1""',
        f'{REST}#~ msgstr "Отдых"',
        f'{REST}msgid_plural "b"\nmsgstr[1] "в"',
        f'{REST}msgstr "Отдых"\n<<<<<<< mine',
        f'domain "other"\n{REST}msgstr "Отдых"',
        "My notes on the Russian.",
    ],
)
def test_a_file_that_cannot_be_read_whole_is_left_alone(po, text):
    path = po(text)
    finished = command("translate", path.parent.parent, "ru")
    assert (finished.status, "po-syntax" in finished.err) == (1, True)
    assert path.read_bytes() == text.encode()


def test_so_is_one_that_the_pack_does_not_read(po):
    path = po(text := f'{REST}msgstr "Отдых"')
    path.parent.rename(path.parent.with_name("words"))
    path.parent.symlink_to("words")
    assert command("translate", path.parent.parent, "ru").status == 2
    assert path.read_bytes() == text.encode()


PIECES = [*"aя雨 #'{%\u2028\x85\x0c", *(rf"\{letter}" for letter in 'abfnrtv"\\')]
PIECES += [r"\033", r"\320\266", r"\x41 ", r"\61x", '" "', '"\n"', "\\\n"]
ABOVE = ["# a", "#", "#b", "#  c\u2028d", "#. f", "#: g.rules:1", "#,fuzzy no-wrap"]


def random_entry(chooser, number):
    def text():
        return '"' + "".join(chooser.choices(PIECES, k=chooser.randrange(6))) + 'x"'

    fields = [f"msgctxt {text()}"] * chooser.randrange(2) + [f'msgid "{number}" {text()}']
    plural = [f"msgid_plural {text()}", f"msgstr[0] {text()}", f"msgstr [ 1 ] {text()}"]
    fields += plural if chooser.random() < 0.2 else [f"msgstr {text()}"]
    body, previous = chooser.choice("\n ").join(fields), '#| msgid "old"\n' * chooser.randrange(2)
    if chooser.random() < 0.3:
        body = "#~ " + body.replace("\\\n", "").replace("\n", "\n#~ ")
        previous = previous.replace("#|", "#~|")
    return "\n".join([*chooser.sample(ABOVE, 3), previous + body])


@needs_gettext
def test_gettext_reads_the_same_from_what_is_written_back():
    chooser = random.Random(1)
    text = HEADER + "\n".join(random_entry(chooser, number) for number in range(300)) + "\n"
    catalogue = read_po(Source("ru.po", text), report := Report())
    assert list(map(str, report)) == []
    assert msgcat(str(catalogue)) == msgcat(text)


@needs_gettext
def test_and_from_each_bundled_translation():
    paths = sorted(ROOT.glob("rulesets/*/locale/*.po"))
    assert paths
    for text in (path.read_text("utf-8") for path in paths):
        assert msgcat(str(read_po(Source("a.po", text), Report()))) == msgcat(text)
