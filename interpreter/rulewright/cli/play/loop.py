"""An evening at the table: reading lines, making moves, and putting their questions.

A line is first what the game expects: a move, or an answer. Only failing that is it one of the
table's own commands, which a leading `/` always reaches.
"""

from __future__ import annotations

from collections.abc import Iterator

from rulewright import Entry, InputError, Question, RulewrightError, SaveError, Step
from rulewright.cli import output
from rulewright.cli.overwriting import free_name
from rulewright.cli.play import amend, completion, parse_line, slash_commands, views
from rulewright.cli.play.dialogue import meant, write_value
from rulewright.cli.play.keyboard import Proposal
from rulewright.cli.play.parse_line import SLASHES
from rulewright.cli.play.screen import Who
from rulewright.cli.play.table import Table
from rulewright.cli.shell import command_line
from rulewright.diagnostics import nearest, wrong_input
from rulewright.i18n.phrase import tr
from rulewright.loading.programs import about_pack
from rulewright.runtime.parse_input import identify, read_bool


def _is_free(question: Question) -> bool:
    """Whether any words at all answer it."""
    return question.kind == "text" and not question.wants_dice


class Loop(Table):
    def sit(self) -> int:
        """Play until the players leave. The exit status is 1 if a line could not be saved."""
        self._welcome()
        status, was_cut_short = 0, False
        while not self.is_over:
            try:
                try:
                    if was_cut_short:
                        self.bots.are_resting = True
                        output.write()
                        self.start_afresh()
                    was_cut_short = False
                    self.autosave()
                    self._turn()
                except RulewrightError as fault:
                    status |= isinstance(fault, SaveError)
                    self.complain(fault)
            except KeyboardInterrupt:  # in the middle of a line's work, which is all or nothing
                was_cut_short, self.is_over = True, not self.lines.is_person
        return status

    def _welcome(self) -> None:
        pack = self.rules.loaded.played
        title = self.game.session.voice.say(about_pack(pack, pack.manifest.title))
        views.heading(title, self.file or "")
        views.paragraph(tr("Type a move's number or name. Tab completes, and `?` gives help."), "")
        if self.file is None and self.library:
            folder = str(self.library.folder)
            output.write(tr("From its first move, this game is kept in {folder}", folder=folder))
        opening = self.game.session.opening
        if not opening and (latest := self._latest_move()):
            views.paragraph(tr("Last time: {move}", move=self.screen.entry(latest).label), "")
        if self.game.real_dice:
            output.write(tr("You roll the dice and draw the cards."))
        for seat, spec in self.bots.specs.items():
            output.write(tr("{who} is a bot: {bot}", who=self.screen.name_of(seat), bot=spec.text))
        if self.screen.has_secrets and not self.screen.is_kept:
            told = tr("Secrets are hidden. `/as NAME` shows what a player or a role may see.")
            views.paragraph(told, "")
        if opening:
            self.story.catch_up(self.screen.step(opening))
        elif self.game.players or self.game.over:
            views.standing(self.screen.table().tabletop())

    def _latest_move(self) -> Entry | None:
        return next((it for it in reversed(self.game.log(-5)) if it.kind != "rules"), None)

    def _turn(self) -> None:
        fresh = [found for found in self.game.notices if str(found) not in map(str, self._noticed)]
        self._noticed += fresh
        output.write_diagnostics(fresh)
        is_settled = fresh and self.game.session.is_replayed and not self.game.question
        if is_settled and (latest := self._latest_move()) and latest.status == "done":
            self.story.retell(self.screen.entry(latest))  # the new rules have finished it
        is_for_bots = self.bots.are_due(self.game)
        if is_for_bots and not self.bots.are_resting:
            return self._let_a_bot_decide()
        screen, question = self.screen, self.game.question
        wanted = screen.wanted(self.bots.specs) if screen.has_secrets else screen.viewer
        if wanted != screen.viewer and not self.lines.is_person:
            self.turn_to(wanted)
        is_passing = wanted != screen.viewer
        prompt = self._ask_to_pass(wanted) if is_passing else self._ask(is_for_bots)
        try:
            is_unseen = screen.hides_answer and not is_passing
            propose = self._propose_command if is_passing else self._propose
            line = self.lines.read(prompt, propose, unseen=is_unseen).strip()
        except (EOFError, KeyboardInterrupt):
            self.leave()
            return None
        try:
            is_stale = self.game.refresh()
        except RulewrightError as fault:  # the way out has to stay open
            self.complain(fault)
            is_stale = False
        if is_stale:
            output.write(tr("Another program has changed this game."), bold=True)
            self.start_afresh()
            if (question or self.game.question) and not self._is_quit(line):
                return None  # the line was meant for a game that is no more
        if not line and (is_passing or is_for_bots):
            is_covered = screen.viewer is None
            return self.turn_to(wanted if is_covered else None) if is_passing else self.bots.wake()
        if is_passing:
            name, rest = self._command_in(line)
            return self._command(name, rest) if name else None
        if not is_for_bots:
            self.bots.wake()
        if line.startswith(SLASHES) or line in ("?", "？"):
            name, rest = self._command_in(line)
            if name:
                return self._command(name, rest)
            if question is None or not _is_free(question):
                raise self._unknown(line)
        return self._answer(question, line) if question else self._move_or_command(line)

    def _ask(self, is_for_bots: bool) -> str:
        """Show what is to be decided, and give the prompt."""
        if is_for_bots:
            views.paragraph(tr("The bots have stopped. Enter lets them go on."), "", dim=True)
            return ""
        if not (step := self.game.step) or not step.question:
            self.tell_news()
            return self.active_name() or ""
        if not self._is_posed:
            self.story.catch_up(seen := self.screen.step(step))
            if question := self.screen.question:
                self.story.pose(question, numbered=True, aside=amend.reminder(self, seen))
            else:
                told = tr(
                    "A secret question waits. `/as {id}` shows it.", id=self.game.to_act or "all"
                )
                output.write_apart(told, bold=True)
            self._is_posed = True
        return step.question.by_text or ""

    def _ask_to_pass(self, wanted: Who) -> str:
        if self.screen.viewer is None:
            told = tr(
                "Pass the device to {name}, who presses Enter.", name=self.screen.name_of(wanted)
            )
        else:
            told = tr("Press Enter to hide your secrets.")
        output.write()
        views.paragraph(told, "", bold=True)
        return ""

    def _let_a_bot_decide(self) -> None:
        """What it tries in vain is not told."""
        if not self.game.question:
            self.tell_afresh(self.story.map)
        was_asked = self.game.question is not None
        step = self.bots.decide(self.game)
        if was_asked or step.status != "refused":
            self.go_on(step)

    # Moves and answers

    def _command_in(self, line: str) -> tuple[str | None, str]:
        words = parse_line.words_of(line[1:] if line.startswith(SLASHES) else line)
        if words[:1] in (["?"], ["？"]):
            return "help", " ".join(words[1:])
        name, rest = parse_line.leading(words, slash_commands.labels())
        return name, " ".join(rest)

    def _command(self, name: str, rest: str) -> None:
        slash_commands.COMMANDS[name].act(self, rest)
        question = self.game.question if not self.is_over else None
        if question and question.kind in ("dice", "draw") and not self.game.real_dice:
            return self.go_on(self.game.answer(""))
        self.ask_again()

    def obey(self, line: str) -> None:
        name, rest = self._command_in(line)
        if name is None:
            raise self._unknown(line)
        self._command(name, rest)

    def _is_quit(self, line: str) -> bool:
        return self._command_in(line) == ("quit", "")

    def _move_or_command(self, line: str) -> None:
        if not line:
            return self.show_moves() if self.lines.is_person else None
        move, words = self.find_move(line)
        command, rest = self._command_in(line)
        if command and (move is None or len(parse_line.words_of(rest)) < len(words)):
            return self._command(command, rest)
        if command:
            told = tr("This is the pack's move. The table's command is `/{name}`.", name=command)
            output.write(told, dim=True)
        if move is None:
            move, *words = parse_line.words_of(line)
            if move not in self.rules.program.routines:
                raise self._unknown(line)
        given = parse_line.read_arguments(move, words, self.arguments(move))
        step = self.game.run(move, given)
        self.tell_afresh(self.story.map)
        self.go_on(step)

    def _unknown(self, line: str) -> InputError:
        word = parse_line.words_of(line)[0][:80]
        moves = [name for offer in self.offers.values() for name in (offer.id, offer.label)]
        commands = [f"/{name}" for name in slash_commands.COMMANDS]
        known = commands if word.startswith(SLASHES) else [*moves, *commands]
        close = nearest(word, known) or nearest(line, known)
        repair = tr("`/moves` lists the moves, and `?` the commands")
        repair = tr("did you mean `{name}`?", name=close) if close else repair
        problem = tr("there is no move or command `{name}`", name=word)
        return wrong_input("unknown-move", problem, repair)

    def _answer(self, question: Question, line: str) -> None:
        command, rest = self._command_in(line)
        if _is_free(question):
            is_command = self._is_quit(line)
            if (inner := parse_line.unquoted(line)) != line and self._command_in(inner)[0]:
                line, is_command = inner, False
        else:
            is_command = not identify(line, parse_line.labels_of(question.options))
        if command and is_command:
            return self._command(command, rest)
        needs_words = question.fewest and question.default is None
        if not line and needs_words and question.kind not in ("dice", "draw"):
            output.write(tr("This needs an answer. `/cancel` gives up the move."), err=True)
            return self.ask_again()
        if not self.screen.hides_answer:
            return self.go_on(self.game.answer(meant(question, line)))
        try:  # a number cannot mean a card of a list that was not shown
            labels = parse_line.labels_of(question.options)
            is_card = question.kind == "draw"
            step = self.game.answer(
                parse_line.in_full(line, labels) if is_card else meant(question, line)
            )
        except InputError:
            repair = tr("try again, or give up the move with `/cancel`")
            raise wrong_input("bad-answer", tr("that answer does not fit"), repair) from None
        self.go_on(step)

    def go_on(self, step: Step) -> None:
        self.autosave()
        self._is_posed = False
        is_waiting, step = step.question is not None, self.screen.step(step)
        self.story.catch_up(step)
        if is_waiting:
            return
        write_value(step)
        output.write_diagnostics(step.diagnostics)
        if step.status != "done":
            output.write(amend.after_nothing(self))
        if reminder := amend.reminder(self, step):
            views.paragraph(reminder, dim=True)
        self.look_again()

    def _propose_command(self, line: str) -> Iterator[Proposal]:
        return self._propose(line) if line.lstrip().startswith(SLASHES) else iter(())

    def _propose(self, line: str) -> Iterator[Proposal]:
        line, question = line.lstrip(), self.game.question
        is_slashed = line.startswith(SLASHES)
        try:
            if question and not is_slashed:
                shown = self.screen.question
                yield from completion.answers(line, shown) if shown else ()
                return
            move, words = (None, []) if is_slashed else self.find_move(line)
            command, rest = self._command_in(line)
            space = " " if line[-1:].isspace() else ""
            slash = "/" if is_slashed else ""
            names = {slash + name: label for name, label in slash_commands.labels().items()}
            if move and (words or space):
                yield from completion.arguments(self.arguments(move), " ".join(words) + space)
            elif command and (rest or space) and not move:
                yield from slash_commands.COMMANDS[command].propose(self, (rest + space).lstrip())
                return
            moves = {o.id: o.label for o in self.offers.values() if o.possible and not is_slashed}
            found = list(completion.among(line, moves))
            yield from found
            if is_slashed or not found or any(name.startswith(line) for name in names):
                own = {name: label for name, label in names.items() if name not in moves}
                yield from completion.among(line, own, by_id=True)
        except InputError:  # a name that could mean two things
            return

    def leave(self) -> None:
        game = self.game
        is_at_stake = self.file is None and (game.question or game.can_undo or game.can_redo)
        if is_at_stake and self.lines.is_person and not self._offer_to_keep():
            return self.ask_again()
        self.is_over = True
        if self.screen.is_lent:
            self.lines.wipe()
        if self.file is not None:
            shown = ["--lang", self.language] if self.language else []
            shown += ["--no-brisk"] if self.lines.is_person and not game.brisk else []
            named = [] if self.library else ["--save", self.file]
            again = command_line(["rulewright", "play", self.pack, *named, *self.flags, *shown])
            if self.library:
                output.write(self.file, dim=True)
            output.write(tr("The game is saved. To go on: {command}", command=again))

    def _offer_to_keep(self) -> bool:
        """False to go back to the game. Only a `no` throws it away."""
        file = free_name(self.rules.loaded.played.id, ".save")
        output.write(tr("This game is not saved. Keep it as {file}?", file=file), bold=True)
        how = tr("(Enter for yes, another file's name, `no` to drop it, or Ctrl-C to play on)")
        views.paragraph(how, "", dim=True)
        try:
            said = self.lines.read("").strip()
        except KeyboardInterrupt:
            return False
        except EOFError:
            said = ""
        agreed = read_bool(said) if said and not self._is_quit(said) else True
        if agreed is not False:
            self.keep(file if agreed else parse_line.file_named(said))
        return True
