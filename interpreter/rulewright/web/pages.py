"""A whole page, from the bench as it is now. The templates escape every string."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from babel import Locale, UnknownLocaleError
from markupsafe import Markup

from rulewright import limits, sheet
from rulewright.diagnostics import Diagnostic, RulewrightError
from rulewright.i18n.languages import first_of
from rulewright.i18n.phrase import Message, Phrase, Shown, tr
from rulewright.i18n.voice import Voice
from rulewright.loading.programs import about_pack
from rulewright.source import Grid, Span
from rulewright.translation.display import Translated, in_voice
from rulewright.web import catalogue, filling, languages, playing, translations
from rulewright.web.odds_worker import Workshop
from rulewright.web.workspace import Bench

VIEWS = ("rules", "play", "translation")
_AROUND = 1  # lines of an excerpt, on either side of the marked one
_WIDEST = 200  # characters on either side of the mark
_UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@jinja2.pass_context
def _tr(context: jinja2.runtime.Context, source: str, /, **values: Shown) -> str:
    voice: Voice = context["voice"]
    return voice.say(Phrase(Message(source), values))


@jinja2.pass_context
def _spoken(context: jinja2.runtime.Context, value: Any) -> str:
    voice: Voice = context["voice"]
    return voice.say(tuple(value) if isinstance(value, list) else value)


def _with_code(text: str) -> Markup:
    """What a message has in backticks, as code."""
    parts = re.split("`([^`]*)`", text)
    return Markup().join(
        Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts)
    )


def _sentence(text: str) -> str:
    """With a capital, unless it begins with the name of a file."""
    return text if re.match(r"[\w-]*[./\\]\w", text) else text[:1].upper() + text[1:]


@cache
def _language_name(code: str) -> str:
    try:
        name = Locale.parse(code, sep="-").display_name or code
    except (UnknownLocaleError, ValueError):
        return code
    return _sentence(name)


@dataclass(frozen=True)
class Line:
    number: int
    before: str
    marked: str | None = None
    after: str = ""


def _excerpt(span: Span) -> list[Line]:
    """The source lines that a mistake is shown with. Nothing for a fault in a file as a whole."""
    source, at = span.source, span.column - 1
    if not source.text:
        return []
    last = max(source.text.rstrip("\n").count("\n") + 1, span.line)
    lines = []
    for number in range(max(span.line - _AROUND, 1), min(span.line + _AROUND, last) + 1):
        text = source.line_text(number)
        if number == span.line:
            end = at + min(span.end - span.start, _WIDEST)
            before = text[:at] if at <= _WIDEST else "…" + text[at - 30 : at]
            lines.append(Line(number, before, text[at:end] or " ", _cut(text[end:])))
        else:
            lines.append(Line(number, _cut(text)))
    return lines


@dataclass(frozen=True)
class Cells:
    """A few of a spreadsheet's columns, in the row that has a mistake."""

    row: int
    columns: list[tuple[str, str, bool]]  # the name, the cell's text, and whether it is marked


def _cells(span: Span) -> Cells | None:
    if not isinstance(grid := span.source, Grid) or not grid.rows:
        return None
    number, column = span.coordinates
    row = grid.rows[bisect_left(grid.rows, number, key=lambda cells: cells[0].row)]
    near = (it for it in row if it.column == 1 or abs(it.column - column) <= _AROUND)
    return Cells(
        number, [(grid.column_name(x.column), _cut(x.text), x.column == column) for x in near]
    )


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST else text[:_WIDEST] + "…"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).resolve().parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        tr=_tr, excerpt=_excerpt, cells=_cells, most_mistakes=limits.DIAGNOSTICS
    )
    environment.filters.update(
        code=_with_code,
        sentence=_sentence,
        spoken=_spoken,
        language=_language_name,
        move=lambda move, links: Markup(sheet.move_html(move, links)),
        roll_table=lambda table, links: Markup(sheet.table_html(table, links)),
        profile=lambda profile, sort, links: Markup(sheet.profile_html(profile, sort, links)),
        card=lambda card, links: Markup(sheet.card_html(card, links)),
        module=lambda module, links: Markup(sheet.module_html(module, links)),
        tile=lambda tile: Markup(sheet.tile_svg(tile)),
    )
    return environment


def address(view: str, query: Mapping[str, object]) -> str:
    return f"/{view}?{urlencode(query)}".removesuffix("?")


class Pages:
    """`lang` and `locale` are the command line's chains. Each page may ask for one of its own.

    `key` lets a page in again after a restart.
    """

    def __init__(
        self, bench: Bench, workshop: Workshop, lang: str | None, locale: str | None, key: str = ""
    ) -> None:
        self.bench, self._workshop, self._key = bench, workshop, key
        self._lang, self._locale = lang, locale
        self.browser = ""

    def for_browser(self, accept_language: str) -> Pages:
        pages = copy(self)
        pages.browser = languages.accepted(accept_language)
        return pages

    def language(self, form: Mapping[str, str]) -> str:
        asked = form.get("lang", "")
        return languages.chain(self.bench.edition, asked, self._lang, self._locale, self.browser)

    def voice(self, lang: str) -> Voice:
        """For a click, whose typed values the game is to read in the page's language."""
        voice = self._voice(lang)
        if self.bench.game:
            self.bench.game.session.voice = voice
        return voice

    def _voice(self, lang: str) -> Voice:
        edition = self.bench.edition
        return edition.in_language(lang).voice if edition else Translated({}, lang)

    def render(self, view: str, form: Mapping[str, str], faults: Sequence[Diagnostic] = ()) -> str:
        """`faults` are those of the click that led here."""
        bench, lang = self.bench, self.language(form)
        voice, edition = self._voice(lang), bench.edition
        try:
            shown = self._view(view, lang, form)
        except RulewrightError as fault:
            faults, shown = [*faults, *fault.diagnostics], None
            if "scenario" in form:
                return self.render(view, {k: form[k] for k in form if k != "scenario"}, faults)

        def link(to: str = view, /, **more: object) -> str:
            """To a view, in this page's language."""
            query = {"lang": form.get("lang")} | more
            return address(to, {key: query[key] for key in query if query[key] is not None})

        pack = edition and edition.foremost
        context: dict[str, Any] = {
            "voice": voice,
            "lang": first_of(lang),
            "languages": dict.fromkeys([*languages.offered(edition), *lang.split(",")]),
            "fell_back": voice.fell_back if isinstance(voice, Translated) else {},
            "filled": filling.FIELDS,
            "links": catalogue.links(edition, lang, link) if edition and view == "rules" else {},
            "view": view,
            "form": form,
            "link": link,
            "place": self._place,
            "bench": bench,
            "key": self._key,
            "title": voice.say(about_pack(pack, pack.manifest.title)) if pack else "",
            "mistakes": in_voice(bench.mistakes, voice),
            "faults": in_voice(faults, voice),
            "unkept": in_voice(bench.unkept, voice),
            "notices": in_voice(self._notices(), voice),
            "is_private": bool(edition and edition.program.has_secrets and bench.screen.eyes),
        }
        template = _environment().get_template(f"{view}.html" if shown else "frame.html")
        page = template.render(context | (shown or {}))
        return _UNFIT.sub(lambda found: ascii(found[0])[1:-1], page)

    def _notices(self) -> list[Diagnostic]:
        """What an edit has done to a game may name its secrets."""
        game = self.bench.game
        if game is None or not game.notices or self.bench.screen.shows_all(game):
            return game.notices if game else []
        problem = tr("the game has been fitted to the changed rules, and the details may be secret")
        repair = tr("to read them, put the host at the screen")
        return [Diagnostic(game.notices[0].code, None, problem, repair, "warning")]

    def locked(self) -> str:
        """For a browser that has not been let in."""
        lang = self._lang or self._locale or "en"
        template = _environment().get_template("locked.html")
        return template.render(voice=Translated({}, lang), lang=first_of(lang))

    def _view(self, view: str, lang: str, form: Mapping[str, str]) -> dict[str, Any] | None:
        edition, game = self.bench.edition, self.bench.game
        if edition is None or game is None:
            return None
        if view == "rules":
            is_open = self.bench.screen.shows_all(game)
            return catalogue.view(edition, game if is_open else None, self._workshop, lang, form)
        if view == "play":
            return playing.view(self.bench, game.in_voice(self._voice(lang)), lang, form)
        return translations.view(edition, first_of(lang), form)

    def _place(self, span: Span) -> str:
        """A file by its name within its pack; outside the first one, with the pack's folder."""
        packs, name = self.bench.edition.packs if self.bench.edition else [], span.source.name
        first, *others = [*self.bench.work.named, *(pack.files for pack in packs)]
        for files in (first, *others):
            inner = os.path.relpath(name, files.place)
            if not inner.startswith(os.pardir) and inner != os.curdir:
                folder = "" if files is first else os.path.basename(os.path.abspath(files.place))
                name = os.path.join(folder, inner)
                break
        return f"{name}:{span.coordinates[0]}" if span.source.text else name
