"""What the Translation view sends: an entry to check, entries to save, or a spreadsheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.diagnostics import Diagnostic, Report, RulewrightError, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.translation import cells, editing, spreadsheet
from rulewright.translation.display import Translated, in_voice
from rulewright.translation.draft import Verdict
from rulewright.translation.entries import Entry
from rulewright.translation.po import previous_wording
from rulewright.web import http
from rulewright.web.http import Request, Response
from rulewright.web.rendering import render
from rulewright.web.translation_file import Target, TranslationFile, settle
from rulewright.web.translation_targets import opened, target_of
from rulewright.web.workspace import Bench


class Typed(NamedTuple):
    """`seen` is what the entry held when the typing began. With `overrules`, the typist has been
    shown that it is somebody else's. `context` and `source` are for an `entry` that has gone."""

    entry: str
    text: str
    seen: str
    overrules: str
    context: str
    source: str


def is_typing(request: Request) -> bool:
    """Such a request must not wait for the pack to be loaded after the last save."""
    return (request.method, request.path) == ("POST", "/translation") and "entry" in request.form


def state_of(entry: Entry, verdict: Verdict, voice: Voice) -> dict[str, str]:
    """What the page's script shows of an entry. `remarks` is HTML."""
    before = previous_wording(entry) if verdict.status == "stale" else None
    remarks = _remarks(voice, verdict.faults, before=before, comments=entry.comments)
    return {"text": entry.msgstr, "status": verdict.status, "remarks": remarks}


def _remarks(voice: Voice, faults: Sequence[Diagnostic] = (), **more: Any) -> str:
    if not faults and not any(more.values()):
        return ""
    return render(
        "translation_remarks", {"voice": voice, "faults": in_voice(faults, voice), **more}
    )


def answer(bench: Bench, chain: str, request: Request) -> Response:
    """For each entry, its state. One that is not saved has `refusal`, and the reason as remarks."""
    voice = Translated({}, chain)
    columns = ([text for name, text in request.fields if name == it] for it in Typed._fields)
    typed = [Typed(*row) for row in zip(*columns, strict=False)]
    try:
        target = _writable(_target(bench, chain, request.query))
        if request.form.get("do") == "save":
            return http.data(_save(bench, target, typed, voice))
        file = opened(bench, target)
        known = (it for it in typed if it.entry in file.entries)
        return http.data({it.entry: _checked(file, it, voice) for it in known})
    except RulewrightError as fault:
        refused = {"refusal": "fault", "remarks": _remarks(voice, fault.diagnostics[:1])}
        return http.data({it.entry: refused for it in typed})


def _checked(file: TranslationFile, typed: Typed, voice: Voice) -> dict[str, str]:
    verdict = file.verdict_on(typed.entry, typed.text)
    return state_of(file.entries[typed.entry], verdict, voice)


def _save(bench: Bench, target: Target, typed: list[Typed], voice: Voice) -> dict[str, Any]:
    file, states = opened(bench, target), dict[str, Any]()
    gone = [it for it in typed if it.entry not in file.entries]
    if strays := [_stray(it) for it in gone if it.text and it.source]:
        file = opened(bench, target, strays)
    with file.saving():
        for one in typed:
            if (entry := file.entries.get(one.entry)) is None:
                states[one.entry] = {"text": one.text, "status": "stale", "remarks": ""}
            elif entry.msgstr not in (one.seen, one.text):
                remarks = _remarks(voice, theirs=entry.msgstr, is_conflict=True)
                state = state_of(entry, file.draft.verdict(entry), voice)
                states[one.entry] = {"refusal": "conflict", "remarks": remarks, "theirs": state}
            else:
                if one.overrules and entry.msgstr != one.text:
                    editing.keep_wording(entry, entry.msgstr)
                settle(entry, one.text)
                states[one.entry] = state_of(entry, file.draft.verdict(entry), voice)
    bench.wrote()
    if bench.mistakes or any(state["remarks"] for state in states.values()):
        bench.revision += 1  # in a browser, nothing else would bring the page's mistakes up to date
    return states


def _stray(typed: Typed) -> Entry:
    return Entry({"msgctxt": typed.context, "msgid": typed.source, "msgstr": typed.text})


def act(bench: Bench, chain: str, request: Request) -> Response | Sequence[Diagnostic]:
    """A click that downloads a spreadsheet, updates the file or imports a spreadsheet."""
    target, form = _target(bench, chain, request.query), request.form
    if (ending := form.get("export")) in cells.ENDINGS:
        path = Path(f"{target.pack.id}-{target.language}{ending}")
        return http.download(path.name, _exported(opened(bench, target), path, chain))
    if "update" in form:
        with opened(bench, _writable(target)).saving():
            pass
        bench.wrote()
        return ()
    name, data = http.upload(form, "sheet")
    path, report = Path(name), Report()
    if path.suffix.lower() not in cells.ENDINGS:
        problem = tr("`{name}` is not the name of a spreadsheet", name=path.name[:80])
        raise wrong_input("usage", problem, tr("choose an `.xlsx` or a `.csv` file"))
    file = opened(bench, _writable(target))
    sheet = spreadsheet.read(path, target.pack.id, target.language, data)
    with file.saving():
        count = file.draft.merge(sheet, report, force="force" in form).taken
    bench.wrote()
    if told := list(report):
        problem = tr(
            "{file}: {count, plural, one {# translation} other {# translations}} imported",
            file=path.name,
            count=count,
        )
        repair = tr("some rows need a look")
        return [Diagnostic("bad-cell", None, problem, repair, "warning"), *told]
    return http.redirect("translation", {**request.query, "imported": count})


def _exported(file: TranslationFile, path: Path, chain: str) -> bytes:
    draft, target = file.draft, file.target
    faults = {entry.key: draft.verdict(entry).faults for entry in file.entries.values()}
    say = Translated({}, chain).say
    return spreadsheet.exported(
        path, target.pack.id, target.language, draft.catalogue, draft.sources, faults, say
    )


def _target(bench: Bench, chain: str, query: Mapping[str, str]) -> Target:
    """Words are never put into another file than the one that the page showed."""
    target = target_of(bench.edition, chain, query) if bench.edition else None
    if target and (target.pack.id, target.language) == (query.get("pack"), query.get("to")):
        return target
    raise wrong_input("usage", tr("this translation is no longer open"), tr("reload the page"))


def _writable(target: Target) -> Target:
    if not target.is_writable:
        problem = tr("this pack cannot be changed here")
        raise wrong_input("usage", problem, tr("begin a translation pack for it"))
    return target
