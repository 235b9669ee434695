"""Finding the people whom a reference set shares with a gallery. Both papers need the two apart."""

from streamproc import settings
from streamproc.recognition.direct import scores
from streamproc.recognition.evidence import Evidence


def shared_people(
    reference: Evidence, others: Evidence, least: float = settings.REFERENCE_OVERLAP_SIMILARITY
) -> dict[int, int]:
    """For each reference person who seems to be one of the others, which one. Both hold SFace descriptors."""
    pooled, owners = reference.pooled(), others.owners[others.group_starts]
    table = scores(pooled.descriptors, others)
    shared = table.max(1) >= least
    return dict(zip(pooled.owners[shared].tolist(), owners[table.argmax(1)][shared].tolist(), strict=True))
