import logging

import pytest

from tests.cogs.world import open_world


@pytest.fixture
async def world(tmp_path):
    async with open_world(tmp_path / "games.sqlite3") as opened:
        yield opened


@pytest.fixture(autouse=True)
def no_surprises(request, caplog):
    """The bot survives its own bugs, so a test fails on any error that it logs."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    if "logs_errors" not in request.keywords:
        assert not errors, "\n".join(map(logging.Formatter().format, errors))
