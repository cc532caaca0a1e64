"""What the editor in the page asks about the text that it holds. Its offsets count UTF-16 units."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rulewright import limits
from rulewright.diagnostics import Diagnostic, InputError, Report, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import Loaded
from rulewright.packs.editing import Changed
from rulewright.packs.files import Unreadable, shown_name, within_size
from rulewright.runtime.parse_input import read_number
from rulewright.source import Source, Span
from rulewright.syntax import ast
from rulewright.syntax.parser import parse
from rulewright.translation.display import in_voice
from rulewright.web import http
from rulewright.web.drafts import Draft
from rulewright.web.open_packs import OpenPacks
from rulewright.web.pages import Pages
from rulewright.web.rendering import linker

Json = dict[str, Any]
_MOST_COMPLETIONS = 500


class _Offsets:
    def __init__(self, text: str) -> None:
        self._length = len(text)
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def range(self, span: Span) -> Json:
        start, end = (self.units(min(at, self._length)) for at in (span.start, span.end))
        return {"from": start, "to": end}

    def offset(self, units: int) -> int:
        return bisect_left(range(self._length), units, key=self.units)


class EditorRequest:
    """It takes no lock, so that typing never waits for a page or a move."""

    def __init__(self, pages: Pages, query: Mapping[str, str], form: Mapping[str, str]) -> None:
        self.pages, self.bench, self.query, self.form = pages, pages.bench, query, form
        self.lang = pages.language(query)
        self.voice = pages.voice_for(self.lang)
        self.packs, self.name = OpenPacks(self.bench), query.get("file", "")
        self.text = form.get("text", "")
        self.offsets = _Offsets(self.text)

    def answer(self) -> Json:
        try:
            self.pack = self.packs.at(self.query)
            self.source = Source(shown_name(self.pack.files.files, self.name), self.text)
            return self._answer(self.form.get("ask", ""))
        except InputError as fault:
            return {
                "fault": self.pages.fragment("remarks", self.query, fault.diagnostics),
                "isChanged": isinstance(fault, Changed),
            }

    def _answer(self, asked: str) -> Json:
        try:
            within_size(self.text.encode(errors="replace"))
        except Unreadable as fault:
            raise InputError(fault.about(self.source.name)) from None
        at = self.offsets.offset(read_number(self.form.get("at", "")) or 0)
        match asked:
            case "read":
                source, version = self.pack.files.text(self.name)
                return {"text": source.text, "version": version}
            case "save":
                version = self.pack.files.write(self.name, self.text, self.form.get("version", ""))
                self.bench.draft = None
                self.bench.wrote()
                return {"version": version}
            case "glance":
                return self._glance()
            case "check":
                return self._check()
            case "complete":
                return self._completions(at)
            case "hover":
                return self._hover(at)
            case "define":
                return self._definition(at)
            case "format":
                return self._formatted()
        raise http.unknown_command(asked)

    def _draft(self, *, afresh: bool = False) -> Draft:
        """The same one for as long as the text is, since it keeps what it has loaded."""
        draft = self.bench.asked
        known = draft and (draft.source.name, draft.source.text, draft.language)
        if afresh or draft is None or known != (self.source.name, self.text, self.lang):
            named, at_hand = self.bench.work.files()
            draft = Draft(self.source, self.pack.files.files, named, at_hand, self.lang, self.voice)
            self.bench.asked = draft
        return draft

    def _is_saved(self) -> bool:
        if "text" not in self.form or not self.pack.files.is_writable:
            return True
        return self.pack.files.text(self.name)[0].text == self.text

    def _glance(self) -> Json:
        """What can be told at once."""
        editor, units = self._draft().editor, self.offsets.units
        errors = [] if self._is_saved() else editor.first_errors(self.source)
        stretches = editor.colours(self.source)
        return {
            "colours": [(units(it.start), units(it.end), it.colour) for it in stretches],
            "regions": list(self._regions(parse(self.source, Report()).declarations)),
            **(self._told(errors) if errors else {}),
        }

    def _regions(self, declarations: Iterable[ast.Declaration]) -> Iterator[Json]:
        """What to show beside the text, from each of these places on."""
        for node in declarations:
            match node:
                case ast.Module():
                    yield from self._regions(node.declarations)
                    continue
                case ast.Routine() | ast.Addition() | ast.Hook():
                    kind = "move"
                case ast.Card():
                    kind = "card"
                case ast.Preset():
                    kind = "preset"
                case ast.Ability():
                    kind = "ability"
                case _:
                    continue
            yield {"kind": kind, "id": node.name.id, "from": self.offsets.units(node.extent.start)}

    def _check(self) -> Json:
        """`isNews` says that the page beside the editor is out of date."""
        if self._is_saved():
            earlier, self.bench.draft = self.bench.draft, None
            self.bench.settle()
            rows = self._rows(self.bench.edition.loaded if self.bench.edition else None)
            return self._told(self.bench.mistakes) | rows | {"isNews": earlier is not None}
        draft = self._draft(afresh=True)
        draft.check(self.bench.draft)
        self.bench.draft = draft
        return self._told(draft.mistakes) | self._rows(draft.editor.loaded) | {"isNews": True}

    def _rows(self, loaded: Loaded | None) -> Json:
        """The regions of a spreadsheet. Only the rules that name it can say what its rows are."""
        if loaded is None or self.name.lower().endswith(".rules"):
            return {}
        program = loaded.program
        starts = sorted(
            (self.text.rfind("\n", 0, it.span.start) + 1, kind, it.name)
            for kind, known in (("preset", program.presets), ("card", program.cards))
            for it in known.values()
            if it.span.source.name == self.source.name
        )
        units = self.offsets.units
        return {"regions": [{"kind": kind, "id": id, "from": units(at)} for at, kind, id in starts]}

    def _told(self, mistakes: Sequence[Diagnostic]) -> Json:
        """`marks` are those in this text. A button in the `list` names one by its place there."""
        shown = in_voice(mistakes[: limits.DIAGNOSTICS], self.voice)
        marks = [self._mark(found) for found in shown]
        more = {"marks": marks, "left_out": len(mistakes) - len(shown)}
        return {"marks": marks, "list": self.pages.fragment("problems", self.query, shown, more)}

    def _mark(self, found: Diagnostic) -> Json | None:
        span, fix = found.span, found.fix
        if not span or (span.source.name, span.source.text) != (self.source.name, self.text):
            return None
        mark = {"severity": found.severity, "message": found.message, "hint": found.hint}
        if fix and self.pack.files.is_writable:
            title = tr("Change `{old}` to `{new}`", old=fix.span.text[:40], new=fix.text[:40])
            edit = {"insert": fix.text, "title": self.voice.say(title)}
            return mark | self.offsets.range(span) | {"fix": edit | self.offsets.range(fix.span)}
        return mark | self.offsets.range(span)

    def _completions(self, at: int) -> Json:
        found = self._draft().editor.completions(self.source, at)
        options = [
            {"text": it.text, "kind": it.kind, "label": it.label, "signature": it.signature}
            for it in found[:_MOST_COMPLETIONS]
        ]
        return {"options": options, **self.offsets.range(found[0].span)} if found else {}

    def _hover(self, at: int) -> Json:
        if (found := self._draft().editor.hover(self.source, at)) is None:
            return {}
        more = {"hover": found, "is_declared": bool(self._definition(at))}
        html = self.pages.fragment("hover", self.query, (), more)
        return {"html": html, **self.offsets.range(found.span)}

    def _definition(self, at: int) -> Json:
        for span in self._draft().editor.definitions(self.source, at):
            if span.source.name == self.source.name:
                return self.offsets.range(span)
            if query := self.packs.query_for(span):
                return {"address": linker("write", self.query)(**query)}
        return {}

    def _formatted(self) -> Json:
        if fix := self._draft().editor.formatting(self.source):
            return {"text": fix.text}
        parse(self.source, report := Report())
        if report.has_errors:
            problem = tr("this file cannot be tidied while it cannot be read")
            raise wrong_input("usage", problem, tr("mend its mistakes first"))
        return {"text": self.text}
