"""What the readers of `.csv` and `.xlsx` share: the size of a sheet, and a cell's text."""

from __future__ import annotations

import re
import unicodedata

from rulewright.i18n.phrase import tr
from rulewright.packs.files import Unreadable
from rulewright.source import CellKind

ROWS = 100_000
COLUMNS = 1_024
CELLS = 500_000

_UNSEEN = "\0\u200b\u2060\ufeff"
_ERROR = re.compile(
    r"#(?:N/A|DIV/0!|NAME\?|(?:REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|VALEUR)!"
    r"|Н/Д|ДЕЛ/0!|ИМЯ\?|(?:ССЫЛКА|ЗНАЧ|ЧИСЛО|ПУСТО)!)|Err:5\d\d"
)


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().strip(_UNSEEN).strip())


def kind_of(text: str) -> CellKind:
    """A formula that failed is exported as the name of its error."""
    return "error" if _ERROR.fullmatch(text) else "plain"


def require_room(rows: int, columns: int, cells: int) -> None:
    """Raises Unreadable."""
    if rows > ROWS or columns > COLUMNS or cells > CELLS:
        problem = tr(
            "this sheet has more than {rows} rows, {columns} columns or {cells} cells, counting"
            " empty ones",
            rows=ROWS,
            columns=COLUMNS,
            cells=CELLS,
        )
        repair = tr("copy the cells that you use into a new file, or split it into several")
        raise Unreadable(problem, repair, "too-large")
