import pytest

from games.own_files import OwnFiles, use_own_files
from games.own_folder import read_own_files


class OwnFolder:
    """A host's folder. Calling it writes a file and puts the folder to use."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def __call__(self, name, text):
        path = self.write(name, text)
        use_own_files(read_own_files(self.folder, self.folder / "unused"))
        return path

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def stop(self):
        use_own_files(OwnFiles())


@pytest.fixture
def own(tmp_path):
    return OwnFolder(tmp_path / "own")


@pytest.fixture(autouse=True)
def shipped_files_only(tmp_path_factory, monkeypatch):
    """Whoever runs the tests may host a bot, with files of their own."""
    monkeypatch.delenv("BARKADE_DATA", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "home"))
    yield
    use_own_files(OwnFiles())


@pytest.fixture(autouse=True)
def no_missing_wording(request, caplog):
    """A missing message is only logged, so that play goes on. No test may pass over one."""
    yield
    if "logs_errors" not in request.keywords:
        records = caplog.get_records("setup") + caplog.get_records("call")
        assert [each.getMessage() for each in records if each.name == "language.words"] == []
