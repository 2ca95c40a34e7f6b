"""Making Discord show what is stored: boards, side posts, leagues, daily posts and threads.

A caller writes a `Job` that reads the store and says what should stand. `Delivery` runs and retries
it, `Outbox` edits, adopts, sends and deletes its messages, and `ThreadOpener` opens its threads.
"""

from cogs.chat.delivery.jobs import Attempt, Delivery, Job
from cogs.chat.delivery.outbox import Message, Outbox

__all__ = ["Attempt", "Delivery", "Job", "Message", "Outbox"]
