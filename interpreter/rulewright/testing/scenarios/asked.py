"""What a step expects of questions: of the one left waiting, and of those asked on the way."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulewright.compiler.engine import Ending
from rulewright.diagnostics import Diagnostic, InputError, nearest, suggest
from rulewright.export.step_words import range_of
from rulewright.i18n.phrase import Shown, tr
from rulewright.ir.types import Int
from rulewright.packs.yaml_tree import Entries, Node, Scalar, to_python
from rulewright.runtime.parse_input import folded_name, means_nothing
from rulewright.runtime.questions import Question, id_of
from rulewright.syntax.normalize import fold_word
from rulewright.testing.scenarios.expectations import differs, lacks, spelt, unexpected
from rulewright.testing.scenarios.languages import Wordings
from rulewright.testing.scenarios.naming import Naming, entries_of
from rulewright.testing.scenarios.script import Script, read_answer, what_was_asked


def unmet(script: Script, ending: Ending, expect: Entries) -> Iterator[Diagnostic]:
    naming = script.naming
    if ending.question:
        yield from _unmet(ending.question, expect.section("question"), naming)
    elif (node := expect.get("question")) is not None:
        yield differs(node.span, "status", "waiting", ending.status)
    left = list(script.asked)
    for key, details in _asks(expect):
        at = next((at for at, it in enumerate(left) if naming.fits(key, it)), None)
        if at is None:
            problem = tr("no question fits `{name}`", name=key.text)
            yield Diagnostic("unexpected", key.span, problem, what_was_asked(script.asked, naming))
        else:
            yield from _unmet(left.pop(at), details, naming)


def _asks(expect: Entries) -> Iterator[tuple[Scalar, Entries]]:
    for key, node in entries_of(expect, "asks"):
        if name := key or (node if isinstance(node, Scalar) else None):
            yield name, node if isinstance(node, Entries) else Entries(())


def is_meant(expect: Entries, naming: Naming, question: Question) -> bool:
    """Whether this is the question that a step expects to be left waiting."""
    return not any(_another(question, expect, naming))


def _another(question: Question, expect: Entries, naming: Naming) -> Iterator[Diagnostic]:
    for word in expect.words("name"):
        if fold_word(word.text) != (name := naming.names.get(question.span)):
            yield differs(word.span, "name", word.text, id_of(name))
    for word in expect.words("text"):
        yield from lacks(word, [question.prompt], naming.wordings)


def _unmet(question: Question, expect: Entries, naming: Naming) -> Iterator[Diagnostic]:
    yield from _another(question, expect, naming)
    for word in expect.words("by"):
        if word.text != (by := id_of(question.by and question.by.id)):
            yield differs(word.span, "by", word.text, by)
    if (node := expect.get("options")) is not None:
        wanted = [word.text for word in expect.words("options")]
        offered = [choice.id for choice in question.choices]
        if wanted != offered:
            yield differs(node.span, "options", spelt(wanted), spelt(offered))
    node = expect.get("default")
    if node is not None and not _is_default(question, node, naming.wordings):
        yield differs(node.span, "default", spelt(to_python(node)), _default(question))
    for word in expect.words("range"):
        low, dots, high = (part.strip() for part in word.text.partition(".."))
        least, most = (int(end) if end else None for end in (low, high if dots else low))
        if str(Int(least, most)) != (actual := str(range_of(question))):
            yield differs(word.span, "range", word.text, actual)
    for node in expect.each("rejects"):
        with suppress(InputError):
            read_answer(question, node, naming.wordings)
            problem = tr(
                "`{typed}` should be rejected, but it answers “{prompt}”",
                typed=spelt(to_python(node)),
                prompt=question.prompt,
            )
            yield unexpected(node.span, problem)


def _is_default(question: Question, node: Node, wordings: Wordings) -> bool:
    if question.default is None:
        return means_nothing(to_python(node))
    if question.kind == "text":
        return to_python(node) in list(wordings.of(question.default))
    try:
        answer = read_answer(question, node, wordings)
    except InputError:
        return False
    if question.kind == "choice":
        return sorted(answer) == sorted(question.default)
    return bool(answer == question.default)


def _default(question: Question) -> Shown:
    default: Shown = question.default
    return spelt(default) if default is None or question.kind == "choice" else default


def misnamed(step: Entries, naming: Naming) -> Iterator[Diagnostic]:
    """What can be seen without playing. A prompt may be filled with any words, so of those only
    one that looks like a slip for a name is warned of."""
    expect, known = step.section("expect"), sorted(set(naming.names.values()))
    asks = list(_asks(expect))
    for details in (expect.section("question"), *(details for _, details in asks)):
        for word in details.words("name"):
            if fold_word(word.text) not in known:
                problem = tr("no question is called `{name}`", name=word.text)
                repair = suggest(word.text, known, at=word.span)
                yield Diagnostic("unknown-name", word.span, problem, repair)
    for key, _ in (*entries_of(step, "answers"), *asks):
        if key is None or naming.is_name(key):
            continue
        if not folded_name(key.text):
            problem, repair = tr("this names no question"), tr("write some words of its prompt")
            yield Diagnostic("bad-value", key.span, problem, repair)
        elif not key.quoted and key.text.isidentifier() and not _is_in_a_text(key, naming):
            problem = tr("no question is called `{name}`", name=key.text)
            repair = tr("if this is a word of its prompt, put it in quotes")
            if nearest(key.text, known):
                repair = suggest(key.text, known, at=key.span)
            yield Diagnostic("unknown-name", key.span, problem, repair, "warning")


def _is_in_a_text(key: Scalar, naming: Naming) -> bool:
    wordings, word = naming.wordings, folded_name(key.text)
    texts = wordings.loaded.program.texts.values()
    own = (wordings.own.wording(message) for message in texts)
    return any(word in folded_name(message.source) for message in (*texts, *own))
