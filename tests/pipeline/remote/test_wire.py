import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.pipeline.live.messages import Report
from streamproc.pipeline.remote.wire import MalformedError, pack, unpack
from tests.pipeline.live.fakes import crop, report, track

PACKED = pack(report())


@given(st.integers(0, len(PACKED) - 1), st.binary(min_size=1, max_size=3))
def test_a_changed_message_is_refused_or_still_sound(place, noise):
    try:
        read = unpack(PACKED[:place] + noise + PACKED[place + len(noise) :], Report)
    except MalformedError:
        return
    assert [c.descriptor.shape for c in read.track.crops] == [(128,)] * 2


@pytest.mark.parametrize(
    "descriptor", [np.ones(5, np.float32), np.full(128, np.nan, np.float32), np.ones(128, object), np.ones(128, "c8")]
)
def test_a_descriptor_that_would_spoil_the_library_is_refused(descriptor):
    sound = {"type": "Report", **{name: getattr(report(), name) for name in Report.__struct_fields__}}
    assert pack(unpack(pack(sound), Report)) == PACKED
    with pytest.raises(MalformedError):
        unpack(pack(sound | {"track": track(crops=[replace(crop(), descriptor=descriptor)])}), Report)


def test_a_pickle_is_refused():
    with pytest.raises(MalformedError):
        unpack(pickle.dumps(report()), Report)
