"""Keeps what a release offered reachable under its old name. `table.py` lists what has moved."""

from moved.forwarding import Forwarder
from moved.table import MOVED

#: Each root package calls `install(__name__)` as its last line.
install = Forwarder(MOVED).install
