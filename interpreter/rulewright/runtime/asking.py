"""The questions of `ask`, `pick`, `choose` and `spend`, and that for a missing parameter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rulewright import limits
from rulewright.i18n.phrase import Joined, Named, Shown, tr
from rulewright.ir import typed, types
from rulewright.ir.value import Items, Value
from rulewright.runtime import lists
from rulewright.runtime.components import Components
from rulewright.runtime.copies import unnumbered
from rulewright.runtime.events import Answered, Event, Told
from rulewright.runtime.questions import NO_ANSWER, Choice, Kind, Question, id_of
from rulewright.runtime.secrecy import only_for
from rulewright.runtime.state import without
from rulewright.runtime.transaction import Failed, Refused, Run
from rulewright.source import Span

_YES_NO = (Choice("yes", True), Choice("no", False))
_TRUTHS = True, False
_COST, _CHOICE_COST = 60, 10

Amount: TypeAlias = tuple[int | None, int | None]  # no fewest is just the most; no most is any


def _counts(amount: Amount, available: int) -> tuple[int, int, bool]:
    """The fewest and most to take of so many, and whether taking none would be too few."""
    fewest, most = amount
    most = available if most is None else max(most, 0)
    fewest = most if fewest is None else min(max(fewest, 0), most)
    return min(fewest, available), min(most, available), fewest > 0


def nothing_to_pick(prompt: Shown) -> Shown:
    return tr("nothing can be chosen for “{prompt}”", prompt=prompt)


class Asker:
    """One place in the rules that asks.

    Where nobody listens and one of several is wanted, the answer may be foregone, and come
    before any question has been made. For `Answers.foregone`, choices count from the last.
    """

    def __init__(self, parts: Components, span: Span, seldom: bool = False) -> None:
        self.parts, self.span, self.tells, self.seldom = parts, span, parts.tells, seldom

    def _by(self, run: Run, by: str | None) -> Named | None:
        if self.tells:
            return self.parts.someone(run, by or run.actor)
        return Named(who, who) if (who := by or run.actor) else None

    def _foregone(
        self, run: Run, by: str | None, among: Sequence[Any], kind: Kind, usual: int | None
    ) -> int | None:
        """The place of the answer in `among`. `usual` is as for `Answers.foregone`."""
        if self.tells or self.seldom or not among:
            return None
        answers, count = run.answers, len(among)
        at: int | None
        if count == 1:
            at = 0
        elif answers.is_offhand:
            at = answers.offhand(by or run.actor, among, kind == "choice")
        elif (at := answers.foregone(self.span, count, usual)) is not None and kind == "choice":
            at = count - 1 - at
        if at is not None:
            run.steps -= _COST + (0 if kind == "number" else _CHOICE_COST * count)
        return at

    def _put(self, run: Run, question: Question) -> Any:
        """Get an answer, without asking if only one is legal, and tell what it was."""
        run.spend(_COST + _CHOICE_COST * len(question.choices), self.span)
        veils, by = run.veils, question.by.id if question.by else None
        audience = question.audience = veils.witnesses(by) if veils and veils.hides else None
        answer = question.only_answer()
        forced = answer is not NO_ANSWER
        if not forced:
            question.is_seldom = self.seldom and question.default is not None
            answer = run.answers.answer(question)
        if not self.tells or (forced and answer == () and not question.is_secret):
            return answer
        assumed = not forced and question.is_seldom and run.answers.was_assumed(question, answer)
        if (told := question.told.get((answer, run.level, assumed))) is None:
            shown: Shown = answer
            if question.kind == "choice":
                labels = {choice.id: choice.label for choice in question.choices}
                shown = Joined(tuple([labels[id] for id in answer]), "; ") if answer else None
            text = Joined((question.prompt, shown), " → ")
            facts = {"answer": answer, "by": by, "asked": not forced}
            facts |= {"asked": False, "assumed": True} if assumed else {}
            told = Answered(self.span, run.level, "choice", text, facts)
            question.told[answer, run.level, assumed] = told
        run.events.append(told if audience is None else self._in_secret(run, question, told))
        return answer

    def _in_secret(self, run: Run, question: Question, told: Told) -> Event:
        """Others learn only that there was a question, and not whether it had to be asked."""
        run.secrets().note(audience := question.audience)
        text = (
            tr("{who} answers in secret", who=question.by) if question.by else tr("A secret answer")
        )
        facts = {"by": question.by and question.by.id}
        return only_for(told, audience, Told(self.span, told.level, "choice", text, facts))

    def ask(
        self,
        run: Run,
        kind: Kind,
        numbers: range | None,
        prompt: Shown,
        by: str | None,
        default: Value,
        at_hand: Items,
    ) -> Value:
        usual = 0 if default is None else None
        if numbers and (at := self._foregone(run, by, numbers, "number", usual)) is not None:
            return numbers[at]
        if (
            kind == "yes_no"
            and (at := self._foregone(run, by, _TRUTHS, kind, int(not default))) is not None
        ):
            return not at
        question = Question(kind, self.span, prompt, self._by(run, by), default=default)
        if kind == "yes_no":
            question.choices = _YES_NO
        elif kind == "text":
            question.wordings = self.parts.interpreter(run.cells, at_hand)
        elif numbers is not None:
            if not numbers:
                raise Refused(self.span, nothing_to_pick(prompt))
            question.bounds = types.Int(numbers[0], numbers[-1])
            question.default = question.bounds.clamp(default) if isinstance(default, int) else None
        answer: Value = self._put(run, question)
        return answer


class Picker(Asker):
    """Asks for items of a list."""

    def __init__(
        self, parts: Components, span: Span, item: types.Type, seldom: bool = False
    ) -> None:
        super().__init__(parts, span, seldom)
        self.item, self.show = item, parts.shower(item)
        self.has_copies = parts.has_copies(item)
        self.name_of: Callable[[Any], str] | None = None
        if isinstance(item, types.Card) and self.has_copies:
            self.name_of = parts.decks[item.name].name_of
        self.is_plain = not isinstance(item, types.List | types.Optional | types.Result)

    def require_some(self, run: Run, items: Items, amount: Amount, prompt: Shown) -> None:
        if not items and _counts(amount, 0)[2]:
            raise Refused(self.span, nothing_to_pick(prompt))

    def one(self, run: Run, items: Items, prompt: Shown, by: str | None, default: Value) -> Value:
        if self.is_plain and not self.tells:
            names = tuple(map(self.name_of, items)) if self.name_of else items
            is_distinct = len(set(names)) == len(names)
            count = len(different := names if is_distinct else tuple(dict.fromkeys(names)))
            usual = count - 1 if default is None else None
            if (at := self._foregone(run, by, different, "choice", usual)) is not None:
                run.steps -= 4 * len(items)
                return items[at if is_distinct else names.index(different[at])]
        wished = None if default is None else (default,)
        return self.some(run, items, (None, 1), prompt, by, wished)[0]

    def some(
        self,
        run: Run,
        items: Items,
        amount: Amount,
        prompt: Shown,
        by: str | None,
        default: Items | None,
    ) -> Items:
        """The items taken, in the order of the list."""
        self.require_some(run, items, amount, prompt)
        run.spend(4 * lists.bulk(items), self.span)
        ids = tuple(map(id_of, unnumbered(items) if self.has_copies else items))
        values = dict(zip(ids, items, strict=True))
        copies = dict.fromkeys(ids, 1) if len(values) == len(ids) else Counter(ids)
        labelled = self.tells or run.answers.reads_labels
        choices = tuple(
            Choice(id, run.tell(self.show, values[id]) if labelled else id, count)
            for id, count in copies.items()
        )
        fewest, most, _ = _counts(amount, len(items))
        question = Question("choice", self.span, prompt, self._by(run, by), choices, fewest, most)
        question.items = self.item, values
        if default is not None:
            wished = tuple(map(id_of, default))
            is_legal = fewest <= len(wished) <= most and not without(wished, ids)
            question.default = wished if is_legal else None
        owed, taken = list(self._put(run, question)), []
        if len(owed) == 1:
            return (items[ids.index(owed[0])],)
        left = Counter(owed)
        for id, item in zip(ids, items, strict=True):
            if left[id]:
                left[id] -= 1
                taken.append(item)
        return tuple(taken)


class ParameterAsker(Picker):
    """The question that a parameter with no argument and no default becomes."""

    def __init__(self, parts: Components, node: typed.Parameter) -> None:
        whole = types.present(node.type)
        super().__init__(parts, node.span, whole.item if isinstance(whole, types.List) else whole)
        self.node, self.is_list = node, isinstance(whole, types.List)
        self.fewest = 0 if self.is_list or whole != node.type else 1
        self.takes_one_name = self.fewest and isinstance(
            whole, types.Enum | types.Entity | types.Card
        )

    def value(self, run: Run, among: Sequence[Value] | None, at_hand: Items) -> Any:
        """NO_ANSWER if there is nothing to offer."""
        if self.takes_one_name and type(among) is tuple and 0 < len(among) <= limits.LIST_LENGTH:
            run.steps -= len(among)
            return self.one(run, among, self.node.label, None, None)
        item, node, fewest = self.item, self.node, self.fewest
        if isinstance(item, types.Int) and not self.is_list and not isinstance(among, tuple):
            if isinstance(among, range):
                if not among or item.clamp(among[0]) not in among:
                    return NO_ANSWER if fewest else None
                item = types.Int(item.clamp(among[0]), item.clamp(among[-1]))
            return self._put(run, self._question(run, "number", bounds=item))
        items = self.parts.candidates(run.cells, item) if among is None else among
        if items is not None:
            items = lists.sized(run, items[: limits.LIST_LENGTH + 1], self.span)
            if isinstance(item, types.Int):
                items = tuple(n for n in items if isinstance(n, int) and n in item)
            if fewest:
                return self.one(run, items, node.label, None, None) if items else NO_ANSWER
            taken = self.some(run, items, (0, None if self.is_list else 1), node.label, None, None)
            return taken if self.is_list else taken[0] if taken else None
        if self.is_list:
            kind = types.describe(types.present(node.type))
            problem = tr("a player cannot be asked for {kind}", kind=kind)
            repair = tr("give `{name}` as an argument", name=node.name)
            raise Failed("cannot-ask", self.span, problem, repair)
        if item == types.DICE:
            return self._put(run, self._question(run, "text", wants_dice=True))
        if item != types.TEXT:
            return self._put(run, self._question(run, "yes_no", choices=_YES_NO))
        wordings = self.parts.interpreter(run.cells, at_hand)
        return self._put(run, self._question(run, "text", wordings=wordings))

    def _question(self, run: Run, kind: Kind, **more: Any) -> Question:
        by = self._by(run, None)
        return Question(kind, self.span, self.node.label, by, fewest=self.fewest, **more)


class Menu(Asker):
    """Asks for options. `labels` has None in the place of each that is closed."""

    def __init__(
        self,
        parts: Components,
        span: Span,
        ids: Sequence[str],
        default: Sequence[str] | None,
        seldom: bool,
    ) -> None:
        super().__init__(parts, span, seldom)
        self.ids, self.default = ids, default
        self._latest: tuple[object, object, object, Question | None, Sequence[str], int | None]
        self._latest = None, None, None, None, (), None

    def choose(
        self, run: Run, amount: Amount, labels: tuple[Shown, ...], by: str | None, prompt: Shown
    ) -> tuple[str, ...]:
        """A menu that is made of constants, and has nobody to name, is made only once."""
        had, asked, said, question, ids, usual = self._latest
        is_someones = by or run.actor
        if is_someones or not (question and had is labels and asked is amount and said is prompt):
            question = self._question(run, amount, labels, by, prompt)
            may_forego = not self.tells and question.fewest == question.most == 1
            ids = [choice.id for choice in question.choices] if may_forego else ()
            usual = None if question.default else len(ids) - 1
            self._latest = labels, amount, prompt, None if is_someones else question, ids, usual
        if ids and (at := self._foregone(run, by, ids, "choice", usual)) is not None:
            return (ids[at],)
        taken: tuple[str, ...] = self._put(run, question)
        return taken

    def _question(
        self, run: Run, amount: Amount, labels: tuple[Shown, ...], by: str | None, prompt: Shown
    ) -> Question:
        fewest, most, needed = _counts(amount, len(labels))
        pairs = zip(self.ids, labels, strict=True)
        choices = tuple([Choice(id, label) for id, label in pairs if label is not None])
        if needed and not choices:
            raise Refused(self.span, nothing_to_pick(prompt) if prompt else tr("no option is open"))
        fewest, most = min(fewest, len(choices)), min(most, len(choices))
        question = Question("choice", self.span, prompt, self._by(run, by), choices, fewest, most)
        question.prompt = prompt or tr("Choose {count}", count=question.how_many())
        if self.default is not None:
            wished = tuple(choice.id for choice in choices if choice.id in self.default)
            question.default = wished if fewest <= len(wished) <= most else None
        return question

    def buy(
        self,
        run: Run,
        labels: tuple[Shown, ...],
        costs: tuple[int | None, ...] | None,
        heading: Shown,
        left: int,
        by: str | None,
        fewest: int,
    ) -> int | None:
        """The place of the option that is bought next, if any is."""
        choices = [
            Choice(id, Joined((label, f" ({costs[at]})")) if costs else label)
            for at, (id, label) in enumerate(zip(self.ids, labels, strict=True))
            if label is not None
        ]
        text = tr("{prompt} ({left} left)", prompt=heading, left=left)
        question = Question("choice", self.span, text, self._by(run, by), tuple(choices), fewest)
        taken = self._put(run, question)
        return self.ids.index(taken[0]) if taken else None
