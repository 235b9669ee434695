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
    reference_people: int = field(default=0, compare=False)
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
    repainted: int | None = field(default=None, compare=False)
    """Other people's pictures in which the face was painted over; None in a dry run."""
    cleared: tuple[str, ...] = field(default=(), compare=False)
    """What else was emptied, in words: caches, Redis, the broker."""
    problems: tuple[str, ...] = field(default=(), compare=False)
    """What could not be reached, with the remedy."""

    @property
    def who(self) -> str:
        return self.name or "this person"

    def erased(self) -> list[str]:
        """What goes, as lines for a reader."""
        files, cameras = self.sources - len(self.cameras), len(self.cameras)
        places = _both(files and counted(files, "file"), cameras and counted(cameras, "camera"))
        tracks = _both(
            self.tracks and f"{counted(self.tracks, 'track')} {'with their name' if self.name else 'of the group'}",
            self.likely_tracks and f"{counted(self.likely_tracks, 'track')} that may be theirs",
        )
        lines = [
            self.name and f"the name, and {counted(self.samples, 'enrolled sample')}",
            f"{tracks}, in {places}" if tracks else "no track, since none is like them",
            self.groups and f"all of {_groups(self.groups)}",
            self.pictures and f"{counted(self.pictures, 'picture')}, with their descriptors",
            self.repainted is None and "the face in other people's pictures, and in the reference set",
            self.repainted and f"the face in {counted(self.repainted, 'picture')} of other people",
            self.reference_people and f"{self.reference_people} of the reference set's people",
            self.pictures and "any events, corrections, undo history and waiting webhooks of theirs",
            "any trained model, and the cameras' latest pictures",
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


def _both(*parts: object) -> str:
    return " and ".join(str(part) for part in parts if part)


def _groups(ids: Sequence[int]) -> str:
    return f"group{'s' if ids[1:] else ''} {_some(ids)}"


def _some(items: Sequence[object]) -> str:
    more = f" and {len(items) - LISTED:,} more" if items[LISTED:] else ""
    return ", ".join(map(str, items[:LISTED])) + more
