"""Says which call should stand beside a lobby or a sign-up: the latest, while a seat is free."""

from functools import partial

import discord
from discord import ButtonStyle

from cogs.chat.budget import Priority
from cogs.chat.channels import custom_ids, id_before
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Attempt, Delivery, Job, Message
from cogs.chat.delivery.failures import is_gone
from cogs.chat.languages import Languages
from cogs.chat.posts import Button, Post
from cogs.tables.finding.buttons import CallAction, stop_button, topic_title
from cogs.tables.finding.vacancies import LOBBY, Vacancies, Vacancy
from sessions.community.call_list import Call, CallList, Venue
from sessions.events import Events, GameDamaged, SeatsChanged
from sessions.table import MINUTE

#: A call that Discord has not taken by then is dropped: who can see the channel may have changed.
WORTH_SENDING_FOR = 10 * MINUTE


class CallPost:
    def __init__(
        self,
        call_list: CallList,
        vacancies: Vacancies,
        delivery: Delivery,
        languages: Languages,
        events: Events,
        clock: BotClock,
    ) -> None:
        self._list = call_list
        self._vacancies = vacancies
        self._delivery = delivery
        self._languages = languages
        self._clock = clock
        events.on(SeatsChanged, lambda event: self._follow(Venue(*event)))
        events.on(GameDamaged, lambda event: self._follow(Venue(LOBBY, event.game_id)))

    async def show(self, venue: Venue) -> None:
        await self._delivery.now(self._job(venue))

    async def unfinished(self) -> list[Job]:
        jobs = [self._job(venue) for venue in await self._list.venues_with_calls()]
        self._delivery.doubt(jobs)
        return jobs

    def _follow(self, venue: Venue) -> None:
        self._delivery.soon(self._job(venue))

    def _job(self, venue: Venue) -> Job:
        return Job(f"The call for {venue.source} {venue.id}", partial(self._update, venue))

    async def _update(self, venue: Venue, attempt: Attempt) -> None:
        if not (calls := await self._list.calls_for(venue)):
            return
        vacancy = await self._vacancies[venue.source](venue.id)
        try:
            if vacancy and await self._post(venue, calls[-1], vacancy, attempt):
                calls.pop()
            for call in calls:
                await self._take_down(venue, call, attempt)
        except discord.HTTPException as error:
            if not is_gone(error):
                raise
            for call in await self._list.calls_for(venue):
                await self._list.drop(call)

    async def _post(self, venue: Venue, call: Call, vacancy: Vacancy, attempt: Attempt) -> bool:
        """False if it is not posted, and no longer should be."""
        if call.message_id:
            return True
        outbox = attempt.outbox(call.guild_id, call.channel_id, Priority.REPLY)
        for stray in await outbox.strays(_message(venue, call)):
            await self._list.mark_posted(call, stray.id, stray.created_at.timestamp())
            return True
        now = self._clock.now()
        called = tuple(
            each.user_id
            for each in await self._list.people_of(call, vacancy.topic)
            if each.user_id not in vacancy.seated and not each.settings.hushed_until(now)
        )
        if not called or now > call.made_at + WORTH_SENDING_FOR:
            return False
        words = await self._languages.server_words(call.guild_id, vacancy.language)
        mentions = " ".join(f"<@{user_id}>" for user_id in called)
        text = words("calls.post", game=topic_title(vacancy.topic, words), mentions=mentions)
        answer = CallAction.ANSWER.at(venue, call.id)
        join = Button(answer, words("lobby.join"), "🐾", ButtonStyle.primary)
        post = Post(text, rows=[[join, stop_button(vacancy.topic, words)]])
        message_id = await outbox.send_once(_message(venue, call, called, vacancy.message_id), post)
        await self._list.mark_posted(call, message_id, self._clock.now())
        return True

    async def _take_down(self, venue: Venue, call: Call, attempt: Attempt) -> None:
        outbox = attempt.outbox(call.guild_id, call.channel_id, Priority.TIDYING)
        if call.message_id:
            standing = [call.message_id]
        else:
            standing = [stray.id for stray in await outbox.strays(_message(venue, call))]
        await outbox.delete(standing)
        await self._list.drop(call, unheard=not standing)


def _message(
    venue: Venue, call: Call, called: tuple[int, ...] = (), reply_to: int | None = None
) -> Message:
    since, answer = id_before(call.made_at), CallAction.ANSWER.at(venue, call.id).custom_id
    return Message(
        f"{call.id}/{call.made_at}",
        after=since,
        likely_after=since,
        is_stray=lambda each: answer in custom_ids(each),
        calls=called,
        reply_to=reply_to,
    )
