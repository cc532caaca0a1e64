"""Hatchling's build hook: put the studio's editor into the wheel, if it can be made."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

sys.path.append(str(Path(__file__).parent))
import bundle


class EditorHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if bundle.node_on_path() else bundle.node_requirements(platform_tags())

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="rulewright-")
        try:
            if version == "editable":
                bundle.refresh(bundle.installed_node)
            else:
                made = Path(self._scratch.name) / bundle.BUNDLE.name
                made.write_bytes(bundle.bundled(bundle.installed_node()))
                build_data["force_include"][str(made)] = f"rulewright/web/assets/{made.name}"
        except bundle.Unavailable as fault:
            self.app.display_warning(bundle.notice(fault))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
