"""What the views hold, without a server or a browser."""

import gc
import random
import re
from fractions import Fraction
from html.parser import HTMLParser

import pytest

from rulewright.diagnostics import InputError
from rulewright.packs.finder import locate
from rulewright.web import catalogue, playing
from rulewright.web.pages import Pages
from rulewright.web.workshop import Result, Workshop, work_out
from rulewright.web.workspace import Bench, Work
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


def test_a_chart_has_the_homebrews_labels(tmp_path):
    house = """
        replace check power_roll
          match d4
          case 4: outcome dynamite "Legend" else strong
          case 3: outcome strong "Triumph"
          case 2: outcome weak "Scrape"
          case 1: outcome miss "Ruin"
          end
          let effect = 1
        end
        """
    bench = bench_of("city-of-mist", write_files(tmp_path, {"a.rules": house}) / "a.rules")
    for move in ("power_roll", "investigate"):
        chart = chart_of(bench, move=move, **{"from": "0", "to": "0"})
        own, base = figures(chart)["0"]
        assert own == dict.fromkeys(["Legend", "Triumph", "Scrape", "Ruin"], "25.00%")
        assert base["Ruin"] == "41.67%"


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


@pytest.mark.parametrize(
    ("parameter", "line", "ends"),
    [
        ("n: int", "", ("0", "6")),
        ("n: 2..4", "", ("2", "4")),
        ('n: int from 3..5 else "No."', "", ("3", "5")),
        ('n: int = ask number 1..99 "How many?"', "", ("1", "7")),
        ("n: int = 1", 'require n > 0 else "No."', ("1", "7")),
        ("n: int", 'require n <= 2 else "No."', ("-4", "2")),
        ("n: int", 'require n in 10..12 else "No."', ("10", "12")),
    ],
)
def test_a_chart_keeps_to_the_numbers_that_the_move_allows(tmp_path, parameter, line, ends):
    rules = f'move go({parameter})\n  {line}\n  say "{{n}}"\nend\n'
    assert chart_of(bench_of(write_files(tmp_path, {"a.rules": rules}) / "a.rules")).ends == ends


def test_what_has_no_odds_is_told_in_words(tmp_path):
    rules = """
        state coins: int = 1
        move pay(price: 1..2)
          require price <= coins else "You cannot pay {price}."
          coins -= price
        end
        """
    bench = bench_of(write_files(tmp_path, {"a.rules": rules}) / "a.rules")
    notes = [bar.note for bar in chart_of(bench).bars]
    assert notes == ["Can be made", "Refused: You cannot pay 2."]
    assert figures(chart_of(bench, of="coins"))["1"] == [{"0": "100%"}]
    pages = Pages(bench, AtOnce(), "en", None)
    assert "no outcomes to chart" in pages.render("rules", {})
    assert "refused at the sample table" in pages.render("rules", {"from": "2"})
    assert "The pack has no <code>buy</code> now" in pages.render("rules", {"move": "buy"})


def test_a_kept_game_outlives_a_new_id(serve, edit, tmp_path):
    bench = bench_of(tmp_path / "delve")
    playing.act(bench, {"run": "make_camp"}, [])
    edit("delve/pack.yaml", "id: delve", "id: dig")
    bench.reload()
    assert (bench.mistakes, bench.game.log()[0].label) == ([], "Make camp")


def test_a_saved_game_that_is_moved_away_is_left_alone_and_play_goes_on(tmp_path):
    save = tmp_path / "game.save"
    bench = Bench(Work([locate(EXAMPLES / "delve")], save=str(save)))
    playing.act(bench, {"run": "make_camp"}, [])
    kept = save.rename(tmp_path / "old.save").read_bytes()
    with pytest.raises(InputError, match="moved, deleted or replaced"):
        playing.act(bench, {"run": "make_camp"}, [])
    assert bench.game.log() == []
    playing.act(bench, {"run": "make_camp"}, [])
    bench.close()
    assert (save.exists(), (tmp_path / "old.save").read_bytes()) == (True, kept)


def test_the_odds_of_earlier_saves_are_let_go(tmp_path):
    bench, workshop = bench_of(EXAMPLES / "delve"), Workshop()
    for number in range(5):
        bench.switch("damp", number % 2 == 0)
        gc.collect()
        catalogue.view(bench.edition, bench.game, workshop, "en", {"move": "make_camp"})
        workshop._done |= dict.fromkeys(workshop._wanted, Result(None))
    assert len(workshop._done) == 1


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
