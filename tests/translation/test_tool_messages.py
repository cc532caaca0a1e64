"""The tool's own messages. After changing one, run tools/messages.py and translate what is new."""

import re
import runpy

import polib
import pytest

from rulewright.translation.tool_words import TOOL_CATALOGUES
from rulewright.translation.validation import faults
from support import EXAMPLES, ROOT, command

SCRIPTS = {"ru": "[А-я]", "ja": "[ぁ-ヿ一-鿿]"}


@pytest.fixture(scope="module")
def messages():
    return runpy.run_path(str(ROOT / "tools" / "messages.py"))["messages"]()


@pytest.mark.parametrize("language", SCRIPTS)
def test_every_message_is_translated_with_its_placeholders(messages, language):
    entries = polib.pofile(str(TOOL_CATALOGUES / f"{language}.po")).translated_entries()
    texts = {entry.msgid: entry.msgstr for entry in entries}
    assert sorted(texts) == sorted(source for _, source in messages)
    wrong = [
        s
        for (_, s), original in messages.items()
        if any(faults(None, original, texts[s], language))
    ]
    assert wrong == []


@pytest.mark.parametrize("language", SCRIPTS)
@pytest.mark.parametrize(
    "line",
    [
        ["run", "--help"],
        ["chek"],
        ["run", EXAMPLES / "delve", "force_a_dor"],
        ["check", EXAMPLES / "delve"],
    ],
    ids=["help", "usage", "wrong-move", "check"],
)
def test_they_follow_the_flag_or_the_locale(language, line, monkeypatch):
    by_flag = command(*line, "--lang", language)
    monkeypatch.setenv("LANG", f"{language}_XX.UTF-8")
    by_locale = command(*line)
    assert re.search(SCRIPTS[language], by_flag.out + by_flag.err)
    assert by_locale == by_flag


def test_a_language_without_a_catalogue_gets_english():
    assert command("check", EXAMPLES / "delve", "--lang", "de").out == "No mistakes found.\n"
