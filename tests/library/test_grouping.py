import pytest

from streamproc.errors import UnknownPersonError
from streamproc.settings import grouping as settings
from tests.footage import ADA, BEA, CY, FACES, like, track


def test_one_person_is_one_group_across_files_and_cameras(footage, library):
    ada, bea, again = footage.each(ADA, BEA, like(ADA, 0.8, CY))
    at_door = footage.visit("a", ADA)
    assert footage.group(ada) == footage.group(again) == footage.group(at_door) != footage.group(bea)
    assert [(group.appearances, group.sources, group.seconds) for group in library.groups()] == [(3, 3, 12), (1, 1, 4)]
    assert {appearance.id for appearance in library.appearances_of(footage.group(ada))} == {ada, again, at_door}


@pytest.mark.parametrize("length", [0, 4], ids=["photo", "video"])
def test_two_faces_seen_at_once_are_two_people_until_the_user_merges_them(footage, library, length):
    left, right = footage.file(track(ADA, length=length), track(ADA, place=1, length=length))
    later = footage.each(ADA, ADA)
    assert footage.group(left) != footage.group(right)
    assert library.suggestions() == []
    library.merge_groups(footage.group(left), footage.group(right))
    assert len(set(footage.groups(left, right, *later))) == 1


def test_a_face_that_follows_another_is_not_seen_with_it(footage):
    assert len(set(footage.groups(*footage.file(track(ADA), track(ADA, 3.9, place=1))))) == 1


def test_poor_faces_do_not_glue_strangers(footage, library):
    ada, bea = footage.each(ADA, BEA)
    footage.each(ADA + BEA, ADA + 0.5 * BEA, BEA + 0.5 * ADA, poor=True)
    assert footage.group(ada) != footage.group(bea)
    blurs = footage.each(CY, like(CY, 0.65, FACES[9]), poor=True)
    assert len(set(footage.groups(*blurs))) == 2
    assert {group.id for group in library.groups(unclear=True) if not group.clear} >= set(footage.groups(*blurs))
    assert not {group.id for group in library.groups()} & set(footage.groups(*blurs))


def test_groups_merge_as_evidence_grows_and_the_old_id_still_leads_there(footage, library):
    profile = like(ADA, 0.5, BEA)
    first, second = footage.each(ADA, profile)
    before = footage.groups(first, second)
    assert before[0] != before[1]
    footage.each(ADA + profile)
    assert len(library.groups()) == 1
    assert {library.group(group).id for group in before} == {before[0]}


def test_a_growing_visit_keeps_its_group_unless_its_face_says_otherwise(footage):
    [bea] = footage.each(BEA)
    visit = footage.visit("a", ADA)
    group = footage.group(visit)
    footage.visit("a", like(ADA, 0.9, CY))
    assert footage.group(visit) == group
    footage.visit("a", BEA)
    assert footage.group(visit) == footage.group(bea)
    footage.visit("a", CY)
    assert footage.group(visit) not in (None, footage.group(bea))


def test_a_deleted_track_leaves_no_face_in_its_group(footage, library):
    first, second = footage.each(ADA, ADA)
    group = footage.group(first)
    footage.delete(first)
    assert footage.rows("SELECT * FROM group_faces") == []
    assert footage.groups(*footage.each(ADA), second) == [group, group]
    footage.delete(*(appearance.id for appearance in library.find()))
    with pytest.raises(UnknownPersonError, match=f"no group {group}"):
        library.group(group)


def test_a_backlog_is_grouped_in_batches(footage, library, monkeypatch):
    ids = footage.file(*(track(FACES[n % 3], 10 * n) for n in range(12)))
    with footage.open() as db:
        db.execute("DELETE FROM groups")
        db.execute("UPDATE track_faces SET vector = NULL")
    monkeypatch.setattr(settings, "GROUPING_BATCH", 5)
    assert [group.appearances for group in library.groups()] == [4, 4, 4]
    assert footage.groups(*ids[:3]) * 4 == footage.groups(*ids)
