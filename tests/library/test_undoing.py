import random
from contextlib import suppress
from pathlib import Path

import pytest

from streamproc.errors import StreamprocError, UsageError
from streamproc.pipeline.enrolment import enroll_samples
from tests.footage import ADA, BEA, CY, DEE, FACES, like, track


def state(footage):
    """Groups by their tracks: one that lost a track to a name that it was never given may come back with a new id."""
    library = footage.library
    return (
        library.people(),
        footage.rows("SELECT id, status, iif(score > 0.1, person_id, 0), round(score, 4) FROM tracks"),
        sorted(
            footage.rows(
                "SELECT group_concat(t.id), hidden FROM tracks t JOIN groups g ON g.id = group_id GROUP BY g.id"
            )
        ),
        footage.rows("SELECT id, kind, person_id, group_id FROM corrections"),
        footage.rows("SELECT track_id, was_named FROM visits"),
        library.history(),
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_changes_can_be_undone_one_by_one(footage, library, seed):
    footage.enroll("Ada", ADA)
    footage.enroll("Bea", BEA)
    people = ADA, BEA, CY, DEE, FACES[4], FACES[5]
    ids = footage.each(*(like(people[n % 6], 0.9, FACES[20 + n]) for n in range(14)))
    ids += [footage.visit("a", ADA), footage.visit("b", CY, 1.8e9)]
    pick = random.Random(seed).choice

    def name():
        return pick(["Ada", "Bea", "Cy", "Dee"])

    def group():
        return footage.group(pick(ids)) or 0

    changes = [
        lambda: library.name_group(group(), name()),
        lambda: library.confirm(pick(ids), name()),
        lambda: library.reject(pick(ids), name()),
        lambda: library.split([pick(ids), pick(ids)]),
        lambda: library.merge_groups(group(), group()),
        lambda: library.dismiss(group(), pick([group, name])()),
        lambda: library.hide(pick([group, name])(), pick([True, True, False])),
        lambda: library.rename(name(), name()),
        lambda: library.merge(name(), name()),
        lambda: library.set_birth_date(name(), pick(["2021-01-01", "2001-01-01", None])),
    ]
    earlier = []
    while len(earlier) < 12:
        before = state(footage)
        with suppress(StreamprocError):
            earlier.append((pick(changes)(), before))
    for change, before in reversed(earlier):
        assert library.undo(change.id).kind == change.kind
        assert state(footage) == before, change


def test_a_group_comes_back_with_its_id_and_the_tracks_that_came_since(footage, library):
    group = footage.group(*footage.each(ADA))
    library.name_group(group, "Ada")
    footage.each(ADA)
    assert library.undo().description == f"Group {group} is Ada."
    assert (library.people(), [(g.id, g.appearances) for g in library.groups()]) == ([], [(group, 2)])


def test_it_refuses_what_is_no_longer_the_latest_or_possible(footage, library):
    footage.enroll("Ada", ADA)
    first = library.rename("Ada", "Bea")
    library.hide("Bea")
    with pytest.raises(UsageError, match="Bea is hidden"):
        library.undo(first.id)
    library.undo()
    footage.enroll("Ada", CY)
    with pytest.raises(UsageError, match="since been enrolled as 'Ada'"):
        library.undo()


def test_forgetting_leaves_no_name_of_theirs_to_bring_back(footage, library):
    ada, other, _ = footage.each(ADA, BEA, CY)
    library.name_group(footage.group(ada), "Augusta")
    library.name_group(footage.group(other), "Countess")
    library.hide(library.groups()[0].id)
    library.rename("Augusta", "Lovelace")
    library.merge("Countess", "Lovelace")
    library.forget("Lovelace")
    stored = b"".join(file.read_bytes() for file in library.folder.glob("library.db*"))
    assert not [name for name in (b"Augusta", b"Countess", b"Lovelace") if name in stored]
    assert [change.kind for change in library.history()] == ["hide"]


def test_a_face_enrolled_from_the_page_can_be_taken_back(footage, library):
    footage.enroll("Ada", ADA)
    [seen] = footage.each(BEA)
    before = state(footage)
    for name in ("Ada", "Bea"):
        with footage.open() as db:
            enroll_samples(db, name, Path("/b.jpg"), "a photo", track(BEA, length=0).crops)
        assert footage.names(seen) == [name]
        assert library.undo().description == f"A face in a photo is {name}."
        assert state(footage) == before
