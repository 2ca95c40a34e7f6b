import asyncio
from contextlib import ExitStack

import pytest

from cogs.chat.budget import Budget, Priority
from cogs.chat.shares import Admissions, Places, working_for
from sessions.errors import Refused


async def order_of_service(places, askers):
    order = []

    async def use(guild_id, user_id, priority=Priority.BOARD):
        with working_for(guild_id, user_id):
            async with places.take(priority):
                await asyncio.sleep(0)
                order.append(user_id)

    await asyncio.gather(*(use(*each) for each in askers))
    return order


async def test_servers_take_turns():
    askers = [*((1, user) for user in range(10, 15)), (2, 20), (2, 21)]
    assert await order_of_service(Places(1), askers) == [10, 11, 20, 12, 21, 13, 14]


async def test_a_persons_further_pictures_wait_even_for_less_urgent_ones():
    askers = [*[(1, 10, Priority.REPLY)] * 5, (1, 11), (2, 20)]
    order = await order_of_service(Places(1, most_each=2), askers)
    assert order == [10, 10, 20, 11, 10, 10, 10]


@pytest.mark.parametrize(("user_id", "other"), [(10, (1, 11)), (10, (2, 20)), (0, (2, 20))])
async def test_requests_beyond_a_share_leave_room_in_the_second(user_id, other):
    budget = Budget()
    budget.per_second = 46

    async def call(*asker):
        with working_for(*asker):
            await budget.spend(Priority.REPLY)

    flood = [asyncio.create_task(call(1, user_id)) for _ in range(100)]
    others = [asyncio.create_task(call(*other)) for _ in range(10)]
    await asyncio.sleep(0)
    assert all(each.done() for each in others)
    assert sum(each.done() for each in flood) == 32
    for each in flood:
        each.cancel()
    await asyncio.gather(*flood, return_exceptions=True)


def test_no_person_or_server_takes_the_last_place():
    admissions = Admissions("yours", "busy")
    with ExitStack() as held:

        def ask(*asker):
            try:
                with working_for(*asker):
                    held.enter_context(admissions.admit(4))
            except Refused as refusal:
                return refusal.reason.key
            return "in"

        askers = [(1, 10), (1, 10), (1, 11), (1, 12), (2, 20), (2, 21), (3, 30), (4, 40)]
        answers = ["in", "yours", "in", "busy", "in", "busy", "in", "busy"]
        assert [ask(*each) for each in askers] == answers
        held.close()
        assert ask(1, 10) == "in"
