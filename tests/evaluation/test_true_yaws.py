from pathlib import Path

import pytest

from streamproc.errors import UsageError
from streamproc.evaluation.true_yaws import read_yaws, yaw_in_name


@pytest.mark.parametrize(
    ("name", "yaw"), [("person01114-30-90.jpg", 90), ("personne15250+0+15.jpg", -15), ("2019-07-14.jpg", None)]
)
def test_a_pointing_name_gives_the_yaw_with_our_sign(name, yaw):
    assert yaw_in_name(Path(name)) == yaw


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.jpg").touch()
        (tmp_path / "yaws.csv").write_text(text, "utf-8")
        return {path.name: yaw for path, yaw in read_yaws(tmp_path / "yaws.csv", tmp_path).items()}

    return read


@pytest.mark.parametrize(
    "text", ["path,yaw\na.jpg,-22.5\n", "a.jpg,-22.5", "Pitch;Yaw (°);File\n3;\N{MINUS SIGN}22,5°;a.jpg\n"]
)
def test_a_table_gives_the_yaw(read, text):
    assert read(text) == {"a.jpg": -22.5}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path,yaw\na.jpg,nan", "line 2: 'nan' is not a yaw"),
        ("path,yaw\na.jpg,120", "line 2: '120' is not a yaw"),
        ("path,yaw\na.jpg,-22,5", "line 2: it has more cells than the header"),
        ("a.jpg,1\na.jpg,2", "line 2: a.jpg has another yaw"),
        ("a.jpg,1,2", "line 1: no header"),
        ("path,yaw\n", "names no photo"),
    ],
)
def test_a_bad_table_gets_a_message(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)
