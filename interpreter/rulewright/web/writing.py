"""The Write view: a pack's files, the one that is open, and what it makes. And its buttons."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from rulewright import sheet
from rulewright.diagnostics import InputError, RulewrightError, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.i18n.voice import Voice
from rulewright.packs.editing import PackFiles, is_portable, version_of
from rulewright.packs.files import shown_name
from rulewright.packs.pack import Pack
from rulewright.translation.display import in_voice
from rulewright.web import http, preview, transfer
from rulewright.web.http import Response, Unconfirmed
from rulewright.web.open_packs import OpenPack, OpenPacks
from rulewright.web.rendering import linker
from rulewright.web.shelf import Shelf
from rulewright.web.snapshot import Edition
from rulewright.web.trial import Trial
from rulewright.web.workshop import Workshop
from rulewright.web.workspace import Bench

_TEXTS = (".rules", ".yaml", ".yml", ".po", ".csv", ".tsv", ".md", ".txt", ".json")
_MOST_FAILURES = 20


def view(
    bench: Bench, workshop: Workshop, voice: Voice, lang: str, form: Mapping[str, str]
) -> dict[str, Any]:
    packs = OpenPacks(bench)
    pack = packs.at(form) if any(it.key == form.get("in") for it in packs.every) else packs.foremost
    names = _listed(pack.files)
    name = form.get("file") or next(iter(names), "")
    if not (pack.files.has(name) or (pack.files.is_writable and is_portable(name))):
        name = next(iter(names), "")
    path, draft = shown_name(pack.files.files, name), bench.draft
    draft = draft if draft and draft.source.name == path else None
    edition = draft.edition(bench.edition, bench.work.state) if draft else bench.edition
    shown: dict[str, Any] = {"item": None, "chart": None, "showable": ""}
    if edition:
        game = bench.game if bench.game and bench.screen.shows_all(bench.game) else None
        game = game if edition is bench.edition else None
        shown = preview.view(edition, game, workshop, lang, form, path)
    return {
        **shown,
        "edition": edition,
        "packs": [(it, _listed(it.files)) for it in packs.every],
        "pack": pack,
        "foremost": packs.foremost,
        "file": name,
        "syntax": _syntax(pack, name),
        "version": _version(pack.files, name),
        "is_behind": draft.is_behind if draft else bench.is_behind,
        "mistakes": in_voice(draft.mistakes if draft else bench.mistakes, voice),
        "trial": _trial(bench, packs, voice),
        "token": _token(packs.foremost) if "share" in form else None,
    }


def _listed(files: PackFiles) -> list[str]:
    """Rules come first. The schemas are only for other editors."""
    try:
        names = [name for name in files.names() if not name.endswith(".schema.json")]
    except InputError:  # which the mistakes tell
        return []
    return sorted(names, key=lambda name: (not name.lower().endswith(".rules"), "/" in name))


def _syntax(pack: OpenPack, name: str) -> str | None:
    """None for what is not text."""
    ending = PurePosixPath(name).suffix.lower()
    if ending == ".rules" or name == pack.files.files.path.name:
        return "rules"
    if ending in (".yaml", ".yml"):
        return "yaml"
    return "plain" if name and (ending in _TEXTS or not ending) else None


def _version(files: PackFiles, name: str) -> str:
    try:
        return version_of(files.read(name))
    except InputError:  # which the editor tells, when it asks for the text
        return "unreadable"


def _trial(bench: Bench, packs: OpenPacks, voice: Voice) -> dict[str, Any] | None:
    if (trial := bench.trial) is None:
        return None
    is_running, done, failures = trial.is_running, len(trial.verdicts), trial.failures
    return {
        "is_running": is_running,
        "is_stopped": done < trial.count and not is_running,
        "is_outdated": _is_outdated(bench, trial),
        "can_be_recorded": _to_record(bench, packs) is not None,
        "done": done,
        "count": trial.count,
        "failed": len(failures),
        "faults": in_voice(trial.faults, voice),
        "failures": [
            (it.name, in_voice(it.faults, voice), it.log) for it in failures[:_MOST_FAILURES]
        ],
    }


def _is_outdated(bench: Bench, trial: Trial) -> bool:
    return bench.is_behind or not bench.edition or bench.edition.loaded is not trial.loaded


def _to_record(bench: Bench, packs: OpenPacks) -> OpenPack | None:
    """The pack whose scenarios have just been run, if their record can be brought up to date."""
    if not (trial := bench.trial) or _is_outdated(bench, trial) or not trial.can_be_recorded:
        return None
    own = (it for it in packs.every if it.files.files.path == trial.pack.files.path)
    return next((it for it in own if it.files.is_writable), None)


def _token(pack: OpenPack) -> str | None:
    try:
        return _parcel(pack).as_token()
    except RulewrightError:  # the pack has grown since the click
        return None


def _parcel(pack: OpenPack) -> transfer.Parcel:
    """A folder of the user's own may hold private notes. One on the shelf has only the pack."""
    files = pack.files.files
    return (
        transfer.whole(files) if files.path.parent == Shelf().folder else transfer.to_share(files)
    )


def act(bench: Bench, lang: str, query: Mapping[str, str], form: Mapping[str, str]) -> Response:
    """Raises RulewrightError or Unconfirmed."""
    packs, action = OpenPacks(bench), form.get("do", "")
    pack, name = packs.at(query), query.get("file", "")
    then: dict[str, object] = dict(query)
    match action:
        case "add" | "upload" | "rename" | "delete":
            pack = pack if action in ("rename", "delete") else packs.foremost
            then = {"in": pack.key, "file": _change_files(pack.files, name, action, form)}
            bench.wrote()
        case "test":
            trial = Trial(_sound(bench).loaded, _tested(_sound(bench), pack, packs.foremost))
            trial.advance()  # a short one is over by the next page
            bench.trial = trial
        case "record":
            if bench.trial and (tested := _to_record(bench, packs)):
                files, file = tested.files, bench.trial.pack.record_name
                files.write(file, bench.trial.recorded(), version_of(files.read(file)))
                bench.trial = None
                bench.wrote()
                then = {"in": tested.key, "file": file}
        case "stop-test" if bench.trial:
            bench.trial.is_stopped = True
        case "close-test":
            bench.trial = None
        case "zip":
            parcel = _parcel(packs.foremost)
            return http.download(parcel.zip_name, parcel.zipped())
        case "file":
            return http.download(PurePosixPath(name).name, pack.files.read(name) or b"")
        case "sheet":
            return _handout(_sound(bench), lang)
        case "share":
            _parcel(packs.foremost).as_token()
            then["share"] = "yes"
        case "copy":
            parcel = _parcel(packs.foremost)
            then = {"open": Shelf().add(parcel.name, parcel.contents), "file": name}
        case _:
            raise http.unknown_command(action)
    return http.see(linker("write", query)(**then))


def _change_files(files: PackFiles, name: str, action: str, form: Mapping[str, str]) -> str | None:
    """Gives the file to show next."""
    if action == "delete":
        if not form.get("sure"):
            raise Unconfirmed(tr("This deletes the file “{name}”", name=name))
        files.delete(name)
        return None
    if action == "upload":
        typed, data = http.upload(form, "file")
        new = _tidied(typed)
        new = next((it for it in files.names() if PurePosixPath(it).name == new), new)
        if files.has(new) and not form.get("sure"):
            raise Unconfirmed(tr("This writes over the file “{name}”", name=new))
        files.write(new, data, version_of(files.read(new)))
        return new
    new = _tidied(form.get("name", ""))
    if new and "." not in PurePosixPath(new).name:
        in_tests = new.lower().startswith("tests/")
        new += (
            PurePosixPath(name).suffix if action == "rename" else ".yaml" if in_tests else ".rules"
        )
    if action == "rename":
        files.rename(name, new)
    else:
        files.create(new)
    return new


def _tidied(typed: str) -> str:
    return unicodedata.normalize("NFC", typed.strip().replace("\\", "/"))


def _sound(bench: Bench) -> Edition:
    if bench.edition is None or bench.is_behind:
        raise wrong_input("usage", tr("the rules do not load"), tr("mend its mistakes first"))
    return bench.edition


def _tested(edition: Edition, shown: OpenPack, foremost: OpenPack) -> Pack:
    """The pack whose file is open, if that was named. A translation has its game's scenarios."""
    path = (foremost if shown.place is None else shown).files.files.path
    return next((it for it in edition.packs if it.files.path == path), edition.loaded.played)


def _handout(edition: Edition, lang: str) -> Response:
    homebrew = [pack.id for pack in edition.homebrew]
    made = sheet.build(edition.in_language(lang), lang=lang, whole_box=True, homebrew=homebrew)
    return http.download(f"{edition.foremost.id}.html", sheet.page_html(made).encode())
