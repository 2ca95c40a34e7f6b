import asyncio

from cogs.chat.budget import Budget, Priority


async def test_when_requests_run_short_races_go_first_then_boards_then_reminders():
    budget, order = Budget(), []
    budget.per_second = 4

    async def call(priority):
        await budget.spend(priority)
        order.append(priority)

    waiting = [Priority.REMINDER, Priority.BOARD, Priority.RACE]
    await asyncio.gather(*map(call, [Priority.BOARD] * 5 + waiting))
    assert order[5:] == waiting[::-1]


async def test_tidying_leaves_the_last_places_of_a_busy_second_to_boards():
    budget, order = Budget(), []
    budget.per_second = 10

    async def call(priority):
        await budget.spend(priority)
        order.append(priority)

    boards, tidying = [Priority.BOARD], [Priority.TIDYING]
    await asyncio.gather(*map(call, boards * 7 + tidying * 3 + boards * 3))
    assert order == boards * 10 + tidying * 3
