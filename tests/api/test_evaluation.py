import shutil

from streamproc import Library
from streamproc.api.evaluation import Evaluation


def copy(photos, folder):
    folder.mkdir(parents=True)
    for photo in photos:
        shutil.copy(photo, folder)


def test_rb_leaves_the_tested_people_out_of_the_reference_set_and_the_library_alone(data, tmp_path):
    def frontal(person):
        return sorted((data / "cfp" / str(person) / "frontal").iterdir())

    for person in range(190, 214):
        copy(frontal(person)[:2], tmp_path / "others" / str(person))
    copy(frontal(221)[2:5], tmp_path / "others" / "alias")
    for person in (221, 222, 201):
        copy(frontal(person)[5:6], tmp_path / "gallery" / str(person))
        copy(frontal(person)[6:7], tmp_path / "probes" / str(person))
    evaluation = Evaluation(Library(method="rb"), reference=tmp_path / "others", jobs=1)
    report = evaluation.identify(tmp_path / "gallery", tmp_path / "probes")

    assert (report.recogniser.method, report.rank1, report.named_wrong) == ("rb", 1, 0)
    (note,) = report.notes
    assert note.startswith("2 of the 25 reference people are left out")
    assert note.endswith("'201', 'alias'.")
    assert not Library().folder.exists()


def test_pose_reads_the_truth_from_pointing_names(data, library, tmp_path):
    copy((data / "pointing04" / "Person09").glob("person091??+0[+-][36]0.jpg"), tmp_path / "photos")
    report = Evaluation(library, jobs=1).pose(tmp_path / "photos")
    assert {band: rates.photos for band, rates in report.by_yaw.items()} == {"16-30": 2, "46-60": 2}
    assert 0 < report.mean_error < 20


def test_compare_tests_on_clips_and_leaves_copies_out(data, library, tmp_path):
    for person in "cd":
        copy((data / "videos" / "signers" / person).iterdir(), tmp_path / "people" / person)
    shutil.copy(tmp_path / "people" / "c" / "book.mkv", tmp_path / "people" / "c" / "book copy.mkv")
    report = Evaluation(library, jobs=1).compare(tmp_path / "people", method="direct", features="sface")
    assert (report.people, report.files, report.standings[0].rank1) == (2, 4, 1)
    assert report.notes == ["1 file(s) are copies of others, and are left out."]
