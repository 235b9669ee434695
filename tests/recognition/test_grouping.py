import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from streamproc.recognition import grouping
from streamproc.recognition.evidence import unit
from tests.footage import FACES, like


def rows_of(faces, moving=1, poorness=0, yaws=0):
    return np.column_stack([faces, *(np.full(len(faces), x) for x in (yaws, moving, poorness, 1))]).astype(np.float32)


def clusters(rows, may_join=lambda *_: True):
    return sorted(map(sorted, grouping.cluster(rows, grouping.traits(rows, rows, len(rows)), may_join)))


def plain_average_linkage(rows, may_join):
    needed = grouping.traits(rows, rows, len(rows))
    scores, found = rows[:, grouping.MEAN] @ rows[:, grouping.MEAN].T, [[i] for i in range(len(rows))]

    def margin(a, b):
        traits = ([*needed[:-1, side].mean(1), len(side)] for side in (a, b))
        return scores[np.ix_(a, b)].mean() - grouping.threshold(*traits)

    while pairs := [(a, b) for a in found for b in found if a < b and may_join(a, b) and margin(a, b) > 0]:
        a, b = max(pairs, key=lambda pair: margin(*pair))
        found = [other for other in found if other not in (a, b)] + [a + b]
    return sorted(map(sorted, found))


@given(st.integers(0, 10_000), st.integers(1, 16))
def test_it_is_average_linkage_under_the_constraints(seed, count):
    random = np.random.default_rng(seed)
    rows = rows_of(unit(random.normal(size=(count, 4))) @ FACES[:4], moving=seed % 2)
    apart = random.integers(count, size=(count // 2, 2)).tolist()

    def may_join(these, those):
        return not any((a in these and b in those) or (b in these and a in those) for a, b in apart)

    assert clusters(rows, may_join) == plain_average_linkage(rows, may_join)


def test_photos_need_less_than_video_and_poor_faces_more():
    pair = [FACES[0], like(FACES[0], 0.5, FACES[1])]
    assert clusters(rows_of(pair, moving=0)) == [[0, 1]]
    assert clusters(rows_of(pair)) == clusters(rows_of(pair, moving=0, poorness=1)) == [[0], [1]]


def test_photos_need_more_where_everyone_is_alike():
    family = [like(FACES[0], 0.5, own) for own in FACES[1:21]]
    sibling = like(FACES[0], 0.5, like(FACES[1], 1 / 3, FACES[30]))
    assert family[0] @ sibling > 0.49
    assert len(clusters(rows_of([*family, sibling], moving=0))) == 21


def test_two_faces_turned_alike_need_more():
    pair = [FACES[0], like(FACES[0], 0.63, FACES[1])]
    assert clusters(rows_of(pair, yaws=[0, 0])) == clusters(rows_of(pair, yaws=[5, 40])) == [[0, 1]]
    assert clusters(rows_of(pair, yaws=[30, 30])) == [[0], [1]]
