"""Following a path through the state as one seat or role sees it."""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.compiler.engine import Engine
from rulewright.diagnostics import suggest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.packs.yaml_tree import Scalar
from rulewright.runtime.secrecy import audience_at
from rulewright.runtime.state import Cells, kind_of
from rulewright.state.paths import Spot, follow


@dataclass(frozen=True)
class Sight:
    """With no `viewer`, everything is seen. `followed` has every path that it has gone along."""

    engine: Engine
    cells: Cells
    viewer: str | None = None
    followed: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, engine: Engine, cells: Cells, viewer: Scalar) -> Sight:
        """Raises InputError."""
        program = engine.program
        if viewer.text not in program.roles and not kind_of(cells, viewer.text):
            known = [*(id for kind in program.entities for id in cells[kind]), *program.roles]
            problem = tr("there is no player or role called `{name}`", name=viewer.text)
            repair = suggest(viewer.text, known, at=viewer.span)
            raise wrong_input("bad-value", problem, repair, viewer.span)
        return cls(engine, cells, viewer.text)

    def follow(self, path: Scalar, spot: Spot | None = None) -> tuple[Spot, bool]:
        """Where a path leads, and whether the way there is seen. Raises InputError."""
        is_seen = True
        for word in path.text.split("."):
            inner = follow(self.engine, self.cells, word, path.span, spot)
            is_size = word == "size" and inner.kind == "derived"
            is_seen = is_seen and (spot is None or is_size or self.sees(spot))
            spot = inner
            self.followed.add(spot.path)
        assert spot is not None
        return spot, is_seen

    def sees(self, spot: Spot) -> bool:
        """Whether it sees what is there, and not only how many items."""
        if self.viewer is None:
            return True
        if spot.kind == "pile":
            return not spot.path.endswith((".pile", ".top"))
        audience = audience_at(spot.field, spot.path) if spot.field else None
        return spot.kind == "group" or audience is None or self.viewer in audience
