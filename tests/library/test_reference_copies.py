import numpy as np
import pytest

from streamproc import Library
from streamproc.errors import TooLittleDataError
from streamproc.library import training
from tests.footage import ADA, BEA, FACES, like, track


@pytest.fixture
def strangers(footage):
    """The tracks of 25 strangers, four each, and of one who resembles Ada."""
    footage.enroll("Ada", ADA)
    footage.each(like(ADA, 0.4, BEA))
    noise = np.random.default_rng(0).normal(0, 0.04, (100, 128))
    return footage.file(*(track(FACES[10 + n // 4] + noise[n], 10 * n) for n in range(100)))


def test_it_takes_the_groups_that_resemble_nobody_enrolled(footage, library, strangers):
    assert library.build_reference_from_library().people == 25
    library.name_group(footage.group(strangers[0]), "Bea")
    assert library.reference_size() == (24, 24 * 8)


def test_deleting_tracks_reaches_the_copies_and_the_model(footage, library, strangers):
    library.build_reference_from_library()
    Library(method="rb").update_names()
    with footage.open() as db:
        training.drop_outdated_model(db)
        assert db.model_path.exists()
        footage.delete(*strangers[:5])
        training.drop_outdated_model(db)
        assert not db.model_path.exists()
    assert library.reference_size() == (24, 95 * 2)


def test_a_library_without_strangers_is_refused(library):
    with pytest.raises(TooLittleDataError, match="resemble nobody enrolled"):
        library.build_reference_from_library()
