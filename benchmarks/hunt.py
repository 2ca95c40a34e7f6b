"""Hypothesis hunts for unfair results and clocks, on the session layer with real SQLite.

A story has up to 60 steps, in which five people play all three games, a league and a night, and do
what they can to them, between restarts and outages. A model notes what they did. After every step,
checks compare what is stored with that model, and the first difference ends the run with its story.

`actions` says how often each took effect, and `checks` how many cases each had to look at. `idle`
names those with none. The seed is fixed.
"""

from benchmarks.hunting.machine import ACTIONS, CHECKS, hunt


def run(quick: bool) -> dict[str, object]:
    stories = 30 if quick else 600
    tally = hunt(stories, luck=1, shrink=not quick)
    return {
        "stories": stories,
        "steps": tally.steps,
        "actions": {each.__name__: tally.actions[each.__name__] for each in ACTIONS},
        "checks": {each.__name__: tally.checks[each.__name__] for each in CHECKS},
        "idle": tally.idle,
    }
