"""Running the races: dealing, hearing attempts, marking wrong ones, and calling time."""

from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import Background, BotClock
from cogs.chat.languages import Languages
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.uptime import Uptime
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession
from cogs.meow.answered import AnsweredLine
from cogs.meow.coaching import coach
from cogs.meow.entrants import in_the_race
from cogs.meow.marks import Marks
from cogs.meow.notes import RaceNotes, editing
from cogs.meow.options import RaceOptions
from cogs.meow.race_flow import DEAL, SETTLE
from cogs.meow.running import Running
from cogs.tables.game_tables import GameTables
from cogs.tables.publishing.publisher import Publisher
from games import meow
from games.meow.matching import is_typo, read
from games.meow.model import Word
from games.meow.party_card import PartyCard
from games.meow.phrases import word_phrase
from games.meow.race import Attempt
from sessions.community.forgetting import already_forgotten, require_not_forgotten
from sessions.community.records import Records
from sessions.errors import NoSuchGame, NotSaved, Refused, Stale
from sessions.events import GameEnded, PersonForgotten
from sessions.table import Person
from sessions.tables import Tables

#: How often a race looks whether the bot can hear its server again.
DEAF_RETRY = 1.0
#: So many lines of chatter push a card off a phone's screen.
BURYING_LINES = 10
#: A card with less time left is not worth showing again.
_WORTH_SHOWING = 2.0
#: A card that takes longer than this to post states its time anew.
_SLOW_POST = 3.0


class Referee:
    def __init__(
        self,
        bot: discord.Client,
        tables: Tables,
        publisher: Publisher,
        channels: Channels,
        clock: BotClock,
        background: Background,
        records: Records,
        uptime: Uptime,
        languages: Languages,
    ) -> None:
        self._bot = bot
        self._tables = GameTables(meow.GAME, tables, publisher)
        self._publisher = publisher
        self._channels = channels
        self._clock = clock
        self._background = background
        self._records = records
        self._uptime = uptime
        self._languages = languages
        self._running: dict[int, Running] = {}
        #: By game: the line of an ended party's last card, while it may still be editing.
        self._last_lines: WeakValueDictionary[int, AnsweredLine] = WeakValueDictionary()
        tables.store.events.on(GameEnded, self._release)
        tables.store.events.on(PersonForgotten, self._on_forgetting)

    @property
    def can_read(self) -> bool:
        return self._bot.intents.message_content

    def by_chat(self, session: MeowSession) -> bool:
        table = session.table
        wanted = RaceOptions.of(table.options).answers == "chat"
        return wanted and self.can_read and not RaceNotes.of(table).buttons

    def listens_in(self, channel_id: int) -> bool:
        running = self._running.get(channel_id)
        return running is not None and running.by_chat and not running.set_aside

    def time_up_at(self, session: MeowSession) -> float:
        """For the open card's text, which stays the same through a quick retry."""
        running = self._running_card(session)
        if running and running.card.time_up_at:
            return running.card.time_up_at
        recent = running and session.now - running.dealt_at < _SLOW_POST
        begins = running.dealt_at if running and recent else session.now
        return begins + RaceOptions.of(session.table.options).seconds

    def answered_line(self, session: MeowSession) -> str | None:
        running = self._running_card(session)
        return running.answered.text if running and running.answered else None

    async def hear(self, message: discord.Message) -> None:
        running, author = self._running.get(message.channel.id), message.author
        if not running or running.set_aside or author == self._bot.user:
            return
        objects, text = running.layout.objects, message.content
        may_answer = running.by_chat and not (
            author.bot or message.webhook_id or message.is_system()
        )
        if may_answer and (words := read(text, objects)):
            if running.card.seated is None or author.id in running.card.seated:
                person = Person(author.id, author.display_name, author.name)
                await self._attempt(running, person, message.id, words)
            elif not running.outsider_told:
                await self._tell_outsider(running, message.id)
            return
        if running.settled or message.id < (running.card.message_id or float("inf")):
            return
        has_a_try = may_answer and author.id in running.racers and author.id not in running.people
        if running.marks and has_a_try and is_typo(text, objects):
            running.marks.query(message.id, author.id)
        above, running.chatter = running.chatter, running.chatter + 1 + text.count("\n")
        if above < BURYING_LINES <= running.chatter:
            await self._show_again(running)

    @action(MeowAction.ANSWER)
    async def answer(self, press: Press) -> None:
        dealt, _, word = press.argument.partition(":")
        running = self._running.get(press.channel_id)
        is_open = running and (running.game_id, running.dealt) == (press.game_id, int(dealt))
        if not running or not is_open or running.set_aside or not press.interaction:
            (await self._tables.load(press.game_id)).require_playing()
            raise Stale
        card, person = running.card, press.person
        if card.seated is not None and person.id not in card.seated:
            table = (await self._tables.load(press.game_id)).table
            if table.round and not table.round.is_last:
                raise Refused("night.table.no_seat", channel=f"<#{table.parent_id}>")
            raise Refused("meow.illegal.no_seat")
        words = tuple(known for known in running.layout.words if known == word)
        if not words:
            raise Refused("meow.illegal.not_on_table")
        again, too_late = person.id in running.people, running.settled
        await self._attempt(running, person, press.interaction.id, words)
        if isinstance(card, PartyCard):
            own = (
                (each for each in card.race.attempts if each.user_id == person.id) if again else ()
            )
            if first := next(filter(card.counts, own), None):
                stands = press.words("meow.party.again", answer=word_phrase(first.words[0]))
                await running.receipts.note_anew(press, stands)
            elif too_late or not card.counts(Attempt(press.interaction.id, person.id, words)):
                await running.receipts.note_anew(press, press.words("meow.not_counted"))
            else:
                if running.answered:
                    await running.answered.add(press)
                said, number = word_phrase(words[0]), running.number
                noted = press.words("meow.party.noted", number=number, answer=said)
                await running.receipts.note(press, noted)
        elif too_late:
            raise Refused("meow.illegal.no_card")
        elif person.id in card.race.withdrawn:
            raise Refused("meow.not_counted")
        elif again:
            raise Refused("meow.illegal.out")
        elif words != (card.right,):
            await press.tell(press.words("meow.wrong"))

    async def serve(self, session: MeowSession) -> None:
        with suppress(Stale):
            if self._uptime.is_removed(session.table.guild_id):
                async with self._tables.change(session.id) as waiting:
                    race_flow.interrupt(waiting, race_flow.AWAY)
                await self._publisher.publish(session.id)
            elif not self._uptime.hears(session.table.guild_id):
                await self._postpone(session.id)
            elif session.is_due(DEAL):
                await self._deal(session.id)
            elif session.is_due(SETTLE):
                await self._settle(session.id)

    async def on_shown(self, shown: MeowSession, message_id: int) -> None:
        """Start the clock of whatever has just appeared."""
        if line := self._last_lines.get(shown.id):
            # The card is about to be reworded as ended, and no edit may land after that.
            await line.wait_for_edit()
        last = self._latest_card(shown)
        if last and race_flow.is_interrupted(shown):
            last.set_aside = True
            last.close()
        if shown.table.status != "playing" or shown.table.paused:
            return
        running = self._running_card(shown)
        if running:
            running.card.show(message_id, self._clock.now())
            if running.marks:
                running.marks.add(*running.card.race.misses)
            if running.answered:
                # A redrawn card may have brought an older line.
                running.answered.refresh()
        async with self._tables.change(shown.id) as session:
            deadlines = session.table.deadlines
            if session.version != shown.version:
                return
            if running and running.card.closes_at:
                deadlines[SETTLE] = running.card.closes_at
            elif session.view().task:
                deadlines[SETTLE] = session.now
            else:
                deadlines.setdefault(DEAL, session.now + race_flow.pause_before_card(session))

    def unseat(self, session: MeowSession, user_id: int) -> bool:
        """Withdraw the person's attempt at the latest card. False if they made none."""
        running = self._running.get(session.table.channel_id)
        if running is None or running.game_id != session.id:
            return False
        running.card.withdraw(user_id, session.now)
        running.late.pop(user_id, None)
        running.racers.discard(user_id)
        if running.answered:
            running.answered.remove(user_id)
        if SETTLE in session.table.deadlines and running.card.closes_at:
            session.table.deadlines[SETTLE] = running.card.closes_at
        return running.people.pop(user_id, None) is not None

    def newly_heard(self, session: MeowSession) -> set[int]:
        """The people with an attempt that the table does not know of yet."""
        running = self._latest_card(session)
        return {*(running.late if running.settled else running.people)} if running else set()

    async def _show_again(self, running: Running) -> None:
        with suppress(NotSaved, NoSuchGame):
            async with self._tables.change(running.game_id) as session:
                left = (running.card.closes_at or 0) - session.now
                if self._running_card(session) is not running or left < _WORTH_SHOWING:
                    return
                with editing(session.table) as notes:
                    notes.shown_again = session.turn
                session.redraw()
            await self._publisher.publish(running.game_id)

    async def _attempt(
        self, running: Running, person: Person, event_id: int, words: tuple[Word, ...]
    ) -> None:
        card, before = running.card, running.card.closes_at
        attempt = Attempt(event_id, person.id, words)
        if running.settled and person.id not in running.people:
            running.late[person.id] = attempt
        running.people[person.id] = person
        running.first_heard.setdefault(person.id, event_id)
        if running.settled:
            return
        leader = card.race.leader
        card.hear(attempt, self._clock.now())
        if running.marks:
            # A leader is undone if an earlier, wrong attempt of theirs arrives.
            undone = leader is not None and leader.user_id == person.id
            running.marks.add(*(card.race.misses if undone else [attempt]))
        if card.closes_at != before:
            # Should this fail, the card's old deadline still settles it, with the same winner.
            with suppress(NotSaved, NoSuchGame):
                async with self._tables.change(running.game_id) as session:
                    if self._running_card(session) is running and card.closes_at:
                        session.table.deadlines[SETTLE] = card.closes_at

    async def _tell_outsider(self, running: Running, message_id: int) -> None:
        running.outsider_told = True
        with suppress(NotSaved, NoSuchGame):
            async with self._tables.change(running.game_id) as session:
                with editing(session.table) as notes:
                    notes.outsider = notes.outsider or (message_id, session.turn)
            await self._publisher.publish(running.game_id)

    async def _deal(self, game_id: int) -> None:
        async with self._tables.change(game_id) as session:
            if not session.is_due(DEAL):
                raise Stale
            table, channel_id, answered = session.table, session.table.channel_id, None
            if table.options.party:
                words = await self._languages.server_words(table.guild_id, table.language)
                answered = AnsweredLine(words, self._background, self._clock)
            if last := self._running.get(channel_id):
                last.close()
                await self._drop_forgotten(session, last)
                race_flow.deal(session, last.late.values(), last.card.right, last.people)
            else:
                race_flow.deal(session, (), "", {})
        card, view = race_flow.open_card(session, last.late if last else ()), session.view()
        running = Running(
            game_id, session.turn, view.number, view.layout, card, self.by_chat(session)
        )
        if last:
            running.receipts = last.receipts
        running.dealt_at, running.answered = session.now, answered
        running.racers = {*in_the_race(session.table), session.table.host_id or 0}
        running.outsider_told = RaceNotes.of(session.table).outsider is not None
        if running.by_chat:
            channel = self._channels.client(channel_id, Priority.REPLY)
            running.marks = Marks(card.race, channel, self._background, self._clock)
        self._running[channel_id] = running
        await self._publisher.publish(game_id)

    async def _settle(self, game_id: int) -> None:
        async with self._tables.change(game_id) as session:
            if not session.is_due(SETTLE):
                raise Stale
            running = self._running_card(session)
            if running:
                await self._drop_forgotten(session, running)
            if (
                running is None
                or running.card.closes_at is None
                or self._went_unheard(session, running)
            ):
                race_flow.interrupt(session, None)
            elif (
                not running.settled
                and running.dealt_at - 1 <= session.now < running.card.closes_at - 0.001
            ):
                session.table.deadlines[SETTLE] = running.card.closes_at
            else:
                running.close()
                marked = running.marks.given if running.marks else ()
                race_flow.settle(session, running.card, running.people, running.by_chat, marked)
                await coach(session, self._records)
        await self._publisher.publish(game_id)

    def _went_unheard(self, session: MeowSession, running: Running) -> bool:
        lost = self._uptime.lost_messages(session.table.guild_id, running.dealt_at)
        return lost and not running.card.is_won

    async def _drop_forgotten(self, session: MeowSession, running: Running) -> None:
        """Withdraw whoever has asked to be forgotten since answering, in any process."""
        known = {player.person.id for player in session.table.players if player.person}
        new = {user: running.first_heard[user] for user in running.people if user not in known}
        if new:
            for user_id in await already_forgotten(self._tables.store.database, new):
                self.unseat(session, user_id)
                del new[user_id]
            session.checks.append(partial(require_not_forgotten, acts=new))

    def _on_forgetting(self, _: PersonForgotten) -> None:
        """A party's card names who has answered, also before the table knows of them."""

        async def unname(game_id: int) -> None:
            with suppress(Refused):
                async with self._tables.change(game_id) as session:
                    if running := self._running_card(session):
                        await self._drop_forgotten(session, running)

        for running in self._running.values():
            if running.answered and running.people:
                self._background.run(unname(running.game_id), "Forgetting at a party")

    async def _postpone(self, game_id: int) -> None:
        async with self._tables.change(game_id) as session:
            for deadline in (DEAL, SETTLE):
                if session.is_due(deadline):
                    session.table.deadlines[deadline] = session.now + DEAF_RETRY

    def _running_card(self, session: MeowSession) -> Running | None:
        """The card that is open in this very state."""
        return self._latest_card(session) if session.view().task else None

    def _latest_card(self, session: MeowSession) -> Running | None:
        running = self._running.get(session.table.channel_id)
        same = running and (running.game_id, running.dealt) == (session.id, session.turn)
        return running if same else None

    def _release(self, event: GameEnded) -> None:
        session = event.session
        running = self._running.get(session.table.channel_id)
        if running and running.game_id == session.id:
            self._running.pop(session.table.channel_id).close()
            if running.answered:
                self._last_lines[session.id] = running.answered
