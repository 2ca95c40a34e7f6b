"""A Discord-like page for a bot that runs on simcord."""

from console.live_page.clock import LONGEST_STEP, TICK_SECONDS, log
from console.live_page.server import LivePage

__all__ = ["LONGEST_STEP", "TICK_SECONDS", "LivePage", "log"]
