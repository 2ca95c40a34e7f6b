"""`barkade run`: from the settings to a connected bot, and back."""

import asyncio
import gc
import logging
import sys
import time

from bot import create_bot
from cogs.data_checks import check_all
from console.application import (
    fetch_application,
    has_message_content,
    invite_link,
    message_content_advice,
    plain_refusals,
)
from console.backoff import Backoff
from console.logs import start_logging
from console.proxy import proxy_name, proxy_of
from console.settings import Settings
from console.stopping import run_until_stopped, until_cancelled
from games.own_files import own_files, use_own_files
from sessions.files.daily_backups import DailyBackups
from sessions.files.instance_lock import claim, gate
from sessions.files.schema import prepare

log = logging.getLogger("barkade")


def run_bot(settings: Settings) -> None:
    """Serve until Ctrl+C or SIGTERM. Raises `Problem`, `DataError` or `DatabaseRefused`."""
    start_logging(settings.log_level, settings.token)
    # A press changes threads several times, and each time may wait this long for a drawing thread.
    sys.setswitchinterval(0.001)
    database = settings.database
    backups = DailyBackups(database, settings.backups, settings.backup_folder)
    use_own_files(settings.own_files)
    check_all()
    with claim(database, settings.shard_count, settings.shard_ids):
        # Processes for different shards may start together, and only one of them may migrate.
        with gate(database):
            prepare(database)
        work = _start(settings, Backoff(database, settings.shard_ids), backups)
        run_until_stopped(work, _quickest_loop)


def _quickest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It is installed only where it has a wheel.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _start(settings: Settings, backoff: Backoff, backups: DailyBackups) -> None:
    if wait := backoff.wait(time.time()):
        log.warning(
            "The last %d runs ended badly, so this one starts in %.0f seconds. "
            "To start at once, stop it and delete %s.",
            backoff.crashes,
            wait,
            backoff.path,
        )
        await asyncio.sleep(wait)

    proxy = proxy_of(settings)
    application = await fetch_application(settings.token, proxy)
    if proxy:
        log.info("Discord is reached through the proxy %s", proxy_name(proxy))
    log.info("Games are kept in %s", settings.database)
    if (files := own_files()).contents:
        log.info("Files of your own in %s: %d", files.folder, len(files.contents))
    log.info("Invite %s to a server: %s", application.name, invite_link(application))
    message_content = has_message_content(application)
    if not message_content:
        log.warning("%s", message_content_advice(application))

    backoff.started(time.time())
    try:
        await _serve(settings, message_content, backoff, backups)
    except asyncio.CancelledError:
        backoff.reset()
        log.info("Stopped. Open games go on at the next start.")
        raise


async def _serve(
    settings: Settings, message_content: bool, backoff: Backoff, backups: DailyBackups
) -> None:
    proxy = proxy_of(settings)
    bot = create_bot(
        settings.database,
        message_content,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        files=own_files(),
        proxy=proxy,
    )

    connected = asyncio.Event()

    @bot.listen()
    async def on_shard_connect(_shard_id: int) -> None:
        connected.set()
        # A new session replaces the cached servers, and the old ones must be collected.
        gc.unfreeze()

    @bot.listen()
    async def on_ready() -> None:
        backups.start()
        # Frozen objects are skipped, so a full collection does not pause play to scan the caches.
        gc.collect()
        gc.freeze()
        # The default of 700 collects during every press; a far higher one makes long pauses.
        gc.set_threshold(5_000)

    async def watch_health() -> None:
        await connected.wait()
        backoff.connected(bot.shard_count or 1)
        await asyncio.sleep(backoff.healthy_seconds)
        backoff.reset()

    health = asyncio.create_task(watch_health())
    try:
        with plain_refusals(settings.token, proxy):
            await until_cancelled(bot.start(settings.token))
    finally:
        health.cancel()
        backups.stop()
        await bot.close()
