"""Which tracks are those of someone who is to be forgotten, and which only look so."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.library import corrections, crops, group_faces, groups, people, track_faces, training
from streamproc.library.database import LISTED, Database
from streamproc.library.naming import decisions
from streamproc.recognition.decision import Decision
from streamproc.recognition.direct import DirectRecogniser, scores
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.features import evidence
from streamproc.recognition.recogniser import Recogniser
from streamproc.settings import forgetting
from streamproc.vision.crop import Crop, best_spread

_THEIR_SAMPLES = "enrolment_id IN (SELECT id FROM enrolments WHERE person_id = ?)"


class Request(NamedTuple):
    """A name, a group, or the face in a photo with the photo's fingerprint."""

    name: str | None = None
    group: int | None = None
    faces: Sequence[Crop] = ()
    fingerprint: str | None = None


class Subject(NamedTuple):
    person: int | None
    faces: list[Crop]
    """Their samples or their photo, and the best crops of their tracks."""
    certain: set[int]
    likely: set[int]
    similar_people: list[int]
    similar_groups: list[int]

    @property
    def tracks(self) -> list[int]:
        return sorted(self.certain | self.likely)


def find(db: Database, request: Request) -> Subject:
    """Raises `UnknownPersonError`. Faces are compared by `direct` on `sface`, the best recogniser, in use or not."""
    if request.name is not None:
        return _enrolled(db, people.person_id(db, request.name), [])
    if request.group is not None:
        return _unknown(db, [], groups.resolve(db, request.group))
    photo = list(request.faces)
    alike = _enrolled_like(db, photo, settings.SAME_PERSON_SIMILARITY)
    return _enrolled(db, alike[0], photo) if len(alike) == 1 else _unknown(db, photo, None)


def recognised(known: Sequence[Crop], faces: Evidence) -> dict[int, Decision]:
    """The owners of `faces` who would be named as the person of whom `known` are the samples, the likeliest first."""
    decided = DirectRecogniser(_as_one(known)).decide(faces).items()
    return dict(sorted(((owner, d) for owner, d in decided if d.status == "named"), key=lambda pair: -pair[1].score))


def _enrolled(db: Database, person: int, photo: list[Crop]) -> Subject:
    """Their tracks, and those that would get their name or nearly, unless more is known of them than a score."""
    named = dict(db.execute("SELECT id, person_id FROM tracks WHERE status = 'named'"))
    certain = {track for track, owner in named.items() if owner == person}
    recogniser = training.default_recogniser(db)
    near = {
        track: d
        for track, d in decisions(db, recogniser, "sface", _within_reach(db, person))
        if track not in certain and _is_near(d, person) and (d.status == "named" or track not in named)
    }
    group_of = groups.of_tracks(db, near)
    loose = {track: d for track, d in near.items() if track not in group_of}
    theirs, similar = _groups_of(db, person, recogniser, Counter(group_of.values()), photo)
    likely = (loose.keys() - _known_otherwise(db, person, loose)) | _members(db, theirs)
    samples = [crop for _, crop in crops.load(db, "enrolment_id", _THEIR_SAMPLES, person)]
    faces = samples + photo + _best_crops(db, certain | likely)
    alike = [other for other in _enrolled_like(db, faces, settings.REFERENCE_OVERLAP_SIMILARITY) if other != person]
    return Subject(person, faces, certain, likely, alike, similar)


def _groups_of(
    db: Database, person: int, recogniser: Recogniser | None, near_tracks: Counter[int], photo: list[Crop]
) -> tuple[list[int], list[int]]:
    """The groups that go with the person, and the doubtful ones. `near_tracks` counts each group's near misses."""
    if not (everyone := _faces_by_group(db)) or not recogniser:
        return [], []
    pooled = {g: d for g, d in recogniser.decide(everyone).items() if d.person == person and d.status != "stranger"}
    by_samples = {group: d for group, d in pooled.items() if group in near_tracks or _is_near(d, person)}
    by_photo = recognised(photo, everyone) if photo else {}
    matches = [*by_samples.items(), *((group, d._replace(person=person)) for group, d in by_photo.items())]
    theirs: list[int] = []
    for group, d in sorted(matches, key=lambda match: -match[1].score):
        members = groups.members(db, group)
        is_plain = d.status == "named" and d.score >= forgetting.PHOTO_SIMILARITY
        # Pooling raises a stranger's score too, so short of that the group's tracks must agree.
        is_near_miss = group in by_samples and near_tracks[group] > forgetting.NEAR_MISS_SHARE * len(members)
        if (
            (is_plain or is_near_miss)
            and not _known_otherwise(db, person, dict.fromkeys(members, d))
            # A sister scores as a poor view of the person does, but she is seen beside them.
            and not groups.seen_with(db, group, person)
            and not any(group == one or group_faces.are_two(db, group, one) for one in theirs)
        ):
            theirs.append(group)
    return theirs, sorted({*near_tracks, *by_samples, *by_photo}.difference(theirs))


def _is_near(decision: Decision, person: int) -> bool:
    is_within = decision.score >= decision.threshold - settings.LIKELY_WITHIN
    return is_within and decision.person == person and decision.status != "stranger"


def _known_otherwise(db: Database, person: int, decided: dict[int, Decision]) -> set[int]:
    """The tracks that the user has placed, or that cannot be the person's."""
    said = corrections.verdicts(db, decided)
    placed = {track for track, verdict in said.items() if verdict.person or verdict.group}
    return placed | {track for track, barred in corrections.ruled_out(db, decided, said).items() if person in barred}


def _members(db: Database, group_ids: list[int]) -> set[int]:
    return {track for group in group_ids for track in groups.members(db, group)}


def _within_reach(db: Database, person: int) -> list[int]:
    """The tracks that come near the lowest threshold there is. The rest need not be scored against everyone."""
    found, least = track_faces.missing(db), settings.LEAST_THRESHOLD - settings.LIKELY_WITHIN
    if samples := crops.of_people(db, person):
        for batch in track_faces.batches(db):
            found += batch.owners[scores(batch.descriptors, samples)[:, 0] >= least].tolist()
    return found


def _unknown(db: Database, photo: list[Crop], given: int | None) -> Subject:
    """A track with a name is never taken. A group is taken whole or not at all: its faces together say more."""
    everyone, theirs = _faces_by_group(db), [given] if given else []
    similar: dict[int, Decision] = {}

    def take(known: list[Crop], least: float) -> None:
        for group, decision in recognised(known, everyone).items() if everyone and known else ():
            similar[group] = decision
            if decision.score >= least and not any(
                group == one or group_faces.are_two(db, group, one) for one in theirs
            ):
                theirs.append(group)

    take(photo, forgetting.PHOTO_SIMILARITY)
    take(_best_crops(db, _members(db, theirs)), forgetting.FOOTAGE_SIMILARITY)
    certain = set(groups.members(db, given)) if given else set()
    faces = photo + _best_crops(db, _members(db, theirs))
    alike = _enrolled_like(db, faces, settings.REFERENCE_OVERLAP_SIMILARITY)
    return Subject(None, faces, certain, _members(db, theirs) - certain, alike, [g for g in similar if g not in theirs])


def _faces_by_group(db: Database) -> Evidence | None:
    rows = db.execute(
        f"""SELECT {track_faces.COLUMNS}, group_id FROM tracks JOIN track_faces ON track_id = id
        WHERE group_id IS NOT NULL AND vector IS NOT NULL ORDER BY group_id"""
    ).fetchall()
    if not rows:
        return None
    faces, owners = track_faces.pooled(rows), np.array([row[-1] for row in rows])
    return Evidence(owners, faces.descriptors * faces.clarities[:, None], faces.yaws, faces.qualities)


def _as_one(faces: Sequence[Crop]) -> Evidence:
    return evidence("sface", ((0, face) for face in faces))


def _enrolled_like(db: Database, faces: Sequence[Crop], least: float) -> list[int]:
    if not (samples := crops.of_people(db)):
        return []
    (row,) = scores(_as_one(faces).pooled().descriptors, samples)
    return [int(person) for person in samples.pooled().owners[row >= least]]


def _best_crops(db: Database, ids: Collection[int]) -> list[Crop]:
    query = f"SELECT id FROM tracks WHERE id IN {LISTED} ORDER BY key_quality DESC LIMIT ?"
    best = db.execute(query, [json.dumps(list(ids)), forgetting.KNOWN_FACES]).fetchall()
    found = [crop for (track,) in best for crop in crops.of_track(db, track)]
    return best_spread(found, forgetting.KNOWN_FACES) if found else []
