"""The messages of a review. Of all the hands, they show only the reviewed seat's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import MENU_LIMIT, Action, Button, Choice, Control, Menu, Post
from cogs.tables.controls import control
from cogs.tables.seats import owner_message_names, owner_names, past_names
from cogs.woof.actions import WoofAction, WoofSession
from cogs.woof.controls import page_buttons
from cogs.woof.picker import Picker, Question
from cogs.woof.review.analysis import Analysis
from games.rules import Phrase, phrase
from games.woof import Move, Play, View, choices
from games.woof.model import Ended, Event, Tied
from games.woof.narration import tell, tell_move
from games.woof.review import Judgement
from games.woof.review.judging import NEGLIGIBLE
from games.woof.targets import card_name
from language import Words
from rendering import woof as pictures
from rendering.names import Name, spoken_names
from rendering.picture import ALT_LIMIT, Picture
from rendering.woof.chances import percent
from rendering.woof.description import summary

#: What a second try can be, besides the code of a play.
DRAW, ANSWER = "draw", "answer"
#: Followed by a number, it turns to that page of the hand.
PAGE = "page-"
_BAR = 10


def review_button(session: WoofSession, words: Words) -> Button:
    return Button(control(WoofAction.REVIEW, session), words("woof.review.button"), "🎓")


def turn_control(name: WoofAction, session: WoofSession, turn: int, argument: str = "") -> Action:
    return control(name, session, argument)._replace(page=turn)


def progress(done: int, total: int, words: Words) -> str:
    bar = ("▰" * (_BAR * done // total)).ljust(_BAR, "▱")
    line = words("woof.review.progress", bar=bar, done=done, total=total)
    return f"{words('woof.review.title')}\n{line}"


def _reason(reason: Phrase) -> Phrase:
    """Beside a suggestion or a second try, "your move" could be either."""
    if reason.key == "woof.reason.after_yours":
        return phrase("woof.review.after_game_move")
    values = reason.values.items()
    return Phrase(reason.key, {k: _reason(v) if isinstance(v, Phrase) else v for k, v in values})


class Pages:
    def __init__(self, session: WoofSession, analysis: Analysis, words: Words) -> None:
        self.analysis = analysis
        self._session = session
        self._words = words
        self._names = owner_names(session.table, words)
        self._in_text = owner_message_names(session.table, words)
        self._stood_in = sorted({*analysis.seat_turns} & {*session.table.stand_in_turns})

    def overview(self) -> Post:
        words, turns, costly = self._words, self.analysis.turns, self.analysis.costly
        lines = [words("woof.review.title")]
        if costly:
            lines.append(words("woof.review.costly", count=len(costly)))
        elif self.analysis.review.played_well:
            lines.append(words("woof.review.played_well", count=len(turns)))
        elif turns:
            lines.append(words("woof.review.small_slips"))
        else:
            lines.append(words("woof.review.no_moves"))
        tries = []
        for number, turn in enumerate(costly, 1):
            facts = self._drop(turns[turn])
            lines.append(words("woof.review.costly_line", number=number, turn=turn, **facts))
            tries.append(
                self._try_button(turn, f"{number}. {words('woof.review.turn', turn=turn)}")
            )
        lines += [f"-# {note}" for note in self._notes()]
        chances = self.analysis.review.chances
        graph = partial(pictures.chance_graph, chances, costly, words, self._stood_in)
        first = self._step_button(min(self.analysis.after, default=0))
        rows = [tries, [first] if self.analysis.after else []]
        return Post("\n".join(lines), graph if turns else None, rows)

    def picker(self, turn: Judgement) -> Picker:
        here = partial(turn_control, WoofAction.REVIEW_TRY, self._session, turn.view.turn_number)
        return Picker(turn.view, spoken_names(self._names, self._words), self._words, here)

    def task(
        self, turn: Judgement, question: Question | None = None, note: str = "", page: int = 0
    ) -> Post:
        """The real position, to be played again."""
        words, view, picker = self._words, turn.view, self.picker(turn)
        picture = partial(self._position, view, None if question else page)
        if question is None:
            draw = words("woof.draw" if choices.can_draw(view) else "woof.pass")
            row = [
                Button(picker.action(ANSWER), words("woof.review.show_answer"), "💡"),
                self._overview_button(),
            ]
            # With nothing to draw, passing is only for a hand that cannot be played.
            if not all(isinstance(move, Play) for move in choices.moves(view)):
                row.insert(0, Button(picker.action(DRAW), draw, "🃏", ButtonStyle.success))
            text = words("woof.review.task", **self._drop(turn))
            pages = page_buttons(view, page, words, lambda other: picker.action(f"{PAGE}{other}"))
            question = Question(text, [*picker.card_rows(), row, pages])
        lines = [words("woof.review.try_title", turn=view.turn_number), question.text, note]
        lines.append(self._hand(view))
        return Post("\n".join(filter(None, lines)), picture, question.rows)

    def answer(self, turn: Judgement, tried: tuple[Move, float] | None = None) -> Post:
        """The better move, after the verdict on a second try and its chance."""
        words, view, number = self._words, turn.view, turn.view.turn_number
        lines = [words("woof.review.try_title", turn=number)]
        if tried:
            lines.append(self._verdict(turn, *tried))
        lines += [
            words("woof.review.in_game", move=self._move(view, turn.move)),
            words("woof.review.answer", **self._better(turn)),
            words.say(_reason(turn.reason)),
        ]
        picture = partial(self._position, view)
        # A tie would clear the boards.
        if isinstance(turn.best, Play) and len(choices.effect(view, turn.best).winners) < 2:
            lines.append(f"-# {words('woof.review.pictured')}")
            after = self.analysis.had_it_been(number, turn.best)
            picture = partial(pictures.board, after, self._names_after(number), words)
        later = [each for each in self.analysis.costly if each > number]
        row = [self._try_button(each, words("woof.review.next", turn=each)) for each in later[:1]]
        row += [
            Button(self.picker(turn).action(""), words("woof.review.retry"), "🔄"),
            self._step_button(number),
            self._overview_button(),
        ]
        return Post("\n".join(lines), picture, [row])

    def step(self, number: int) -> Post:
        """Anybody's turn, and the boards after it."""
        words, after = self._words, self.analysis.after
        first, last = min(after), max(after)
        lines = [words("woof.review.step_title", turn=number, last=last), *self._news(number)]
        row = [self._overview_button()]
        if turn := self.analysis.turns.get(number):
            lines += [self._remark(turn), self._hand(turn.view)]
            if turn.is_mistake:
                row.insert(0, self._try_button(number, words("woof.review.find_better")))
        ways = {"⏮️": first, "◀️": max(number - 1, first), "▶️": min(number + 1, last), "⏭️": last}
        arrows = [
            # Two may lead to the same turn, and a message's controls must all differ.
            Button(self._to_step(to, str(place)), str(to), emoji, disabled=to == number)
            for place, (emoji, to) in enumerate(ways.items())
        ]
        picture = partial(pictures.board, after[number], self._names_after(number), words)
        return Post("\n".join(lines), picture, [arrows, self._jump_menu(number), row])

    def _position(self, view: View, page: int | None = None) -> Picture:
        """With no `page` to turn, a hand is pictured only if it fits on one."""
        names = self._names_after(view.turn_number - 1)
        if page is None and pictures.hand_pages(view) > 1:
            return pictures.board(view, names, self._words)
        picture = pictures.board_and_hand(view, names, self._words, page=page or 0)
        # At a large table, alt text has room for the boards only in brief.
        if len(picture.alt) < ALT_LIMIT:
            return picture
        return replace(picture, alt=summary(view, names, self._words))

    def _names_after(self, number: int) -> list[Name]:
        """A stand-in goes by that name if it played this turn."""
        table, turns = self._session.table, self.analysis.movers
        stood_in = [turns[number]] if number in table.stand_in_turns and number in turns else []
        return past_names(table, self._words, stood_in)

    def _notes(self) -> Iterator[str]:
        words, table, judged = self._words, self._session.table, len(self.analysis.judged)
        if self._stood_in:
            yield words("woof.review.stood_in", count=len(self._stood_in))
        analysis = self.analysis
        own = [number for number in analysis.seat_turns if number not in self._stood_in]
        hopeless = sum(analysis.seat in analysis.last[number] for number in own)
        if hopeless:
            yield words("woof.review.ranked_last", count=hopeless)
        if not judged:
            return
        if judged + hopeless < len(own):
            yield words("woof.review.latest_only", count=judged)
        # Somebody alone with computers never gets a stand-in.
        if not table.knows_stand_ins and sum(not each.is_computer for each in table.players) > 1:
            yield words("woof.review.stand_ins_unknown")
        if any(turn.view.last for turn in analysis.judged):
            yield words("woof.review.by_standing")
        yield words("woof.review.graph_shows")
        yield words("woof.review.fair")

    def _verdict(self, turn: Judgement, move: Move, chance: float) -> str:
        if move in (turn.best, turn.move):
            return self._words("woof.review.found" if move == turn.best else "woof.review.same")
        gain = chance - turn.chance
        key = "no_better" if abs(gain) <= NEGLIGIBLE else "closer" if gain > 0 else "worse"
        return self._words(
            f"woof.review.{'as_good' if chance >= turn.best_chance - NEGLIGIBLE else key}",
            move=self._move(turn.view, move),
            chance=percent(chance, self._words),
            before=percent(turn.chance, self._words),
        )

    def _remark(self, turn: Judgement) -> str:
        """It keeps a mistake's better move back, since that can be tried first."""
        if turn.is_mistake:
            return self._words("woof.review.step_costly", **self._drop(turn))
        key = f"woof.review.step_{turn.grade}"
        return self._words(key, reason=_reason(turn.reason), **self._better(turn))

    def _news(self, number: int) -> list[str]:
        words, names = self._words, self._in_text
        move, *ending = _last_turn(self.analysis.after[number])
        movers = names
        if number in self._session.table.stand_in_turns and not isinstance(move, Tied | Ended):
            movers = [*names]
            movers[move.seat] = words("table.stand_in", name=names[move.seat])
        return [words.say(tell(each, names, movers)) for each in (move, *ending)]

    def _jump_menu(self, number: int) -> list[Control]:
        """The player's own turns, or in a long game those nearest to this one."""
        words, turns = self._words, self.analysis.turns
        names = spoken_names(self._names, words)
        entries = [
            Choice(
                str(each),
                f"{words('woof.review.turn', turn=each)} · {percent(turns[each].chance, words)}",
                words.say(tell_move(turns[each].view, turns[each].move, names)),
                "❌" if turns[each].is_mistake else None,
            )
            for each in sorted(sorted(turns, key=lambda each: abs(each - number))[:MENU_LIMIT])
        ]
        menu = Menu(self._to_step(number, "menu"), words("woof.review.jump"), entries)
        return [menu] if entries else []

    def _drop(self, turn: Judgement) -> dict[str, str]:
        return {
            "move": self._move(turn.view, turn.move),
            "before": percent(turn.best_chance, self._words),
            "after": percent(turn.chance, self._words),
        }

    def _better(self, turn: Judgement) -> dict[str, str]:
        return {
            "move": self._move(turn.view, turn.best),
            "best": percent(turn.best_chance, self._words),
            "chance": percent(turn.chance, self._words),
        }

    def _move(self, view: View, move: Move) -> str:
        return self._words.say(tell_move(view, move, self._in_text))

    def _hand(self, view: View) -> str:
        cards = [
            self._words.say(card_name(card)) + (f" ×{copies}" if copies > 1 else "")
            for card, copies in Counter(view.hand).items()
        ]
        return "-# " + self._words("woof.review.hand", cards=", ".join(cards) or "–")

    def _to_step(self, number: int, argument: str = "") -> Action:
        return turn_control(WoofAction.REVIEW_STEP, self._session, number, argument)

    def _step_button(self, number: int) -> Button:
        return Button(self._to_step(number), self._words("woof.review.step_through"), "👣")

    def _try_button(self, number: int, label: str) -> Button:
        action = turn_control(WoofAction.REVIEW_TRY, self._session, number)
        return Button(action, label, "🎯", ButtonStyle.primary)

    def _overview_button(self) -> Button:
        action = control(WoofAction.REVIEW, self._session)
        return Button(action, self._words("woof.review.overview"), "📈")


def _last_turn(view: View) -> Sequence[Event]:
    """The latest move, and any tie or end that it brought."""
    moves = [at for at, event in enumerate(view.recent) if not isinstance(event, Tied | Ended)]
    return view.recent[moves[-1] :]
