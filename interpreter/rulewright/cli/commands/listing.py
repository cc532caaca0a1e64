"""`rulewright list`."""

from __future__ import annotations

from rulewright.authoring import outline
from rulewright.cli import output
from rulewright.cli.click_commands import command
from rulewright.cli.options import json_flag, pack_lang_flag, user_locale
from rulewright.game.ruleset import language_chain
from rulewright.i18n.phrase import tr
from rulewright.packs.finder import bundled
from rulewright.translation.display import title_voice


@command("list", tr("List the bundled packs."))
@pack_lang_flag
@json_flag
def list_packs(lang: str | None, as_json: bool) -> int:
    language = language_chain(lang) if lang else user_locale()
    packs = [outline.describe_manifest(pack, title_voice(pack, language)) for pack in bundled()]
    if as_json:
        output.write_json({"packs": packs})
    else:
        output.write_table(
            [(p["id"], p["version"], ", ".join(p["languages"]), p["title"]) for p in packs], ""
        )
    return 0
