import pytest

from streamproc.errors import UnknownPersonError, UsageError
from streamproc.library import corrections, training
from streamproc.recognition.decision import Decision
from streamproc.recognition.features import evidence
from tests.footage import ADA, BEA, CY, DEE, FACES, like, track

LOOK_ALIKE = like(ADA, 0.6, BEA)


def test_naming_a_group_names_it_and_what_comes_later(footage, library):
    theirs = footage.each(*(like(ADA, 0.85, other) for other in FACES[10:22]))
    [other] = footage.each(BEA)
    library.name_group(footage.group(theirs[0]), "Ada")
    assert footage.names(*theirs, other) == ["Ada"] * 12 + [None]
    assert [group.id for group in library.groups()] == [footage.group(other)]
    footage.delete(*theirs)
    assert library.person("ada").samples == 8
    assert footage.names(*footage.each(ADA)) == ["Ada"]


def test_samples_come_from_every_year(footage, library):
    [child] = footage.each(BEA, year=2005)
    adult = footage.each(*(like(ADA, 0.85, other) for other in FACES[10:40]))
    library.name_group(library.merge_groups(footage.group(child), footage.group(adult[0])).group, "Ada")
    assert footage.names(*footage.each(BEA, ADA)) == ["Ada", "Ada"]


def test_a_rejection_spreads_to_the_same_face_on_workers_too(footage, library):
    footage.enroll("Ada", ADA)
    ada, wrong, also = footage.each(ADA, LOOK_ALIKE, LOOK_ALIKE)
    assert footage.names(ada, wrong, also) == ["Ada"] * 3
    library.reject(wrong, "Ada")
    assert footage.names(ada, wrong, also, *footage.each(LOOK_ALIKE)) == ["Ada", None, None, None]
    assert footage.group(wrong) == footage.group(also) is not None
    with footage.open() as db:
        recogniser = training.load_for_most(db)[0].recogniser()
    live = recogniser.decide(evidence("sface", enumerate([track(ADA).best, track(LOOK_ALIKE).best])))
    assert [decision.status for decision in live.values()] == ["named", "stranger"]


def test_a_confirmation_teaches_a_new_view_and_outranks_any_score(footage, library):
    footage.enroll("Ada", ADA)
    footage.enroll("Cy", CY)
    view, same, twin = footage.each(BEA, BEA, CY)
    library.confirm(view, "Ada")
    library.confirm(twin, "Ada")
    assert footage.names(view, same, twin) == ["Ada"] * 3


def test_a_poor_face_is_confirmed_but_not_enrolled(footage, library):
    footage.enroll("Ada", ADA)
    blur, other = footage.each(BEA, BEA, poor=True)
    library.confirm(blur, "Ada")
    assert (footage.names(blur, other), library.person("Ada").samples) == (["Ada", None], 1)


def test_the_face_beside_a_confirmed_one_is_someone_else(footage, library):
    left, right = footage.file(track(ADA), track(ADA, place=1))
    library.name_group(footage.group(left), "Ada")
    assert footage.names(left, right) == ["Ada", None]
    library.confirm(right, "Ada")
    assert footage.names(left, right) == ["Ada", "Ada"]


def test_a_correction_covers_the_whole_appearance(footage, library):
    footage.enroll("Ada", ADA)
    ids = footage.file(track(ADA), track(like(ADA, 0.7, CY), 4.5), track(like(ADA, 0.7, BEA), 60))
    library.reject(library.find("Ada")[0].id, "Ada")
    assert footage.names(*ids) == [None, None, "Ada"]


def test_corrections_outlive_a_new_scan_that_cuts_tracks_differently(footage, library):
    footage.enroll("Ada", ADA)
    scan = track(LOOK_ALIKE), track(CY, 10, poor=True), track(DEE, 20), track(FACES[5], 30), track(FACES[6], 40)
    wrong, blur, one, other, hidden = footage.file(*scan, content="picnic")
    library.reject(wrong, "Ada")
    library.confirm(blur, "Ada")
    merged = library.merge_groups(footage.group(one), footage.group(other)).group
    library.hide(unwanted := footage.group(hidden))
    halves = track(CY, 10.1, length=2, poor=True), track(CY, 12.1, length=2, poor=True)
    again = footage.file(scan[0], *halves, track(CY, 10, place=1, poor=True), *scan[2:], content="picnic")
    assert footage.names(*again[:4], *footage.each(LOOK_ALIKE)) == [None, "Ada", "Ada", None, None]
    assert footage.groups(*again[4:]) == [merged, merged, unwanted]
    assert library.group(unwanted).hidden


def test_a_split_stays_split(footage, library):
    stays, leaves = footage.each(ADA, sister := like(ADA, 0.8, BEA))
    new = library.split([leaves]).group
    ada, other = footage.each(ADA, sister)
    assert footage.groups(leaves, other) == [new, new]
    assert footage.group(stays) == footage.group(ada) != new
    assert library.suggestions() == []


def test_splitting_a_person_takes_back_what_was_learned_from_the_other(footage, library):
    ada, sister = footage.each(ADA, like(ADA, 0.7, BEA))
    library.name_group(footage.group(ada), "Ada")
    assert library.person("Ada").samples == 2
    new = library.split([sister]).group
    assert (footage.names(ada, sister), footage.group(sister), library.person("Ada").samples) == (["Ada", None], new, 1)


def test_a_person_keeps_a_sample(footage, library):
    first, second = footage.each(ADA, ADA)
    library.name_group(footage.group(first), "Ada")
    [(source,)] = footage.rows("SELECT track_id FROM enrolments JOIN corrected_tracks USING (correction_id)")
    library.reject(source, "Ada")
    with pytest.raises(UsageError, match="only face"):
        library.reject(first + second - source, "Ada")
    assert library.person("Ada").samples == 1


def test_a_hidden_group_takes_in_its_person_and_is_not_listed(footage, library):
    group = footage.group(*footage.each(ADA))
    library.hide(group)
    assert footage.groups(*footage.each(ADA)) == [group]
    assert (library.groups(), [g.id for g in library.groups(hidden=True)]) == ([], [group])


def test_a_rejected_visit_may_expire_and_a_live_decision_does_not_name_it_again(footage, library):
    footage.enroll("Ada", ADA)
    ada, wrong, also = (footage.visit(str(n), face, 1.7e9 + 99 * n) for n, face in enumerate([ADA, *[LOOK_ALIKE] * 2]))
    library.reject(wrong, "Ada")
    footage.visit("1", LOOK_ALIKE, 1.7e9 + 99, decided=Decision("named", 1, 0.6, 0.5))
    assert footage.names(ada, wrong, also) == ["Ada", None, None]
    assert footage.rows("SELECT track_id FROM visits WHERE was_named") == [(ada,)]
    footage.delete(wrong)
    assert footage.rows("SELECT * FROM corrections") == []


def test_a_birth_date_rules_out_earlier_footage_and_tells_siblings_apart(footage, library):
    footage.enroll("Ada", ADA)
    footage.enroll("Bea", like(ADA, 0.7, BEA))
    baby = ADA + like(ADA, 0.7, BEA)
    early, later = footage.each(baby, like(ADA, 0.6, CY), year=2010), footage.each(ADA, year=2016)
    assert footage.names(*early, *later) == [None, "Ada", "Ada"]
    library.set_birth_date("Ada", "2015-03-01")
    assert footage.names(*early, *later, *footage.each(baby, year=2011)) == ["Bea", None, "Ada", "Bea"]


def test_merging_people_drops_a_rejection_that_only_chose_between_them(footage, library):
    footage.enroll("Ada", ADA)
    footage.enroll("Addie", like(ADA, 0.8, BEA))
    [seen] = footage.each(ADA)
    library.reject(seen, "Addie")
    library.merge("Addie", "Ada")
    assert footage.names(seen) == ["Ada"]


def test_erasing_tracks_takes_their_corrections_samples_and_history(footage, library):
    footage.enroll("Ada", ADA)
    [stranger] = footage.each(BEA)
    library.confirm(stranger, "Ada")
    with footage.open() as db, db.writing():
        corrections.erase(db, [stranger])
    assert (library.history(), library.person("Ada").samples, footage.rows("SELECT * FROM corrections")) == ([], 1, [])


@pytest.mark.parametrize(
    ("method", "arguments", "error", "message"),
    [
        ("name_group", (10**30, "Bea"), UnknownPersonError, "no group"),
        ("name_group", (1, " "), UsageError, "empty"),
        ("confirm", (10**30, "Bea"), UsageError, "no appearance"),
        ("reject", (1, "Adda"), UnknownPersonError, "Did you mean"),
        ("merge_groups", (1, 1), UsageError, "one group already"),
        ("merge", ("Ada", "ada"), UsageError, "one person already"),
        ("dismiss", (1, 1), UsageError, "one group"),
        ("split", ([],), UsageError, "Name the appearances"),
        ("split", ([1],), UsageError, "whole of group"),
        ("set_birth_date", ("Ada", "01/02/2003"), UsageError, "Write it as"),
        ("set_birth_date", ("Ada", "2999-01-01"), UsageError, "and today"),
        ("hide", ("Ada", False), UsageError, "not hidden"),
        ("hide", (1, False), UsageError, "not hidden"),
        ("set_birth_date", ("Ada", None), UsageError, "has no birth date"),
        ("undo", (), UsageError, "nothing to undo"),
        ("history", (-1,), UsageError, "0 or more"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(footage, library, method, arguments, error, message):
    footage.enroll("Ada", ADA)
    footage.each(BEA)
    with pytest.raises(error, match=message):
        getattr(library, method)(*arguments)
    assert (library.history(), footage.rows("SELECT name FROM people"), footage.group(1)) == ([], [("Ada",)], 1)


def test_samples_from_video_need_a_higher_score_and_cost_no_name_that_a_photo_gives(footage, library):
    footage.enroll("Ada", ADA)
    [filmed] = footage.each(BEA)
    library.confirm(filmed, "Ada")
    near = footage.each(like(ADA, 0.51, CY), like(BEA, 0.51, DEE), like(BEA, 0.6, FACES[5]))
    assert footage.names(*near) == ["Ada", None, "Ada"]
    assert near[1] in [match.appearance for match in library.review()]


@pytest.mark.parametrize("length", [0, 4], ids=["photos", "video"])
def test_a_childs_many_samples_do_not_blur_the_adults(footage, library, length):
    footage.enroll("Ada", ADA)
    [adult] = footage.each(like(ADA, 0.55, CY))
    child = [footage.file(track(like(BEA, 0.85, FACES[10 + n]), length=length), year=2000 + n // 8) for n in range(24)]
    library.name_group(footage.group(*child[0]), "Ada")
    assert (library.person("Ada").samples, footage.names(adult)) == (25, ["Ada"])


def test_a_person_known_only_by_a_blur_does_not_lend_their_name_to_other_blurs(footage, library):
    faces = ADA, like(ADA, 0.62, BEA)
    ids = [footage.file(track(face, length=0, poor=True))[0] for face in faces]
    library.confirm(ids[0], "Ada")
    assert footage.names(*ids) == ["Ada", None]


@pytest.mark.parametrize("whole_group", [True, False])
def test_a_name_does_not_reach_what_was_split_off(footage, library, whole_group):
    stays, leaves = footage.each(ADA, like(ADA, 0.8, BEA))
    new = library.split([leaves]).group
    library.name_group(footage.group(stays), "Ada") if whole_group else library.confirm(stays, "Ada")
    assert (footage.names(stays, leaves), footage.group(leaves)) == (["Ada", None], new)
    library.undo()
    footage.enroll("Ada", ADA)
    assert footage.names(stays, leaves) == ["Ada", "Ada"]


def test_groups_stay_apart_after_both_were_merged_into_others(footage, library):
    ids = footage.each(ADA, like(ADA, 0.8, BEA), CY, DEE)
    library.split([ids[1]])
    ada, sister, cy, dee = footage.groups(*ids)
    library.merge_groups(ada, cy)
    library.merge_groups(sister, dee)
    library.name_group(cy, "Ada")
    assert footage.names(*ids) == ["Ada", None, "Ada", None]


@pytest.mark.parametrize("by_merge", [False, True])
def test_a_birth_date_outranks_the_naming_of_a_group_but_not_a_confirmation(footage, library, by_merge):
    footage.enroll("Addie", CY)
    library.set_birth_date("Addie", "2019-07-14")
    ids = footage.each(like(ADA, 0.8, BEA), like(ADA, 0.8, DEE), year=2010) + footage.each(ADA)
    library.name_group(footage.group(ids[0]), "Ada")
    library.confirm(ids[1], "Ada")
    library.merge("Ada", "Addie") if by_merge else library.set_birth_date("Ada", "2019-07-14")
    sampled = "SELECT DISTINCT track_id FROM enrolments JOIN corrected_tracks USING (correction_id) ORDER BY 1"
    assert [bool(name) for name in footage.names(*ids)] == [False, True, True]
    assert footage.rows(sampled) == [(ids[1],), (ids[2],)]
    library.undo()
    assert (footage.names(*ids), library.person("Ada").samples) == (["Ada"] * 3, 3)


def test_naming_a_group_leaves_out_what_came_before_the_birth(footage, library):
    footage.enroll("Ada", CY)
    library.set_birth_date("Ada", "2019-07-14")
    ids = footage.each(like(ADA, 0.8, BEA), year=2010) + footage.each(ADA)
    [note] = library.name_group(group := footage.group(ids[0]), "Ada").notes
    assert "1 appearance recorded before" in note
    assert (footage.names(*ids), library.person("Ada").samples) == ([None, "Ada"], 2)
    with pytest.raises(UsageError, match="All of group"):
        library.name_group(group, "Ada")


def test_a_birth_date_after_every_sample_is_refused(footage, library):
    library.name_group(footage.group(*footage.each(ADA, year=2010)), "Ada")
    with pytest.raises(UsageError, match="before that birth date"):
        library.set_birth_date("Ada", "2019-07-14")
    assert library.person("Ada").born is None


def test_a_mistyped_name_is_pointed_out(footage, library):
    footage.enroll("Ada", ADA)
    [seen] = footage.each(ADA)
    assert library.confirm(seen, "ada").notes == ()
    new, alike = library.confirm(seen, "Adda").notes
    assert "'Adda' is a new name" in new
    assert "Did you mean 'Ada'?" in new
    assert "look like one person" in alike
