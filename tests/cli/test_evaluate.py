import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from sample.portraits import eileen, grace
from tests.support import run, save_photo


@pytest.fixture(scope="module")
def probes(tmp_path_factory):
    """Read-only: two photos of Grace, one of Eileen, and one of Grace's that shows nobody."""
    probes = tmp_path_factory.mktemp("probes")
    save_photo(probes / "grace" / "mirrored.jpg", grace().photo[:, ::-1])
    save_photo(probes / "grace" / "2019" / "cropped.jpg", grace().photo[:480])
    save_photo(probes / "grace" / "wall.jpg", np.full((200, 200, 3), 128, np.uint8))
    save_photo(probes / "Eileen" / "mirrored.jpg", eileen().photo[:, ::-1])
    return probes


def evaluate(*arguments, **options):
    return run("evaluate", *arguments, "--jobs", 1, **options)


def test_identify_counts_no_face_as_a_miss_and_overwrites_nothing(home, probes, library, tmp_path):
    shutil.copytree(home / "people" / "Grace", tmp_path / "gallery" / "Grace")
    (tmp_path / "cmc.png").write_text("mine")
    (tmp_path / "yaws.csv").write_text("path,yaw\ngrace/mirrored.jpg,80\n")
    options = "--gallery", "gallery", "--probes", probes, "--truth", "yaws.csv", "--plots", "."
    report = json.loads(evaluate("identify", *options, "--json", cwd=tmp_path).stdout)

    assert report["rank1"] == report["named_right"] == pytest.approx(2 / 3)
    assert (report["probes"], report["strangers"], report["no_face"], report["strangers_named"]) == (3, 1, 1, 0)
    assert report["by_yaw"]["76-90"]["probes"] == 1
    assert 60 < report["pose"]["mean_error"] < 100
    assert (tmp_path / "cmc.png").read_text() == "mine"
    assert {path.stem for path in tmp_path.glob("*.png")} == {"cmc", "cmc-2", "identify-by-yaw", "pose-error"}
    assert not library.folder.exists()


def test_identify_reports_a_damaged_probe_and_one_that_is_in_the_gallery(home, tmp_path):
    shutil.copytree(home / "people" / "Grace", tmp_path / "probes" / "Grace")
    (tmp_path / "probes" / "Grace" / "damaged.jpg").write_text("not a photo")
    done = evaluate("identify", "--gallery", home / "people", "--probes", tmp_path / "probes", status=1)
    assert "All 2 0 1 50.0% 50.0% 0.0% 50.0% -" in " ".join(done.stdout.split())
    assert "damaged.jpg" in done.stderr
    assert "1 probe(s) are in the gallery too" in done.stderr


def test_verify(home, probes, tmp_path):
    gallery = home / "people" / "Grace" / "1.jpg"
    others = {"grace\\mirrored.jpg": "yes", "grace\\2019\\cropped.jpg": "yes", "Eileen\\mirrored.jpg": "no"}
    lines = [f"{gallery};{other};{same}" for other, same in others.items()]
    (tmp_path / "pairs.csv").write_text("\r\n".join([*lines, "grace/mirrored.jpg;Eileen/mirrored.jpg;no"]))
    done = evaluate("verify", "--pairs", tmp_path / "pairs.csv", "--images", probes, "--plots", tmp_path)
    assert "All 4 0 100.0% 0.0% 100.0% 1.0000" in " ".join(done.stdout.split())
    assert {path.stem for path in tmp_path.glob("*.png")} == {"roc", "verify-by-yaw"}


def test_compare_uses_the_enrolled_people_and_leaves_the_library_as_it_is(indexed, probes, tmp_path):
    assert "has two photos or clips" in evaluate("compare", status=1).stderr
    indexed.enroll("Grace", probes / "grace" / "mirrored.jpg", jobs=1)
    before = (indexed.folder / "library.db").read_bytes()
    report = json.loads(evaluate("compare", "--features", "sface", "--json", "--plots", tmp_path).stdout)

    (direct,) = report["standings"]
    assert (direct["probes"], direct["strangers"], direct["named_right"], direct["cost"]) == (2, 3, 1, 0)
    assert (report["best"]["method"], report["command"], report["conclusive"]) == ("direct", None, False)
    assert [entry["recogniser"]["method"] for entry in report["unable"]] == ["rb", "ensemble"]
    assert "reference build" in report["unable"][0]["reason"]
    assert (tmp_path / "compare.png").exists()
    assert (indexed.folder / "library.db").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("verify --pairs pairs.txt --method ensemble", 2, "cannot verify a pair of unknown people"),
        ("verify --pairs pairs.txt", 2, "it does not exist"),
        ("identify --gallery people --probes videos", 2, "Nobody has files in both"),
        ("identify --gallery people --probes people --method rb", 1, "--reference DIR"),
        ("pose people", 2, "--truth"),
    ],
)
def test_what_cannot_be_measured_gets_a_remedy(home, arguments, status, message):
    assert message in evaluate(*arguments.split(), status=status, cwd=home).stderr


def test_the_commands_load_nothing_heavy_until_they_run():
    code = "import sys, streamproc.cli.evaluate; print({'numpy', 'matplotlib', 'av', 'cv2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
