"""What each diagnostic code means. After a change, run tools/diagnostics_page.py."""

from rulewright.i18n.phrase import Phrase, tr

MEANINGS: dict[str, Phrase] = {
    "unused-name": tr(
        "Warning: nothing mentions a state, a field or an event. A mention of its name in any "
        "loaded pack counts: in rules, placeholders, `start.yaml`, scenarios or translations. A "
        "field called `name` is always in use"
    ),
    "unused-rule": tr(
        "Warning: in a pack that has moves, no other declaration calls a rule, and no scenario "
        "runs it"
    ),
    "never-read": tr(
        "Warning: a `let` or a parameter gets a value that no later step, section, extension, hook"
        " or caller reads; a check's parameter is changed after its roll, and some move that uses"
        " the check never reads it; or a rule that only gives a value stands on a line of its own."
        " A labelled `let` passes, and so does a move's top-level one that is there for `--of`"
    ),
    "never-true": tr(
        "Warning: a condition cannot hold, or an `else` can never run, going by bounds, types and"
        " the tests before it in the same `if` or `match`. Bounds that any module or loaded pack"
        " replaces count at their widest. A plain `true` or `false` passes"
    ),
    "other-language": tr(
        "Warning: a text is compared with a base's texts, and is a translation of one or in another"
        " language. Rules compare source wordings"
    ),
    "never-runs": tr(
        "Warning: nothing can reach a replacement, an extension, a hook, a section or a handler."
        " Its target is never called, is removed or is replaced again; its outcome cannot occur; or"
        " its event is never emitted"
    ),
    "misleading-indent": tr(
        "Warning: a line is indented as inside a block that has ended, or as outside one that is "
        "still open; or an `else`, `elif`, `case` or `option` lines up with the wrong block. Any "
        "consistent style passes, and so does none. A declaration gets one such warning"
    ),
    "mixed-letters": tr(
        "Warning: a word in a `.rules` file mixes Latin and Cyrillic letters. `_` and digits part"
        " words, so `бонус_hp` passes. In quoted text only look-alike letters count"
    ),
    "not-there": tr("A `put` names a card that is not in the place that it is taken from"),
    "not-held": tr(
        "Warning: a drawn card is stored in a list, though its deck has zones. The list only points"
        " at the card, which lies in the discards"
    ),
    "no-player": tr("The turn is passed, and every player is out"),
    "no-start": tr("A handler of `game_start`, or of the first `turn_start`, refuses"),
    "secret-shown": tr(
        "Warning: a text that everybody reads shows a secret field or a deck's pile, or a value"
        " that is worked out from one"
    ),
    "unseen": tr("A strategy reads what its seat cannot see"),
    "bad-cell": tr(
        "A spreadsheet's cell does not hold what its column needs, or holds a formula's error or a"
        " formula with no saved value"
    ),
    "date-cell": tr("A spreadsheet program has turned a cell such as the band `1-3` into a date"),
    "unknown-column": tr("Warning: a spreadsheet's column is not read"),
    "unclear-heading": tr(
        "Warning: a spreadsheet's first row may be a heading or a result, or its numbers may not be"
        " weights"
    ),
    "syntax": tr("A line cannot be read"),
    "stray-character": tr("A character outside quotes is no part of the language"),
    "unclosed-text": tr("A text has no closing quote"),
    "unclosed-bracket": tr("A `(` or `[` is never closed"),
    "missing-end": tr("A block has no `end`"),
    "surplus-end": tr("An `end` closes nothing, or closes its block too soon"),
    "too-deep": tr("Blocks, brackets, YAML or results read from results nest too deeply"),
    "too-large": tr("A number, text, list, pool, deck, file, pack or move is past its limit"),
    "unknown-name": tr("Nothing of that name is declared, or it cannot be seen from here"),
    "unknown-type": tr("No type has that name"),
    "unknown-field": tr("An entity, card or result has no such field or action"),
    "unknown-outcome": tr("The move never has that outcome"),
    "duplicate-name": tr("A name or id is declared twice"),
    "ambiguous-name": tr("A name could mean more than one thing"),
    "reserved-name": tr("`true`, `false`, `none` or `not` is used as a name"),
    "wrong-kind": tr("A name is used as a rule, move, check or table, and is something else"),
    "type-mismatch": tr("A value is not of the kind that its place needs"),
    "may-be-none": tr("An optional value is used without a test"),
    "needs-type": tr("A `let` of `none` or `[]` does not say what it will hold"),
    "cannot-change": tr(
        "The target of a change is not a state, a field or a `let` name, or is only"
        " there to be read"
    ),
    "not-constant": tr(
        "A default, a bound, or a field of a card or a preset is not fixed before play"
    ),
    "out-of-range": tr("A number or list position is outside its range, or a range is backwards"),
    "missing-field": tr("A field or state has no value to start from"),
    "missing-action": tr("A card lacks an action that its deck declares"),
    "unfit-card": tr("A card, a tile or a whole deck does not meet a `require` of that deck"),
    "missing-entry": tr(
        "A card has no entry for a letter or number that a tile or a rule asks for"
    ),
    "unknown-spot": tr("A path goes through a spot or side that its tile does not declare"),
    "no-way-out": tr("A spot or entrance from which no side can be reached without going back"),
    "lonely-tile": tr("A tile has no side that fits any other tile"),
    "lonely-side": tr("Warning: no other tile has a side of this shape"),
    "misplaced": tr("A construct stands where it has no meaning, such as `stop` outside a loop"),
    "bad-argument": tr("An argument is surplus, unknown, malformed or given twice"),
    "missing-argument": tr(
        "Warning: a call leaves out a parameter that has no default and no label"
    ),
    "signature": tr(
        "Parameters, a returned type or a card's deck differ from those they must match"
    ),
    "missing-return": tr("A rule or an action can end without giving its value"),
    "bad-return": tr("A `return` has a value where none is declared, or lacks one"),
    "no-value": tr("A call that gives nothing is used as a value"),
    "unused-value": tr("A function that only gives a value stands on a line of its own"),
    "bad-dice": tr(
        "Dice are not written in our notation, have no faces or too many, or would never stop;"
        " or `reroll` cannot tell which die to roll"
    ),
    "d66": tr("Warning: `d66` is one die with 66 sides, not tens and ones"),
    "pool-in-text": tr(
        "Warning: a text shows a pool of dice, which gives its faces, not its total"
    ),
    "divide-by-zero": tr("A divisor is 0"),
    "band-gap": tr("No `case` or row of a table takes some value of the subject"),
    "band-overlap": tr("Two unguarded cases, or two rows of a table, take the same value"),
    "band-empty": tr("A band is written backwards"),
    "unreachable-case": tr("Warning: a `case` can never be taken"),
    "too-few-options": tr("Warning: a `choose` asks for more options than it has"),
    "cannot-ask": tr(
        "A player cannot be asked for a parameter of this type. A warning until it happens"
    ),
    "bad-placeholder": tr(
        "A placeholder is malformed, names what cannot be shown there, or rolls where nothing may"
    ),
    "plural-form": tr(
        "A `plural` lacks forms that its language needs. A warning if it has `other`. Also a "
        "`msgid_plural` entry, and a plural in a file whose language is in doubt"
    ),
    "other-module": tr("A name belongs to a module that may be off"),
    "other-pack": tr("A name belongs to a pack that this one does not extend"),
    "needs-replace": tr("A base pack already declares the name"),
    "nothing-to-replace": tr(
        "`replace` or `remove` names a declaration of the same pack or module"
    ),
    "conflict": tr(
        "Two packs or modules declare or change the same thing, or an imported row and"
        " another row or a PO entry translate one text differently"
    ),
    "removed": tr("Something removed is still used, extended or needed"),
    "module-clash": tr("The `needs` and `excludes` of the modules that are on cannot all hold"),
    "unknown-pack": tr("No pack has that id or path"),
    "not-a-pack": tr(
        "A folder holds no rules, or holds several packs. A warning for a file that is not read "
        "because of its name or place, and for a pack, a rule file or a `--state` file from "
        "which nothing loads"
    ),
    "format-too-new": tr("The pack needs a newer Rulewright"),
    "missing-base": tr("A base pack cannot be found"),
    "base-version": tr("A base pack's version is outside the range asked for"),
    "base-cycle": tr("Packs extend one another in a circle"),
    "unreadable": tr("A file, folder or zip cannot be read, or leads out of its pack"),
    "encoding": tr("A file's bytes cannot be read as text"),
    "yaml": tr("A YAML file is malformed, or uses a feature that packs may not"),
    "unknown-key": tr("A YAML key has no meaning there"),
    "missing-key": tr("A required YAML key is absent"),
    "duplicate-key": tr("A YAML key is given twice"),
    "bad-value": tr(
        "A value in YAML or in an argument is not of the kind needed, such as a code of no "
        "language or a wrong `include`. A warning for a PO header "
        "whose language is not that of the file's name, for a manifest's unknown language in a "
        "pack with no plural, and for an `include` that matches nothing"
    ),
    "text-only": tr(
        "A translation pack holds rules, a sample table, or the text of more than one pack"
    ),
    "po-syntax": tr("A PO file is broken"),
    "unknown-placeholder": tr("A translation names a value that its source does not"),
    "lost-placeholder": tr(
        "A translation, or one of its forms, leaves out a value that its source shows, or a "
        "plural form covers several numbers and shows none"
    ),
    "stale-text": tr(
        "Warning: a translation is fuzzy or its source has changed, so it is not shown"
    ),
    "doubled-apostrophe": tr(
        "Warning: a translation has `''`, which other tools read as one apostrophe"
    ),
    "orphaned-text": tr("Warning: a translation of a text that the pack no longer has"),
    "no-translation": tr(
        "Warning: some or all of the pack's text is missing in the language asked for"
    ),
    "usage": tr(
        "The command line is malformed, a file is in the way of one that a command would write, "
        "or standard output cannot be written"
    ),
    "unknown-move": tr("No move, check, rule or table has that name"),
    "unknown-module": tr("No module has that name"),
    "unknown-path": tr("The state has nothing at that path"),
    "module-off": tr("The move belongs to a module that is off"),
    "bad-die": tr("A given value is not a face of the die rolled"),
    "bad-draw": tr("A given card or item is not there to be drawn"),
    "bad-answer": tr("An answer is not legal for its question"),
    "too-few-dice": tr("A die is rolled after the given values have run out"),
    "too-few-draws": tr("Something is drawn after the given ids have run out"),
    "too-few-answers": tr("A scenario leaves a question unanswered"),
    "unused-input": tr(
        "Given dice, draws or answers are left over. An error in a scenario, else a warning"
    ),
    "estimate": tr(
        "The exact odds take more work than the budget allows, so they are estimated. A warning"
    ),
    "question-waiting": tr("A question must be answered, or its move abandoned, first"),
    "no-question": tr("An answer is given while no question is waiting"),
    "endless": tr("A loop that may never end is past the limit of work, or calls nest too deeply"),
    "invariant": tr("An invariant does not hold"),
    "dead-end": tr("A playtest reached a state in which no move can be completed"),
    "never-possible": tr("Warning: a move was refused every time that a playtest tried it"),
    "still-needed": tr("A field that cannot be `none` would lose its entity or its card"),
    "extra-copy": tr("A rule would make a copy of a card that its deck does not have"),
    "no-expectation": tr(
        "Warning: a scenario has nothing under `expect` and is not recorded, or `test` finds no"
        " scenarios"
    ),
    "unexpected": tr("A scenario's expectation is not met, or it differs from its record"),
    "not-a-save": tr("The file is not a saved game"),
    "save-damaged": tr("The saved game is damaged"),
    "save-too-new": tr("The saved game needs a newer Rulewright"),
    "other-game": tr("The saved game was played with another pack"),
    "save-failed": tr("The saved game cannot be reached or written to"),
    "save-changed": tr("Another program has changed the saved game meanwhile"),
    "no-history": tr("There is nothing to undo or redo"),
    "move-cancelled": tr(
        "Warning: a waiting move is gone from the rules, or they now refuse it, so it is cancelled"
    ),
    "homebrew-adds": tr(
        "Warning: a homebrew pack brings what its `start.yaml` adds to a saved game, or to the"
        " table of a state file"
    ),
    "pack-changed": tr(
        "Warning: a saved game has followed a change of its rules, or a waiting move has been"
        " played again under them"
    ),
    "set-aside": tr("Warning: saved data no longer fits the pack, and is kept aside"),
}
