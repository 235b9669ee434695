"""Saying who some tracks are, or are not. Call each within a transaction; each is one change in the history."""

import json
from collections.abc import Sequence
from dataclasses import replace

from streamproc.errors import UsageError
from streamproc.grouping_types import Change
from streamproc.library import appearances, corrections, groups, history, people, reference, teaching
from streamproc.library.database import LISTED, Database
from streamproc.library.naming import Namer, look_alike_notes
from streamproc.names import clean_name
from streamproc.settings import grouping as settings
from streamproc.wording import counted


def name_group(db: Database, group: int, name: str) -> Change:
    group = groups.resolve(db, group)
    (person, notes), members = _find_or_add(db, name), groups.members(db, group)
    if early := corrections.before_birth(db, person, members):
        too_early = f"recorded before {people.name_of(db, person)!r} was born"
        remedy = "If the camera's clock was wrong, confirm each appearance."
        if len(early) == len(members):
            raise UsageError(f"All of group {group} was {too_early}. {remedy}")
        notes.append(f"Left out {counted(len(early), 'appearance')} {too_early}. {remedy}")
    change = history.begin(db, "name", person, group)
    _confirm(
        db, change, "among", person, [track for track in members if track not in early], settings.SAMPLES_PER_GROUP
    )
    return _noted(db, name, notes)


def confirm(db: Database, appearance: int, name: str) -> Change:
    track_ids, (person, notes) = _tracks_of(db, appearance), _find_or_add(db, name)
    change = history.begin(db, "confirm", person, appearance=appearance)
    _confirm(db, change, "is", person, track_ids, settings.SAMPLES_PER_CONFIRMATION)
    return _noted(db, name, notes)


def reject(db: Database, appearance: int, name: str) -> None:
    track_ids, person = _tracks_of(db, appearance), people.person_id(db, name)
    if sum(person in said.rejected for said in corrections.verdicts(db, track_ids).values()) == len(track_ids):
        raise UsageError(f"Appearance {appearance} is rejected as {name!r} already.")
    change = history.begin(db, "reject", person, appearance=appearance)
    corrections.add(db, change, "not", person, track_ids)
    _withdraw_samples(db, change, track_ids, {person})
    rename_tracks(db, track_ids)


def merge_groups(db: Database, group: int, into: int) -> None:
    group, into = groups.resolve(db, group), groups.resolve(db, into)
    if group == into:
        raise UsageError(f"Those are one group already: group {into}.")
    change = history.begin(db, "merge-groups", group=into, other_group=group)
    corrections.add(db, change, "in", into, groups.members(db, into) + groups.members(db, group))
    groups.absorb(db, group, into)


def split(db: Database, appearance_ids: Sequence[int]) -> None:
    """They leave their groups, or lose their names, and become a new group."""
    track_ids = sorted({track for appearance in appearance_ids for track in _tracks_of(db, appearance)})
    if not track_ids:
        raise UsageError("Name the appearances to split off.").advising("`streamproc people show` lists their ids.")
    change = history.begin(db, "split", group=(new := db.insert("groups", id=None)))
    owners = db.execute(
        f"""SELECT group_id, iif(status = 'named', person_id, NULL) AS person, json_group_array(id) FROM tracks
        WHERE id IN {LISTED} GROUP BY group_id, person""",
        [json.dumps(track_ids)],
    ).fetchall()
    corrections.add(db, change, "in", new, track_ids)
    for group, person, listed in owners:
        if person:
            corrections.add(db, change, "not", person, json.loads(listed))
        elif group:
            if not (staying := set(groups.members(db, group)).difference(track_ids)):
                raise UsageError(f"That is the whole of group {group}. Leave at least one appearance in it.")
            corrections.add(db, change, "in", group, staying)
            db.insert("groups_apart", group_id=group, other_id=new, change_id=change)
    _withdraw_samples(db, change, track_ids, {person for _, person, _ in owners if person})
    rename_tracks(db, track_ids)
    groups.move(db, track_ids, new)


def dismiss(db: Database, group: int, other: int | str) -> None:
    """The group is not that other group, or that person."""
    group = groups.resolve(db, group)
    if isinstance(other, str):
        change = history.begin(db, "apart", person := people.person_id(db, other), group)
        # The best last, since the latest rejections are those that are kept as examples.
        corrections.add(db, change, "not", person, track_ids := groups.members(db, group)[::-1])
        rename_tracks(db, track_ids)
        return
    if (other := groups.resolve(db, other)) == group:
        raise UsageError(f"Those are one group: group {group}. Split off any appearance that does not belong.")
    change = history.begin(db, "apart", group=group, other_group=other)
    db.insert("groups_apart", group_id=group, other_id=other, change_id=change)
    for one in (group, other):
        corrections.add(db, change, "in", one, groups.members(db, one))


def hide_group(db: Database, group: int, hidden: bool) -> None:
    group = groups.resolve(db, group)
    was = db.value("SELECT hidden FROM groups WHERE id = ?", [group])
    if was == hidden:
        raise UsageError(f"Group {group} is {'hidden already' if hidden else 'not hidden'}.")
    change = history.begin(db, "hide" if hidden else "show", group=group, was=was)
    corrections.add(db, change, "in", group, groups.members(db, group) if hidden else ())
    db.execute("UPDATE groups SET hidden = ? WHERE id = ?", [hidden, group])


def rename_tracks(db: Database, track_ids: Sequence[int] = ()) -> None:
    """Decide again after a correction. A camera's track that loses its name by it expires as a stranger's does."""
    at_stake = db.execute(
        """SELECT id FROM tracks JOIN visits ON track_id = id
        WHERE status = 'named' AND (person_id IS NULL OR person_id IN (SELECT id FROM people WHERE changed))"""
    ).fetchall()
    Namer(db).decide(track_ids)
    db.executemany(
        "UPDATE visits SET was_named = 0 WHERE track_id = (SELECT id FROM tracks WHERE id = ? AND status != 'named')",
        [*at_stake, *((track,) for track in track_ids)],
    )


def withdraw_before_birth(db: Database, change: int, person: int) -> None:
    """The samples that came with a group, from tracks that the person's birth date now rules out."""
    rows = db.execute(
        "SELECT track_id FROM enrolments JOIN corrected_tracks USING (correction_id) WHERE person_id = ?", [person]
    )
    early = corrections.before_birth(db, person, [track for (track,) in rows])
    confirmed = {track for track, said in corrections.verdicts(db, early).items() if said.person == person}
    if not (ruled_out := sorted(early - confirmed)):
        return
    try:
        _withdraw_samples(db, change, ruled_out, {person})
    except UsageError:
        raise UsageError(
            f"Every face by which {people.name_of(db, person)!r} is known was recorded before that birth date. "
            "First enrol a photo of them, or confirm an appearance if the camera's clock was wrong."
        ) from None


def _find_or_add(db: Database, name: str) -> tuple[int, list[str]]:
    """With a note if the name is new, since it may be a typing error."""
    name = clean_name(name)
    new = f"{name!r} is a new name; undo takes it back. {people.did_you_mean(db, name)}"
    notes = [] if people.is_enrolled(db, name) else [new.strip()]
    return people.find_or_add(db, name), notes


def _noted(db: Database, name: str, notes: list[str]) -> Change:
    return replace(history.latest(db, 1)[0], notes=(*notes, *look_alike_notes(db, [clean_name(name)])))


def _confirm(
    db: Database, change: int, kind: corrections.Kind, person: int, track_ids: list[int], samples: int
) -> None:
    others = {verdict.person for verdict in corrections.verdicts(db, track_ids).values() if verdict.person} - {person}
    apart = corrections.kept_apart(db, set(groups.of_tracks(db, track_ids).values()))
    corrections.add(db, change, "not", person, apart)
    corrections.add(db, change, kind, person, track_ids)
    _withdraw_samples(db, change, track_ids, others)
    teaching.teach(db, change, person, track_ids, samples)
    reference.drop_copies(db, track_ids)
    reference.leave_out_enrolled(db)
    rename_tracks(db, track_ids + apart)


def _withdraw_samples(db: Database, change: int, track_ids: list[int], of: set[int]) -> None:
    history.note(db, change, withdrawn=teaching.withdraw(db, track_ids, of))
    for person in of:
        if not db.value("SELECT 1 FROM enrolments WHERE person_id = ?", [person]):
            _replace_last_sample(db, person)


def _replace_last_sample(db: Database, person: int) -> None:
    confirmed = db.execute(
        f"""SELECT track_id, change_id FROM corrections JOIN corrected_tracks ON correction_id = corrections.id
        JOIN tracks ON tracks.id = track_id
        WHERE corrections.person_id = ? AND {corrections.NAMES} ORDER BY key_quality DESC""",
        [person],
    ).fetchall()
    said = corrections.verdicts(db, (track for track, _ in confirmed))
    for track, change in confirmed:
        if track in said and said[track].person == person:
            return teaching.copy(db, change, person, track)
    raise UsageError(
        f"That is the only face by which {people.name_of(db, person)!r} is known. "
        "Rename them, merge them or undo their naming, or first enrol a photo of them."
    )


def _tracks_of(db: Database, appearance: int) -> list[int]:
    """All of an appearance's tracks; but the id of a track that is only a part of one stands for that part."""
    whole = appearances.get(db, appearance)
    return appearances.track_ids_of(db, whole) if whole.id == appearance else [appearance]
