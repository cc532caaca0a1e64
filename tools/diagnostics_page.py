"""Write the tables of docs/diagnostics.md from `explanations/meanings.py`.

Usage: tools/python run tools/diagnostics_page.py
"""

from pathlib import Path

from rulewright.explanations.meanings import MEANINGS
from rulewright.i18n.voice import ENGLISH

PAGE = Path(__file__).resolve().parent.parent / "docs" / "diagnostics.md"
MARK = "<!-- tools/diagnostics_page.py writes the rest from explanations/meanings.py. -->\n"

# What stands above each table, by the table's first code.
HEADINGS = {
    "unused-name": (
        "Oversights\n\nOnly `check` and `pack` give these warnings, only for the packs named, and"
        " only when there is no error."
    ),
    "not-there": "Whole games",
    "bad-cell": "Spreadsheets",
    "syntax": "Writing",
    "unknown-name": "Names and types",
    "bad-argument": "Calls, dice, questions and text",
    "other-module": "Modules and packs",
    "usage": "Play and scenarios",
    "not-a-save": "Saved games",
}
LINKS = {
    "too-large": ("limit", "language.md#limits"),
    "dead-end": ("playtest", "commands.md#playtest"),
}


def current_page() -> str:
    page = PAGE.read_text("utf-8").partition(MARK)[0] + MARK
    for code, phrase in MEANINGS.items():
        if code in HEADINGS:
            page += f"\n## {HEADINGS[code]}\n\n| Code | Meaning |\n|---|---|\n"
        meaning = ENGLISH.say(phrase)
        if code in LINKS:
            word, target = LINKS[code]
            meaning = meaning.replace(word, f"[{word}]({target})", 1)
        page += f"| `{code}` | {meaning} |\n"
    return page


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8", newline="\n")
