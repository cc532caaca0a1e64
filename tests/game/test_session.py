"""What front ends and bots do with a session."""

from support import game_of

RULES = """
state gold: int = 0
move bet
  gold += d1000
  gold += ask number 1..3 "How much?"
  gold += d1000
end
move retire
  require gold > 0
end
"""


def test_a_clone_waits_at_the_same_question_and_is_played_apart():
    ours = game_of(RULES).session
    ours.apply("bet", dice=[500])
    twin = ours.clone()
    assert twin.question == ours.question
    assert (twin.answer(3).status, ours.cells["gold"]) == ("done", 500)
    ours.answer(1)
    assert twin.cells["gold"] - ours.cells["gold"] == 2  # the second die falls alike


def test_a_bot_is_asked_once_and_never_for_a_roll():
    session, asked = game_of(RULES).session, []
    session.real_dice = True
    step = session.apply("bet", dice=[10], bot=lambda question: asked.append(question.kind) or 2)
    assert (step.status, asked, 12 < session.cells["gold"] <= 1012) == ("done", ["number"], True)


def test_legal_moves_are_those_before_the_move_that_waits():
    session = game_of(RULES).session
    session.apply("bet")
    assert [offer.id for offer in session.legal_moves() if offer.possible] == ["bet"]
    session.answer(1)
    assert all(offer.possible for offer in session.legal_moves())
