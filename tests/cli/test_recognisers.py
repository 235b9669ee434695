import json
import shutil

import pytest

from sample.clips import backdrop
from sample.portraits import grace
from streamproc import Choice, Library, TooLittleDataError, UsageError
from streamproc.library import reference
from streamproc.library.database import open_library
from streamproc.recognition import methods
from tests.support import run, save_photo

PANS = (-60, -30, -15, 0, 15, 30, 60)


def heads(data, person, series, tilts=(0,)):
    folder = data / "pointing04"
    return [next(folder.glob(f"*/person{person:02}{series}??{t:+}{pan:+}.jpg")) for t in tilts for pan in PANS]


@pytest.fixture(scope="module")
def prepared(data, tmp_path_factory):
    """A reference set of 70; Ten and Eleven enrolled from series 1; their and Twelve's series 2 indexed."""
    work = tmp_path_factory.mktemp("prepared")
    for number in range(1, 71):
        skipped = shutil.ignore_patterns("0[3-9].jpg", "10.jpg")
        shutil.copytree(data / "cfp" / f"{number:03}", work / "reference" / f"r{number}", ignore=skipped)
    (work / "photos").mkdir()
    for person in (10, 11, 12):
        shutil.copyfile(heads(data, person, 2)[3], work / "photos" / f"{person}.jpg")
    library = Library(work / "library")
    library.enroll("Ten", *heads(data, 10, 1, (-15, 0, 15)))
    library.enroll("Eleven", *heads(data, 11, 1, (-15, 0, 15)))
    library.index(work / "photos")
    before = library.find()
    assert library.build_reference(work / "reference").people == 70
    assert (library.find(), library.choice()) == (before, Choice())
    shutil.rmtree(work / "photos")
    return library.folder


@pytest.fixture
def ready(prepared, library):
    shutil.copytree(prepared, library.folder)
    return library


def names(library):
    return {appearance.source.stem: appearance.person for appearance in library.find()}


@pytest.mark.parametrize("method", ["rb", "ensemble"])
def test_switching_works_from_the_stored_crops_and_is_remembered(ready, method):
    scores = [appearance.score for appearance in ready.find()]
    found = json.loads(run("find", "--json", "--method", method).stdout)
    assert [row["score"] for row in found] != pytest.approx(scores, abs=0.01)
    assert names(ready) == {"10": "Ten", "11": "Eleven", "12": None}
    assert run("recogniser").stdout.startswith(f"{method} on sface")
    assert (ready.folder / "trained.npz").stat().st_mode & 0o077 == 0
    run("people", "--method", "direct")
    assert [appearance.score for appearance in ready.find()] == pytest.approx(scores)


@pytest.mark.parametrize(
    "choice",
    [
        {"features": "lbp"},
        {"features": "lgtf"},
        {"method": "rb", "features": "lbp"},
        {"method": "rb", "features": "fplbp", "similarity": "chi-square"},
        {"method": "rb", "features": "lbp", "similarity": "pose-chi-square"},
        {"method": "ensemble", "features": "pixels"},
    ],
    ids=lambda choice: " ".join(choice.values()),
)
def test_the_hand_made_features_name_no_stranger(ready, choice):
    found = names(Library(**choice))
    assert ready.choice() == Choice(**choice)
    assert (found["10"] in (None, "Ten"), found["11"] in (None, "Eleven"), found["12"]) == (True, True, None)
    assert all(appearance.score for appearance in ready.find())


def test_a_model_is_trained_once_and_again_when_the_samples_change(ready, data, monkeypatch):
    trainings, train = [], methods.train
    monkeypatch.setattr(methods, "train", lambda *arguments: trainings.append(1) or train(*arguments))
    Library(method="ensemble").update_names()
    ready.index(heads(data, 10, 2)[2])
    assert len(trainings) == 1
    ready.enroll("Twelve", *heads(data, 12, 1, (-15, 0, 15)))
    assert (len(trainings), names(ready)["12"]) == (2, "Twelve")


def test_too_few_views_says_who_needs_which_and_costs_nobody_else_their_name(ready, home):
    Library(method="ensemble").update_names()
    assert "\n  Grace needs" in run("enroll", "Grace", home / "people" / "Grace").stderr
    assert "Grace needs" in run("find", "Grace").stderr
    assert names(ready) == {"10": "Ten", "11": "Eleven", "12": None}
    run("recogniser", "--method", "direct")
    assert ready.shortfall() == []
    messages = run("enroll", "Eileen", home / "people" / "Eileen", "--method", "ensemble", status=1).stderr
    assert ("Enrolled 1" in messages, "Grace needs" in messages) == (True, True)
    assert ready.choice() == Choice()


def test_without_a_reference_set_the_remedy_is_given_and_nothing_changes(indexed):
    before = indexed.find()
    with pytest.raises(TooLittleDataError, match="reference build"):
        Library(method="rb").find()
    assert (indexed.find(), indexed.choice()) == (before, Choice())


def test_a_similarity_that_does_not_fit_the_features_is_refused():
    assert "histograms" in run("find", "--method", "rb", "--similarity", "chi-square", status=2).stderr
    assert "for --method ensemble" in run("find", "--views", "seven", status=2).stderr


def test_an_enrolled_person_is_left_out_of_the_set_when_it_is_built_and_at_each_enrolment(indexed, data, tmp_path):
    save_photo(tmp_path / "set" / "Admiral" / "deep" / "1.jpg", grace().head)
    save_photo(tmp_path / "set" / "Admiral" / "view.jpg", backdrop(1))
    for person in (10, 11):
        (folder := tmp_path / "set" / f"p{person}").mkdir()
        shutil.copy(heads(data, person, 1)[3], folder)
    messages = run("reference", "build", tmp_path / "set").stderr
    assert "'Admiral' is left out of the reference set: they seem to be 'Grace'" in messages
    assert "view.jpg: no face" in messages
    assert indexed.reference_size() == (2, 2)
    assert "'p10' is left out" in run("enroll", "Ten", heads(data, 10, 2)[3]).stderr
    assert indexed.reference_size() == (1, 1)


def test_a_folder_without_usable_faces_leaves_the_set_as_it_was(ready, tmp_path):
    before = ready.reference_size()
    save_photo(tmp_path / "set" / "a" / "view.jpg", backdrop(1))
    assert "stays as it was" in run("reference", "build", tmp_path / "set", status=1).stderr
    assert ready.reference_size() == before


def test_a_set_too_small_for_the_recogniser_in_use_is_refused(ready, tmp_path):
    Library(method="rb").update_names()
    before = ready.reference_size(), ready.find()
    save_photo(tmp_path / "set" / "a" / "1.jpg", grace().photo)
    assert "stays as it was" in run("reference", "build", tmp_path / "set", status=1).stderr
    ready.update_names()
    assert (ready.reference_size(), ready.find()) == before


def test_forget_reaches_the_reference_set(ready):
    ready.rename("Ten", "r7")
    ready.forget("r7")
    with open_library(ready.folder) as db:
        assert "r7" not in (left := list(reference.names(db).values()))
    assert len(left) > 60


def test_the_set_can_be_cleared_unless_it_is_in_use(ready):
    Library(method="rb").update_names()
    with pytest.raises(UsageError, match="--method direct"):
        ready.clear_reference()
    run("recogniser", "--method", "direct")
    run("reference", "clear")
    assert ready.reference_size() == (0, 0)
    assert not (ready.folder / "trained.npz").exists()


def test_forget_erases_their_tracks_even_if_a_weak_recogniser_missed_them(ready):
    Library(method="rb", features="pixels").update_names()
    assert names(ready)["10"] is None
    ready.forget("Ten")
    assert set(names(ready)) == {"11", "12"}
