"""What `forget` will erase or has erased, and what remains. This module is light, as `types` is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from streamproc.settings.forgetting import LISTED
from streamproc.wording import counted


@dataclass(frozen=True, slots=True)
class ForgetReport:
    """A dry run's report equals the real one: what only the erasing can tell is left out of comparisons."""

    name: str
    """Empty for someone who is not enrolled."""
    samples: int
    tracks: int
    """Tracks that bear the name, or are in the group that was given."""
    likely_tracks: int
    """Other tracks that are probably theirs."""
    sources: int
    pictures: int
    """The crops and key frames of all these."""
    groups: tuple[int, ...] = ()
    """The groups of unknown people that go whole."""
    reference_people: int = 0
    files: tuple[Path, ...] = ()
    """The videos and photos that show them, enrolled ones too. These stay as they are."""
    cameras: tuple[str, ...] = ()
    backups: tuple[Path, ...] = ()
    similar_people: tuple[str, ...] = ()
    similar_groups: tuple[int, ...] = ()
    """These two resemble the face but seem to be someone else, and stay."""
    unconfigured: tuple[str, ...] = ()
    """Of Redis and the MQTT broker, those that the library's cameras may use and that `forget` was not told of."""
    unsearched: int = field(default=0, compare=False)
    """Other people's tracks that may show the face with no track of its own, and that the detector left out."""
    repainted: int = field(default=0, compare=False)
    """Other people's pictures in which the face was painted over."""
    cleared: tuple[str, ...] = field(default=(), compare=False)
    """What else was emptied, in words: caches, Redis, the broker."""
    problems: tuple[str, ...] = field(default=(), compare=False)
    """What could not be reached, with the remedy."""

    @property
    def who(self) -> str:
        return self.name or "this face"

    def erased(self) -> list[str]:
        """What goes, as lines for a reader."""
        places = [counted(self.sources - len(self.cameras), "file")]
        places += [counted(len(self.cameras), "camera")] if self.cameras else []
        likely = f"{counted(self.likely_tracks, 'other track' if self.tracks else 'track')} that may be theirs"
        certain = f"{counted(self.tracks, 'track')} {'with their name' if self.name else 'of the group'} and "
        painted = counted(self.repainted, "picture") if self.repainted else "any picture"
        lines = [
            self.name and f"the name, and {counted(self.samples, 'enrolled sample')}",
            f"{certain if self.tracks else ''}{likely}, in {' and '.join(places)}",
            self.groups and f"all of {_groups(self.groups)}",
            f"{counted(self.pictures, 'picture')} with their descriptors, and the face in {painted} of other people",
            self.reference_people and f"{self.reference_people} of the reference set's people",
            "their events, corrections, undo history and waiting webhooks, and any trained model",
            *self.cleared,
        ]
        return [str(line) for line in lines if line]

    def remaining(self) -> list[str]:
        """What stays, as lines for a reader."""
        lines = [
            *self.problems,
            self.files and f"your {counted(len(self.files), 'original file')}: {_some(self.files)}",
            self.cameras and f"whatever a recorder keeps of {_some(self.cameras)}",
            f"backups: {_some(self.backups)}" if self.backups else "any backups",
            "exports, subtitles and sidecars, and what webhooks and Home Assistant were sent",
            self.unconfigured
            and f"anything in {' or '.join(self.unconfigured)}, if you use one, until `watch` clears it; "
            "--config clears it at once",
            "salted hashes, and the times and boxes of the tracks, which keep the face out of a new scan",
            self.similar_people and f"{_some(self.similar_people)}, who may look alike; if it is them, forget the name",
            self.similar_groups and f"{_groups(self.similar_groups)}, which may look alike; if it is them, use --group",
            self.unsearched
            and f"{counted(self.unsearched, 'track')} of other people, not searched for an untracked face; "
            "--thorough searches all",
        ]
        return [str(line) for line in lines if line]


def _groups(ids: Sequence[int]) -> str:
    return f"group{'s' if ids[1:] else ''} {_some(ids)}"


def _some(items: Sequence[object]) -> str:
    more = f" and {len(items) - LISTED:,} more" if items[LISTED:] else ""
    return ", ".join(map(str, items[:LISTED])) + more
