import pytest


@pytest.fixture(autouse=True)
def no_missing_wording(request, caplog):
    """A missing message is only logged, so that play goes on. No test may pass over one."""
    yield
    if "logs_errors" not in request.keywords:
        records = caplog.get_records("setup") + caplog.get_records("call")
        assert [each.getMessage() for each in records if each.name == "language.words"] == []
