"""Telling when a camera gives pictures, and when it does not."""

from dataclasses import dataclass, field
from uuid import uuid4

from streamproc.settings import live


@dataclass
class Spell:
    start: float
    end: float
    problem: str | None
    key: str = field(default_factory=lambda: uuid4().hex)
    revision: int = 0


class Spells:
    """One follows another without a gap. A spell with a problem begins at the last picture."""

    def __init__(self, now: float) -> None:
        self.current: Spell | None = None
        """None until the first attempt has an outcome."""
        self._began = self._waiting_since = now

    def advance(self, now: float, pictures: tuple[float, float] | None, problem: str | None) -> Spell | None:
        """`pictures` are the times of the first and last since the previous call. Gives the spell that ended."""
        spell = self.current
        if pictures or problem:
            self._waiting_since = now
        elif now - self._waiting_since > live.NO_PICTURE_S:
            problem = "sends no picture that can be decoded; set it to H.264 or H.265, with a key frame every 2 s"
        if pictures and (not spell or spell.problem):
            self.current = Spell(*pictures, None)
        elif pictures and spell:
            spell.end = max(spell.end, pictures[1])
        elif problem and (not spell or spell.problem != problem):
            self.current = Spell(spell.end if spell else self._began, now, problem)
        elif spell and spell.problem:
            spell.end = now
        if spell and self.current and self.current is not spell:
            spell.end = self.current.start = max(spell.start, self.current.start)
            return spell
        return None
