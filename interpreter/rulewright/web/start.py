"""The start page: the user's own packs, and the ways to begin another."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright import sheet
from rulewright.authoring.scaffold import Scaffold, pack_id
from rulewright.authoring.translating import Translation
from rulewright.diagnostics import Diagnostic, Report, RulewrightError, wrong_input
from rulewright.game.rules import Rules
from rulewright.i18n.languages import first_of
from rulewright.i18n.phrase import tr
from rulewright.loading.loaded import load_files
from rulewright.loading.programs import about_pack
from rulewright.packs.files import Files, Folder
from rulewright.packs.installed import Installed
from rulewright.packs.pack import Pack, open_pack, require_pack
from rulewright.resources import data_folder
from rulewright.translation.display import Translated, in_voice, title_voice
from rulewright.web import http, languages, transfer
from rulewright.web.http import Response, Unconfirmed
from rulewright.web.rendering import Site, linker, render
from rulewright.web.shelf import Shelf, games
from rulewright.web.translation_file import readers_source
from rulewright.web.translation_targets import SUGGESTED, language_named
from rulewright.web.workspace import Bench

EXAMPLES = {
    "street-talk": tr("Homebrew moves for City of Mist"),
    "delve": tr("A small dungeon game with cards"),
    "oracle": tr("Random tables"),
    "skirmish": tr("Monsters from a spreadsheet, and feats"),
    "bazaar": tr("A card game that bots can play"),
}


@dataclass(frozen=True)
class Listed:
    name: str
    title: str
    about: str


@dataclass(frozen=True)
class StartPage:
    """`named` has the command line's pack, if there is one."""

    shelf: Shelf
    site: Site
    lang: str
    query: Mapping[str, str]
    named: Bench | None

    @property
    def voice(self) -> Translated:
        return Translated({}, self.lang)

    def render(self, faults: Sequence[Diagnostic] = ()) -> str:
        form = {key: text for key, text in self.query.items() if key != "open"}
        shared = None
        try:
            shared = transfer.from_token(form["shared"]) if "shared" in form else None
        except RulewrightError as fault:
            faults = faults or fault.diagnostics
        playable = (open_pack(files, Report()) for files in games().values())
        context = {
            "voice": self.voice,
            "lang": first_of(self.lang),
            "languages": dict.fromkeys([*languages.offered(None), *self.lang.split(",")]),
            "view": "start",
            "form": form,
            "link": linker("start", form),
            "site": self.site,
            "bench": None,
            "faults": in_voice(faults, self.voice),
            "named": self.named and self.named.work.named[0].path.name,
            "folder": str(self.shelf.folder),
            "own": [self._own(name) for name in self.shelf.latest_first()],
            "games": [
                self._listed(pack) for pack in playable if pack and not pack.manifest.translates
            ],
            "examples": EXAMPLES,
            "suggested": SUGGESTED,
            "shared": shared,
        }
        return render("start", context)

    def _own(self, name: str) -> Listed:
        if (pack := open_pack(Folder(self.shelf.folder / name), Report())) is None:
            return Listed(name, name, "")
        manifest, bases = pack.manifest, ", ".join(base.id for base in pack.manifest.bases)
        about = tr("Homebrew for {game}", game=bases) if bases else tr("A game of its own")
        if manifest.translates:
            about = tr("A translation of {game}", game=bases)
        return Listed(name, manifest.title or name, self.voice.say(about))

    def _listed(self, pack: Pack) -> Listed:
        say, manifest = title_voice(pack, self.lang).say, pack.manifest
        title, about = (
            about_pack(pack, manifest.title),
            about_pack(pack, manifest.description or ""),
        )
        return Listed(pack.id, say(title), say(about))

    def act(self, form: Mapping[str, str]) -> Response:
        """Raises RulewrightError or Unconfirmed."""
        view, more = "write", dict[str, str]()
        match form.get("do"):
            case "homebrew" | "game" as kind:
                base = _game(form.get("base", "")) if kind == "homebrew" else None
                name = begin(self.shelf, form.get("title", ""), base, self.lang)
            case "translation":
                code = language_named(form.get("to", ""))
                name = self._translation(form.get("base", ""), code, form.get("from", ""))
                view, more = "translation", {"to": code}
            case "example" if (example := form.get("example", "")) in EXAMPLES:
                name = self._keep(transfer.whole(Folder(data_folder("docs/examples") / example)))
            case "upload":
                name = self._keep(transfer.from_file(*http.upload(form, "file")))
            case "shared":
                name = self._keep(transfer.from_token(form.get("shared", "")))
            case "download":
                parcel = transfer.whole(self.shelf.files(form.get("name", "")))
                return http.download(parcel.zip_name, parcel.zipped())
            case "remove":
                self.shelf.files(name := form.get("name", ""))
                if not form.get("sure"):
                    raise Unconfirmed(
                        tr("This deletes “{name}” with all its files and saved games", name=name)
                    )
                self.shelf.remove(name)
                return http.see(linker("start", self.query)(open=None))
            case other:
                raise http.unknown_command(other or "")
        return http.see(linker(view, self.query)(open=name, **more))

    def _keep(self, parcel: transfer.Parcel) -> str:
        return self.shelf.add(parcel.name, parcel.contents)

    def _translation(self, game: str, code: str, made_from: str) -> str:
        """Of a game or of a pack on the shelf. Unless asked, it is from the reader's language."""
        base = _game(game) if game in games() else self.shelf.files(game)
        pack = require_pack(base)
        if not made_from and (own := pack.manifest.language):
            made_from = readers_source([own, *pack.catalogues()], code, self.lang)
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch) / self.shelf.free_name(f"{pack.id}-{code}")
            name = base.id if isinstance(base, Installed) else base.path
            Translation(name, code, out, made_from, lambda it: sheet.tool_words(Rules(it))).save()
            return self.shelf.add(out.name, transfer.whole(Folder(out)).contents)


def begin(shelf: Shelf, title: str, base: Files | None, lang: str) -> str:
    """A new pack with one move and a scenario for it, in the reader's language. Gives its name."""
    title = " ".join(title.split())[:80]
    name = shelf.free_name(
        pack_id(title).lower() if title else "my-homebrew" if base else "my-game"
    )
    loaded = load_files([base], list(games().values())) if base else None
    language = first_of(lang)
    scaffold = Scaffold(name, language, loaded, Translated({}, language).say, title)
    return shelf.add(name, {file: text.encode() for file, text in scaffold.files().items()})


def _game(id: str) -> Files:
    if (files := games().get(id)) is None or open_pack(files, Report()) is None:
        problem = tr("there is no pack `{name}`", name=id[:80])
        raise wrong_input("unknown-pack", problem, tr("reload the page"))
    return files
