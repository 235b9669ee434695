from sample.clips import Visit, encode, frames
from sample.portraits import grace
from tests.support import about, spans


def test_adjacent_tracks_are_one_appearance_once_they_share_a_name(library, home, tmp_path):
    visits = [Visit(grace().head, 0, 2, height=0.25), Visit(grace().head, 2, 4, (0.2, 0.4)), Visit(grace().head, 6, 7)]
    library.index(encode(tmp_path / "cuts.mp4", frames(visits, 7, place=lambda time: int(time >= 2))))
    assert spans(library.find()) == about((None, 0, 2), (None, 2, 4), (None, 6, 7))
    library.enroll("Grace", home / "people" / "Grace")
    first, _ = found = library.find()
    assert spans(found) == about(("Grace", 0, 4), ("Grace", 6, 7))
    assert first.key_frame.time >= 2  # the larger face
