"""Which languages a page is in."""

import re

import pytest

from rulewright.web.pages import Pages
from rulewright.web.workshop import Workshop
from support import command, write_files
from web.test_views import bench_of
from web.test_vocabulary import page_of, words


def entries(**texts):
    return "".join(
        f'msgctxt "move {id}"\nmsgid "{a}"\nmsgstr "{b}"\n\n' for id, (a, b) in texts.items()
    )


@pytest.fixture
def bench(tmp_path):
    files = {
        "pack.yaml": "format: 1\nid: walk\nversion: 1.0.0\ntitle: Поход\nlanguage: ru\n",
        "a.rules": 'move go "Иди"\n  refuse "Нет"\nend\nmove rest "Отдых"\n  refuse "Нет"\nend\n',
        "locale/en.po": entries(go=("Иди", "Go"), rest=("Отдых", "Rest")),
        "locale/pl.po": entries(go=("Иди", "Idź"))
        + 'msgctxt "rulewright"\nmsgid "Undo"\nmsgstr "Cofnij"\n',
    }
    return bench_of(write_files(tmp_path, files))


@pytest.mark.parametrize(
    ("asked", "flag", "locale", "browser", "shown"),
    [
        ("", None, None, "", "Иди Отдых"),
        ("", None, None, "en-GB,en;q=0.9", "Go Rest"),
        ("", None, None, "en;q=0.5, de, pl;q=0.8", "Idź Rest"),
        ("", None, None, "en;q=0, *;q=0.1, <b>", "Иди Отдых"),
        ("", None, "ru-RU", "en", "Иди Отдых"),
        ("", None, "de-DE", "en", "Go Rest"),
        ("", "pl", None, "", "Idź Отдых"),
        ("", "pl,en", "ru", "ru", "Idź Rest"),
        ("PL_pl,en", "ru", None, "", "Idź Rest"),
        ("<b>", "en", None, "", "Go Rest"),
    ],
)
def test_each_text_is_in_the_first_language_that_has_it(bench, asked, flag, locale, browser, shown):
    pages = Pages(bench, Workshop(), flag, locale, accept_language=browser)
    page = pages.render("rules", {"lang": asked})
    assert " ".join(re.findall(r'id="go-move-[^>]*>([^<]*)', page)) == shown


def test_the_page_says_what_fell_back_and_to_which_language(bench):
    page = page_of(bench, "play", lang="pl,en")
    assert '<html lang="pl"' in page and "Cofnij Redo" in words(page)
    assert "Not all of this game is in Polski. English: 1 text. Русский: 3 texts." in words(page)
    assert "fell-back" not in page_of(bench, "play", lang="ru")


def test_a_po_file_that_cannot_be_read_is_not_taken_for_an_empty_one(bench, tmp_path):
    assert "cannot be read" not in page_of(bench, "translation", to="pl")
    write_files(tmp_path, {"locale/pl.po": 'msgid "Иди\nmsgstr "Idź"\n'})
    bench.reload()
    assert "cannot be read" in page_of(bench, "translation", to="pl")


def test_the_server_reads_the_browsers_languages(serve):
    page = serve("delve").ask("/play", Accept_Language="ja,en;q=0.5").text
    assert '<html lang="ja"' in page


def test_the_command_for_a_lone_file_works(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"a.rules": 'move go "Go"\n  refuse "No"\nend\n'}))
    page = page_of(bench_of("a.rules"), "translation", to="ru")
    command(*re.search("<code>rulewright (translate [^<]*)", page)[1].split())
    assert list(tmp_path.glob("*/locale/ru.po"))
