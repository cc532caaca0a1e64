"""docs/examples/court is the same game as one written without zones, players or turns."""

import random
from collections import Counter

import rulewright
from support import EXAMPLES, ROOT

SEATS = {"player_1": "ann", "player_2": "bob", "player_3": "cy", "player_4": "di"}


def take_turn(game, luck):
    """Plays any legal card. Gives the answers by the kind of thing asked for."""
    while True:
        answers, step = {}, game.run("play")
        while question := step.question:
            ids = [option.id for option in question.options]
            answers[question.text] = answer = luck.choice(ids or range(2, 9))
            step = game.answer(answer)
        if step.status == "done":
            return answers


def test_the_same_cards_and_answers_give_the_same_game():
    short = rulewright.load(EXAMPLES / "court")
    long = rulewright.load(ROOT / "tools/benchmarks/games/court")
    for seed in range(40):
        luck, new, old = random.Random(seed), short.new_game(seed), long.new_game()
        dealt = [new.state[f"{seat}.hand"][0] for seat in SEATS]
        old.run("deal", draws=[*new.state["aside"], *dealt])
        while not new.over:
            draws, pile = new.state[f"{new.active}.hand"][-1:], Counter(new.state["court.pile"])
            answers = take_turn(new, luck)
            answers["Play which card?"] = answers.get("Which card?")
            next_draw = [] if new.over else new.state[f"{new.active}.hand"][-1:]
            draws += pile - Counter([*new.state["court.pile"], *next_draw])  # for a Prince
            step = old.run("take_turn", draws=draws)
            while step.question:
                answer = answers[step.question.text]
                step = old.answer(SEATS.get(answer, answer))
            assert step.status == "done"
            for seat, name in SEATS.items():
                assert new.state[f"{seat}.played"] == old.state[f"{name}.played"]
                assert (seat in new.state["eliminated"]) == old.state[f"{name}.out"]
        assert [SEATS[seat] for seat in new.winners] == [old.state["winner"]]
