import polib
import pytest

from support import command, write_files

RULES = """
enum Gender
  female
  male
end

entity Hero "Hero"
  name: text
  gender: Gender = male
  title: optional text
end

# translators: a short verb, as on a button
move rest "Rest" (hero: Hero, hours: int = 1)
  say "{hero.name} sleeps for {hours, plural, one {# hour} other {# hours}}."
  hero.title = "the Sleeper of {hours}"
  choose 1 "And then?"
  option wake "Wake up"  # translators: the hero does this
  option stay "Stay in bed"
  end
end

move sign "Sign" (hero: Hero)
  hero.title = ask text "As what?" default "a friend"
  say "{hero.gender, select, female {She} other {He}} signs as {hero.title}."
end
"""
SLEEPS = "{hero.name} sleeps for {hours, plural, one {# hour} other {# hours}}."
RUSSIAN = {
    "Camp": "Лагерь",
    "Hero": "Герой",
    "Ada": "Ада",
    "Rest": "Отдых",
    SLEEPS: "{hero.name} {hero.gender, select, female {проспала} other {проспал}}"
    " {hours, plural, one {# час} few {# часа} many {# часов}}.",
    "the Sleeper of {hours}": "Соня № {hours}",
    "And then?": "А потом?",
    "Wake up": "Подъём",
    "Stay in bed": "Лежать",
    "Sign": "Подписать",
    "As what?": "Как?",
    "a friend": "друг",
    "{hero.gender, select, female {She} other {He}} signs as {hero.title}.": (
        "Подпись: {hero.title}."
    ),
}


class Camp:
    """A small English pack, and a translator's hands."""

    sleeps = SLEEPS

    def __init__(self, folder):
        self.folder = write_files(
            folder,
            {
                "pack.yaml": "format: 1\nid: camp\nversion: 1.2.0\ntitle: Camp\nlanguage: en\n",
                "start.yaml": "Hero:\n  ada: {name: Ada, gender: female}\n",
                "camp.rules": RULES,
            },
        )

    def po(self, language="ru"):
        return self.folder / "locale" / f"{language}.po"

    def entries(self, language="ru"):
        return {entry.msgid: entry for entry in polib.pofile(str(self.po(language)))}

    def translate(self, language="ru", words=RUSSIAN, out=None):
        report = command(
            "translate", self.folder, language, "--json", *(["--out", out] if out else [])
        ).json
        file = polib.pofile(report["file"], wrapwidth=0)
        for entry in file:
            entry.msgstr = words.get(entry.msgid, entry.msgstr)
        file.save()
        return self

    def reword(self, old, new):
        rules = self.folder / "camp.rules"
        rules.write_text(rules.read_text("utf-8").replace(old, new), "utf-8")

    def rest(self, *flags):
        return command("run", self.folder, "rest", "--auto", "--json", *flags).json

    def check(self):
        found = command("check", self.folder, "--json").json["diagnostics"]
        return [(each["severity"], each["code"], self._line(each)) for each in found]

    def _line(self, found):
        with open(found["file"], encoding="utf-8") as file:
            return file.read().split("\n")[found["line"] - 1]


@pytest.fixture
def camp(tmp_path):
    return Camp(tmp_path / "camp")
