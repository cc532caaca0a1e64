"""A move as the Play view tells it: briefly, and with a link on each line that can be changed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import eq

from rulewright.game.amending import Answer, Given
from rulewright.game.last_move import LastMove
from rulewright.game.log import marked, without_bare_headings
from rulewright.game.steps import Event
from rulewright.i18n.phrase import Joined, Shown, tr
from rulewright.runtime.tiles import is_map
from rulewright.web.filling import key_of

_DEEPEST = 3
_MOST_DICE = 24  # that are drawn
_NOTHING = "—"


@dataclass(frozen=True)
class Line:
    """`amend` is the key by which it can be changed."""

    kind: str
    text: Shown
    amend: str | None = None
    level: int = 0
    place: str = ""
    dice: Sequence[int] = ()
    is_hidden: bool = False


@dataclass
class Story:
    """`aside` has what else can be changed, of which so many answers were `assumed`.

    It `is_abridged` if its detail has more to tell.
    """

    title: str
    lines: list[Line] = field(default_factory=list)
    aside: list[Line] = field(default_factory=list)
    assumed: int = 0
    is_abridged: bool = False


def tell(
    label: str,
    events: Sequence[Event],
    given: Sequence[Given],
    last: LastMove | None,
    *,
    in_detail: bool,
    with_map: bool,
    goes_on: bool = False,
) -> Story:
    """`events` are those that the viewer sees, and `last` is this move if it can be amended.
    Unless `in_detail`, a map is told only if it is the latest and is asked for `with_map`.
    The move `goes_on` if a question of it is waiting."""
    opens = bool(events) and events[0].kind == "move"
    story, events = Story(events[0].text if opens else label), events[opens:]
    left = {key_of(last, at): it for at, it in enumerate(last.items)} if last else {}

    def key_for(wanted: Callable[[Given | Answer], bool]) -> str | None:
        key = next((key for key, it in left.items() if wanted(it)), None)
        left.pop(key or "", None)
        return key

    for argument in given:
        if argument.text is not None and (in_detail or argument.text != _NOTHING):
            words = Joined((argument.label, argument.text), " → ")
            story.lines.append(Line("choice", words, key_for(partial(eq, argument))))
    maps = [it for it in events if it.kind == "say" and is_map(it.text)]
    untold = maps[:-1] if with_map else maps
    briefs = {it: brief for it in events if it not in untold and (brief := it.brief) is not None}
    briefs = {it: briefs[it] for it in without_bare_headings(list(briefs), goes_on=goes_on)}
    for event in events:
        brief, text = briefs.get(event), event.text
        story.is_abridged |= brief != text
        if (shown := text if in_detail else brief) is not None:
            key = key_for(partial(_is_told_by, event)) if event.kind == "choice" else None
            story.lines.append(_line(event, shown, key, is_drawn=event in maps))
    answers = {key: it for key, it in left.items() if isinstance(it, Answer)}
    story.aside = [Line("choice", _words(it), key) for key, it in answers.items()]
    story.assumed = sum(it.assumed for it in answers.values())
    if last and (key := _key_to_form(last, left)):
        story.aside.append(Line("choice", tr("Open the move's form"), key))
    return story


def _key_to_form(last: LastMove, untold: Mapping[str, Given | Answer]) -> str | None:
    """That of the first parameter which has no line, not even as the question that it asked."""
    blank = {key: it for key, it in untold.items() if isinstance(it, Given)}
    answers = [it for it in last.items if isinstance(it, Answer)]
    asked = last.rehearsal.asked_for(last.session.engine, answers) if blank and answers else ()
    return next((key for key, it in blank.items() if it.name not in asked), None)


def _is_told_by(event: Event, item: Given | Answer) -> bool:
    facts = event.details
    if not isinstance(item, Answer) or item.text != event.text:
        return False
    how = facts.get("assumed") if item.assumed else facts.get("asked")
    return bool(how) and facts.get("by") == item.question.by


def _words(answer: Answer) -> Shown:
    return tr("{answer} (assumed)", answer=answer.text) if answer.assumed else answer.text


def _line(event: Event, text: str, amend: str | None, *, is_drawn: bool) -> Line:
    dice = event.details.get("dice", ()) if event.kind == "roll" else ()
    return Line(
        "drawn" if is_drawn else event.kind,
        marked(event, text),
        amend,
        min(event.level - (event.kind == "move"), _DEEPEST),
        f"{event.file}:{event.line}" if event.file else "",
        dice if len(dice) <= _MOST_DICE else (),
        event.hidden,
    )
