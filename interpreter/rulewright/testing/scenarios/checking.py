"""Everything that `check` looks at: manifests, rules, sample tables, scenarios and translations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulewright.caching.collector import collector_paused
from rulewright.checker import conflicts
from rulewright.checker.lints.bodies import Code
from rulewright.checker.lints.conditions import warn_of_impossible_conditions
from rulewright.checker.lints.mixed_scripts import warn_of_mixed_letters
from rulewright.checker.lints.other_languages import warn_of_other_languages
from rulewright.checker.lints.unreached import warn_of_unreached
from rulewright.checker.lints.unread_values import warn_of_unread_values
from rulewright.checker.lints.unused import warn_of_unused
from rulewright.compiler.engine import Engine
from rulewright.diagnostics import Diagnostic, PackError, Report, RulewrightError
from rulewright.i18n.phrase import Message, tr
from rulewright.loading.loaded import Loaded, load_files
from rulewright.loading.requirements import unfit_cards
from rulewright.packs import sharing
from rulewright.packs.files import Files, LoneFile
from rulewright.packs.finder import PackName, locate
from rulewright.packs.pack import Pack, open_pack
from rulewright.packs.silencing import unsilenced
from rulewright.packs.yaml_tree import Entries, key_words
from rulewright.source import Span
from rulewright.testing.scenarios.languages import reader_voice
from rulewright.testing.scenarios.record import Record
from rulewright.testing.scenarios.runner import Runner, read_scenarios, steps_of
from rulewright.testing.scenarios.script import FILE
from rulewright.translation.catalogues import check_catalogues
from rulewright.translation.display import choose_words, in_voice, languages_of

_READ_YAML = re.compile(r"(?i)(?:start|tests/.*)\.ya?ml")
_SCENARIOS = re.compile(r"^scenarios(?=[ \t]*:)", re.M)
_STEPS = re.compile(r"\bsteps[ \t]*:")


def check(
    pack: PackName,
    *,
    overlays: Iterable[PackName] = (),
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
) -> list[Diagnostic]:
    """Every error and warning in a pack. Raises InputError only for a wrong name."""
    return check_files([locate(name) for name in (pack, *overlays)], modules, no_modules)


def check_files(
    named: Sequence[Files],
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    at_hand: Sequence[Files] = (),
    language: str | None = None,
) -> list[Diagnostic]:
    """`language` is the reader's, for any of a pack's text that a message quotes. It is empty
    if they have named none."""
    found, loaded = examine(named, modules, no_modules, at_hand)
    if found and loaded and language is not None:
        return in_voice(found, reader_voice(loaded, language))
    return found


@collector_paused()
def examine(
    named: Sequence[Files],
    modules: Iterable[str] = (),
    no_modules: Iterable[str] = (),
    at_hand: Sequence[Files] = (),
) -> tuple[list[Diagnostic], Loaded | None]:
    """With the packs, if their rules load."""
    report = Report()
    pack = open_pack(named[0], report)
    scenarios = read_scenarios(pack, report) if pack else []
    loaded = None
    try:
        loaded = load_files(named, at_hand)
        report.add(*loaded.warnings)
        runner = Runner(loaded, modules, no_modules)
        runner.check_start()
        report.add(*_unfit_cards(runner))
    except PackError as fault:
        report.add(*fault.diagnostics)
        if pack:
            check_catalogues(None, (), pack, report)
    else:
        places = {files.place for files in named}
        for holder in (found for found in loaded.packs if found.files.place in places):
            check_catalogues(loaded.program, loaded.packs, holder, report)
        for scenario in scenarios:
            report.add(*runner.check(scenario))
        if not report.has_errors:
            warn_of_oversights(loaded, [p for p in loaded.packs if p.files in named], report)
    return unsilenced(report), loaded


def _unfit_cards(runner: Runner) -> Iterator[Diagnostic]:
    """With the modules that are asked for, and with each other one that bears on such a deck."""
    loaded, program = runner.loaded, runner.loaded.program
    decks = [deck for deck in program.decks.values() if deck.requirements]
    if not decks:
        return
    asked = loaded.select(runner.on, runner.off)
    bearing = {deck.origin.module for deck in decks}
    bearing.update(rule.origin.module for deck in decks for rule in deck.requirements)
    bearing.update(*(conflicts.bearing_on(program, deck) for deck in decks))
    selections = [asked]
    for module in sorted(filter(None, bearing - asked.modules)):
        with suppress(RulewrightError):  # it has been removed
            selections.append(loaded.select_only(program.needed_by(module)))
    for engine in map(Engine, selections):
        with suppress(PackError):  # which a game with those modules reports
            yield from unfit_cards(engine, loaded.start(engine).cells, "error")


def warn_of_oversights(loaded: Loaded, named: Sequence[Pack], report: Report) -> None:
    """What works, but probably not as meant.

    Only the packs `named` are warned of, but a use in any that is loaded counts.
    """
    program, ids = loaded.program, [pack.id for pack in named]
    scenarios = {pack.id: read_scenarios(pack.afresh(), Report()) for pack in loaded.packs}
    steps = [step for own in scenarios.values() for each in own for step in steps_of(each)]
    documents = [start for _, start in loaded.starts]
    documents += [part for own in scenarios.values() for each in own for part in _tables(each)]
    mentioned = {name for document in documents for name in key_words(document)}
    mentioned.update(name for pack in loaded.packs for name in _translated_placeholders(pack))
    run = [step.text("run") or "" for step in steps]
    warn_of_unused(program, ids, mentioned, run, report)
    _warn_of_idle_code(loaded, Code(program, ids), run, report)
    warn_of_mixed_letters(program, ids, report)
    for pack in named:
        _warn_of_unread(pack.afresh(), report)
        for file in program.units[pack.id].files:
            report.add(*file.misleading_indents)
        record = Record.of(pack, report)
        for scenario in scenarios[pack.id]:
            if not (_has_expectation(scenario) or (record and record.has(scenario))):
                _warn_of_no_expectation(scenario, report)


def _warn_of_idle_code(loaded: Loaded, code: Code, run: Sequence[str], report: Report) -> None:
    def catalogues() -> list[dict[Message, Message]]:
        languages = {it: None for pack in loaded.packs for it in languages_of(loaded.packs, pack)}
        return [choose_words(loaded.program, loaded.packs, it).words for it in languages]

    warn_of_unread_values(code, report)
    warn_of_impossible_conditions(code, report)
    warn_of_unreached(code, run, report)
    if any(loaded.program.units[pack].bases for pack in code.packs):
        with suppress(PackError):  # a table that is sound only with the modules asked for
            cells = loaded.start(Engine(loaded.select())).cells
            warn_of_other_languages(code, cells, catalogues, report)


def _warn_of_unread(pack: Pack, report: Report) -> None:
    """Files that are meant as part of a pack, but are not read or not there."""
    if isinstance(pack.files, LoneFile):
        return
    report.add(*(replace(found, severity="warning") for found in sharing.unmatched(pack)))
    for name in pack.names:
        is_stray = name.lower().endswith((".yaml", ".yml")) and not _READ_YAML.fullmatch(name)
        source = pack.source(name, Report()) if is_stray else None
        if source and (key := _SCENARIOS.search(source.text)) and _STEPS.search(source.text):
            problem = tr("these scenarios are never played")
            repair = tr("move this file into the pack's `tests` folder")
            report.warn("not-a-pack", Span(source, *key.span()), problem, repair)


def _tables(scenario: Entries) -> Iterator[Entries]:
    """The parts of a scenario that name state."""
    yield from (part.section("given") for part in (scenario, scenario.section(FILE)))
    for step in (scenario.section("start"), *steps_of(scenario)):
        yield from (step.section("given"), step.section("expect"), step.section("with"))


def _translated_placeholders(pack: Pack) -> Iterator[str]:
    """A translation may choose its wording by a field that the source text has no need of."""
    for name in pack.catalogues().values():
        if source := pack.afresh().source(name, Report()):
            for path in re.findall(r"\{\s*([\w.・]+)\s*[,}]", source.text):
                yield from path.split(".")


def _has_expectation(scenario: Entries) -> bool:
    steps = scenario.section("start"), *steps_of(scenario)
    return any(_expects(step.section("expect")) for step in steps)


def _warn_of_no_expectation(scenario: Entries, report: Report) -> None:
    problem = tr("this scenario expects nothing, so it passes whatever its moves do")
    repair = tr(
        "add `expect` to a step, with an `outcome` or a `state`; if all that matters is that"
        " the move finishes, write `status: done` there"
    )
    report.warn("no-expectation", (scenario.get("name") or scenario).span, problem, repair)


def _expects(expect: Entries) -> bool:
    """An empty `state`, `says` or the like holds of any game."""
    lists = ("says", "never_says", "secret", "asks")
    if any(key.text not in ("state", "seen_by", *lists) for key, _ in expect.entries):
        return True
    viewers = (seen for _, seen in expect.section("seen_by").entries if isinstance(seen, Entries))
    is_filled = expect.section("state").entries or any(map(expect.each, lists))
    return bool(is_filled) or any(map(_expects, viewers))
