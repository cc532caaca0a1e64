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
from rulewright.loading.loaded import Loaded, load_files
from rulewright.packs.finder import locate
from rulewright.packs.pack import Pack
from rulewright.packs.yaml_tree import Entries
from rulewright.runtime.parse_input import folded_name
from rulewright.source import Span
from rulewright.testing.scenarios.languages import reader_voice
from rulewright.testing.scenarios.runner import Runner, Verdict, read_scenarios


@command("test", tr("Play the scenarios in each pack's tests folder."))
@packs_argument
@option("--coverage", is_flag=True, help=tr("List the branches that no scenario reaches."))
@option("--only", metavar="WORDS", help=tr("Run the scenarios whose name or file has these words."))
@with_setup
def test(packs: tuple[str, ...], coverage: bool, only: str | None, setup: Setup) -> int:
    report = Report()
    verdicts: list[Verdict] = []
    changed: list[Verdict] = []
    branches: list[Branch] = []
    missed: list[Branch] = []
    named, overlays = list(map(locate, packs)), list(map(locate, setup.overlays))
    names: list[str] = []
    homebrew = False
    for pack in named:
        loaded = load_files([pack, *overlays], named)
        report.add(*setup.note(loaded))
        runner = Runner(loaded, setup.modules, setup.no_modules)
        runner.check_start()
        homebrew = homebrew or _is_overlaid(loaded)
        alone = cache(partial(runner.alone, [*named, *overlays]))
        voice = cache(partial(reader_voice, loaded, setup.language))
        for scenario in _scenarios(loaded.main, report):
            file = scenario.span.source.name if scenario.span else ""
            names.append(scenario.text("name") or "")
            if only is None or folded_name(only) in folded_name(f"{file}\n{names[-1]}"):
                verdicts.append(runner.play(scenario))
                if verdicts[-1].faults:
                    verdicts[-1].put_in(voice())
                baseline = _is_overlaid(loaded) and verdicts[-1].faults and alone()
                if baseline and not baseline.play(scenario).faults:
                    changed.append(verdicts[-1])
        branches += runner.branches()
        missed += [branch for branch in runner.branches() if branch.span not in runner.reached]
    if only is not None and not verdicts and not report.has_errors:
        problem = tr("no scenario has `{words}` in its name or file", words=only)
        words = [word for name in names for word in name.split()]
        raise wrong_input("usage", problem, suggest(only, [*names, *words], suggest(only, names)))

    failures = [verdict for verdict in verdicts if verdict.faults]
    if setup.as_json:
        output.write_json(_json(verdicts, changed, len(branches), missed), report)
    else:
        output.write_diagnostics(report, err=False)
        for verdict in failures:
            _tell_failure(verdict, verdict in changed)
        if coverage:
            _tell_coverage(len(branches), missed)
        if homebrew and verdicts:
            _tell_changes(changed, [verdict for verdict in failures if verdict not in changed])
        passed = len(verdicts) - len(failures)
        summary = tr("{passed} passed, {failed} failed", passed=passed, failed=len(failures))
        colour = "red" if failures or report.has_errors else "green" if verdicts else "yellow"
        output.write(summary, fg=colour)
    return 1 if failures or report.has_errors else 0


def _is_overlaid(loaded: Loaded) -> bool:
    """Whether any pack with rules of its own lies over the one that was named first."""
    under = {loaded.main.id, *loaded.program.units[loaded.main.id].bases}
    return any(pack.id not in under and not pack.manifest.translates for pack in loaded.packs)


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
