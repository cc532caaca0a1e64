"""Putting values into words. What would only read as code has none."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from rulewright.i18n.phrase import Phrase, tr
from rulewright.ir import program as p
from rulewright.ir import typed, types
from rulewright.sheet import calls, conditions, lists, notation
from rulewright.sheet.labels import BLANK, number
from rulewright.sheet.model import Line
from rulewright.sheet.scope import UNKNOWN, Binding, Known, Member, Scope, holder_of, subject_of
from rulewright.syntax import dice


class Terms(Scope):
    def condition(self, node: typed.Expr, holds: bool = True) -> str | None:
        return conditions.condition(self, node, holds).words

    def describe(self, node: typed.Expr) -> Known:
        labels = self.labels
        match node:
            case typed.Local():
                return self.names.get(node.key) or Known(labels.noun(node.label))
            case typed.Stored() if word := labels.built_in(node):
                return Known(labels.course_word(word))
            case typed.Players():
                return Known(labels.course_word("players"))
            case typed.Pile():
                return Known(self.card_place(node))
            case typed.Stored() | typed.CardField() | typed.ResultName():
                return Known(self.place(node))
            case typed.Every():
                return Known(labels.kind(node.type))
            case typed.Wording():
                return Known(self.text(node))
            case typed.Total():
                return self._total(node.pool)
            case typed.Roll():
                return self._dice(node)
            case typed.RollValue():
                if isinstance(written := self.value(node.dice), str):
                    is_sum = isinstance(dice.formula(written), dice.Chain)
                    return Known(
                        self.words(node.dice), binding=Binding.PHRASE if is_sum else Binding.ATOM
                    )
                if words := self.known(node.dice).within():
                    return Known(self.say(tr("a roll of {dice}", dice=words)))
            case typed.Acting():
                kind = labels.kind(node.type)
                return Known(self.say(tr("the {thing} who is making the move", thing=kind)))
            case typed.Arithmetic() if self._is_digits(node):
                labels.notation.add(notation.DIGITS)
                return Known(node.span.text)
            case typed.Arithmetic(type=types.Enum()):
                return Known() if self.flow.changes_its_own_terms(node) else self._stepped(node)
            case typed.Arithmetic() if not self.flow.changes_its_own_terms(node):
                return self._sum(node)
            case typed.Negative() if inner := self.known(node.operand).within():
                return Known(f"−{inner}", binding=Binding.PRODUCT)
            case typed.ListOf(items=(only,)):
                known = self.known(only)
                return Known(known.words, binding=known.binding)
            case typed.ListOf():
                items = tuple(self.known(x).within(Binding.SUM, leads=True) for x in node.items)
                return Known(self.say(items) if all(items) else None, binding=Binding.PHRASE)
            case typed.Range():
                low, high = self.known(node.low).within(), self.known(node.high).within()
                if low and high:
                    plain = low.isdigit() and high.isdigit()
                    return Known(f"{low}–{high}", binding=Binding.ATOM if plain else Binding.PHRASE)
            case typed.Query(value=None):
                return lists.filtered(self, node)
            case typed.Conditional() if node.type != types.BOOL:
                if (holds := self.value(node.condition)) is not UNKNOWN:
                    return self.known(node.then if holds else node.otherwise)
                test = conditions.condition(self, node.condition).within()
                a, b = (self.known(x).within() for x in (node.then, node.otherwise))
                if test and a and b:
                    return self.phrase(tr("{a} if {test}, else {b}", a=a, test=test, b=b))
            case typed.Call() if formula := self.formula(node):
                return self.inside(node).known(formula)
            case typed.Call() if self.flow.is_table(node):
                words = self.say(tr("a roll on {table}", table=self._table(node)))
                return Known(words, binding=Binding.PHRASE if node.arguments else Binding.ATOM)
            case typed.Call():
                if self.flow.is_named(node) or isinstance(self.flow.version(node).label, Phrase):
                    return Known(self._named(node))
            case typed.ActionCall() if node.type != types.NOTHING and node.below is None:
                label = labels.title(labels.program.decks[node.deck].actions[node.action].label)
                name = self.say(tr("the card's result for “{label}”", label=label))
                return Known(labels.aside(name, [x] if (x := self.words(node.card)) else []))
            case typed.Builtin():
                return Known() if self.flow.changes_its_own_terms(node) else self._builtin(node)
            case (
                typed.Const() | typed.ThisMove() | typed.Compare()
                | typed.Not() | typed.Logic() | typed.Fallback() | typed.ListArithmetic()
                | typed.Index() | typed.ActionCall() | typed.New() | typed.Ask() | typed.Pick()
                | typed.Arithmetic() | typed.Negative() | typed.Conditional()
                | typed.Query() | typed.Holders() | typed.Copy()
            ):  # fmt: skip
                pass
            case _:
                assert_never(node)
        return Known()

    def _named(self, node: typed.Call) -> str:
        """A call that has a line of its own is not spelt out again where its value is used."""
        name = self._as_it_was(node, self.labels.title(self.flow.version(node).label))
        if words := calls.shown(self, node):
            return name if self.flow.notices(node) and node.type != types.BOOL else words
        return self.labels.aside(name, [x] if (x := calls.arguments(self, node)) else [])

    def roll(self, node: typed.Expr, words: str, name: str = "") -> Line:
        """The order to roll what `words` say, and what to call the result."""
        then = f" → {name}" if name else ""
        if isinstance(node, typed.Call) and self.flow.is_table(node):
            order = tr("Roll on {table}", table=self._table(node))
            return Line(
                "menu", self.say(order) + then, rule=table_id(self.flow.version(node), node.below)
            )
        if isinstance(node, typed.RollValue):
            words = self.words(node.dice) or words
        return Line("menu", self.say(tr("Roll {dice}", dice=words + then)))

    def _dice(self, node: typed.Roll) -> Known:
        """As written, with the words for what is computed in square brackets."""
        is_fudge = isinstance(node.faces, typed.Const)
        self.labels.notation.update(notation.marks(node.suffixes, is_fudge, node.notation))
        if isinstance(node.faces, typed.Range):
            sides = self.words(node.faces.high) or BLANK
            die = f"d{sides if sides.isdigit() else f'[{sides}]'}{node.notation}"
        else:
            die = node.notation or f"d{node.faces}"
        count = "" if node.count is None else self.words(node.count)
        if count is None:
            return self.phrase(tr("a pool of d{sides}", sides=die[1:]))
        return Known(f"{count}{die}" if count.isdigit() or not count else f"[{count}] {die}")

    def _is_digits(self, node: typed.Arithmetic) -> bool:
        """A table's `d66`, which the checker has spelt out."""
        return {roll.span for roll in self.flow.find(typed.Roll, node)} == {node.span}

    def _table(self, node: typed.Call) -> str:
        name = self._as_it_was(
            node, self.labels.quoted(self.labels.title(self.flow.version(node).label))
        )
        for _, modifier in node.arguments:
            added = self.known(modifier).within(leads=True) or BLANK
            name = self.say(tr("{table}, adding {number} to its dice", table=name, number=added))
        return name

    def _as_it_was(self, node: typed.Call, name: str) -> str:
        was = tr("{label} as it was before this change", label=name)
        return name if node.below is None else self.say(was)

    def _stepped(self, node: typed.Arithmetic) -> Known:
        known = self.known(node.first)
        for sign, operand in node.rest:
            if not (value := known.within()) or not (steps := self.known(operand).within()):
                return Known()
            up = tr("{value} moved up by {steps}", value=value, steps=steps)
            down = tr("{value} moved down by {steps}", value=value, steps=steps)
            known = self.phrase(up if sign == "+" else down)
        return known

    def place(self, node: Member) -> str | None:
        if isinstance(node, typed.ResultName):
            name = self.labels.noun(node.label)
        else:
            name = self.labels.field(node.field)
        return self._held(node, name) if name else None

    def card_place(self, node: typed.Expr) -> str | None:
        labels = self.labels
        if isinstance(node, typed.Stored) and node.field.is_zone:
            label = labels.title(labels.selection.field(node.field).label)
            return self._held(node, labels.quoted(label))
        if isinstance(node, typed.Pile) and labels.program.decks[node.deck].has_zones:
            return labels.pile(node)
        return None

    def _held(self, node: Member, name: str) -> str:
        """With whose it is, where that is in doubt."""
        details = []
        holder, key = holder_of(node), node.key if isinstance(node, typed.Stored) else None
        if isinstance(holder, typed.Local) and holder.key == self.topic:
            holder = None
        elif self.labels.built_in(holder or key) == "active":
            holder, key = None, key if holder else None
            theirs = tr("the active player's {thing}", thing=name)
            name = self.say(tr("your {thing}", thing=name) if self.is_yours else theirs)
        whose = holder.type.name if holder and isinstance(holder.type, types.Entity) else None
        if holder and (
            self.crowded & {subject_of(node), whose}
            or isinstance(holder, typed.Acting)
            or self.topic
        ):
            details.append(self.which(holder) or BLANK)
        if isinstance(node, typed.Stored) and key:
            kind = None if (node.field, "key") in self.crowded else self.labels.kind(key.type)
            details.append(self.which(key) or (f"[{kind}]" if kind else BLANK))
        return self.labels.aside(name, details)

    def _sum(self, node: typed.Arithmetic) -> Known:
        left = self.known(node.first)
        for sign, operand in node.rest:
            right = self.known(operand)
            if not left.words or not right.words:
                return Known()
            if sign in "+-" and isinstance(right.value, int) and right.value <= 0:
                if not right.value:
                    continue
                sign, right = "-" if sign == "+" else "+", Known(number(-right.value))
            if sign == "/":
                a, b = left.within(), right.within()
                left = self.phrase(tr("{a} ÷ {b}, rounded down", a=a, b=b))
            elif sign == "%":
                a, b = left.within(), right.within()
                left = self.phrase(tr("the remainder when {a} is divided by {b}", a=a, b=b))
            elif sign in "+-":
                a = left.within(Binding.SUM, leads=True)
                b = right.within(Binding.SUM if sign == "+" else Binding.PRODUCT)
                left = Known(f"{a} {'+' if sign == '+' else '−'} {b}", binding=Binding.SUM)
            else:
                a, b = left.within(Binding.PRODUCT, leads=True), right.within()
                left = Known(f"{a} × {b}", binding=Binding.PRODUCT)
        return Known(left.words, binding=left.binding)

    def _total(self, items: typed.Expr) -> Known:
        """Dice stand for their sum."""
        known = self.known(items)
        if types.is_pool(items.type) and not isinstance(items, typed.ListOf):
            return replace(known, value=UNKNOWN)
        words = known.within()
        return self.phrase(tr("the sum of {things}", things=words)) if words else Known()

    def _builtin(self, node: typed.Builtin) -> Known:
        is_aggregate = node.name in ("sum", "highest", "lowest")
        if is_aggregate and (known := lists.aggregate(self, node.name, node.arguments[0])).words:
            return known
        if node.name == "size" and isinstance(node.arguments[0], typed.Players):
            return Known(self.labels.course_word("size"))
        if node.name == "size" and (place := self.card_place(node.arguments[0])):
            return Known(self.say(tr("the number of cards in {place}", place=place)))
        if node.name == "sum":
            return self._total(node.arguments[0])
        given = [self.known(argument).within() for argument in node.arguments[:3]]
        if node.name == "reroll":
            given = given[:2]
        if not all(given):
            return Known()
        pool = types.is_pool(node.arguments[0].type)
        match node.name, given:
            case "size", [_] if not pool and not isinstance(node.arguments[0], typed.ListOf):
                if self.known(node.arguments[0]).binding != Binding.ATOM:
                    return self.phrase(tr("the count of {things}", things=given[0]))
                return Known(self.say(tr("the count of “{label}”", label=given[0])))
            case "highest", [a]:
                return self.phrase(tr("the highest of {dice}", dice=a))
            case "lowest", [a]:
                return self.phrase(tr("the lowest of {dice}", dice=a))
            case "keep_highest", [a, b]:
                return self.phrase(tr("the best {count} of {dice}", dice=a, count=b))
            case "keep_lowest", [a, b]:
                return self.phrase(tr("the worst {count} of {dice}", dice=a, count=b))
            case "count", [a, b] if pool:
                words = tr("{dice}, counting the dice that show {faces}", dice=a, faces=b)
                return self.phrase(words)
            case "reroll", [a, b]:
                return self.phrase(tr("{dice}, rerolling {faces} once", dice=a, faces=b))
            case "divide_up", [a, b]:
                return self.phrase(tr("{a} ÷ {b}, rounded up", a=a, b=b))
            case "max", [a, b]:
                return self.phrase(tr("the greater of {a} and {b}", a=a, b=b))
            case "min", [a, b]:
                return self.phrase(tr("the lesser of {a} and {b}", a=a, b=b))
            case "abs", [_] if isinstance(gap := node.arguments[0], typed.Arithmetic):
                if [sign for sign, _ in gap.rest] == ["-"]:
                    a, b = (self.known(x).within() for x in (gap.first, gap.rest[0][1]))
                    return self.phrase(tr("the gap between {a} and {b}", a=a, b=b))
        return Known()

    def clamped(self, node: typed.Expr, type: types.Type) -> Known:
        known, kept, had = self.known(node), types.element(type), types.element(node.type)
        if not isinstance(kept, types.Int) or not isinstance(had, types.Int):
            return known
        if isinstance(known.value, int):
            return self.fixed(type, kept.clamp(known.value))
        low = kept.low if had.low is None or had.low not in kept else None
        high = kept.high if had.high is None or had.high not in kept else None
        if not (limit := self.limit(types.Int(low, high))) or known.value is None:
            return known
        if not (words := known.within()) or isinstance(types.present(type), types.List):
            return Known()
        return self.phrase(tr("{value}, but {limit}", value=words, limit=limit))

    def limit(self, kind: types.Type) -> str | None:
        match kind:
            case types.Int(low=int(low), high=int(high)):
                return self.say(tr("kept from {low} to {high}", low=number(low), high=number(high)))
            case types.Int(low=int(low)):
                return self.say(tr("at least {low}", low=number(low)))
            case types.Int(high=int(high)):
                return self.say(tr("at most {high}", high=number(high)))
        return None


def table_id(version: p.RoutineVersion, below: int | None) -> str:
    """A table that has been replaced is printed too, if its replacement rolls on it."""
    return version.node.name.id + ("" if below is None else f"-{version.place}")
