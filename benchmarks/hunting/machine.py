"""The state machine. A new feature adds its module's `ACTIONS`, and its `CHECKS`, here."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, note, seed, settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from benchmarks.hunting import leagues, nights, outages, people, races, turn_games
from benchmarks.hunting.checks import clocks, ratings, results, snapshot
from benchmarks.hunting.checks import leagues as league_checks
from benchmarks.hunting.checks import nights as night_checks
from benchmarks.hunting.checks.snapshot import Check
from benchmarks.hunting.world import Action, World

ACTIONS: Mapping[Action, int] = {
    **turn_games.ACTIONS,
    **races.ACTIONS,
    **leagues.ACTIONS,
    **nights.ACTIONS,
    **people.ACTIONS,
    **outages.ACTIONS,
}
CHECKS: Collection[Check] = (
    *results.CHECKS,
    *ratings.CHECKS,
    *clocks.CHECKS,
    *league_checks.CHECKS,
    *night_checks.CHECKS,
)
_OPENING = (turn_games.start_game, turn_games.start_game, races.start_race, leagues.start_league)
_SEEDS = strategies.integers(0, 2**32)


@dataclass
class Tally:
    steps: int = 0
    #: By name: how often an action took effect, and how many cases a check had to look at.
    actions: Counter[str] = field(default_factory=Counter)
    checks: Counter[str] = field(default_factory=Counter)

    @property
    def idle(self) -> list[str]:
        names = [each.__name__ for each in (*ACTIONS, *CHECKS)]
        return [name for name in names if not (self.actions[name] or self.checks[name])]


class Hunt(RuleBasedStateMachine):
    """One rule draws the action by its weight. With a rule for each, Hypothesis would switch many
    off in every story, and faults lie where features meet."""

    def __init__(
        self, tally: Tally, actions: Mapping[Action, int], checks: Collection[Check]
    ) -> None:
        super().__init__()
        self._tally = tally
        self._actions = actions
        self._checks = checks
        self._world = World()

    @initialize(luck=_SEEDS)
    def open_tables(self, luck: int) -> None:
        self._world.chance.seed(luck)
        for action in _OPENING:
            self._world.run(self._step(action))

    @rule(luck=_SEEDS)
    def act(self, luck: int) -> None:
        # Hypothesis likes to repeat a number, which must not repeat the action.
        chance = self._world.chance
        chance.seed(luck + chance.getrandbits(64))
        (action,) = chance.choices([*self._actions], [*self._actions.values()])
        self._world.run(self._step(action))

    def teardown(self) -> None:
        self._world.close()

    async def _step(self, action: Action) -> None:
        world, tally = self._world, self._tally
        took_effect = await world.attempt(action)
        note(f"# {action.__name__}{'' if took_effect else ', to no effect'}")
        tally.steps += 1
        tally.actions[action.__name__] += took_effect
        await leagues.run_leagues(world)
        await nights.run_nights(world)
        await world.host.wait(1)
        stored = await snapshot.take(world)
        for check in self._checks:
            try:
                tally.checks[check.__name__] += sum(1 for _ in check(stored))
            except AssertionError as broken:
                broken.add_note(f"Broken: {check.__name__}")
                raise
        clocks.note_offers(stored)


def hunt(
    stories: int,
    luck: int = 0,
    *,
    actions: Mapping[Action, int] = ACTIONS,
    checks: Collection[Check] = CHECKS,
    shrink: bool = False,
) -> Tally:
    """Raises `AssertionError`, with the story's steps, at the first check that fails."""
    tally = Tally()

    class ThisHunt(Hunt):
        def __init__(self) -> None:
            super().__init__(tally, actions, checks)

    run_state_machine_as_test(
        seed(luck)(ThisHunt),
        settings=settings(
            max_examples=stories,
            stateful_step_count=60,
            deadline=None,
            database=None,
            phases=[Phase.generate, *[Phase.shrink] * shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    return tally
