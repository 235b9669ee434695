"""Forgetting those who are not enrolled, and exporting one person's data."""

import csv
import json
import shutil

import numpy as np
import pytest

from sample.clips import Visit, backdrop, frames
from sample.portraits import eileen, grace
from streamproc import Library, LibraryError, StreamprocError, UnknownPersonError, UsageError
from streamproc.library import cameras, crops, tracks, visits
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.pipeline import forgetting
from tests.support import about, both, run, save_photo, spans
from tests.traces import files_in, found, pictures_in, showing


def close_pair():
    """Grace is in the margin of Eileen's crop."""
    visits = [Visit(eileen().head, 0, 1, height=0.8), Visit(grace().head, 0, 1, (0.67, 0.5), height=0.3)]
    return next(frames(visits, 1, size=(960, 540)))


@pytest.fixture(scope="module")
def _unnamed_once(home, tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("unnamed"))
    library.index(home / "videos", save_photo(tmp_path_factory.mktemp("pair") / "pair.png", close_pair()), jobs=1)
    return library.folder


@pytest.fixture
def unnamed(_unnamed_once, library):
    """`home` and a photo of both, with nobody enrolled."""
    shutil.copytree(_unnamed_once, library.folder)
    return library


def graces_group(library):
    return library.find(source="*.mp4")[0].group


def eileens_group(library):
    return library.find(source="*.mp4")[1].group


def rescan(library, *paths):
    with open_library(library.folder) as db:
        db.execute("UPDATE sources SET scan_version = 0")
    library.index(*paths, jobs=1)


@pytest.mark.parametrize("way", ["photo", "group"])
def test_a_stranger_is_erased_from_every_byte_and_picture(unnamed, home, way):
    group, other = graces_group(unnamed), eileens_group(unnamed)
    whom = {"photo": home / "people" / "Grace" / "1.jpg"} if way == "photo" else {"group": group}
    unnamed.name_group(other, "Eileen")
    unnamed.hide(group)
    with open_library(unnamed.folder) as db:
        theirs = [crop for a in unnamed.appearances_of(group) for crop in crops.of_track(db, a.id)]
        traces = [crop.descriptor.tobytes()[:32] for crop in theirs] + [crop.jpeg[-60:-20] for crop in theirs]
        traces += [vector[:32] for (vector,) in db.execute("SELECT vector FROM group_faces")]
        assert len(found(traces, files_in(unnamed.folder))) >= len(traces) - 2  # Some straddle two pages.
        plan, before = unnamed.forget(**whom, dry_run=True), unnamed.find("Eileen")
        assert unnamed.forget(**whom) == plan
        assert found(traces, files_in(unnamed.folder)) == []
    assert (plan.name, plan.tracks + plan.likely_tracks, plan.groups, len(plan.files)) == ("", 3, (group,), 2)
    assert showing(grace(), pictures_in(unnamed.folder)) == []
    assert unnamed.find() == before
    assert [change.kind for change in unnamed.history()] == ["name"]


def test_it_outlives_a_new_scan_until_the_photo_is_enrolled(unnamed, home, picnic):
    unnamed.forget(photo=(photo := home / "people" / "Grace" / "1.jpg"))
    rescan(unnamed, picnic)
    assert spans(unnamed.find(source=picnic)) == about((None, 2.5, 6))
    unnamed.enroll("Grace", photo, jobs=1)
    unnamed.index(picnic, jobs=1)
    assert spans(unnamed.find("Grace", source=picnic)) == about(("Grace", 1, 4), ("Grace", 6, 8))


def test_a_named_group_goes_with_the_samples_that_were_copied_from_it(unnamed):
    unnamed.name_group(graces_group(unnamed), "Grace")
    assert unnamed.forget("Grace").samples
    assert showing(grace(), pictures_in(unnamed.folder)) == []
    assert unnamed.history() == []


def test_undo_brings_nothing_back(unnamed):
    unnamed.name_group(eileens_group(unnamed), "Grace")
    unnamed.name_group(graces_group(unnamed), "Grace")
    unnamed.confirm(unnamed.find(source="*.JPG")[0].id, "Eileen")
    unnamed.forget("Grace")
    assert len(unnamed.find("Eileen")) == len(unnamed.history()) == 1
    unnamed.undo()
    assert unnamed.people() == []
    assert showing(grace(), pictures_in(unnamed.folder)) == []


def test_copies_in_the_reference_set_go(unnamed):
    assert unnamed.build_reference_from_library().people == 2
    assert unnamed.forget(group=graces_group(unnamed)).reference_people == 1
    assert showing(grace(), pictures_in(unnamed.folder)) == []


@pytest.fixture
def expired(unnamed):
    """All that is left is a camera's visit of Eileen. Grace is in its key frame, its crop and the sample copied from
    that, but her own track has expired.
    """
    host = max(unnamed.find(source="*.png"), key=lambda appearance: appearance.key_frame.box.area)
    with open_library(unnamed.folder) as db:
        with db.writing():
            track = tracks.load(db, host.id)
            db.execute("DELETE FROM sources")
            Namer(db).name([visits.store(db, cameras.register(db, "door", None, 5), "visit", 1, track)])
        db.tidy()
    unnamed.confirm(unnamed.find()[0].id, "Eileen")
    with open_library(unnamed.folder) as db:
        assert len(showing(grace(), [crop.jpeg for *_, crop in crops.samples(db)])) == 1
    return unnamed


def test_the_detector_finds_a_face_whose_track_has_expired(expired, home):
    report = expired.forget(photo=home / "people" / "Grace" / "1.jpg")
    assert (report.likely_tracks, report.repainted, report.unsearched) == (0, 3, 0)
    assert showing(grace(), pictures_in(expired.folder)) == []
    assert len(showing(eileen(), pictures_in(expired.folder))) == 2


def test_the_receipt_counts_what_the_detector_left_out_and_thorough_leaves_out_nothing(expired, home, monkeypatch):
    monkeypatch.setattr(forgetting, "SEARCHED_TRACKS", 0)
    photo = home / "people" / "Grace" / "1.jpg"
    assert "1 track of other people, not searched" in expired.forget(photo=photo).remaining()[-1]
    assert expired.forget(photo=photo, thorough=True).repainted == 3


def test_a_name_is_forgotten_without_the_models_and_despite_a_damaged_key_frame(indexed, tmp_path):
    (hers,) = indexed.find("Eileen", source="*.mp4")
    hers.key_frame.path.write_bytes(b"damaged")
    assert Library(indexed.folder, tmp_path).forget("Grace").unsearched == 1
    assert {appearance.person for appearance in indexed.find()} == {"Eileen"}


def test_a_request_that_is_unclear_erases_nothing(unnamed, picnic, tmp_path):
    before = unnamed.find()
    for error, message, request in [
        (UsageError, "one way", {}),
        (UsageError, "one way", {"name": "Grace", "group": 1}),
        (UsageError, "not a photo", {"photo": picnic}),
        (UnknownPersonError, "no group", {"group": 10**30}),
        (StreamprocError, "does not exist", {"photo": tmp_path / "missing.jpg"}),
        (StreamprocError, "no face", {"photo": save_photo(tmp_path / "wall.jpg", backdrop(0))}),
        (StreamprocError, "2 faces", {"photo": save_photo(tmp_path / "both.jpg", both())}),
    ]:
        with pytest.raises(error, match=message):
            unnamed.forget(**request)
    assert unnamed.find() == before
    with pytest.raises(LibraryError, match="no library"):
        Library(tmp_path / "mistyped").forget(photo=tmp_path / "both.jpg")


def test_the_receipt_names_the_files_and_backups_that_remain(unnamed, picnic, tmp_path):
    unnamed.backup(tmp_path / "monday")
    group = graces_group(unnamed)
    plan = run("forget", "--group", group, "--dry-run").stdout
    receipt = run("forget", "--group", group, input="y\n").stdout
    for text in (plan, receipt):
        erased, _, remaining = text.lower().partition("remains:")
        assert "3 tracks of the group" in erased
        assert str(picnic).lower() in remaining
        assert "monday" in remaining


def test_an_export_holds_all_of_one_person_and_no_other_face(unnamed, home, tmp_path):
    name = '=1+1 "Zoë"/..'
    unnamed.name_group(eileens_group(unnamed), name)
    unnamed.set_birth_date(name, "1956-11-19")
    unnamed.enroll("Grace", home / "people" / "Grace", jobs=1)
    with open_library(unnamed.folder) as db:
        # In the photo, only the detector can know of her.
        tracks.remove(db, [unnamed.find("Grace", source="*.png")[0].id])
    run("export", "data", name, "--out", out := tmp_path / "out", "--jobs", 1)
    person = json.loads((out / "person.json").read_bytes())
    assert (person["name"], person["born"], len(person["corrections"])) == (name, "1956-11-19", 3)
    samples, theirs = ([json.loads(line) for line in (out / f).open()] for f in ("samples.jsonl", "tracks.jsonl"))
    assert sum(len(sample["crops"]) for sample in samples) == unnamed.person(name).samples
    assert {track["id"] for track in theirs} == {appearance.id for appearance in unnamed.find(name)}
    with open_library(unnamed.folder) as db:
        assert np.array_equal(theirs[0]["crops"][0]["descriptor"], crops.of_track(db, theirs[0]["id"])[0].descriptor)
    rows = list(csv.DictReader((out / "appearances.csv").open(encoding="utf-8")))
    assert [row["person"] for row in rows] == [f"'{name}"] * 3
    named = {crop["picture"] for item in samples + theirs for crop in item["crops"]} | {r["key_path"] for r in rows}
    assert {out / path for path in named} == set((out / "pictures").iterdir())
    assert showing(grace(), pictures_in(out)) == found([b"Grace"], files_in(out)) == []
    assert set(showing(eileen(), pictures_in(out))) == set(pictures_in(out))
    assert [path for path in (out, *out.rglob("*")) if path.stat().st_mode & 0o077] == []
    with pytest.raises(UsageError, match="Nothing is overwritten"):
        unnamed.export_person(name, out)
