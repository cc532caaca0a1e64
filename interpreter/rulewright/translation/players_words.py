"""Which of the tool's own messages a pack's players see: in a story, in its questions and in the
page's Play view. What tells of a mistake, or is for the pack's author, is left out."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from rulewright.ir.program import Program
from rulewright.translation.tool_words import files_of_words


class Words(NamedTuple):
    """All that is in some `files`, and `others` from files that are mostly about mistakes."""

    files: Collection[str]
    others: Collection[str]


ALWAYS = Words(
    (
        "cli/play/dialogue.py", "compiler/workings.py", "game/log.py", "game/view.py",
        "i18n/triggers.py", "i18n/voice.py", "runtime/events.py", "web/bars.py",
        "web/templates/play.html", "web/templates/story.html", "web/templates/table.html",
        "web/templates/filling.html", "web/story.py",
    ),
    (
        "Choose {count}", "{prompt} ({left} left)", "no option is open", "Roll {dice}",
        "nothing can be chosen for “{prompt}”", "{value} cannot be chosen for “{prompt}”",
        "What was drawn ({source})?", "reroll {before} → {after}", "at random", "Spend",
        "{purse} is {held}, too little to pay {amount}", "there is not enough to pay for this",
        "this can be done only {times, plural, one {once} other {# times}} until: {event}",
        "this move is only for those who have “{ability}”", "Undone: {move}", "Redone: {move}",
        "Play", "Rules", "Language", "Now possible: {moves}", "Only for {name}",
        "{who} answers in secret", "A secret answer", "the reason is a secret", "the game is over",
        "The game is won", "The game is lost", "The game ends in a draw",
        "The move is made again with the same dice.", "Nothing has changed.",
    ),
)  # fmt: skip
WITH_DECKS = Words(
    (),
    (
        "{count, plural, one {# card} other {# cards}}", "{deck}: there is no card left to draw",
        "{deck}: the discards are shuffled back in", "discarded: {cards}", "put on top: {cards}",
        "shuffled back in: {cards}", "out of the game: {cards}", "{deck}: discards",
        "{who} draws {cards}",
    ),
)  # fmt: skip
WITH_PLAYERS = Words(
    ("compiler/lower_turns.py", "web/templates/turn.html", "web/turns.py"),
    (
        "The game is over. {count, plural, =1 {Winner} other {Winners}}: {names}",
        "it is the turn of {who}", "Plays at random", "Looks ahead",
        "The move is made again with the same dice. The bots' moves since are taken back.",
    ),
)  # fmt: skip
NOT_FOR_PLAYERS = (
    "`{id}` is not there to be drawn", "name one that is still there", "Copied, with warnings",
    "there is no option `{name}`", "This pack has no moves.", "Scenario", "Copy", "Copied",
    "Copy as scenario", "Copy as scenario from here",
    "Save it in the pack as `tests/NAME.yaml`, and `rulewright test` plays it.",
    "A scenario has every secret of the game, so only the host may see it.",
)  # fmt: skip


def words_in_play(program: Program) -> set[str]:
    groups = [ALWAYS]
    groups += [WITH_DECKS] if program.decks else []
    groups += [WITH_PLAYERS] if program.course.seats else []
    files = {name for group in groups for name in group.files}
    words = {word for word, places in files_of_words().items() if files.intersection(places)}
    return words.union(*(group.others for group in groups)).difference(NOT_FOR_PLAYERS)
