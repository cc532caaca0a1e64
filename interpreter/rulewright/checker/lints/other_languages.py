"""A text that is compared with those of a base in another language, and so never equals one.

Texts are compared by their source wording, whatever the screen shows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from rulewright.checker.lints.bodies import Code
from rulewright.checker.lints.text_flow import TYPED, Comparison, Literal, Place, TextFlow
from rulewright.diagnostics import Fix, Report, listed, loosely, with_fix
from rulewright.i18n.languages import guess_language
from rulewright.i18n.phrase import Message, Phrase, tr
from rulewright.i18n.voice import SOURCE
from rulewright.ir import typed, types
from rulewright.ir.constants import value_of
from rulewright.ir.program import Routine
from rulewright.runtime.state import Cells
from rulewright.source import Span

Catalogues = Sequence[Mapping[Message, Message]]  # one for each language


def warn_of_other_languages(
    code: Code, cells: Cells, catalogues: Callable[[], Catalogues], report: Report
) -> None:
    """`cells` is the sample table. The `catalogues` are read only if there is need."""
    flow = TextFlow(code)
    flow.follow(cells)
    catalogues = cache(catalogues)

    @cache
    def held(place: Place) -> _Held:
        return _Held(_upstream(flow, place, True), catalogues)

    @cache
    def passed(place: Place) -> list[Literal]:
        found = (it for it in _upstream(flow, place, False) if isinstance(it, Literal))
        return [it for it in found if it.span and code.is_own(it.span)]

    for comparison in flow.comparisons:
        texts = [it for place in comparison.these for it in passed(place)]
        others = [held(place) for place in comparison.those] if texts else []
        for text in texts:
            if fault := _fault(code, cells, comparison, text, others):
                report.warn("other-language", text.span, *fault)


def compared_texts(code: Code, cells: Cells) -> set[Span]:
    """Those that can come to be compared, so that another wording would change the rules."""
    flow = TextFlow(code)
    flow.follow(cells)
    sides = {place for it in flow.comparisons for place in (*it.these, *it.those)}
    reached = (it for place in sides for it in _upstream(flow, place, True))
    return {it.span for it in reached if isinstance(it, Literal) and it.span}


def _upstream(flow: TextFlow, place: Place, through_fields: bool) -> list[Place]:
    """A text that has been stored is no longer one that is only there to be compared."""
    found, seen = [place], {place}
    for each in found:
        if through_fields or not isinstance(each, typed.Field):
            fresh = [it for it in dict.fromkeys(flow.sources.get(each, ())) if it not in seen]
            found += fresh
            seen.update(fresh)
    return found


class _Held:
    """The texts that one side of a comparison can be."""

    def __init__(self, places: Iterable[Place], catalogues: Callable[[], Catalogues]) -> None:
        places = list(places)
        self.is_open = TYPED in places
        self.texts = [it for it in places if isinstance(it, Literal)]
        self.wordings = dict.fromkeys(it.wording for it in self.texts)
        self.at_start = {it.wording for it in self.texts if it.span is None}
        self.languages = {it.message.language for it in self.texts}
        self.packs = {it.message.pack for it in self.texts}
        self._catalogues = catalogues

    @cached_property
    def by_translation(self) -> dict[str, Literal]:
        return {
            loosely(SOURCE.say(Phrase(words[text.message]))): text
            for text in reversed(self.texts)
            for words in self._catalogues()
            if text.message in words
        }


def _fault(
    code: Code, cells: Cells, comparison: Comparison, text: Literal, others: list[_Held]
) -> tuple[Phrase, Phrase] | None:
    own, others = text.message, [it for it in others if it.texts]
    if all(it.packs == {own.pack} for it in others):
        return None
    if any(text.wording in it.at_start for it in others):
        return None
    for source in filter(None, (it.by_translation.get(loosely(text.wording)) for it in others)):
        if source.wording != text.wording and source.message.pack != own.pack:
            problem = tr(
                "“{text}” is how `{pack}` is translated. Rules compare its source wording,"
                " “{source}”, which this never equals",
                text=text.wording,
                pack=source.message.pack,
                source=source.wording,
            )
            return problem, _way_to_name(code, cells, comparison, text, source)
    if any(
        it.is_open or text.wording in it.wordings or own.language in it.languages for it in others
    ):
        return None
    wordings = [wording for it in others for wording in it.wordings]
    script = guess_language(text.wording)
    if not any(map(str.isalpha, text.wording)) or (
        script != "en" and script in others[0].languages
    ):
        return None
    problem = tr(
        "“{text}” is compared with texts that are written in {languages}, and equals none of them",
        text=text.wording,
        languages=listed(sorted({language for it in others for language in it.languages})),
    )
    return problem, tr(
        "write the source wording of one: {texts}", texts=listed(f'"{it}"' for it in wordings)
    )


def _way_to_name(
    code: Code, cells: Cells, comparison: Comparison, text: Literal, source: Literal
) -> Phrase:
    assert text.span
    ways = list[tuple[Span, str]]()
    node = comparison.node
    if (
        isinstance(node, typed.Compare)
        and node.operator in ("==", "!=")
        and text in comparison.these
    ):
        other = node.left if node.right.span == text.span else node.right
        for left, right in _things(code, cells, other, source.wording):
            ways.append((node.span, f"{left} {node.operator} {right}"))
    if not isinstance(node, typed.Match):  # a case is a plain value
        ways += [(text.span, name) for name in _givers(code, cells, source.wording)]
    for span, words in ways[:1]:
        hint = tr("write `{words}`, which means the same in every language", words=words)
        return with_fix(hint, Fix(span, words))
    quoted = f'"{source.message.source}"'
    hint = tr("write `{words}`. Players still see it in their own language", words=quoted)
    return with_fix(hint, Fix(text.span, quoted))


def _things(code: Code, cells: Cells, value: typed.Expr, wording: str) -> Iterator[tuple[str, str]]:
    """Two sides that tell the thing whose field has this wording, without reading the field."""
    program = code.program
    if isinstance(value, typed.CardField) and isinstance(value.card.type, types.Card):
        deck = program.decks[value.card.type.name]
        faces = (
            face for card in set(deck.cards.values()) for face in card.versions[0].faces.items()
        )
        ids = [id for id, face in faces if face.fields.get(value.field.name) == wording]
        if len(ids) == 1 and deck.cards[ids[0]].origin.module is None:
            yield value.card.span.text, f"{deck.name}.{ids[0]}"
    if not (isinstance(value, typed.Stored) and value.owner and value.field.entity):
        return
    owner = value.owner.span.text
    for declared in code.fixed_states:
        is_its_kind = types.present(declared.type) == value.owner.type
        if is_its_kind and cells.get(f"{cells.get(declared.name)}.{value.field.name}") == wording:
            yield owner, declared.name
    for rule in program.routines.values():
        match rule.versions[-1].body:  # such as `return spectrum_named("Fear")`
            case (_, typed.Return(value=typed.Call(arguments=((_, typed.Wording() as text),)))):
                is_its_kind = rule.returns == value.owner.type
                if is_its_kind and _is_plain(rule) and value_of(program, text) == wording:
                    yield owner, f"{rule.name}()"
    for declared in program.entities[value.field.entity].fields.values():
        enum = types.present(declared.type)
        if isinstance(enum, types.Enum) and not declared.per and declared.origin.module is None:
            for member in program.enums[enum.name].members.values():
                if member.origin.module is None and SOURCE.say(member.label) == wording:
                    yield f"{owner}.{declared.name}", member.name


def _givers(code: Code, cells: Cells, wording: str) -> Iterator[str]:
    """The rules and states that always give this text."""
    for rule in code.program.routines.values():
        match rule.versions[-1].body:
            case (_, typed.Return(value=typed.Wording() as text)):
                if (
                    _is_plain(rule)
                    and rule.returns == types.TEXT
                    and value_of(code.program, text) == wording
                ):
                    yield f"{rule.name}()"
    yield from (it.name for it in code.fixed_states if cells.get(it.name) == wording)


def _is_plain(rule: Routine) -> bool:
    """Whether any game can call it, with no arguments."""
    return not rule.signature and rule.origin.module is None
