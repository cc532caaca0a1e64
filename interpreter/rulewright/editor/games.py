"""What the built-in names and the keywords of whole games mean. No pack declares them."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.checker.builtins import BUILTINS
from rulewright.checker.course import ACTIONS
from rulewright.diagnostics import Report
from rulewright.editor import meanings
from rulewright.editor.meanings import Meaning
from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.source import Source, Span
from rulewright.syntax.recovery import Recognizer

_ACTIONS = {
    "next_turn": tr("Passes the turn to that player, or to the next who is still in."),
    "eliminate": tr("Takes a player out of `players`. It does not pass the turn."),
    "finish": tr("Ends the game with those winners, or in a draw. The move runs to its end."),
}
_VIEWERS = {
    "owner": tr("The entity that has the field, or that the state is kept per."),
    "nobody": tr("No player and no role."),
}
_DEALING = (
    "deal … from … into … [refill from …]",
    tr("Moves so many cards picked by chance, or as many as there are."),
)
_RANKING = (
    "prefer highest|lowest … during …",
    tr("Takes the answer for which this is highest or lowest. `it` is each answer."),
)
_KEYWORDS: dict[str, tuple[str, Phrase]] = {
    "players": ("players 2..4 of …", tr("The entities of that kind are the seats, in order.")),
    "zone": ("zone of …", tr("Holds cards of that deck. `put` and `deal` move them.")),
    "seen": ("seen by …", tr("Only these see it. Others see only how many items it has.")),
    "put": ("put … from … into …", tr("Moves those cards. The move fails if one is not there.")),
    "deal": _DEALING,
    "refill": ("refill from …", tr("When the cards run out, all of these are taken in first.")),
    "secretly": ("secretly", tr("Only whoever answers sees the options and the answer.")),
    "strategy": ("strategy …", tr("How a bot plays. Name it with `--bot`.")),
    "prefer": ("prefer …", tr("The first line that holds and fits something legal decides.")),
    "highest": _RANKING,
    "lowest": _RANKING,
    "during": ("during …", tr("The line counts only in the questions of that move.")),
}


def players(program: p.Program) -> Iterator[Meaning]:
    if seats := program.course.seats:
        signature, note = f"players: list of {seats.entity}", tr("Those who are still in.")
        yield Meaning("players", "variable", signature, None, (seats.span,), notes=(note,))


def actions(program: p.Program) -> Iterator[Meaning]:
    if seats := program.course.seats:
        for name, taken in ACTIONS.items():
            signature = f"{name}({taken})"
            yield Meaning(name, "routine", signature, None, (seats.span,), notes=(_ACTIONS[name],))
    else:
        note = tr("Ends the game: `true` is a win for all, and `false` a loss.")
        yield Meaning("finish", "routine", "finish([won])", notes=(note,))


def built_in(program: p.Program) -> dict[str, Meaning]:
    """Every name that rules can use though no pack declares it."""
    course = program.course
    states = (program.values[field.name] for field in course.states.values())
    kept = map(meanings.declared, (*states, *course.events.values()))
    every = (*map(meanings.builtin, BUILTINS), *actions(program), *players(program), *kept)
    return {meaning.name: meaning for meaning in every}


def mover(program: p.Program) -> Iterator[Meaning]:
    """After a move's `by`."""
    if seats := program.course.seats:
        note = tr("Only the player whose turn it is makes this move, until the game is over.")
        yield Meaning("active", "constant", "by active", None, (seats.span,), notes=(note,))


def viewers() -> Iterator[Meaning]:
    """After `seen by`."""
    return (
        Meaning(it, "constant", f"seen by {it}", notes=(note,)) for it, note in _VIEWERS.items()
    )


def keyword(word: str) -> Meaning:
    if word not in _KEYWORDS:
        return Meaning(word, "keyword", "")
    signature, note = _KEYWORDS[word]
    return Meaning(word, "keyword", signature, notes=(note,))


def keyword_at(source: Source, offset: int) -> tuple[Span, Meaning] | None:
    """One that is explained, where the parser takes it for a keyword."""
    recognizer = Recognizer(Report())
    recognizer.read_file(source)
    for token in recognizer.tokens:
        is_here = token.span.start <= offset <= token.span.end and token.span.text
        if is_here and token.text in _KEYWORDS and token.type != "NAME":
            return token.span, keyword(token.text)
    return None
