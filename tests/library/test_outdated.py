import numpy as np

from streamproc.library import naming
from streamproc.recognition.evidence import unit
from streamproc.settings import grouping as settings
from tests.footage import track


def test_deciding_some_tracks_again_gives_what_deciding_all_would(footage, library, monkeypatch):
    random = np.random.default_rng(0)
    people = unit(random.normal(size=(70, 128)) + 0.3)
    people[60:65] = unit(people[:5] + 0.6 * people[60:65])
    for number, face in enumerate(people[:60]):
        footage.enroll(f"P{number}", face)
    faces = people[np.arange(700) % 70] + random.uniform(0.03, 0.2, (700, 1)) * random.normal(size=(700, 128))
    ids = footage.file(*(track(face, 10 * number) for number, face in enumerate(faces)))
    monkeypatch.setattr(settings, "EXACT_UP_TO_TRACKS", 100)
    counts, decisions = [], naming.decisions
    monkeypatch.setattr(
        naming, "decisions", lambda *given, **kw: counts.append(len(given[3])) or decisions(*given, **kw)
    )
    for change in (
        lambda: footage.enroll("Sister", people[60]),
        lambda: library.confirm(ids[66], "New"),
        lambda: library.reject(ids[7], "P7"),
        lambda: library.merge("Sister", "P0"),
        lambda: library.undo(),
    ):
        before, counts[:] = footage.names(*ids), []
        change()
        assert 0 < sum(counts) < len(ids) / 3
        partly, query = footage.names(*ids), "SELECT status, person_id FROM tracks"
        decided = footage.rows(query)
        with footage.open() as db, db.writing():
            naming.Namer(db).decide(ids)
            db.execute("UPDATE state SET drift = 0")
        assert footage.rows(query) == decided
        assert partly != before
