"""A move's form, its brief story, and changing it, without a server or a browser."""

import html
import re
from contextlib import ExitStack, closing

import pytest

from rulewright.diagnostics import InputError
from rulewright.packs.finder import locate
from rulewright.web import filling, playing
from rulewright.web.lineup import Lineup
from rulewright.web.workspace import Bench, Work
from support import EXAMPLES, write_files
from web.test_vocabulary import page_of, words
from web.test_whole_games import click, let_bots_play, secrets_in

CAMP = {
    "camp/pack.yaml": "format: 1\nid: camp\nversion: 1.0.0\ntitle: Camp\nlanguage: en\n",
    "camp/a.rules": """
        entity Item "Item"
          name "Name": text
        end
        entity Hero "Hero"
          name "Name": text
          pack "Pack": list of Item
        end
        state score "Score": int = 0
        state tries "Tries": hidden int = 0
        check dare(
          hero "Who?": Hero,
          gear "With what?": list of Item from hero.pack,
          bonus "Bonus": 0..3 = size(gear),
        )
          require bonus < 3 else "Too easy."
          let cover "Cover" = if (ask "Is it dark?" default false seldom) then 2 else 0
          score = 2d6 + bonus + cover
          tries += 1
          outcome done
        end
        move raid "Raid" uses dare
        end
        move rush "Rush" uses dare(bonus = luck)
          let luck = d2
        end
        move pack_up "Pack up" (
          hero "Who?": Hero,
          gear "Take": list of Item = pick any of hero.pack "What do you take?",
        )
          score = 10 + size(gear)
        end
        move recruit "Recruit"
          let hero = new Hero(name = "Di")
        end
        state gold "Gold": 0..99 = 5
        state food "Food": 0..20 = 5
        move lose "Lose" (item "Which?": Item)
          delete item
        end
        move greet "Greet" (
          who "Who?": Hero = pick one of (it in Hero where any(it.pack)) "Who is there?",
          times "Times": int = (ask number 1..3 "How often?") * 2,
          note "Note": optional text,
          face "Face": int from 1..d6,
        )
          score = times
        end
        """,
    "camp/start.yaml": """
        Hero:
          ada: {name: Ada, pack: [lamp, rope]}
          bo: {name: Bo, pack: [cord, axe]}
          bo_2: {name: Cy}
          cy: {name: Cy}
        Item:
          lamp: {name: Lamp}
          rope: {name: Rope}
          cord: {name: Rope}
          axe: {name: Axe}
        """,
}

DUEL = """
    deck names "Names"
    end
    card alias1x "Alias1x" in names
    end
    card alias2x "Alias2x" in names
    end
    card alias3x "Alias3x" in names
    end
    card alias4x "Alias4x" in names
    end
    entity Spy "Spy"
      hand "Hand": zone of names seen by owner
      steps "Steps": int = 0
    end
    players 2 of Spy
    upon game_start
      for spy in players
        deal 2 from names into spy.hand
      end
    end
    move creep "Creep" (mine "Which?": names from active.hand, far "Far": 1..3 = 1) by active
      active.steps += far + d6 + (ask number 0..5 "Tailwind?" default 0 seldom)
      next_turn()
    end
    rule one_of(spy: Spy) -> list of names
      return pick 1..2 of spy.hand "Which do you burn?" by spy
    end
    move burn "Burn" (spy "Whose?": Spy, some "Names": list of names = one_of(spy), n "N": int = 0)
      spy.steps += size(some) + n
    end
    move peek "Peek" (spy "Whose?": Spy, which "Which?": names from spy.hand, n "N": int = 0)
      spy.steps += n
    end
    """


@pytest.fixture
def start(tmp_path):
    write_files(tmp_path, CAMP | {"duel.rules": DUEL})
    with ExitStack() as stack:

        def start(pack="camp", *bots):
            work = Work([locate(tmp_path / pack)], seed=1, lineup=Lineup(None, bots))
            return stack.enter_context(closing(Bench(work)))

        yield start


def sent(**fields):
    """As the form sends them."""
    form = {}
    for name, value in fields.items():
        if isinstance(value, list):
            form |= {f"arg.{name}.{at}": id for at, id in enumerate(value)}
            form[f"blank.{name}"] = "[]"
        else:
            form[f"arg.{name}"] = value
    return form


def fields(bench, move, **filled):
    return {it.name: it for it in filling.form_of(bench, bench.game, move, sent(**filled)).fields}


def ids(field):
    return [option.id for option in field.options]


def pencils(bench):
    found = re.findall(r'id="amend-([^"]*)"[^>]*>([^<]*)', page_of(bench, "play"))
    return {html.unescape(text): key for key, text in found}


def story(bench, **form):
    page = page_of(bench, "play", **form)
    return words(re.search(r'<ol class="events">.*?</ol>', page, re.DOTALL)[0])


def raid(bench, **given):
    assert click(bench, do="make", move="raid", **sent(**given)) == []
    return sum(bench.game.log()[-1].dice)


def test_options_and_defaults_follow_the_fields_before_them(start):
    bench = start()
    assert fields(bench, "raid")["gear"].needs == "Who?"
    ada = fields(bench, "raid", hero="ada", gear=["lamp", "rope"])
    assert (ids(ada["gear"]), ada["bonus"].usual) == (["lamp", "rope"], "2")
    bo = fields(bench, "raid", hero="bo", gear=["lamp", "axe"])
    assert (ids(bo["gear"]), bo["gear"].chosen, bo["bonus"].usual) == (
        ["cord", "axe"],
        ["axe"],
        "1",
    )
    assert (bo["bonus"].low, bo["bonus"].high, bo["bonus"].has_default) == (0, 3, True)


def test_a_default_that_only_asks_lends_its_options_and_a_die_is_not_rolled(start):
    bench = start()
    before, found = bench.game.session.generator.getstate(), fields(bench, "greet")
    assert (ids(found["who"]), found["who"].is_asked) == (["ada", "bo"], True)
    assert (found["times"].high, found["times"].is_asked) == (None, False)
    assert "face" not in found and bench.game.session.generator.getstate() == before
    click(
        bench, do="make", move="greet", **sent(who="bo", times="7", note=""), **{"blank.note": "-"}
    )
    if bench.game.question:
        assert bench.game.question.text == "Face"
        click(bench, "1", do="answer")
    assert bench.game.log()[-1].arguments == {"who": "bo", "times": 7, "note": None}


def test_what_a_move_hands_to_its_check_has_no_field(start):
    assert list(fields(start(), "rush", hero="ada")) == ["hero", "gear"]


def test_a_list_with_nothing_ticked_is_not_asked_for_again(start):
    bench = start()
    page = page_of(bench, "play", move="pack_up", **sent(hero="ada"))
    blanks = dict(re.findall(r'name="(blank\.\w+)" value="([^"]*)"', page))
    click(bench, do="make", move="pack_up", **blanks, **sent(hero="ada"))
    assert (bench.game.question, bench.game.state["score"]) == (None, 10)


def test_a_parameter_that_was_asked_for_has_one_line_to_change(start):
    bench = start()
    click(bench, run="pack_up")
    click(bench, "ada", do="answer")
    click(bench, "lamp", do="answer")
    assert list(pencils(bench)) == ["Who? → Ada", "What do you take? → Lamp"]


def test_a_new_sheet_is_highlighted_and_only_a_real_limit_is_shown(start):
    bench = start()
    click(bench, run="recruit")
    page = page_of(bench, "play")
    assert re.findall(r'<summary [^>]*class="fresh">(\w+)', page) == ["Di"]
    assert "Gold 5 Food 5 /20" in words(page)


def test_one_question_needs_no_form(start):
    bench = start()
    assert filling.form_of(bench, bench.game, "lose", {}) is None


def test_a_refusal_keeps_the_form_open_and_the_move_as_it_was(start):
    bench = start()
    with pytest.raises(InputError, match="Too easy"):
        raid(bench, hero="ada", gear=[], bonus="3")
    assert bench.game.log() == []
    rolled = raid(bench, hero="ada", gear=[])
    with pytest.raises(InputError, match="Too easy"):
        key = pencils(bench)["Who? → Ada"]
        click(bench, do="amend", amend=key, **sent(hero="ada", gear=[], bonus="3"))
    assert bench.game.state["score"] == rolled


def test_the_story_is_brief_and_its_detail_has_the_rest(start):
    bench = start()
    raid(bench, hero="ada", gear=[])
    detail = story(bench, detail="1")
    for part in ("Bonus 0", "Is it dark? → no (assumed)", "With what? → —", "Tries 0 → 1"):
        assert part in detail and part not in story(bench)
    assert "Who? → Ada" in story(bench) and "1 answer assumed" in page_of(bench, "play")


def test_an_earlier_move_names_what_is_gone_since(start):
    bench = start()
    raid(bench, hero="ada", gear=["lamp"])
    click(bench, run="lose", **{"arg.item": "lamp"})
    assert "With what? → Lamp" in words(page_of(bench, "play"))
    assert list(pencils(bench)) == ["Which? → Lamp"]


def test_answers_and_arguments_change_with_the_same_dice(start):
    bench = start()
    rolled = raid(bench, hero="ada", gear=["lamp"], bonus="0")
    click(bench, "yes", do="amend", amend=pencils(bench)["Is it dark? → no (assumed)"])
    assert bench.game.state["score"] == rolled + 2
    key = pencils(bench)["Bonus → 0"]
    assert re.search(r'value="lamp" checked', page_of(bench, "play", amend=key))
    click(bench, do="amend", amend=key, **sent(hero="ada", gear=["lamp", "rope"], bonus=""))
    assert (bench.game.state["score"], bench.game.state["tries"]) == (rolled + 2 + 2, 1)
    assert bench.game.log()[-1].arguments == {"hero": "ada", "gear": ["lamp", "rope"]}
    with pytest.raises(InputError, match="no move to amend"):
        click(bench, "no", do="amend", amend=key)


def test_the_form_of_a_move_has_the_answers_that_its_parameters_were_given(start):
    bench = start()
    click(bench, run="raid")
    click(bench, "bo", do="answer")
    click(bench, "axe", do="answer")
    page = page_of(bench, "play", amend=pencils(bench)["Open the move's form"])
    assert re.findall(r'value="(\w+)" checked', page) == ["bo", "axe"]


def test_a_waiting_move_is_changed_and_a_stale_click_is_not_taken(start):
    bench = start(EXAMPLES / "ambush.rules")
    click(bench, do="dice", on="")
    click(bench, run="ambush")
    click(bench, "3 4", do="answer")
    key, turn = pencils(bench)["How many guards? → 0 (assumed)"], str(bench.turn)
    click(bench, "1", do="amend", amend=key)
    assert (bench.game.question, bench.game.log()[-1].outcome) == (None, "failure")
    with pytest.raises(InputError, match="moved on"):
        playing.act(bench, {"turn": turn, "do": "amend", "amend": key}, ["0"])


def test_the_switch_asks_everything_in_this_game_and_the_next(start):
    bench = start()
    click(bench, do="ask", on="")
    for _ in range(2):
        click(bench, do="make", move="raid", **sent(hero="ada", gear=[]))
        assert bench.game.question.text == "Is it dark?"
        click(bench, do="restart")


def test_namesakes_are_told_apart(start):
    bench = start()
    assert "Ada Bo Cy (bo_2) Cy (cy)" in words(page_of(bench, "play", move="raid"))
    click(bench, run="lose")
    assert "Lamp Rope (Ada) Rope (Bo) Axe" in words(page_of(bench, "play"))


def test_a_form_offers_no_secret_of_anothers(start):
    bench = start("duel.rules")
    click(bench, take="spy_1")
    hand = bench.game.state["spy_1.hand"]
    assert ids(fields(bench, "peek", spy="spy_1")["which"]) == hand
    for move in ("peek", "creep"):
        assert secrets_in(page_of(bench, "play", move=move, **sent(spy="spy_2"))) == set(hand)


def test_a_default_that_picks_from_a_hand_never_offers_the_whole_deck(start):
    bench = start("duel.rules")
    click(bench, take="spy_1")
    waiting = fields(bench, "burn")["some"]
    assert (waiting.needs, waiting.options) == ("Whose?", [])
    assert ids(fields(bench, "burn", spy="spy_1")["some"]) == bench.game.state["spy_1.hand"]
    for ticked in ([], bench.game.state["spy_1.hand"]):
        assert list(fields(bench, "burn", spy="spy_2", some=ticked)) == ["spy", "n"]


def test_a_secret_argument_is_neither_shown_to_others_nor_lost_by_their_change(start):
    bench = start("duel.rules")
    click(bench, take="spy_1")
    mine = bench.game.state["spy_1.hand"][0]
    click(bench, do="make", move="creep", **sent(mine=mine, far="2"))
    key, steps = pencils(bench)["Far → 2"], bench.game.state["spy_1.steps"]
    assert not secrets_in(page_of(bench, "play", amend=key, detail="2"))
    click(bench, do="amend", amend=key, **sent(far="3", mine=bench.game.state["spy_1.hand"][1]))
    assert bench.game.log()[-1].arguments == {"mine": mine, "far": 3}
    assert bench.game.state["spy_1.steps"] == steps + 1
    click(bench, take="spy_2")
    assert pencils(bench) == {}


def test_a_change_takes_back_the_bots_moves_and_their_answers_have_no_pencil(start):
    bench = start("duel.rules", "random")
    click(bench, do="make", move="creep", **sent(mine=bench.game.state["spy_1.hand"][0]))
    let_bots_play(bench)
    steps, lines = bench.game.state["spy_1.steps"], pencils(bench)
    assert (bench.game.turn, len(lines)) == (3, 3)
    click(bench, "4", do="amend", amend=lines["Tailwind? → 0 (assumed)"])
    state = bench.game.state
    assert (bench.game.turn, state["spy_1.steps"], state["spy_2.steps"]) == (2, steps + 4, 0)
