"""Putting each unnamed track in a group as it arrives. Groups merge as evidence grows; only the user splits one."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import product

import numpy as np

from streamproc import settings as naming
from streamproc.library import corrections, group_faces, groups, track_faces
from streamproc.library.database import LISTED, Database
from streamproc.recognition import grouping
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats


class Grouper:
    """Call it within a transaction."""

    def __init__(self, db: Database) -> None:
        self._db, self._index = db, group_faces.Index(db)

    def place(self, track_ids: Sequence[int]) -> None:
        """Group the unnamed ones among these new or changed tracks."""
        for start in range(0, len(track_ids), settings.GROUPING_BATCH):
            self._place(track_ids[start : start + settings.GROUPING_BATCH])

    def place_some_waiting(self) -> None:
        waiting = self._db.execute(f"{groups.WAITING} LIMIT {settings.GROUPING_BATCH}").fetchall()
        self._place([track for (track,) in waiting])

    def _place(self, track_ids: Sequence[int]) -> None:
        db = self._db
        loose, alone = self._loosen(track_ids)
        group_faces.refresh(db)
        tracks, known = group_faces.of_tracks(db, loose), group_faces.of_groups(db, alone)
        if not tracks and not known:
            return
        new, everyone = np.array([*tracks.values(), *known.values()]), self._index.rows()
        others = np.array([*everyone[-settings.BACKGROUND_GROUPS :], *new])
        known |= group_faces.of_groups(db, self._near(new, everyone, others))
        rows, ids = np.array([*tracks.values(), *known.values()]), [*tracks, *known]
        rule = _Rule(db, list(tracks), list(known))
        for indices in grouping.cluster(rows, grouping.traits(rows, others, len(everyone)), rule.may_join):
            self._join([ids[i] for i in indices if i < len(tracks)], [ids[i] for i in indices if i >= len(tracks)])
        group_faces.refresh(db)

    def _loosen(self, track_ids: Sequence[int]) -> tuple[list[int], list[int]]:
        """The tracks that need a group; and the groups of those that have one to themselves, whose ids stay."""
        db = self._db
        unnamed = db.execute(
            f"""SELECT tracks.id, iif(size = 1, group_id, NULL) FROM tracks LEFT JOIN groups ON groups.id = group_id
            WHERE tracks.id IN {LISTED} AND status != 'named'""",
            [json.dumps(list(track_ids))],
        ).fetchall()
        said, loose, alone = corrections.verdicts(db, (track for track, _ in unnamed)), [], []
        for track, own in unnamed:
            if track in said and (chosen := said[track].group):
                groups.move(db, [track], groups.heir(db, chosen))
            elif own:
                db.execute("UPDATE groups SET stale = 1 WHERE id = ?", [own])
                alone.append(own)
            else:
                loose.append(track)
        groups.move(db, loose, None)
        return loose, alone

    def _near(self, new: Floats, everyone: Floats, others: Floats) -> list[int]:
        if not len(everyone):
            return []
        scores = new[:, grouping.MEAN] @ everyone[:, grouping.MEAN].T
        own = grouping.traits(new, others, len(everyone))
        ours, theirs = np.nonzero(scores >= own[0, :, None] - settings.NEAR_WITHIN)
        # A group's background is much like that of a face near it.
        alike = np.array([own[0, ours], *everyone[theirs, grouping.YAW :].T])
        margins = np.full(len(everyone), -np.inf)
        np.maximum.at(margins, theirs, scores[ours, theirs] - grouping.threshold(own[:, ours], alike))
        near = np.flatnonzero(margins > -settings.NEAR_WITHIN)
        return [self._index.groups[index] for index in near[np.argsort(-margins[near])[: settings.NEAR_GROUPS]]]

    def _join(self, track_ids: list[int], group_ids: list[int]) -> None:
        """The id that stays is that which the user has corrected, else the larger group's, else the older's."""
        db = self._db
        if len(group_ids) > 1:
            size = "SELECT size FROM groups WHERE id = ?"
            group_ids.sort(key=lambda group: (not group_faces.is_corrected(db, group), -db.value(size, [group]), group))
        kept, *others = group_ids or [db.insert("groups", id=None)]
        for other in others:
            groups.absorb(db, other, kept)
        if track_ids:
            groups.move(db, track_ids, kept)


class _Rule:
    """Two faces seen at once are two people, and so are two groups that the user has corrected.

    An index stands for one of the tracks or, past those, one of the groups.
    """

    def __init__(self, db: Database, track_ids: list[int], group_ids: list[int]) -> None:
        self._groups = dict(enumerate(group_ids, len(track_ids)))
        of_track = {track: index for index, track in enumerate(track_ids)}
        of_group = {group: index for index, group in self._groups.items()}
        self._apart: dict[int, set[int]] = defaultdict(set)
        for track, other, group in groups.companions(db, track_ids):
            if (index := of_group.get(group) if group else of_track.get(other)) is not None:
                self._apart[of_track[track]].add(index)
                self._apart[index].add(of_track[track])
        self._are_two = cache(partial(group_faces.are_two, db))

    def may_join(self, these: list[int], those: list[int]) -> bool:
        if not set(those).isdisjoint(other for index in these for other in self._apart[index]):
            return False
        pairs = product(*([self._groups[i] for i in side if i in self._groups] for side in (these, those)))
        return not any(self._are_two(*sorted(pair)) for pair in pairs)


def catch_up(db: Database) -> None:
    """Pool and group every track that waits, in many short transactions, so that a camera is not held up."""
    unpooled = track_faces.missing(db)
    for start in range(0, len(unpooled), naming.NAMING_BATCH):
        with db.writing():
            track_faces.store(db, unpooled[start : start + naming.NAMING_BATCH])
    grouper = Grouper(db)
    while db.value(groups.WAITING):
        with db.writing():
            grouper.place_some_waiting()
    if db.value("SELECT 1 FROM groups WHERE stale"):
        with db.writing():
            group_faces.refresh(db)
