"""Whose tracks `forget` takes. The faces are vectors whose cosines are chosen."""

from dataclasses import replace

import numpy as np
import pytest

from streamproc import Box
from streamproc.library import crops, people, sources, subjects, tracks
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.library.subjects import Request
from streamproc.media.jpeg import to_jpeg
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face
from streamproc.vision.track import Picture, Track, Waypoint

JPEG = to_jpeg(np.full((16, 16, 3), 128, np.uint8), 80)


def face(likeness=1.0, own_axis=1):
    """Its cosine to Ada's face is `likeness`. Faces with different axes share nothing else."""
    vector = np.zeros(128, np.float32)
    vector[0], vector[own_axis] = likeness, np.sqrt(1 - likeness**2)
    return Crop(
        0.0, Face(Box(100 * own_axis, 0, 80, 80), np.zeros((5, 2), np.float32), 0.9), 0.0, 0.7, JPEG, 12 * vector
    )


@pytest.fixture
def film(library):
    """Stores a 2 s track in a video of 2019, and gives its id."""
    with open_library(library.folder, create=True) as db:
        source = sources.add(db, "video").id
        sources.link(db, library.folder.with_name("video.mp4"), source, 1, 1, 1_560_000_000)

    def add(crop, start):
        track = Track(start, start + 2, [Waypoint(start, crop.face.box)], [replace(crop, time=start + 1)], picture)
        with open_library(library.folder) as db, db.writing():
            Namer(db).name([added := tracks.add(db, source, track)])
        return added

    picture = Picture(JPEG, (1000, 1000))
    return add


def enrol(library, name, crop):
    with open_library(library.folder) as db, db.writing():
        crops.add(db, "enrolment_id", people.add_enrolment(db, name, library.folder / name, name, None), [crop])
        Namer(db).name()


def find(library, **request):
    with open_library(library.folder) as db:
        return subjects.find(db, Request(**request))


def group_of(library, track):
    return next(appearance.group for appearance in library.find() if appearance.id == track)


def test_a_track_just_short_of_the_name_goes_but_not_a_sisters(library, film):
    enrol(library, "Ada", face())
    named, poor = film(face(0.9), 0), film(face(0.4, 2), 10)
    sister = [film(face(0.4, 3), start) for start in (0, 20)]
    film(face(0.1, 4), 30)
    subject = find(library, name="Ada")
    assert (subject.certain, subject.likely) == ({named}, {poor})
    assert subject.similar_groups == [group_of(library, sister[1])]


@pytest.mark.parametrize(
    "correct",
    [
        lambda library, track: library.reject(track, "Ada"),
        lambda library, track: library.confirm(track, "Mary"),
        lambda library, track: library.split([track]),
        lambda library, track: library.set_birth_date("Ada", "2020-01-01"),
    ],
)
def test_what_the_user_said_outranks_any_likeness(library, film, correct):
    enrol(library, "Ada", face())
    track = film(face(0.8), 0)
    assert find(library, name="Ada").tracks == [track]
    correct(library, track)
    library.forget("Ada")
    assert [appearance.id for appearance in library.find()] == [track]


def test_a_photo_takes_whole_groups_and_not_a_twin_who_was_seen_beside_them(library, film):
    theirs = [film(face(likeness), start) for likeness, start in ((0.85, 0), (0.8, 10), (0.4, 20))]
    twin = [film(face(0.6, 2), start) for start in (0, 30)]
    film(face(0.3, 3), 40)
    subject = find(library, faces=[face()])
    assert (subject.tracks, subject.similar_groups) == (theirs, [group_of(library, twin[0])])


def test_a_group_does_not_take_one_that_is_merely_alike_or_was_split_from_it(library, film):
    first, apart, alike = film(face(), 0), film(face(0.9), 10), film(face(0.5, 2), 20)
    library.split([apart])
    subject = find(library, group=group_of(library, first))
    assert (subject.certain, subject.likely) == ({first}, set())
    assert subject.similar_groups == [group_of(library, apart), group_of(library, alike)]


def test_a_photo_erases_someone_enrolled_only_if_it_is_plainly_of_them(library, film):
    enrol(library, "Ada", face())
    track = film(face(0.8, 2), 0)
    assert find(library, faces=[face(0.7, 2)]).tracks == [track]
    relative = find(library, faces=[face(0.5, 2)])
    assert (relative.person, relative.tracks, relative.similar_people) == (None, [], [1])


def test_a_name_takes_a_group_whole_or_not_at_all(library, film):
    enrol(library, "Ada", face())
    theirs = [film(face(likeness, 2), 10 * n) for n, likeness in enumerate((0.42, 0.42, 0.3))]
    strangers = [film(face(likeness, 3), 50 + 10 * n) for n, likeness in enumerate((0.4, 0.1, 0.1))]
    subject = find(library, name="Ada")
    assert (subject.tracks, subject.similar_groups) == (theirs, [group_of(library, strangers[0])])


def test_a_name_lists_the_enrolled_who_look_alike(library, film):
    for name, crop in (("Ada", face()), ("Bea", face(0.5, 2)), ("Cy", face(0.1, 3))):
        enrol(library, name, crop)
    assert library.forget("Ada", dry_run=True).similar_people == ("Bea",)


def test_a_photo_of_someone_enrolled_takes_the_groups_that_only_it_matches(library, film):
    enrol(library, "Ada", face())
    track = film(face(0.1, 2), 0)
    subject = find(library, faces=[face(0.7, 2)])
    assert (subject.person, subject.tracks) == (1, [track])
