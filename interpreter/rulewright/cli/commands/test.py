"""`rulewright test`."""

from __future__ import annotations

from functools import cache, partial

from rulewright.cli import output
from rulewright.cli.click_commands import command, option
from rulewright.cli.options import Setup, with_setup
from rulewright.cli.shell import packs_argument
from rulewright.diagnostics import Report, suggest, wrong_input
from rulewright.i18n.phrase import Joined, tr
from rulewright.ir.program import Branch
from rulewright.loading.loaded import load_files
from rulewright.packs.atomic import write_whole
from rulewright.packs.files import Folder, shown_name
from rulewright.packs.finder import locate
from rulewright.packs.pack import Pack
from rulewright.packs.yaml_tree import Entries
from rulewright.runtime.parse_input import folded_name
from rulewright.source import Span
from rulewright.testing.scenarios.languages import reader_voice
from rulewright.testing.scenarios.record import Record
from rulewright.testing.scenarios.runner import Runner, Verdict, read_scenarios


@command("test", tr("Play the scenarios in each pack's tests folder."))
@packs_argument
@option("--coverage", is_flag=True, help=tr("List the branches that no scenario reaches."))
@option("--only", metavar="WORDS", help=tr("Run the scenarios whose name or file has these words."))
@option(
    "--record",
    "records",
    is_flag=True,
    help=tr("Write down all that the scenarios do, so that any later change fails them."),
)
@with_setup
def test(
    packs: tuple[str, ...], coverage: bool, only: str | None, records: bool, setup: Setup
) -> int:
    report = Report()
    verdicts: list[Verdict] = []
    changed: list[Verdict] = []
    branches: list[Branch] = []
    missed: list[Branch] = []
    named, overlays = list(map(locate, packs)), list(map(locate, setup.overlays))
    names: list[str] = []
    homebrew = False
    held: list[tuple[Pack, Record, list[Entries]]] = []
    for pack in named:
        loaded = load_files([pack, *overlays], named)
        report.add(*setup.note(loaded))
        runner = Runner(loaded, setup.modules, setup.no_modules)
        runner.check_start()
        is_overlaid = runner.is_overlaid(loaded.main)
        homebrew = homebrew or is_overlaid
        if records:
            _require_recordable(runner)
        scenarios = _scenarios(loaded.main, report)
        runner.hold_to_record(loaded.main, report, even_if_new=records)
        if runner.record:
            runner.record.accepts = records
            held.append((loaded.main, runner.record, scenarios))
        alone = cache(partial(runner.alone, [*named, *overlays]))
        voice = cache(partial(reader_voice, loaded, setup.language))
        for scenario in scenarios:
            file = scenario.span.source.name if scenario.span else ""
            names.append(scenario.text("name") or "")
            if only is None or folded_name(only) in folded_name(f"{file}\n{names[-1]}"):
                verdicts.append(runner.play(scenario))
                if verdicts[-1].faults:
                    verdicts[-1].put_in(voice())
                baseline = is_overlaid and verdicts[-1].faults and alone()
                if baseline and not baseline.play(scenario).faults:
                    changed.append(verdicts[-1])
        branches += runner.branches()
        missed += [branch for branch in runner.branches() if branch.span not in runner.reached]
    if only is not None and not verdicts and not report.has_errors:
        problem = tr("no scenario has `{words}` in its name or file", words=only)
        words = [word for name in names for word in name.split()]
        raise wrong_input("usage", problem, suggest(only, [*names, *words], suggest(only, names)))

    failures = [verdict for verdict in verdicts if verdict.faults]
    files: list[str] = []
    # A file of scenarios that cannot be read would lose its part of the record.
    if records and not report.has_errors:
        files = [_write(pack, record, scenarios) for pack, record, scenarios in held if scenarios]
    unrecorded = [name for _, record, _ in held for name in record.unrecorded]
    differing = [name for _, record, _ in held for name in record.changed]
    if setup.as_json:
        data = _json(verdicts, changed, len(branches), missed)
        if held:
            data["record"] = {"written": files, "new": unrecorded, "changed": differing}
        output.write_json(data, report)
    else:
        output.write_diagnostics(report, err=False)
        for verdict in failures:
            _tell_failure(verdict, verdict in changed)
        if coverage:
            _tell_coverage(len(branches), missed)
        if homebrew and verdicts:
            _tell_changes(changed, [verdict for verdict in failures if verdict not in changed])
        if files or unrecorded:
            _tell_record(files, len(unrecorded), differing)
        passed = len(verdicts) - len(failures)
        summary = tr("{passed} passed, {failed} failed", passed=passed, failed=len(failures))
        colour = "red" if failures or report.has_errors else "green" if verdicts else "yellow"
        output.write(summary, fg=colour)
    return 1 if failures or report.has_errors else 0


def _require_recordable(runner: Runner) -> None:
    pack = runner.loaded.main
    if not runner.is_by_itself(pack):
        problem = tr("a record is of a pack by itself")
        raise wrong_input("usage", problem, tr("leave out `--with`, `--module` and `--no-module`"))
    if not isinstance(pack.files, Folder):
        problem = tr("only a pack in a folder can be recorded")
        raise wrong_input("usage", problem, tr("name the folder that has its pack.yaml"))


def _write(pack: Pack, record: Record, scenarios: list[Entries]) -> str:
    write_whole(pack.files.path / pack.record_name, record.text(scenarios))
    return shown_name(pack.files, pack.record_name)


def _tell_record(files: list[str], new: int, changed: list[str]) -> None:
    if not files:
        told = tr(
            "{count, plural, one {# scenario is} other {# scenarios are}} not in the record."
            " `--record` brings it up to date.",
            count=new,
        )
        output.write(told, fg="yellow")
        return
    told = tr(
        "Recorded in {files}: {new} new, {changed} changed",
        files=Joined(tuple(files), ", "),
        new=new,
        changed=len(changed),
    )
    output.write(told, bold=True)
    for name in changed:
        output.write(f"  {name}")


def _scenarios(pack: Pack, report: Report) -> list[Entries]:
    own = Report()
    scenarios = read_scenarios(pack, own)
    if not scenarios and not own.has_errors:
        problem, repair = tr("there are no scenarios to run"), tr("they go in `tests/*.yaml`")
        own.warn("no-expectation", Span.of_file(pack.files.place), problem, repair)
    report.add(*own)
    return scenarios


def _tell_changes(changed: list[Verdict], broken: list[Verdict]) -> None:
    heading = tr(
        "{count, plural, =0 {The homebrew changes no scenario.}"
        " one {The homebrew changes # scenario:} other {The homebrew changes # scenarios:}}",
        count=len(changed),
    )
    output.write(heading, bold=True)
    for verdict in changed:
        output.write(f"  {verdict.name}")
    if broken:
        output.write(tr("These fail without it too:"), bold=True)
    for verdict in broken:
        output.write(f"  {verdict.name}")


def _tell_failure(verdict: Verdict, changed: bool) -> None:
    name = verdict.name
    heading = tr("CHANGED: {name}", name=name) if changed else tr("FAILED: {name}", name=name)
    output.write(heading, bold=True)
    for line in verdict.log[-40:]:
        output.write(Joined(("  | ", line)), dim=True)
    output.write_diagnostics(verdict.faults, err=False)


def _tell_coverage(total: int, missed: list[Branch]) -> None:
    if missed:
        output.write(tr("No scenario reaches:"), bold=True)
        output.write_table(
            [(b.span.place, b.owner, b.span.source.line_text(b.span.line)[:100]) for b in missed]
        )
    covered = total - len(missed)
    output.write(tr("Coverage: {covered} of {total} branches", covered=covered, total=total))


def _json(
    verdicts: list[Verdict], changed: list[Verdict], total: int, missed: list[Branch]
) -> dict[str, object]:
    failed = sum(bool(verdict.faults) for verdict in verdicts)
    uncovered = [
        {"file": b.span.source.name, "line": b.span.line, "kind": b.kind, "owner": b.owner}
        for b in missed
    ]
    return {
        "passed": len(verdicts) - failed,
        "failed": failed,
        "changed": len(changed),
        "coverage": {"branches": total, "covered": total - len(missed), "uncovered": uncovered},
        "scenarios": [
            {
                "name": verdict.name,
                "passed": not verdict.faults,
                "changed": verdict in changed,
                "diagnostics": [output.diagnostic_json(fault) for fault in verdict.faults],
            }
            for verdict in verdicts
        ],
    }
