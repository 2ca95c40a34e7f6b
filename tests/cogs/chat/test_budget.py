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
