import tomllib

import pytest

from games.datafiles import DATA, DataError, read_toml


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["woof/deck.toml", "locales/de.toml"])
def test_a_data_file_means_the_same_however_it_was_saved(tmp_path, name, encoding, line_end):
    # cp1252 has no emoji.
    text = (DATA / name).read_text("utf-8").encode(encoding, "replace").decode(encoding)
    path = tmp_path / "saved.toml"
    path.write_text(text, encoding, newline=line_end)
    assert read_toml(path, dict) == tomllib.loads(text)


def test_a_file_that_is_not_text_is_refused_by_name(tmp_path):
    path = tmp_path / "deck.toml"
    path.write_bytes(bytes(range(256)))
    with pytest.raises(DataError, match=r"deck\.toml: .* save it again as UTF-8"):
        read_toml(path, dict)
