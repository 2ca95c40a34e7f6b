"""The rules in the docs as invariants. A check yields once for each case it meets."""
