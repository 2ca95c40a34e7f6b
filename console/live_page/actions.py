"""Doing on the simulated Discord what a person did on the page."""

import asyncio
import re
from contextlib import suppress
from itertools import chain, count

import simcord
from discord import ComponentType
from simcord import InteractionResult

from console.live_page import requests
from console.live_page.clock import LiveClock, log
from console.live_page.controls import Json, chosen_in, describe_form, filled_in, rows_of
from console.live_page.notes import Notes
from console.live_page.refusal import Refusal
from console.live_page.scene import Scene
from console.live_page.slash.commands import Commands
from console.live_page.slash.suggestions import Suggestions

MESSAGE_LIMIT = 2000
#: The page's emoji picker. The games' own reactions come first.
EMOJI = (*"🐾🤖", "▶️", *"🐕🃏🏁🔁👍", "❤️", *"😂😮😢🎉🦴🐶🐱🔥👀👏🤔✅")


class Actions:
    def __init__(self, scene: Scene, clock: LiveClock, commands: Commands, notes: Notes) -> None:
        self._scene = scene
        self._clock = clock
        self._commands = commands
        self._notes = notes
        self._suggestions = Suggestions(commands, clock)
        self._deliveries: set[asyncio.Task[None]] = set()
        self._forms: dict[int, InteractionResult] = {}
        self._form_ids = count(1)

    async def do(self, request: requests.AnyRequest) -> Json:
        """Returns what the page is to show besides messages, or raises `Refusal`."""
        person, channel = self._scene.person(request.person), self._scene.channel(request.channel)
        if len(getattr(request, "text", "")) > MESSAGE_LIMIT:
            raise Refusal("too_long", most=MESSAGE_LIMIT)
        try:
            match request:
                case requests.Say():
                    self._accept(request)
                case requests.Suggest():
                    return await self._suggestions.after(request.text, person, channel)
                case requests.Run():
                    return self._outcome(await self._run(request))
                case requests.Press():
                    return self._outcome(await self._press(request))
                case requests.Submit():
                    return self._outcome(await self._submit(request))
                case requests.React():
                    await self._react(request)
                case requests.Dismiss():
                    self._dismiss(request)
                case requests.SkipMinutes() | requests.SkipDay():
                    await self._clock.skip(request.span)
                    self._notes.changes += 1
        except (simcord.SetupError, simcord.BackendError) as error:
            raise Refusal("not_allowed", why=str(error)) from error
        except TimeoutError as error:
            log.warning("The bot is slow to answer: %s", error)
            raise Refusal("no_answer") from error
        return {}

    async def close(self) -> None:
        for delivery in self._deliveries:
            delivery.cancel()
        await asyncio.gather(*self._deliveries, return_exceptions=True)

    def _accept(self, said: requests.Say) -> None:
        """A typed message shows at once, and reaches the bot when that is free."""
        if said.nonce in self._notes.nonces:
            return
        said.text = said.text.strip()
        for user_id, name in self._scene.users().items():
            typed = rf"(?<!\w)@{re.escape(name)}\b"
            said.text = re.sub(typed, f"<@{user_id}>", said.text, flags=re.IGNORECASE)
        if not said.text:
            raise Refusal("empty")
        if len(said.text) > MESSAGE_LIMIT:
            raise Refusal("too_long", most=MESSAGE_LIMIT)
        self._notes.nonces[said.nonce] = None
        self._notes.waiting.append(said)
        self._notes.changes += 1
        delivery = asyncio.create_task(self._deliver(said))
        self._deliveries.add(delivery)
        delivery.add_done_callback(self._deliveries.discard)

    async def _deliver(self, said: requests.Say) -> None:
        scene, target = self._scene, None
        async with self._clock.turn():
            if said.reply_to:
                # The bot may have tidied it away while the reply was being typed.
                with suppress(Refusal):
                    target = scene.message(said.person, said.channel, said.reply_to)
            # `send` stores the message before it first waits, so no page sees both or neither.
            self._notes.waiting.remove(said)
            self._notes.changes += 1
            try:
                person, channel = scene.person(said.person), scene.channel(said.channel)
                await person.send(channel, said.text, reply_to=target)
            except (simcord.SetupError, simcord.BackendError, Refusal, TimeoutError) as error:
                log.warning("A typed message may not have reached the bot: %s", error)

    async def _run(self, request: requests.Run) -> InteractionResult:
        person, channel = self._scene.person(request.person), self._scene.channel(request.channel)
        line = self._commands.read(request.text)
        values = self._commands.values(line)
        async with self._clock.turn():
            return await person.slash(channel, line.command.name, **values)

    async def _press(self, request: requests.Press) -> InteractionResult:
        scene, person = self._scene, self._scene.person(request.person)
        async with self._clock.turn():
            message = scene.message(request.person, request.channel, request.message)
            for control in chain.from_iterable(rows_of(message)):
                if control.get("custom_id") != request.control:
                    continue
                if control["type"] == ComponentType.button.value:
                    return await person.click(message, custom_id=request.control)
                chosen = chosen_in(control, request.values, scene)
                return await person.select(message, chosen, custom_id=request.control)
        raise Refusal("gone")

    async def _submit(self, request: requests.Submit) -> InteractionResult:
        async with self._clock.turn():
            shown = self._forms.get(request.form)
            if shown is None or shown.modal is None:
                raise Refusal("gone")
            values = filled_in(shown.modal, request.values, self._scene)
            result = await self._scene.person(request.person).submit_modal(shown, values)
            del self._forms[request.form]
            return result

    async def _react(self, request: requests.React) -> None:
        async with self._clock.turn():
            message = self._scene.message(request.person, request.channel, request.message)
            offered = {*EMOJI, *(str(reaction.emoji) for reaction in message.reactions)}
            if message.flags.ephemeral or request.emoji not in offered:
                raise Refusal("no_reaction")
            note = self._notes.reactions.add if request.on else self._notes.reactions.discard
            note((message.id, request.emoji, request.person))
            self._notes.changes += 1
            person = self._scene.person(request.person)
            await person.set_reaction(message, request.emoji, reacted=request.on)

    def _dismiss(self, request: requests.Dismiss) -> None:
        if self._scene.message(request.person, request.channel, request.message).flags.ephemeral:
            self._notes.dismissed.add(request.message)
            self._notes.changes += 1

    def _outcome(self, result: InteractionResult) -> Json:
        if not result.acknowledged:
            raise Refusal("no_answer")
        if result.modal is None:
            return {}
        form_id = next(self._form_ids)
        self._forms[form_id] = result
        return {"form": describe_form(result.modal, self._scene) | {"id": form_id}}
