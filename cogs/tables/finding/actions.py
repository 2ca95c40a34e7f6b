"""What people can do with the call list: sign up, stop, call the others, and answer a call."""

import asyncio
from collections import Counter

from cogs.chat.access import Sight, Standing, channel_of, require_may_write
from cogs.chat.clock import BotClock
from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import Router, action
from cogs.chat.shares import SEARCHES_FOR_PLAYERS, Allowance
from cogs.tables.finding.buttons import (
    CallAction,
    call_me_button,
    stop_button,
    topic_title,
    venue_of,
)
from cogs.tables.finding.post import CallPost
from cogs.tables.finding.vacancies import Vacancies, Vacancy
from language import Words
from sessions.community.call_list import CallList, Venue
from sessions.errors import Refused
from sessions.table import MINUTE
from sessions.tables import Locks

MOST_CALLED = 10
#: Asking Discord about a person takes a request, or two from a private thread.
MOST_ASKED_ABOUT = 20
#: Gives those who were called time to come, and keeps a double press to one call.
BETWEEN_CALLS = 2 * MINUTE
#: Why somebody on the list was not called, in the order of telling.
_REASONS = ("resting", "hushed", Standing.SHUT_OUT, Standing.GONE, Standing.UNKNOWN, "next")


class CallActions:
    def __init__(
        self,
        call_list: CallList,
        vacancies: Vacancies,
        post: CallPost,
        sight: Sight,
        router: Router,
        clock: BotClock,
    ) -> None:
        self._list = call_list
        self._vacancies = vacancies
        self._post = post
        self._sight = sight
        self._router = router
        self._clock = clock
        self._lock = Locks()
        self._searches = Allowance(SEARCHES_FOR_PLAYERS)

    @action(CallAction.SIGN_UP)
    async def sign_up(self, press: Press) -> None:
        assert press.interaction is not None
        topic, words = press.argument, press.words
        new = await self._list.sign_up(press.guild_id, topic, press.person.id, press.interaction.id)
        line = words("calls.signed_up" if new else "calls.already", game=topic_title(topic, words))
        text = f"{line}\n-# {words('calls.terms')}"
        await press.replace(Post(text, rows=[[stop_button(topic, words)]]))

    @action(CallAction.STOP)
    async def stop(self, press: Press) -> None:
        """Without a topic, all of this server's calls."""
        topic, words = press.argument, press.words
        await self._list.take_off(press.guild_id, press.person.id, topic or None)
        if not topic:
            await press.replace(words("calls.all_stopped"))
            return
        lines = [words("calls.stopped", game=topic_title(topic, words))]
        row = [call_me_button(topic, words)]
        if others := await self._list.topics_of(press.guild_id, press.person.id):
            titles = words.join([topic_title(each, words) for each in others])
            lines.append(words("calls.others", games=titles))
            row.append(Button(CallAction.STOP.about(""), words("calls.stop_all"), "🔕"))
        await press.replace(Post(" ".join(lines), rows=[row]))

    @action(CallAction.ANSWER)
    async def answer(self, press: Press) -> None:
        vacancy = await self._vacancy(venue_of(press), press)
        await self._router.forward(press, vacancy.join)
        if not press.answered:
            # What they have joined may be off the screen.
            await press.tell(press.words("calls.joined"))

    @action(CallAction.CALL)
    async def call(self, press: Press) -> None:
        require_may_write(press, channel_of(press))
        venue, left_out = venue_of(press), Counter[str]()
        async with self._lock(venue):
            vacancy = await self._vacancy(venue, press)
            if press.person.id not in vacancy.seated:
                raise Refused("lobby.join_first")
            for last in (await self._list.calls_for(venue))[-1:]:
                if (free_at := last.made_at + BETWEEN_CALLS) > self._clock.now():
                    key = "calls.just_called" if last.message_id else "calls.held_up"
                    raise Refused(key, when=f"<t:{int(free_at)}:R>")
            chosen = await self._choose(press, vacancy, left_out)
            call_id, count = await self._list.make_call(
                venue, press.guild_id, press.channel_id, vacancy.topic, chosen, self._clock.now()
            )
            if count:
                await self._post.show(venue)
                posted = {each.id: each.message_id for each in await self._list.calls_for(venue)}
                if not posted.get(call_id):
                    raise Refused("calls.held_up" if call_id in posted else "calls.not_needed")
        await press.tell(_report(count, left_out, vacancy.topic, press.words))

    async def _vacancy(self, venue: Venue, press: Press) -> Vacancy:
        vacancy = await self._vacancies[venue.source](venue.id)
        if vacancy is None or vacancy.channel_id != press.channel_id:
            raise Refused("calls.no_seat")
        return vacancy

    async def _choose(self, press: Press, vacancy: Vacancy, left_out: Counter[str]) -> list[int]:
        """The first in line who may be called. The others are counted in `left_out`, by reason."""
        now, waiting = self._clock.now(), []
        for each in await self._list.in_line(press.guild_id, vacancy.topic):
            if each.user_id in vacancy.seated:
                continue
            if each.is_resting(now):
                left_out["resting"] += 1
            elif each.settings.hushed_until(now):
                left_out["hushed"] += 1
            else:
                waiting.append(each.user_id)
        if not waiting:
            return []
        if not self._searches.take(press.person.id, now):
            when = f"<t:{int(self._searches.next_at(press.person.id, now))}:R>"
            raise Refused("calls.too_often", when=when)
        standings = await self._ask_about(press, waiting[:MOST_ASKED_ABOUT])
        left_out.update(standings.values())
        left_out["next"] = len(waiting) - len(standings)
        # Also those who cannot see this channel, or enough of them would block the line for good.
        had_turn = [user_id for user_id, each in standings.items() if each != Standing.UNKNOWN]
        await self._list.send_to_back(press.guild_id, vacancy.topic, had_turn, now)
        for user_id, standing in standings.items():
            if standing == Standing.GONE:
                await self._list.take_off(press.guild_id, user_id)
        return [user_id for user_id, each in standings.items() if each == Standing.SEES]

    async def _ask_about(self, press: Press, user_ids: list[int]) -> dict[int, Standing]:
        """Only as many as it takes to fill a call, and no more once Discord fails to answer."""
        found: dict[int, Standing] = {}
        while Standing.UNKNOWN not in found.values():
            wanted = MOST_CALLED - [*found.values()].count(Standing.SEES)
            if not (some := user_ids[len(found) :][:wanted]):
                break
            asking = (self._sight.standing_of(user_id, press) for user_id in some)
            found.update(zip(some, await asyncio.gather(*asking), strict=True))
        return found


def _report(count: int, left_out: Counter[str], topic: str, words: Words) -> str:
    """Numbers only: who is away, or shut out of a channel, is nobody else's business."""
    reasons = [words(f"calls.why.{why}", count=left_out[why]) for why in _REASONS if left_out[why]]
    if not count and not reasons:
        return words("calls.empty", game=topic_title(topic, words))
    first = words("calls.called", count=count) if count else words("calls.nobody")
    return " ".join([first, *reasons])
