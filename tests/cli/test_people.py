import csv
import json
import shutil

from tests.footage import ADA, BEA, CY, Footage
from tests.support import run

NAME = '<b>=1+1 {0} "Zoë"/..'


def listed(*command):
    return json.loads(run(*command, "--json").stdout)


def test_a_group_of_real_footage_is_named_and_keeps_its_samples(home, library, tmp_path):
    videos = shutil.copytree(home / "videos", tmp_path / "videos")
    library.index(videos)
    eileen, grace, again_eileen, again_grace = (appearance["group"] for appearance in listed("find"))
    assert eileen == again_eileen != grace == again_grace
    assert [row["group"] for row in csv.DictReader(run("find", "--csv").stdout.splitlines())][1] == str(grace)
    assert f"{NAME!r} is a new name" in run("people", "name", grace, NAME).stderr
    assert [group["id"] for group in listed("people", "groups")] == [eileen]
    # Other content takes the video's place, so its tracks go.
    shutil.copy(next(videos.rglob("*.JPG")), next(videos.glob("*.mp4")))
    shutil.copytree(home / "people" / "Eileen", tmp_path / "people" / "Eileen")
    library.index(videos, people=tmp_path / "people")
    assert library.find(NAME) == []
    library.index(home / "people" / "Grace")
    assert len(library.find(NAME)) == 1


def test_corrections_are_listed_and_undone(library):
    Footage(library).each(ADA, ADA, BEA, CY)
    for command in (
        ("name", 1, "3"),
        ("merge", "group:3", 2),
        ("merge", 2, 3),
        ("split", 4),
        ("born", 3, "2001-02-03"),
        ("hide", 3),
    ):
        run("people", *command)
    assert [(person["born"], person["hidden"]) for person in listed("people")] == [("2001-02-03", True)]
    assert "Undone: 3 is hidden." in run("people", "undo").stderr
    assert [change["kind"] for change in listed("people", "history")] == [
        "born",
        "split",
        "name",
        "merge-groups",
        "name",
    ]
    assert "Nobody named 'Adda'" in run("people", "merge", 4, "Adda", status=1).stderr
