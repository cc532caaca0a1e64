"""What a move's guard can tell without running it."""

import pytest

from rulewright.runtime.chance import Chance
from rulewright.runtime.questions import Answers
from rulewright.runtime.transaction import Run
from runtime.playing import HEROES, PARTY, lines
from support import rules_of

TABLE = HEROES + "state gold: 0..9 = 1; event dawn; deck loot; end; card gem in loot; end; "
TABLE += 'rule rich(); require gold > 5 else "poor"; gold -= 5; end; '


def reason(body, parameters="", **arguments):
    """With no arguments for its parameters, what bars the move whatever they are."""
    rules = rules_of(lines(f"{TABLE}move go({parameters}); {body}; end"), PARTY)
    cells, move = rules.cells(), rules.program.routines["go"]
    before = dict(cells)
    run = Run(cells, Chance(lambda: pytest.fail("a guard used the generator")), Answers())
    engine = rules.engine
    refusal = engine.refusal(run, move, arguments) if arguments else engine.closed(run, move)
    assert (cells, run.undo) == (before, {})
    return refusal and rules.voice.say(refusal.reason)


@pytest.mark.parametrize(
    "body",
    [
        'require gold > 5 else "poor"; gold = 0',
        "rich(); gold += d6",
        'let need = 2 + gold; if gold < need; refuse "poor"; end; let card = draw(loot)',
        'pay 3 from gold else "poor"',
        'limit 1 per dawn; require gold > 5 else "poor"',
        'for hero in Hero; require hero.wounds > 0 else "poor"; hero.wounds -= 1; end',
        'say "Hm."; rich()',
    ],
)
def test_a_refusal_before_any_die_or_change_is_found(body):
    assert reason(body) == "poor"


@pytest.mark.parametrize(
    "body",
    [
        "gold = 9; rich()",
        'require d6 > 6 else "poor"',
        'if ask "Pay?"; rich(); end',
        'if ask "Leave?"; return; end; rich()',
        'if ask "Work first?"; gold = 9; end; rich()',
        "if gold == 1; return; end; rich()",
        "for hero in Hero; gold += 4; end; rich()",
    ],
)
def test_a_move_that_might_pass_or_that_rolls_first_is_not_barred(body):
    assert reason(body) is None


def test_a_refusal_that_owes_nothing_to_the_arguments_bars_the_move():
    assert reason('require hero.wounds > 0 else "well"; rich()', "hero: Hero") == "poor"


def test_a_refusal_that_depends_on_an_argument_bars_only_that_argument():
    body = 'require price <= gold else "dear"; gold -= price'
    assert reason(body, "price: int") is None
    assert reason(body, "price: int", price=1) is None
    assert reason(body, "price: int", price=2) == "dear"


def test_an_argument_outside_its_list_is_refused():
    parameters = 'n: int from [1, 2] else "no such"'
    assert reason("gold = n", parameters, n=3) == "no such"
