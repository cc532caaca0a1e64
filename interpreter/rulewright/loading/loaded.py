"""From the names of packs to a checked program, a choice of modules and a starting state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from rulewright.caching.collector import collector_paused
from rulewright.checker import conflicts
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import (
    Diagnostic,
    InputError,
    PackError,
    Report,
    listed,
    suggest,
    wrong_input,
)
from rulewright.i18n.phrase import tr
from rulewright.ir.program import Program
from rulewright.ir.selection import Selection
from rulewright.loading.empty_packs import warn_of_empty
from rulewright.loading.programs import about_pack, compile_packs
from rulewright.loading.tables import Start
from rulewright.packs.files import Files
from rulewright.packs.finder import gather
from rulewright.packs.pack import Pack
from rulewright.packs.silencing import unsilenced
from rulewright.packs.yaml_tree import Entries, Scalar


@dataclass
class Loaded:
    """Packs that have passed the checker. `main` is the one that was named first."""

    packs: list[Pack]
    main: Pack
    program: Program
    starts: list[tuple[str, Entries]]
    warnings: list[Diagnostic]
    _sound: set[frozenset[str]] = field(default_factory=set, init=False, repr=False)

    @property
    def played(self) -> Pack:
        """`main`, or the pack that it translates."""
        return next((p for p in self.packs if p.id == self.main.manifest.translates), self.main)

    @property
    def unloaded(self) -> list[Diagnostic]:
        """The warnings of packs and files from which nothing loads. Every command tells these."""
        return [found for found in self.warnings if found.code == "not-a-pack"]

    def still_there(self, switches: Mapping[str, bool]) -> dict[str, bool]:
        """Without the modules that an edit has taken away."""
        modules, removed = self.program.modules, Selection(self.program, ()).removed
        return {n: on for n, on in switches.items() if n in modules and modules[n] not in removed}

    def select(self, on: Iterable[Scalar] = (), off: Iterable[Scalar] = ()) -> Selection:
        """The default modules, with some switched on and off. Raises InputError or PackError."""
        defaults = [name for pack in self.packs for name in pack.manifest.modules]
        modules = self.program.modules
        removed, on, off = Selection(self.program, ()).removed, list(on), list(off)
        for name in (*defaults, *on, *off):
            if (typed := name.text) not in modules:
                problem = tr("there is no {what} called `{name}`", what=tr("module"), name=typed)
                repair = suggest(typed, modules, at=name.span)
                raise wrong_input("unknown-module", problem, repair, name.span)
        for name in on:
            if removal := removed.get(modules[name.text]):
                remover = removal.origin.pack
                problem = tr("the pack `{pack}` removes `{name}`", pack=remover, name=name.text)
                raise wrong_input("removed", problem, tr("leave it off"), name.span or removal.span)
        asked = {name.text: name.span for name in (*defaults, *on)}
        kept = {name for name in asked if modules[name] not in removed}
        selection = Selection(self.program, kept - {name.text for name in off})
        for module, other, needed in selection.unmet():
            own, cause = module.name, (module.needs if needed else module.excludes)[other]
            if needed:
                problem = tr("the module `{module}` needs `{other}`", module=own, other=other)
                repair = tr("switch it on too: `--module {other}`", other=other)
                if any(name.text == other and name.span for name in off):
                    repair = tr("take {names} out of `no_modules`", names=listed([other]))
                elif asked[own] and other not in (name.text for name in off):
                    repair = tr("add `{other}` to `modules` too", other=other)
            else:
                problem = tr("the module `{module}` excludes `{other}`", module=own, other=other)
                repair = tr("switch one of them off")
            related = tuple(filter(None, (cause, asked.get(other))))
            clash = Diagnostic("module-clash", asked[own], problem, repair, related=related)
            raise InputError(clash)
        if selection.modules not in self._sound:
            faults = [found for found in conflicts.faults(selection) if found.severity == "error"]
            if faults:
                raise PackError(*faults)
            self._sound.add(selection.modules)
        return selection

    def select_only(self, modules: Set[str]) -> Selection:
        """As `select`, with every other module off."""
        return self.select(map(Scalar, modules), map(Scalar, self.program.modules.keys() - modules))

    @collector_paused()
    def start(self, engine: Engine) -> Start:
        """Raises PackError."""
        # Even with no start.yaml, a default may hold a card.
        return Start.of(engine, self.starts or [(self.main.id, Entries(()))])


@collector_paused()
def load_files(named: Sequence[Files], at_hand: Sequence[Files] = ()) -> Loaded:
    """Raises PackError with everything that is wrong. Packs `at_hand` may serve as bases."""
    report = Report()
    gathered = gather(named, report, at_hand)
    if gathered is None:
        raise PackError(*report)
    packs, main = gathered
    compiled = compile_packs(packs, report)
    warn_of_empty(packs, main, compiled, report)
    program = compiled.program
    for pack in packs:
        for text in pack.manifest.texts if not pack.manifest.translates else ():
            if text.span:
                program.texts[text.span] = about_pack(pack, text.text).message
    loaded = Loaded(packs, main, program, compiled.starts, unsilenced(report))
    try:
        loaded.select()
    except InputError as fault:
        raise PackError(*fault.diagnostics, *report) from None
    return loaded
