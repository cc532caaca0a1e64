"""pack.yaml."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePosixPath

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from rulewright.diagnostics import Report
from rulewright.i18n.languages import normalize_language
from rulewright.i18n.phrase import tr
from rulewright.packs.files import leads_outside
from rulewright.packs.schemas import read_document
from rulewright.packs.yaml_tree import Entries, Scalar, known_yaml
from rulewright.source import Source, Span
from rulewright.syntax.normalize import fold_word

FORMAT = 1


@dataclass(frozen=True)
class Base:
    id: str
    versions: SpecifierSet
    span: Span | None


@dataclass(frozen=True)
class Manifest:
    """A pack with no pack.yaml has only an id and a title, both from its file name."""

    id: str
    title: str
    version: str | None = None
    language: str | None = None
    description: str | None = None
    bases: tuple[Base, ...] = ()
    modules: tuple[Scalar, ...] = ()
    authors: tuple[str, ...] = ()
    translates: str | None = None  # which is then its one base
    texts: tuple[Scalar, ...] = ()  # the title and the description, to translate
    language_place: Span | None = None
    include: tuple[Scalar, ...] = ()  # patterns of further files to share, with `/`

    @property
    def zip_name(self) -> str:
        return "-".join(filter(None, (self.id, self.version))) + ".zip"


def read_manifest(source: Source, report: Report) -> Manifest | None:
    if _is_too_new(source, report) or (tree := read_document(source, "manifest", report)) is None:
        return None
    [version] = tree.words("version") or [Scalar("", tree.span)]
    try:
        Version(version.text)
    except InvalidVersion:
        problem = tr("{subject} cannot be `{value}`", subject="`version`", value=version.text)
        repair = tr("for example `{example}`", example="1.0.0")
        report.error("bad-value", version.span, problem, repair)
        return None
    translated = [*tree.section("translates").entries]
    translated += [(id, Scalar("*")) for id in tree.words("translates")]
    does_more = tree.get("extends") or tree.get("modules")
    if tree.get("translates") and (len(translated) != 1 or does_more):
        problem = tr("a translation pack holds the text of one pack, and nothing else")
        repair = tr("name one pack under `translates`, and leave out `extends` and `modules`")
        place = translated[0][0].span if translated else tree.span
        report.error("text-only", place, problem, repair)
        return None
    bases = [
        _base(key, value, report)
        for key, value in (*tree.section("extends").entries, *translated)
        if isinstance(value, Scalar)
    ]
    include = [_pattern(pattern, report) for pattern in tree.words("include")]
    if None in bases or None in include:
        return None
    return Manifest(
        fold_word(tree.text("id") or ""),
        tree.text("title") or "",
        version.text,
        normalize_language((tree.text("language") or "").strip()),
        tree.text("description"),
        tuple(filter(None, bases)),
        tuple(Scalar(fold_word(name.text), name.span) for name in tree.words("modules")),
        tuple(author.text for author in tree.words("authors")),
        fold_word(translated[0][0].text) if translated else None,
        (*tree.words("title"), *tree.words("description")),
        next((code.span for code in tree.words("language")), None),
        tuple(filter(None, include)),
    )


def _pattern(typed: Scalar, report: Report) -> Scalar | None:
    path = typed.text.replace("\\", "/")
    if leads_outside(path) or path.startswith("~/"):
        problem = tr("`{name}` leads out of the pack", name=typed.text)
        repair = tr("copy the file in, and give its path from the folder of pack.yaml")
        report.error("bad-value", typed.span, problem, repair)
        return None
    return Scalar(str(PurePosixPath(path)), typed.span)


def _is_too_new(source: Source, report: Report) -> bool:
    """Looked at first, because a newer format may have keys that this release does not know."""
    tree = known_yaml(source, Report())
    for found in tree.words("format") if isinstance(tree, Entries) else ():
        if found.text.isdecimal() and len(found.text) < 9 and int(found.text) > FORMAT:
            problem = tr(
                "this pack has format {format}, and this Rulewright reads format {known}",
                format=found.text,
                known=FORMAT,
            )
            report.error("format-too-new", found.span, problem, tr("install a newer Rulewright"))
            return True
    return False


def _base(id: Scalar, versions: Scalar, report: Report) -> Base | None:
    text = "" if versions.text in ("*", "any") else versions.text
    try:
        wanted = SpecifierSet(f"=={text}" if text[:1].isdigit() else text)
    except InvalidSpecifier:
        problem = tr("`{text}` is not a range of versions", text=text)
        repair = tr("for example `{example}`", example='">=1.0, <2"')
        report.error("bad-value", versions.span, problem, repair)
        return None
    return Base(fold_word(id.text), wanted, id.span)
