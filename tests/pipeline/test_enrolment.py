import shutil

import cv2
import pytest

from sample.clips import Visit, backdrop, encode, frames
from sample.portraits import eileen, grace
from streamproc import UsageError
from streamproc.library import erasures
from streamproc.library.database import open_library
from tests.support import about, both, save_photo, spans


def roster(library):
    return {person.name: (person.samples, person.appearances) for person in library.people()}


@pytest.fixture
def people(home, tmp_path):
    return shutil.copytree(home / "people", tmp_path / "people")


def test_enrolling_after_indexing_names_footage_that_is_no_longer_there(library, home, picnic, tmp_path):
    library.index(copy := shutil.copy(picnic, tmp_path))
    (tmp_path / picnic.name).unlink()
    library.enroll("Grace", home / "people" / "Grace" / "1.jpg")
    assert spans(library.find("Grace", source=copy)) == about(("Grace", 1, 4), ("Grace", 6, 8))


def test_unusable_photos_are_refused_by_name_and_the_others_enrolled(library, picnic, tmp_path):
    folder = tmp_path / "photos"
    save_photo(folder / "both.jpg", both())
    save_photo(folder / "in front.jpg", both(eileen_height=0.2))
    save_photo(folder / "landscape.jpg", backdrop(3))
    save_photo(folder / "tiny.png", cv2.resize(grace().photo, None, fx=0.1, fy=0.1, interpolation=cv2.INTER_AREA))
    save_photo(folder / "tight.jpg", grace().photo[110:330, 170:360])
    report = library.enroll("Grace", folder)
    assert [path.name for _, path in report.enrolled] == ["in front.jpg", "tight.jpg"]
    causes = {path.name: cause for path, cause in report.refused}
    assert list(causes) == ["both.jpg", "landscape.jpg", "tiny.png"]
    assert "2 faces" in causes["both.jpg"]
    assert "no face" in causes["landscape.jpg"]
    assert "too small" in causes["tiny.png"]
    library.index(picnic)
    assert [appearance.person for appearance in library.find()] == ["Grace", None, "Grace"]


def test_nobody_is_enrolled_without_a_face(library, tmp_path):
    assert library.enroll("Nobody", save_photo(tmp_path / "a.jpg", backdrop(3))).refused
    assert library.people() == []


def test_a_clip_teaches_its_subject_and_not_a_passer_by(library, picnic, tmp_path):
    visits = [Visit(grace().head, 0, 6, (0.3, 0.5)), Visit(eileen().head, 2, 3, (0.8, 0.5))]
    clip = encode(tmp_path / "clip.mp4", frames(visits, 6, place=lambda time: int(time // 2)))
    report = library.enroll("Grace", clip, picnic)
    assert [(path, "none is clearly" in cause) for path, cause in report.refused] == [(picnic, True)]
    library.index(picnic)
    assert [appearance.person for appearance in library.find()] == ["Grace", None, "Grace"]
    assert library.people()[0].samples > 1


def test_one_photo_counts_once_and_for_one_person(indexed, home):
    before, photo = roster(indexed), home / "people" / "Grace" / "1.jpg"
    assert indexed.enroll("GRACE", photo).unchanged == 1
    assert "as 'Grace'" in indexed.enroll("Amazing", photo).refused[0].cause
    assert roster(indexed) == before


def test_loose_photos_in_the_people_folder_are_named_after_themselves(library, tmp_path, picnic):
    save_photo(tmp_path / "people" / "Grace Hopper.JPG", grace().photo)
    (tmp_path / "people" / "Nobody").mkdir()
    (tmp_path / "people" / ".DS_Store").write_text("x")
    report = library.index(picnic, people=tmp_path / "people")
    assert roster(library) == {"Grace Hopper": (1, 2)}
    assert [(path.name, "no photo" in cause) for path, cause in report.enrolment.refused] == [("Nobody", True)]


def test_renaming_a_folder_renames_the_person(indexed, people, picnic):
    indexed.enroll("Grace", save_photo(people.parent / "extra.jpg", grace().head))
    (people / "Grace").rename(people / "Grace Hopper")
    indexed.index(picnic, people=people)
    assert roster(indexed) == {"Eileen": (1, 2), "Grace Hopper": (2, 2)}


def test_a_rename_outlasts_the_people_folder(indexed, people, picnic):
    indexed.rename("Grace", "Amazing")
    save_photo(people / "Grace" / "2.jpg", grace().head)
    assert indexed.index(picnic, people=people).enrolment.refused == []
    assert roster(indexed) == {"Amazing": (2, 2), "Eileen": (1, 2)}
    indexed.forget("Amazing")
    indexed.index(picnic, people=people)
    assert roster(indexed) == {"Eileen": (1, 2)}


def test_one_face_under_two_names_is_pointed_out(indexed, tmp_path):
    (note,) = indexed.enroll("Granny", save_photo(tmp_path / "a.jpg", grace().head)).notes
    assert "'Grace' and 'Granny' look like one person" in note
    indexed.merge("Granny", "Grace")
    assert roster(indexed) == {"Eileen": (1, 2), "Grace": (2, 2)}


def test_removing_a_wrong_photo_from_a_subfolder_corrects_the_names(library, people, picnic):
    shutil.move(people / "Eileen", wrong := people / "Grace" / "2019")
    library.index(picnic, people=people)
    shutil.rmtree(wrong)
    library.index(picnic, people=people)
    assert [appearance.person for appearance in library.find()] == ["Grace", None, "Grace"]


def test_replacing_a_wrong_photo_corrects_the_names(library, picnic, tmp_path):
    for portrait, expected in ((eileen(), [None, "Grace", None]), (grace(), ["Grace", None, "Grace"])):
        save_photo(tmp_path / "people" / "Grace" / "1.jpg", portrait.photo)
        library.index(picnic, people=tmp_path / "people")
        assert [appearance.person for appearance in library.find()] == expected


def test_taking_a_folder_away_unenrols_nobody(indexed, people, picnic):
    shutil.rmtree(people / "Grace")
    indexed.index(picnic, people=people)
    assert "Grace" in roster(indexed)


def test_a_missing_people_folder_stops_the_run_before_it_starts(library, picnic, tmp_path):
    with pytest.raises(UsageError, match="one folder of photos for each person"):
        library.index(picnic, people=tmp_path / "poeple")


def test_moving_a_wrong_photo_out_while_a_right_one_comes_in_is_no_rename(library, people, picnic, tmp_path):
    right = shutil.move(people / "Eileen" / "1.jpg", tmp_path / "right.jpg")
    shutil.move(people / "Grace" / "1.jpg", people / "Eileen" / "1.jpg")
    library.index(picnic, people=people)
    library.set_birth_date("Eileen", "1956-11-19")
    library.confirm(library.find()[1].id, "Eileen")
    shutil.move(people / "Eileen" / "1.jpg", people / "Grace" / "1.jpg")
    shutil.move(right, people / "Eileen" / "2.jpg")
    library.index(picnic, people=people)
    assert [appearance.person for appearance in library.find()] == ["Grace", "Eileen", "Grace"]
    assert library.person("Eileen").born


def test_a_forgotten_name_may_be_given_to_someone_else_and_brings_nobody_back(indexed, people, picnic):
    indexed.forget("Grace")
    indexed.rename("Eileen", "Grace")
    with open_library(indexed.folder) as db:
        assert not erasures.is_forgotten(db, "Grace")
    shutil.rmtree(people / "Eileen")
    [note] = indexed.index(picnic, people=people).enrolment.notes
    assert "those of someone forgotten" in note
    save_photo(people / "Grace" / "1.jpg", eileen().head)
    assert indexed.index(picnic, people=people).enrolment.notes == []
    assert roster(indexed) == {"Grace": (2, 2)}
    assert len(indexed.find()) == 2
