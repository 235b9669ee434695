"""Pooling a track with the others of its video that show the very same face.

Within one recording, a face matches itself far better than any photo of it. So a poor view gains from the good
ones, and a stranger's one lucky score is diluted. This needs no gallery.
"""

import numpy as np
from numpy.typing import NDArray

from streamproc import settings
from streamproc.recognition.evidence import Pooled, unit
from streamproc.vision.face import Floats


def with_recurrences(tracks: Pooled, starts: NDArray[np.float64], ends: NDArray[np.float64]) -> Floats:
    """(tracks, d): their unit descriptors, pooled anew. The tracks are in order of time."""
    faces, reach = tracks.descriptors, settings.RECURRENCE_TRACKS
    weighted = faces * (tracks.clarities * np.sqrt(tracks.counts))[:, None]
    blocks = [(slice(at, at + reach), slice(max(0, at - reach), at + 2 * reach)) for at in range(0, len(faces), reach)]

    def compared(rows: slice, columns: slice) -> tuple[Floats, NDArray[np.bool_]]:
        """Each pair's cosine, 0 for a track and itself; and whether they are seen at once."""
        shared = np.minimum(ends[rows, None], ends[columns]) - np.maximum(starts[rows, None], starts[columns])
        scores = faces[rows] @ faces[columns].T * (tracks.owners[rows, None] != tracks.owners[columns])
        return scores, shared > settings.LOOK_INTERVAL_S

    # Two faces seen at once are two people. If they are alike, as twins are, a recurrence must be more so.
    rivals = np.concatenate([np.multiply(*compared(*block)).max(1) for block in blocks])
    least = np.maximum(settings.RECURRENCE_SIMILARITY, rivals + settings.RECURRENCE_OVER_RIVAL)
    pooled = weighted.copy()
    for rows, columns in blocks:
        pooled[rows] += (compared(rows, columns)[0] >= np.maximum(least[rows, None], least[columns])) @ weighted[
            columns
        ]
    return unit(pooled)
