"""What every form of the report says: figures with their intervals, in sections."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Literal

from rulewright.balance.results import Balance, Mean, Row, Wins
from rulewright.cli.output import one_line, plain
from rulewright.i18n.phrase import Joined, Phrase, Shown, tr
from rulewright.odds.numerals import number
from rulewright.odds.results import interval_around

Form = Literal["share", "mean", "shift"]
Key = tuple[str, str]  # a figure's kind and id


@dataclass(frozen=True)
class Figure:
    """`count` is how many games or seats it rests on, or for a share how many it counts."""

    kind: str
    id: str
    label: str
    form: Form
    value: float | None
    low: float | None
    high: float | None
    count: int

    def spelt(self, value: float | None, *, signed: bool = False) -> str:
        if value is None:
            return "—"
        signed = signed or self.form == "shift"
        text = number(value) if self.form == "mean" else f"{value * 100:.1f}"
        if not float(text):
            text = text.removeprefix("-")
        elif signed and value > 0:
            text = "+" + text
        return text + "%" * (self.form == "share" and not signed)

    @property
    def text(self) -> str:
        return self.spelt(self.value)

    @property
    def interval(self) -> str:
        return "" if self.low is None else f"{self.spelt(self.low)} … {self.spelt(self.high)}"

    @property
    def with_margin(self) -> str:
        """The longer side of the interval."""
        if self.value is None or self.low is None or self.high is None:
            return self.text
        margin = max(self.high - self.value, self.value - self.low)
        return f"{self.text} ±{self.spelt(margin).strip('+%')}"

    def change_from(self, base: Figure | None) -> str:
        """With a star if the interval of the difference, made from the two, leaves out zero."""
        if base is None or self.value is None or base.value is None:
            return ""
        lower, upper = (base, self) if base.value < self.value else (self, base)
        change, is_sure = self.value - base.value, False
        if lower.high is not None and upper.low is not None:
            margins = lower.high - (lower.value or 0), (upper.value or 0) - upper.low
            is_sure = abs(change) > hypot(*margins)
        return self.spelt(change, signed=True) + (" *" if is_sure else "")


@dataclass(frozen=True)
class Series:
    """One thing that is measured, in each row. A row that lacks it has None."""

    label: str
    figures: list[Figure | None]
    base: list[Figure | None]


@dataclass(frozen=True)
class Section:
    title: str
    unit: str
    form: Form
    series: list[Series]
    note: str = ""


@dataclass(frozen=True)
class Report:
    """`bots` are as they were typed. `base` is the same games without the `homebrew` packs."""

    title: str
    result: Balance
    bots: Sequence[str]
    has_seats: bool
    homebrew: Sequence[str] = ()
    base: Balance | None = None

    @property
    def swept(self) -> list[str]:
        rows = self.result.rows
        return [
            name
            for name, it in rows[0].arguments.items()
            if any(r.arguments[name] != it for r in rows)
        ]

    @property
    def summary(self) -> list[str]:
        first, swept = self.result.rows[0], self.swept
        played = tr("{count, plural, one {# game} other {# games}}", count=first.games)
        if swept:
            played = tr("{games} in each row", games=played)
        seats = tr("{count, plural, one {# player} other {# players}}", count=len(first.seats))
        fixed = [f"{name}={it}" for name, it in first.arguments.items() if name not in swept]
        seed = tr("seed {seed}", seed=str(self.result.seed))
        bots = self.bots if swept and self.bots else [seat.bot for seat in first.seats]
        lines: list[Shown] = [
            (played, *[seats] * self.has_seats, *fixed, seed),
            tr("Bots: {bots}", bots=tuple(bots) if len(set(bots)) > 1 else bots[0]),
        ]
        if self.base:
            lines.append(tr("“Base” is the game without {packs}.", packs=tuple(self.homebrew)))
        return list(map(one_line, lines))

    @property
    def footnotes(self) -> list[str]:
        notes = [tr("± gives a 95% interval.")] if self.swept or self.base else []
        if self.base and not self.swept:
            notes.append(tr("* marks a change that is larger than chance explains."))
        return list(map(plain, notes))

    def figures(self, row: Row) -> Iterator[Figure]:
        def share(kind: str, label: Shown, count: int) -> Figure:
            value = count / row.games
            return Figure(
                kind, "", plain(label), "share", value, *interval_around(value, row.games), count
            )

        is_mixed = len({seat.bot for seat in row.seats}) > 1 and not self.swept
        for seat in row.seats:
            label: Shown = Joined((seat.label, " (", seat.bot, ")")) if is_mixed else seat.label
            label = label if self.has_seats else tr("Won")
            yield _wins("seat", seat.id or "", label, seat)
        if not self.has_seats:
            yield share("lost", tr("Lost"), row.lost)
        yield share("draws", tr("Draws"), row.draws - row.lost)
        yield share("failed", tr("Failed or never ended"), row.failed)
        for name, bot in self._by_bot(row):
            yield _wins("bot", name, name, bot)
        if self.has_seats:
            yield _mean("turns", "", tr("Turns"), row.turns)
        yield _mean("moves", "", tr("Moves"), row.moves)
        for expression, mean in row.measures.items():
            yield _mean("measure", expression, expression, mean)
        for card in row.cards:
            yield Figure(
                "card", card.id, card.label, "shift", card.shift, card.low, card.high, card.had
            )

    def _by_bot(self, row: Row) -> Iterator[tuple[str, Wins]]:
        """A bot with a range is one bot in all rows, also where it plays as another does."""
        if not self.swept or len(self.bots) < 2:
            yield from ((self.bots[0] if self.swept and self.bots else b.bot, b) for b in row.bots)
            return
        for typed in dict.fromkeys(self.bots):
            seats = [seat for it, seat in zip(self.bots, row.seats, strict=True) if it == typed]
            if len(seats) == 1:
                yield typed, seats[0]
            elif len(seats) == sum(seat.bot == seats[0].bot for seat in row.seats):
                yield typed, next(bot for bot in row.bots if bot.bot == seats[0].bot)

    def sections(self) -> list[Section]:
        def keyed(result: Balance | None) -> list[dict[Key, Figure]]:
            rows = result.rows if result else ()
            return [{(it.kind, it.id): it for it in self.figures(row)} for row in rows]

        own, base = keyed(self.result), keyed(self.base)
        labels = {key: figure.label for row in (*own, *base) for key, figure in row.items()}
        if not any(row["failed", ""].count for row in (*own, *base)):
            del labels["failed", ""]

        def section(
            title: Phrase, unit: Phrase, form: Form, *kinds: str, note: Shown = ""
        ) -> Section:
            series = [
                Series(one_line(label), *([row.get(key) for row in rows] for rows in (own, base)))
                for key, label in labels.items()
                if key[0] in kinds
            ]
            return Section(plain(title), plain(unit), form, series, plain(note))

        shared = tr("A shared win counts for each winner.") if self._has_shared_wins() else ""
        by_seat = tr("Wins by seat") if self.has_seats else tr("How it ends")
        by_bot = section(tr("Wins by bot"), tr("games"), "share", "bot")
        correlation = tr(
            "The shift is how many percentage points more often a seat won when the card had"
            " entered its zones after the set-up. This is a correlation: a card may only show who"
            " was ahead already."
        )
        if any(row.counts_set_up for row in self.result.rows):
            correlation = tr(
                "No seat gets a card after the set-up, so the shift is how many percentage points"
                " more often a seat won when it was dealt the card. This is a correlation."
            )
        sections = [
            section(by_seat, tr("games"), "share", "seat", "lost", "draws", "failed", note=shared),
            *[by_bot] * (len(by_bot.series) > 1),
            section(tr("Length of a game"), tr("mean"), "mean", "turns", "moves"),
            section(tr("Measures"), tr("mean"), "mean", "measure"),
            section(tr("Cards"), tr("shift"), "shift", "card", note=correlation),
        ]
        return [section for section in sections if section.series]

    def _has_shared_wins(self) -> bool:
        return any(
            sum(seat.wins for seat in row.seats) + row.draws + row.failed > row.games
            for row in self.result.rows
        )

    def table(self, section: Section) -> list[list[str]]:
        """With its heading. Ranges give a line for each row, and otherwise each figure has one."""
        return self._by_row(section) if self.swept else self._by_figure(section)

    def _by_figure(self, section: Section) -> list[list[str]]:
        more = (tr("base"), tr("change")) if self.base else (tr("95% interval"),)
        is_cards = section.form == "shift"
        lines = [[section.title, section.unit, *map(plain, (*more, *[tr("held")] * is_cards))]]
        for series in section.series:
            own, base = series.figures[0], series.base[0] if self.base else None
            if self.base:
                cells = [it.with_margin if it else "—" for it in (own, base)]
                cells.append(own.change_from(base) if own else "")
            else:
                cells = [own.text, own.interval] if own else ["—", ""]
            lines.append([series.label, *cells, *[str(own.count if own else 0)] * is_cards])
        return lines

    def _by_row(self, section: Section) -> list[list[str]]:
        rows = self.result.rows
        columns = [[name, *(str(row.arguments[name]) for row in rows)] for name in self.swept]
        for series in section.series:
            in_base = plain(tr("{name} (base)", name=series.label))
            for title, figures in ((series.label, series.figures), (in_base, series.base)):
                if any(figures):
                    columns.append([title, *(it.with_margin if it else "—" for it in figures)])
        return list(map(list, zip(*columns, strict=True)))


def _wins(kind: str, id: str, label: Shown, wins: Wins) -> Figure:
    return Figure(kind, id, plain(label), "share", wins.share, wins.low, wins.high, wins.wins)


def _mean(kind: str, id: str, label: Shown, mean: Mean) -> Figure:
    return Figure(kind, id, plain(label), "mean", mean.mean, mean.low, mean.high, mean.count)
