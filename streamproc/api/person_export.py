"""Writing one person's data, with every other face painted out: those with a track, and those the detector finds."""

from pathlib import Path

from streamproc.library import appearances, company, crops, dossier
from streamproc.library.database import Database
from streamproc.library.new_folder import new_folder
from streamproc.outputs.person_data import PersonData
from streamproc.pipeline import bystanders
from streamproc.pipeline.pool import Pool
from streamproc.vision.crop import Crop
from streamproc.vision.redaction import Erasure, redacted
from streamproc.vision.track import Picture, Track


def export_person(db: Database, pool: Pool, person: int, out: Path) -> None:
    enrolments, tracks = dossier.enrolments(db, person), dossier.tracks(db, person)

    def samples(enrolment: int) -> Track | None:
        found = [crop for _, crop in crops.load(db, "enrolment_id", "enrolment_id = ?", enrolment)]
        return Track(0.0, 0.0, [], found, Picture(b"", (1, 1))) if found else None

    def alone(track: int) -> Track | None:
        with db.reading():
            return company.alone(db, track) if appearances.source_of(db, track) else None

    with new_folder(out, db.folder) as folder:
        data = PersonData(folder, dossier.of_person(db, person), appearances.find(db, person))
        bystanders.search(
            pool, list(enrolments), samples, lambda id_, *seen: data.add_samples(enrolments[id_], _without(*seen).crops)
        )
        bystanders.search(pool, list(tracks), alone, lambda id_, *seen: data.add_track(tracks[id_], _without(*seen)))


def _without(track: Track, others: list[Crop]) -> Track:
    return redacted(track, [Erasure.of(face) for face in others])
