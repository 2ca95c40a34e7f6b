"""docs/results.md and docs/league.md as invariants. A check yields once for each case it meets."""
