import pytest

from tests.rendering.lettering import Lettering


@pytest.fixture
def lettering(monkeypatch):
    return Lettering(monkeypatch)
