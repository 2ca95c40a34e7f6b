import subprocess
import sys

from benchmarks.rig.process import environment
from benchmarks.rig.server import TOKEN
from console.logs import HIDDEN, redact

LEAKS = """
import logging, os, threading, warnings
from console.logs import start_logging

token = os.environ["DISCORD_TOKEN"]
start_logging("DEBUG", token)
logging.getLogger("discord.gateway").debug("a hidden hand")
logging.getLogger("barkade").debug("argument %s", {"token": token})
logging.getLogger("barkade").info("bad call %d", token)
warnings.warn(token)
thread = threading.Thread(target=int, args=(token,))
thread.start()
thread.join()
raise RuntimeError(token)
"""


def test_no_log_line_warning_or_traceback_shows_the_token():
    env = environment(DISCORD_TOKEN=TOKEN)
    done = subprocess.run([sys.executable, "-c", LEAKS], env=env, capture_output=True, text=True)
    assert TOKEN not in done.stderr + done.stdout
    assert done.stderr.count(HIDDEN) == 4
    assert "hidden hand" not in done.stderr


def test_other_tokens_are_known_by_their_shape():
    assert redact(f"Bot {'A' * 26}.{'B' * 6}.{'C' * 38}!") == f"Bot {HIDDEN}!"
    assert (
        redact("POST /interactions/1/abc-d/callback") == f"POST /interactions/1/{HIDDEN}/callback"
    )
