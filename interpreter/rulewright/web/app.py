"""The routes. A view is read with GET, and a POST to it is a click that changes something.

It knows no sockets or threads, so `serve` and the static site run the same application.
"""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence

from rulewright.diagnostics import Diagnostic, RulewrightError
from rulewright.web import filling, http, languages, playing, start, translation_edits, writing
from rulewright.web.editor_requests import EditorRequest
from rulewright.web.homebrew import Ways
from rulewright.web.http import Request, Response, Unconfirmed
from rulewright.web.pages import VIEWS, Pages
from rulewright.web.rendering import Site, linker
from rulewright.web.shelf import Shelf
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench

_MOST_OPEN = 4  # packs of the shelf that are kept loaded


class Studio:
    """`named` has the command line's pack. One from the shelf is asked for with `?open=NAME`, so
    that each window keeps to its own. `opened` is told of each bench that is made for one.

    `lang` and `locale` are the command line's chains.
    """

    def __init__(
        self,
        named: Bench | None,
        workshop: Workshop,
        site: Site,
        lang: str | None = None,
        locale: str | None = None,
        opened: Callable[[Bench], None] = lambda bench: None,
    ) -> None:
        self.workshop, self.shelf = workshop, Shelf()
        self._named, self._site, self._opened = named, site, opened
        self._lang, self._locale = lang, locale
        self._open: OrderedDict[str, Bench] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def benches(self) -> list[Bench]:
        return list(filter(None, [self._named, *self._open.values()]))

    def close(self) -> None:
        for bench in self.benches:
            bench.close()

    def loaded(self, query: Mapping[str, str]) -> Bench | None:
        """The bench of the page with this query, if it has been made."""
        return self._open.get(query["open"]) if "open" in query else self._named

    def stamp(self, query: Mapping[str, str]) -> str:
        """Differs once the page with this query is out of date."""
        bench = self.loaded(query)
        return bench.stamp if bench else ""

    def respond(self, request: Request) -> Response:
        view, query = request.path.removeprefix("/"), request.query
        if not view:
            return http.redirect("rules" if self._named or "open" in query else "start", query)
        if view not in ("start", "editor", *VIEWS):
            return http.text("Not Found", status=404)
        try:
            is_click = request.method == "POST" and request.fields is not None
        except ValueError:
            return http.text("Bad Request", status=400)
        try:
            bench = None if view == "start" else self._bench(query)
        except RulewrightError as fault:
            return http.page(self._start(request).render(fault.diagnostics), 404)
        if bench is None:
            return self._at_the_start(request, is_click=is_click and view == "start")
        pages = Pages(bench, self.workshop, self._lang, self._locale, self._site, request.languages)
        if translation_edits.is_typing(request):
            with bench.lock:
                return translation_edits.answer(bench, pages.language(query), request)
        if view == "editor":
            return http.data(EditorRequest(pages, query, request.form if is_click else {}).answer())
        bench.settle()
        with bench.lock:
            if is_click:
                return self._click(pages, view, request)
            return http.page(pages.render(view, query))

    def _bench(self, query: Mapping[str, str]) -> Bench | None:
        if (name := query.get("open")) is None:
            return self._named
        with self._lock:
            if name not in self._open:
                self._open[name] = Bench(self.shelf.work(name, self._lang))
                self._opened(self._open[name])
                while len(self._open) > _MOST_OPEN:
                    self._open.popitem(last=False)[1].close()
            self._open.move_to_end(name)
            return self._open[name]

    def _start(self, request: Request) -> start.StartPage:
        browser, asked = languages.accepted(request.languages), request.query.get("lang", "")
        lang = languages.chain(None, asked, self._lang, self._locale, browser)
        return start.StartPage(self.shelf, self._site, lang, request.query, self._named)

    def _at_the_start(self, request: Request, *, is_click: bool) -> Response:
        page = self._start(request)
        if not is_click:
            return http.page(page.render())
        try:
            response = page.act(request.form)
        except Unconfirmed as doubt:
            return http.data({"question": page.voice.say(doubt.question), "sure": "yes"}, 409)
        except RulewrightError as fault:
            return http.page(page.render(fault.diagnostics), 422)
        with self._lock:
            for name in set(self._open) - set(self.shelf.names()):
                self._open.pop(name).close()
        return response

    def _click(self, pages: Pages, view: str, request: Request) -> Response:
        bench, query, form = pages.bench, dict(request.query), request.form
        voice = pages.voice(pages.language(query))
        filled = {key: text for key, text in form.items() if key.startswith(filling.FIELDS)}
        name = form.get("run", "") if "opens" in form else ""  # its form, if it has one
        if name and bench.game and filling.form_of(bench, bench.game, name, {}):
            return http.redirect(view, query | {"move": name} | filled)
        try:
            done = self._act(pages, view, request)
        except Unconfirmed as doubt:  # the page asks, and sends the click again with `sure`
            return http.data({"question": voice.say(doubt.question), "sure": bench.turn}, 409)
        except RulewrightError as fault:
            done = fault.diagnostics
        if isinstance(done, Response):
            return done
        if done:
            return http.page(pages.render(view, query | filled, done), 422)
        if view == "play":
            closed = ("move", "amend") if "look" in form else ("move", "amend", "correct")
            query = {key: query[key] for key in query if key not in closed}
        return http.redirect(view, query)

    def _act(self, pages: Pages, view: str, request: Request) -> Response | Sequence[Diagnostic]:
        """An answer of its own, or the faults to show on the same page."""
        bench, query, form = pages.bench, request.query, request.form
        if "odds" in form:
            (self.workshop.stop if form["odds"] == "stop" else self.workshop.go_on)()
            return ()
        lang = pages.language(query)
        if view == "translation":
            return translation_edits.act(bench, lang, request)
        if "change" in form and bench.edition:
            kind, _, id = form["change"].partition(":")
            then = self._change(Ways(bench, bench.edition), kind, id, lang)
            return http.see(linker("write", query)(**then))
        if view == "write" and form.get("do") != "module":
            return writing.act(bench, lang, query, form)
        answers = [value for name, value in request.fields if name == "answer"]
        return playing.act(bench, form, answers)

    def _change(self, ways: Ways, kind: str, id: str, lang: str) -> dict[str, object]:
        """Whoever goes back to the game for a second change wants it beside the first."""
        name = ways.begun_name()
        if name and name in self.shelf.names() and (begun := self._bench({"open": name})):
            begun.settle()
            with begun.lock:
                there = begun.edition and Ways(begun, begun.edition)
                if there and there.is_home_for(kind, id):
                    return there.change(kind, id, lang, self.shelf) | {"open": name}
        return ways.change(kind, id, lang, self.shelf)
