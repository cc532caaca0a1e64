"""Turning phrases into the words that a reader sees."""

from __future__ import annotations

from rulewright.i18n.languages import plural_rule
from rulewright.i18n.phrase import Joined, Message, Named, Phrase, Shown, Text, tr
from rulewright.i18n.template import Placeholder, Template, keyed, parse_template, shows

_SPELT = {"zero": 0, "one": 1, "two": 2}


class Voice:
    """Renders phrases in their source wording. Values are inserted, never read as templates."""

    def wording(self, message: Message) -> Message:
        """The message to show in place of this one."""
        return message

    def say(self, shown: Shown, language: str = "en") -> str:
        if type(shown) is str:
            return shown
        if type(shown) is Named:
            return self.say(shown.label, language)
        if isinstance(shown, Phrase):
            message = self.wording(shown.message)
            template = parse_template(message.source)
            if len(template) == 1 and type(template[0]) is str:
                return template[0]
            if "#" in "".join(shown.values):
                template = keyed(template, shown.values.__contains__)
            return self.fill(template, shown, message.language)
        if type(shown) is Joined:
            return shown.separator.join([self.say(part, language) for part in shown.parts])
        match shown:
            case Text():
                return self.say(shown.phrase)
            case bool():
                return self.say(tr("yes") if shown else tr("no"))
            case int():
                return str(shown)
            case str():
                return shown
            case None | ():
                return "—"
        assert isinstance(shown, tuple)
        comma = "、" if language.split("-")[0] in ("ja", "zh") else ", "
        return comma.join([self.say(item, language) for item in shown])

    def language_of(self, shown: Shown) -> str:
        """That in which it is said. A player's own words count as English, which has no accents."""
        match shown:
            case Phrase():
                return self.wording(shown.message).language
            case Text():
                return self.language_of(shown.phrase)
            case Named():
                return self.language_of(shown.label)
        return "en"

    def fill(self, template: Template, phrase: Phrase, language: str) -> str:
        pieces = []
        for part in template:
            if isinstance(part, str):
                pieces.append(part)
            elif part.kind == "value":
                pieces.append(self.say(phrase.values[part.path], language))
            else:
                branch = _branch(part, phrase.values[part.path], language)
                pieces.append(self.fill(branch, phrase, language))
        return "".join(pieces)


def _branch(placeholder: Placeholder, value: Shown, language: str) -> Template:
    if placeholder.kind == "plural" and isinstance(value, int):
        keys = [f"={value}", _plural_form(placeholder, value, language)]
    elif placeholder.kind == "plural":  # a blank on a sheet. Russian text need have no `other`
        keys = ["other", "many", "few"]
    elif isinstance(value, Named):
        keys = [value.id]
    elif value is None or isinstance(value, bool):
        keys = [str(value).lower()]
    else:
        keys = [str(value)]
    branches = placeholder.branches
    return next((branches[key] for key in (*keys, "other") if key in branches), ())


def _plural_form(placeholder: Placeholder, number: int, language: str) -> str:
    """A form that spells its number out, as "an apple" does, is never taken for -1 or 21."""
    form, branches = plural_rule(language)(number), placeholder.branches
    if _SPELT.get(form, number) == number or shows(branches.get(form, ()), placeholder.path):
        return form
    numbered = (key for key in ("other", "many", "few") if key in branches)
    return next((key for key in numbered if shows(branches[key], placeholder.path)), form)


ENGLISH = SOURCE = Voice()
