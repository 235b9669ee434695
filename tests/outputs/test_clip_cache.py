import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import pytest

from streamproc.errors import MediaError
from streamproc.outputs.clip_cache import cached_clip, clear
from streamproc.settings import export as settings


def clip(library, start, write=lambda path: path.write_bytes(b"x" * 100)):
    return cached_clip(library, "ab" * 32, start, start + 1, write)


def test_the_clip_played_longest_ago_makes_room_and_the_users_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "CLIP_CACHE_BYTES", 250)
    first, _ = clip(tmp_path, 1), clip(tmp_path, 2)
    (mine := first.with_name("holiday.mp4")).write_bytes(b"x" * 1000)
    modified = first.stat().st_mtime_ns
    clip(tmp_path, 1)
    third = clip(tmp_path, 3)
    assert set(first.parent.iterdir()) == {first, third, mine}
    assert first.stat().st_mtime_ns == modified
    assert clear(tmp_path) == 2
    assert list(first.parent.iterdir()) == [mine]


def test_a_failure_leaves_nothing_and_an_abandoned_draft_goes(tmp_path):
    drafts = []

    def fail(path):
        drafts.append(path)
        raise MediaError("broken")

    with pytest.raises(MediaError):
        clip(tmp_path, 1, fail)
    assert not os.listdir(tmp_path / "clips")
    drafts[0].touch()
    os.utime(drafts[0], (0, 0))
    assert [clip(tmp_path, 1)] == list((tmp_path / "clips").iterdir())


def test_many_requests_make_a_clip_once_and_those_past_the_limit_are_refused(tmp_path):
    go, drafts, admitted = Event(), [], settings.CLIPS_AT_ONCE + settings.CLIPS_WAITING
    with ThreadPoolExecutor(admitted + 1) as threads:
        requests = [
            threads.submit(clip, tmp_path, 1, lambda path: (drafts.append(path), go.wait()))
            for _ in range(admitted + 1)
        ]
        try:
            assert "Too many" in str(next(as_completed(requests, 60)).exception())
        finally:
            go.set()
    assert sum(request.exception() is None for request in requests) == admitted
    assert len(drafts) == 1
