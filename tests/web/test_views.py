"""What the views hold, without a server or a browser."""

import random
import re
from fractions import Fraction
from html.parser import HTMLParser

import pytest

from rulewright.diagnostics import InputError
from rulewright.packs.finder import locate
from rulewright.web import catalogue, playing, translations
from rulewright.web.bench import Bench, Work
from rulewright.web.pages import Pages
from rulewright.web.workshop import Workshop, work_out
from support import EXAMPLES, random_answer, write_files


class AtOnce(Workshop):
    def results(self, orders):
        return [work_out(order) for order in orders]


def bench_of(*packs, **switches):
    return Bench(Work([locate(pack) for pack in packs], switches=switches, seed=1))


def chart_of(bench, **form):
    return catalogue.view(bench.edition, bench.game, AtOnce(), "en", form)["chart"]


def figures(chart):
    return {
        label: [{part.label: part.text for part in bar.parts} for bar in bars]
        for label, bars in chart.rows
    }


def test_a_chart_sweeps_the_number_around_its_default():
    chart = chart_of(bench_of(EXAMPLES / "first-move.rules"))
    assert [label for label, _ in chart.rows] == ["−2", "−1", "0", "1", "2", "3", "4"]
    assert figures(chart)["0"] == [{"strong": "16.67%", "weak": "41.67%", "miss": "41.67%"}]


def test_a_changed_move_has_its_base_beside_it_and_others_do_not():
    bench = bench_of(EXAMPLES / "delve", EXAMPLES / "delve-house-rules")
    form = {"move": "force_a_door", "of": "torches", "from": "-12", "to": "-12"}
    # A sure miss, which under the house rules costs one of three torches.
    assert figures(chart_of(bench, **form)) == {
        "−12": [{"2": "100%", "3": "0%"}, {"2": "0%", "3": "100%"}]
    }
    for move in ("listen", "brave"):
        assert not any(bar.is_base for bar in chart_of(bench, move=move).bars)


def test_the_number_of_the_roll_is_swept_before_the_moves_own():
    bench = bench_of("city-of-mist")
    view = catalogue.view(bench.edition, bench.game, Workshop(), "en", {"move": "face_danger"})
    assert view["chart"].across.id == "power"


def test_with_no_number_another_argument_is_swept(tmp_path):
    rules = """
        enum Mood
          calm "Calm"
          wild "Wild"
        end
        move dare(mood: Mood)
          require mood == wild or d4 > 1 else "No."
          outcome win "Win"
        end
        """
    chart = chart_of(bench_of(write_files(tmp_path, {"a.rules": rules}) / "a.rules"))
    assert figures(chart) == {
        "Calm": [{"Win": "75.00%", "(refused)": "25.00%"}],
        "Wild": [{"Win": "100%", "(refused)": "0%"}],
    }


def test_many_values_are_grouped_and_none_is_lost(tmp_path):
    files = write_files(tmp_path, {"a.rules": "rule big() -> int\n  return d100\nend\n"})
    (bar,) = chart_of(bench_of(files / "a.rules")).bars
    assert [part.label for part in bar.parts][::11] == ["1–9", "100"]
    assert sum(Fraction(part.detail) for part in bar.parts) == 1
    assert bar.mean == "50.50"


def test_an_estimate_is_never_shown_as_exact(monkeypatch):
    monkeypatch.setattr("rulewright.web.workshop.STEPS", 5)
    pages = Pages(bench_of(EXAMPLES / "first-move.rules"), AtOnce(), "en", None)
    page = pages.render("rules", {})
    assert "are estimates" in page
    assert "These odds are exact" not in page
    assert all(cell.startswith("~") for cell in re.findall("<td>([^<]*)", page))


def test_a_module_brings_what_it_needs_and_takes_along_what_needs_it():
    bench = bench_of("ruined-city")
    bench.switch("sewer_bandits", True)
    assert bench.edition.rules.modules == ["sewer_bandits", "sewers"]
    bench.switch("sewers", False)
    assert bench.edition.rules.modules == []


def test_a_translation_shows_what_is_stale_faulty_or_missing(tmp_path):
    def entry(source, text, flag=""):
        return f'{flag}msgctxt "move go"\nmsgid "{source}"\nmsgstr "{text}"\n\n'

    entries = entry("Go", "Иди") + entry("You walk far.", "Ты идёшь далеко.")
    entries += entry("Rain", "Дождь", "#, fuzzy\n") + entry("{n} left", "осталось")
    rules = """
        move go "Go" (n: int)
          say "You walk very far."
          say "Rain"
          say "{n} left"
          say "Quiet"
        end
        """
    manifest = "format: 1\nid: walk\nversion: 1.0.0\ntitle: Walk\nlanguage: en\n"
    write_files(tmp_path, {"pack.yaml": manifest, "a.rules": rules, "locale/ru.po": entries})
    rows = translations.view(bench_of(tmp_path).edition, "ru", {})["rows"]
    assert [(row.source, row.status, row.text) for row in rows] == [
        ("Go", "translated", "Иди"),
        ("You walk very far.", "stale", "Ты идёшь далеко."),
        ("Rain", "stale", "Дождь"),
        ("{n} left", "faulty", "осталось"),
        ("Quiet", "missing", ""),
        ("Walk", "missing", ""),
    ]


class Ids(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name == "id"]


@pytest.mark.parametrize(
    ("pack", "lang"), [("city-of-mist", "ja"), ("precious-junk", "ru"), ("ruined-city", "en")]
)
def test_every_page_of_a_bundled_pack_renders_and_so_does_random_play(pack, lang):
    bench, chooser = bench_of(pack), random.Random(pack)
    pages = Pages(bench, Workshop(), lang, None)  # which is not started, so charts stay pending
    for module in bench.edition.program.modules:
        playing.act(bench, {"do": "module", "module": module, "on": ""}, [])
    for _, items in catalogue.contents(bench.edition, lang):
        for item in items:
            assert 'class="remark' not in pages.render("rules", {item.kind: item.id}), item.id
    for _ in range(25):
        ids = Ids(pages.render("play", {})).found
        assert len(ids) == len(set(ids))
        form, answers = {"do": "abandon", "turn": str(bench.turn)}, []
        if question := bench.game.question:
            if (answer := random_answer(question, chooser)) is not None:
                answer = chooser.choice(["yes", "no"]) if question.kind == "yes_no" else answer
                form["do"], answers = "answer", answer if type(answer) is list else [str(answer)]
        else:
            form = {"run": chooser.choice([id[4:] for id in ids if id.startswith("run-")])}
        try:
            assert playing.act(bench, form, answers) == []
        except InputError as fault:
            assert fault.diagnostics[0].code == "bad-answer"
    assert any(entry.kind == "move" for entry in bench.game.log())
