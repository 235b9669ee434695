"""Listing, naming and correcting people. A correction outranks any score, outlives re-indexing, and can be undone."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import islice

from streamproc.api.base import Base
from streamproc.errors import UsageError
from streamproc.grouping_types import Change, Group, Match, Suggestion
from streamproc.library import appearances, history, review
from streamproc.library import groups as stored_groups
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.types import Appearance, Person


class People(Base):
    def people(self) -> list[Person]:
        """Everyone who is enrolled, hidden or not, in order of name."""
        self._switch_if_asked()
        with open_library(self.folder) as db:
            return appearances.summary(db, stored_people.sample_counts(db))

    def person(self, name: str) -> Person:
        """Raises `UnknownPersonError`."""
        self._switch_if_asked()
        with open_library(self.folder) as db, db.reading():
            stored = stored_people.name_of(db, stored_people.person_id(db, name))
            return appearances.summary(db, {stored: stored_people.sample_counts(db)[stored]})[0]

    def groups(
        self, *, hidden: bool = False, unclear: bool = False, limit: int | None = None, offset: int = 0
    ) -> list[Group]:
        """The unknown people, the most seen first. `hidden` and `unclear` add those groups too."""
        self._switch_if_asked()
        self.update_groups()
        with open_library(self.folder) as db, db.reading():
            return stored_groups.listed(db, hidden, unclear, *_page(limit, offset))

    def group(self, group: int) -> Group:
        """The group with this id, or the one that it has become a part of. Raises `UnknownPersonError`."""
        self.update_groups()
        with open_library(self.folder) as db, db.reading():
            return stored_groups.described(db, stored_groups.resolve(db, group))

    def appearances_of(self, group: int) -> list[Appearance]:
        """Those of a group, in order of recording."""
        self.update_groups()
        with open_library(self.folder) as db:
            found = appearances.by_ids(db, stored_groups.members(db, stored_groups.resolve(db, group)))
        return sorted(found, key=lambda appearance: appearance.recorded)

    def update_groups(self) -> None:
        """Group the tracks that wait for it, as those of a library from before format 2 do. Usually none does."""
        with open_library(self.folder) as db:
            if stored_groups.has_backlog(db) and db.is_writable:
                from streamproc.library.grouping import catch_up

                catch_up(db)

    def review(self, name: str | None = None, *, limit: int | None = 50, offset: int = 0) -> list[Match]:
        """The uncertain matches, of one person or all, the least certain first. `confirm` or `reject` them."""
        self._switch_if_asked()
        with open_library(self.folder) as db:
            person = None if name is None else stored_people.person_id(db, name)
            return review.matches(db, person, *_page(limit, offset))

    def suggestions(self, limit: int | None = 20, offset: int = 0) -> list[Suggestion]:
        """Groups that may be another group, or someone enrolled. `merge_groups`, `name_group` or `dismiss` them."""
        from streamproc.library.grouping import catch_up
        from streamproc.library.suggestions import suggestions

        _page(limit, offset)
        with open_library(self.folder) as db:
            if db.is_writable:
                catch_up(db)
            return list(islice(islice(suggestions(db), offset, None), limit))

    def history(self, limit: int | None = 50) -> list[Change]:
        """The changes that can be undone, the latest first."""
        with open_library(self.folder) as db:
            return history.latest(db, _page(limit, 0)[0])

    def name_group(self, group: int, name: str) -> Change:
        """Say who a group is, and enrol its best, most varied views. The name may be new or enrolled."""
        from streamproc.library import correcting

        return self._change(correcting.name_group, group, name)

    def confirm(self, appearance_id: int, name: str) -> Change:
        """Say who an appearance is. A good view that is new of them is enrolled."""
        from streamproc.library import correcting

        return self._change(correcting.confirm, appearance_id, name)

    def reject(self, appearance_id: int, name: str) -> Change:
        """Say that an appearance is not this person. Faces that are more like it than like them lose the name too."""
        from streamproc.library import correcting

        return self._change(correcting.reject, appearance_id, name)

    def merge_groups(self, group: int, into: int) -> Change:
        """Make one group of two, even if they were seen at once."""
        from streamproc.library import correcting

        return self._change(correcting.merge_groups, group, into)

    def split(self, appearance_ids: Iterable[int]) -> Change:
        """Take appearances from their group or person, and make a new group of them: the change's `group`."""
        from streamproc.library import correcting

        return self._change(correcting.split, list(appearance_ids))

    def dismiss(self, group: int, other: int | str) -> Change:
        """Say that a group is not another group, or not the person of that name."""
        from streamproc.library import correcting

        return self._change(correcting.dismiss, group, other)

    def hide(self, who: int | str, hidden: bool = True) -> Change:
        """Leave a group, or the person of that name, out of the lists and the review. `find` still has them."""
        from streamproc.library import correcting, editing

        if isinstance(who, str):
            return self._change(editing.hide, who, hidden)
        return self._change(correcting.hide_group, who, hidden)

    def rename(self, name: str, new_name: str) -> Change:
        """Correct a person's name."""
        from streamproc.library import editing

        return self._change(editing.rename, name, new_name)

    def merge(self, name: str, into: str) -> Change:
        """Make one person of two: the samples and corrections of `name` go to `into`."""
        from streamproc.library import editing

        return self._change(editing.merge, name, into)

    def set_birth_date(self, name: str, born: date | str | None) -> Change:
        """Rule out the footage from before this day, such as `2019-07-14`. None takes the date away."""
        from streamproc.library import editing

        return self._change(editing.set_birth_date, name, born)

    def undo(self, change: int | None = None) -> Change:
        """Take back the latest change, and give it. With an id, refuse unless that change is the latest."""
        from streamproc.library import undoing

        return self._change(undoing.undo, change)

    def _change(self, make: Callable[..., Change | None], *arguments: object) -> Change:
        from streamproc.library.grouping import catch_up

        self.update_groups()
        with open_library(self.folder) as db:
            with db.writing():
                change = make(db, *arguments) or history.latest(db, 1)[0]
            catch_up(db)
        return change


def _page(limit: int | None, offset: int) -> tuple[int, int]:
    """As SQLite takes them."""
    if not all(0 <= number < 2**63 for number in (limit or 0, offset)):
        raise UsageError("A limit or an offset must be 0 or more.")
    return -1 if limit is None else limit, offset
