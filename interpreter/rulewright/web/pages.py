"""A whole page, from the bench as it is now."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rulewright.diagnostics import Diagnostic, RulewrightError
from rulewright.i18n.languages import first_of
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.loading.programs import about_pack
from rulewright.source import Span
from rulewright.translation.display import Translated, in_voice
from rulewright.web import catalogue, filling, languages, playing, preview, translations, writing
from rulewright.web.homebrew import Ways
from rulewright.web.http import address
from rulewright.web.open_packs import OpenPacks
from rulewright.web.rendering import Site, linker, render
from rulewright.web.snapshot import Edition
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench

VIEWS = ("write", "rules", "play", "translation")


class Pages:
    """`lang` and `locale` are the command line's chains. Each page may ask for one of its own."""

    def __init__(
        self,
        bench: Bench,
        workshop: Workshop,
        lang: str | None,
        locale: str | None,
        site: Site | None = None,
        accept_language: str = "",
    ) -> None:
        self.bench, self._workshop, self._site = bench, workshop, site or Site()
        self._lang, self._locale = lang, locale
        self._browser = languages.accepted(accept_language)

    def language(self, form: Mapping[str, str]) -> str:
        asked = form.get("lang", "")
        return languages.chain(self.bench.edition, asked, self._lang, self._locale, self._browser)

    def voice(self, lang: str) -> Voice:
        """For a click, whose typed values the game is to read in the page's language."""
        voice = self.voice_for(lang)
        if self.bench.game:
            self.bench.game.session.voice = voice
        return voice

    def voice_for(self, lang: str) -> Voice:
        edition = self.bench.edition
        return edition.in_language(lang).voice if edition else Translated({}, lang)

    def render(self, view: str, form: Mapping[str, str], faults: Sequence[Diagnostic] = ()) -> str:
        """`faults` are those of the click that led here."""
        bench, lang = self.bench, self.language(form)
        voice, edition = self.voice_for(lang), bench.edition
        try:
            shown = self._view(view, lang, form)
        except RulewrightError as fault:
            faults, shown = [*faults, *fault.diagnostics], None
            if "scenario" in form:
                return self.render(view, {k: form[k] for k in form if k != "scenario"}, faults)
        edition = (shown or {}).get("edition") or edition  # which may be of unsaved text
        context, pack = self._common(view, form), edition and edition.foremost
        has_handout = view in ("write", "rules")
        context |= {
            "languages": dict.fromkeys([*languages.offered(edition), *lang.split(",")]),
            "fell_back": voice.fell_back if isinstance(voice, Translated) else {},
            "filled": filling.FIELDS,
            "links": _links(edition, view, lang, context["link"]) if edition else {},
            "ways": Ways(bench, edition) if edition and has_handout else None,
            "bench": bench,
            "site": self._site,
            "here": address(view, form),
            "title": voice.say(about_pack(pack, pack.manifest.title)) if pack else "",
            "mistakes": in_voice(bench.mistakes, voice),
            "faults": in_voice(faults, voice),
            "unkept": in_voice(bench.unkept, voice),
            "notices": in_voice(self._notices(), voice),
            "is_private": bool(edition and edition.program.has_secrets and bench.screen.eyes),
        }
        return render(view if shown else "frame", context | (shown or {}))

    def fragment(
        self,
        template: str,
        form: Mapping[str, str],
        found: Sequence[Diagnostic],
        more: Mapping[str, Any] | None = None,
    ) -> str:
        """A piece of the Write view, for its script."""
        context = self._common("write", form)
        return render(
            template, {**context, "found": in_voice(found, context["voice"]), **(more or {})}
        )

    def _common(self, view: str, form: Mapping[str, str]) -> dict[str, Any]:
        lang, link, packs = self.language(form), linker(view, form), OpenPacks(self.bench)

        def source_link(span: Span) -> str | None:
            query = packs.query_for(span)
            return link("write", **query) if query else None

        return {
            "voice": self.voice_for(lang),
            "lang": first_of(lang),
            "view": view,
            "form": form,
            "link": link,
            "place": self._place,
            "source_link": source_link,
        }

    def _notices(self) -> list[Diagnostic]:
        """What an edit has done to a game may name its secrets."""
        game = self.bench.game
        if game is None or not game.notices or self.bench.screen.shows_all(game):
            return game.notices if game else []
        problem = tr("the game has been fitted to the changed rules, and the details may be secret")
        repair = tr("to read them, put the host at the screen")
        return [Diagnostic(game.notices[0].code, None, problem, repair, "warning")]

    def _view(self, view: str, lang: str, form: Mapping[str, str]) -> dict[str, Any] | None:
        edition, game = self.bench.edition, self.bench.game
        if view == "write":
            return writing.view(self.bench, self._workshop, self.voice_for(lang), lang, form)
        if edition is None or game is None:
            return None
        if view == "rules":
            is_open = self.bench.screen.shows_all(game)
            return catalogue.view(edition, game if is_open else None, self._workshop, lang, form)
        if view == "play":
            return playing.view(self.bench, game.in_voice(self.voice_for(lang)), lang, form)
        return translations.view(self.bench, self.voice_for(lang), lang, form)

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


def _links(edition: Edition, view: str, lang: str, link: Callable[..., str]) -> dict[str, str]:
    """To the Rules view, by the names under which lines of the sheet refer to things."""
    things = []
    if view == "write":
        things = [(kind, it.name) for kind, it in preview.things_of(edition.program)]
    elif view == "rules":
        things = [(it.kind, it.id) for _, some in catalogue.contents(edition, lang) for it in some]
    return {
        id if kind == "move" else f"{kind}-{id}": link("rules", **{kind: id}) for kind, id in things
    }
