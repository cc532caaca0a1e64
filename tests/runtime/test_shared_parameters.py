from support import game_of

RULES = """
    entity Hero
      awake: bool = true
    end
    check try(hero "Who tries?": Hero from (h in Hero where h.awake) else "Asleep.")
      outcome done
    end
    move climb(hero: Hero, height "How high?": int) uses try
    end
"""
START = "Hero: {ada: {}, bo: {}, cy: {awake: false}}"


def test_a_listed_parameter_keeps_the_label_and_the_list_of_the_check():
    question = game_of(RULES, START).run("climb").question
    assert (question.text, [o.id for o in question.options]) == ("Who tries?", ["ada", "bo"])


def test_it_refuses_before_the_moves_own_questions():
    assert game_of(RULES, START).run("climb", {"hero": "cy"}).reason == "Asleep."
