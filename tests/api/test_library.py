import re
import subprocess
import sys
from datetime import date

import pytest

from sample.model_copies import ROOT
from streamproc import UnknownPersonError, UsageError


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"name": "eileen"}, ["Eileen", "Eileen"]),
        ({"source": "stills"}, ["Eileen"]),
        ({"source": "*PICNIC*", "name": "Eileen"}, ["Eileen"]),
        ({"source": "picnic"}, ["Grace", "Eileen", "Grace"]),
        ({"source": "elsewhere"}, []),
        ({"until": "2005"}, ["Eileen"]),
        ({"since": date(2019, 7, 14), "until": "2019-07-14"}, ["Grace", "Eileen", "Grace"]),
        ({"since": "2019-07-14 15:30:05"}, ["Eileen", "Grace"]),
        ({"since": "yesterday"}, []),
    ],
)
def test_find_filters(indexed, filters, expected):
    assert [appearance.person for appearance in indexed.find(**filters)] == expected


def test_a_misspelt_name_gets_a_suggestion(indexed):
    with pytest.raises(UnknownPersonError, match="Did you mean 'Eileen'"):
        indexed.find("Elieen")


def test_two_people_cannot_share_a_name(indexed):
    with pytest.raises(UsageError, match="enrolled already"):
        indexed.rename("Grace", "eileen")


def test_the_documented_example_runs_as_a_plain_script(home, tmp_path):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)[1]
    for old, new in (("~/Videos", home / "videos"), ("~/people", home / "people"), ("Ada", "Grace")):
        example = example.replace(old, str(new))
    (tmp_path / "example.py").write_text(example)
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.count("picnic.mp4") == 2
    assert len(list((tmp_path / "ada").iterdir())) == 3
