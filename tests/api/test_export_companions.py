import json
import os
import re
import shutil
import subprocess
from html import unescape

import av
import numpy as np
import pytest
from PIL import Image

from sample.portraits import grace
from streamproc import Library
from tests.programs import program
from tests.support import both, save_photo

NAME = '<b>=1+1 "Zoë"/.. --> &amp; |'
# What a camera would have stored, for each EXIF orientation to show the picture upright.
STORED = {
    1: lambda upright: upright,
    2: np.fliplr,
    3: lambda upright: np.rot90(upright, 2),
    4: np.flipud,
    5: lambda upright: upright.swapaxes(0, 1),
    6: np.rot90,
    7: lambda upright: np.rot90(upright, 2).swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, -1),
}


def exiftool(*arguments):
    return subprocess.run([program("exiftool"), *arguments], capture_output=True, check=True).stdout


def tags_of(*paths):
    return json.loads(exiftool("-json", "-struct", "-validate", "-warning", "-all", *paths))


@pytest.fixture
def own(indexed, home, tmp_path):
    """Copies of the indexed files, beside which a test may write."""
    shutil.copytree(home / "videos", tmp_path / "own")
    indexed.index(tmp_path / "own")
    return next((tmp_path / "own").glob("*.mp4")), next((tmp_path / "own").rglob("*.JPG"))


def test_subtitles_name_each_company_and_a_name_stays_text(indexed, picnic, tmp_path):
    indexed.rename("Grace", NAME)
    [path] = indexed.export_subtitles(tmp_path / "out").files
    assert path == tmp_path / "out" / f"{picnic.stem}.people.vtt"
    with av.open(str(path)) as read:
        cues = [(p.pts / 1000, (p.pts + p.duration) / 1000, bytes(p).decode()) for p in read.demux() if p.size]
    names = [unescape(text).split("\n") for _, _, text in cues]
    assert names == [[NAME], [NAME, "Eileen"], ["Eileen"], [NAME]]
    assert [time for cue in cues for time in cue[:2]] == pytest.approx([1, 2.5, 2.5, 4, 4, 6, 6, 8], abs=0.15)
    assert not any(re.search("[<>]", text) for _, _, text in cues)


def test_videos_of_one_stem_get_subtitles_of_their_own(indexed, own):
    indexed.index(shutil.copy(own[0], own[0].with_suffix(".mov")))
    files = indexed.export_subtitles(source=own[0].parent).files
    assert [path.suffixes[0] for path in files] == [".mov", ".mp4"]


def test_exiftool_reads_the_names_of_a_video(indexed, own):
    indexed.rename("Grace", NAME)
    report = indexed.export_sidecars(source=own[0], since="2019-07-14 15:30:07")
    assert report.files == [own[0].with_name(f"{own[0].name}.xmp")]
    [tags] = tags_of(*report.files)
    assert tags["Validate"] == "OK"
    assert tags["PersonInImage"] == tags["Subject"] == [NAME, "Eileen"]
    assert [tag.split("/") for tag in tags["TagsList"]] == [["People", NAME.replace("/", "\\")], ["People", "Eileen"]]
    assert [len(tag.split("|")) for tag in tags["HierarchicalSubject"]] == [2, 2]


def test_regions_lie_on_the_stored_pixels_in_every_orientation(library, home, tmp_path):
    upright, photos = both()[:400, :, ::-1], []
    for number, suffix in [*((number, "jpg") for number in STORED), (6, "heic"), (6, "tif"), (8, "avif"), (6, "webp")]:
        (exif := Image.Exif())[0x0112] = number
        photos.append((number, tmp_path / f"{number}.{suffix}"))
        Image.fromarray(STORED[number](upright)).save(photos[-1][1], exif=exif.tobytes())
    assert not library.index(*(path for _, path in photos), people=home / "people", jobs=1).problems
    library.rename("Grace", NAME)
    assert len(library.export_sidecars(jobs=1).files) == len(photos)
    for (number, path), tags in zip(photos, tags_of(*(f"{path}.xmp" for _, path in photos)), strict=True):
        assert tags["Validate"] == "OK"
        # Each stored pixel holds the place that it has in the upright picture.
        places = STORED[number](np.dstack(np.mgrid[:400, :960]))
        height, width = places.shape[:2]
        assert tags["RegionInfo"]["AppliedToDimensions"] == {"W": width, "H": height, "Unit": "pixel"}, path
        areas = {region["Name"]: region["Area"] for region in tags["RegionInfo"]["RegionList"]}
        assert areas.keys() == {NAME, "Eileen"}
        for appearance in library.find(source=path):
            area, box = areas[appearance.person], appearance.key_frame.box
            y, x = places[int(area["Y"] * height), int(area["X"] * width)]
            assert (x, y) == pytest.approx(box.centre, abs=1.5), path
            size = (area["W"] * width, area["H"] * height)[:: -1 if number > 4 else 1]
            assert size == pytest.approx((box.width, box.height), abs=0.1), path


def test_a_sidecar_hides_nothing_that_the_user_has_tagged(library, home, tmp_path):
    iptc, xmp, faces, lightroom = (save_photo(tmp_path / "p" / f"{n}.jpg", grace().photo) for n in range(4))
    region = "-RegionInfo={RegionList=[{Name=Granny,Type=Face}]}"
    exiftool("-IPTC:Keywords=navy", iptc, "-execute", "-Subject=navy", xmp, "-execute", region, faces)
    lightroom.with_suffix(".xmp").write_text("my edits")
    library.index(tmp_path / "p", people=home / "people", jobs=1)
    report = library.export_sidecars(jobs=1)
    assert [path for path, _ in report.kept] == [faces, lightroom.with_suffix(".xmp")]
    assert [path.stem for path in report.files] == [iptc.name, xmp.name]
    for tags in tags_of(*report.files):
        assert {"TagsList", "Subject", "HierarchicalSubject", "RegionInfo"} & tags.keys() == {"RegionInfo"}


@pytest.mark.parametrize("export", [Library.export_sidecars, Library.export_subtitles])
def test_only_update_renews_or_removes_and_only_our_untouched_files(indexed, own, export):
    def run(update=False):
        return export(indexed, source=own[0], update=update)

    [path] = run().files
    first = path.read_text()
    assert run().files == [path]
    indexed.rename("Grace", "Amazing")
    assert "--update" in run().kept[0].cause
    assert path.read_text() == first
    assert run(update=True).files == [path]
    assert "Amazing" in path.read_text()
    for theirs in ("", "mine", first.replace("Grace", "Granny"), first + "\n"):
        path.write_text(theirs)
        assert [kept for kept, _ in run(update=True).kept] == [path]
        assert path.read_text() == theirs
    indexed.forget("Amazing")
    indexed.forget("Eileen")
    assert not run(update=True).removed
    path.write_text(first)
    assert not run().removed
    assert run(update=True).removed == [path]
    assert not path.exists()


def test_a_link_in_a_sidecars_place_is_not_followed(indexed, own, tmp_path):
    (link := own[1].with_name(f"{own[1].name}.xmp")).symlink_to(tmp_path / "elsewhere")
    assert [path for path, _ in indexed.export_sidecars(source=own[1], update=True).kept] == [link]
    assert link.is_symlink()
    assert not (tmp_path / "elsewhere").exists()


def test_a_changed_file_or_an_unwritable_folder_is_told_and_the_others_go_on(indexed, home, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "stills").touch()
    report = indexed.export_sidecars(out)
    assert [path.parent for path in report.files] == [out]
    assert [(path.parent.name, "cannot be written" in cause) for path, cause in report.problems] == [("stills", True)]
    indexed.index(photo := save_photo(tmp_path / "p" / "new.jpg", grace().photo))
    save_photo(photo, both())
    assert indexed.export_sidecars(source=photo).problems == [(photo, "it has changed; index it again")]
    assert os.listdir(photo.parent) == ["new.jpg"]


def test_a_period_chooses_a_file_in_which_nobody_is_left(indexed, tmp_path):
    [written] = indexed.export_subtitles(tmp_path / "out").files
    indexed.forget("Grace")
    indexed.forget("Eileen")
    assert indexed.export_subtitles(tmp_path / "out", update=True, since="2020").removed == []
    assert indexed.export_subtitles(tmp_path / "out", update=True, since="2019").removed == [written]
