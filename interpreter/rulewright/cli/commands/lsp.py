"""`rulewright lsp`."""

from __future__ import annotations

from rulewright.cli.click_commands import command, option
from rulewright.cli.extras import require_extra
from rulewright.cli.options import user_locale
from rulewright.game.ruleset import language_code
from rulewright.i18n.phrase import tr


@command("lsp", tr("Run the language server. An editor starts this for you."))
@option(
    "--stdio",
    is_flag=True,
    expose_value=False,
    help=tr("Changes nothing: the server always uses standard input and output."),
)
@option("--lang", metavar="L", help=tr("The language to show, such as en, ru or ja."))
def lsp(lang: str | None) -> int:
    asked = None if lang is None else language_code(lang)
    require_extra("lsp", "lsp")
    from rulewright.lsp.server import serve

    return serve(asked, user_locale())
