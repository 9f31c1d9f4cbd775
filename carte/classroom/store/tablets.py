"""Which pupil is at each tablet. A tablet is any browser, known by the token in its cookie."""

import time

from cardlib.errors import N_, InputError
from cardlib.widgets.nicknames import name_key, namesakes
from cardlib.work.records import Pupil
from carte.classroom.database.connection import Database, StorageError
from carte.classroom.store.activities import Activities
from carte.classroom.store.classes import Classes
from carte.classroom.store.pupils import NameTakenError, Pupils, pupil_in

IDLE_SECONDS = 10 * 60  # a tablet that has lain so long may be in other hands
CLOCK_SLACK_SECONDS = 30  # a time server's corrections are smaller
_USE_NOTED_EVERY_SECONDS = 10

_AT_TABLETS = "SELECT pupils.* FROM tablets JOIN pupils ON id = pupil_id WHERE tablets.class_id = ?"


class Tablets:
    """Signs pupils in and out, and knows when a tablet may have changed hands.

    The column `confirmed` holds the time of a tablet's last use, or 0 once it is signed out.
    """

    def __init__(
        self, database: Database, classes: Classes, pupils: Pupils, activities: Activities
    ) -> None:
        self._database, self._classes = database, classes
        self._pupils, self._activities = pupils, activities
        self._unsaved_uses: dict[str, float] = {}  # the times that the disk refused, by token
        self._newcomers: set[str] = set()  # tokens whose pupil has joined, and not signed in since
        self._moved_at: dict[str, float] = {}  # when each tablet's pupil signed in at another
        self._left_at: dict[str, str] = {}  # the token that a pupil gave up, by their code

    # Signing in and out

    def join(self, token: str, nickname: str) -> None:
        """Adds a pupil to the current class, and signs them in at this tablet."""
        with self._database.transaction():
            current, holder = self._classes.current(), self.pupil_at(token)
            if holder and name_key(holder.name) == name_key(nickname):  # a second tap
                return
            if current.is_locked:
                raise InputError(N_("The room is locked. Ask your teacher to let you in."))
            taken = {name_key(one.name): one.name for one in self._pupils.of_class(current.id)}
            # Where pupils come back, a second Ada is most likely the first, on another tablet.
            if current.is_kept and name_key(nickname) in taken:
                raise NameTakenError(taken[name_key(nickname)])
            name = next(name for name in namesakes(nickname) if name_key(name) not in taken)
            self.sign_in(token, self._pupils.add(current.id, name))
            self._newcomers.add(token)

    def sign_in(self, token: str, pupil: Pupil) -> None:
        """Puts a pupil at this tablet, in place of its last pupil and of their last tablet."""
        last = self.last_pupil_at(token)
        with self._database.transaction():
            query = "SELECT token FROM tablets WHERE pupil_id = ? AND confirmed"
            left = [row["token"] for row in self._database.run(query, pupil.id)]
            self._database.run("DELETE FROM tablets WHERE pupil_id = ?", pupil.id)
            self._database.run(
                "REPLACE INTO tablets (token, class_id, pupil_id, confirmed) VALUES (?, ?, ?, ?)",
                token,
                pupil.class_id,
                pupil.id,
                time.time(),
            )
            self._database.remember("last used", time.time())
            self._activities.note_takers()
        if last and not last.is_listed:
            self._left_at[last.code] = token
        self._left_at.pop(pupil.code, None)
        self._moved_at |= dict.fromkeys(left, time.time())
        self._moved_at.pop(token, None)
        self._newcomers.discard(token)
        self._unsaved_uses.pop(token, None)

    def has_moved(self, token: str) -> bool:
        """Tells whether this tablet has just lost its pupil, who signed in at another."""
        return time.time() - self._moved_at.get(token, 0) < IDLE_SECONDS

    def sign_out(self, token: str) -> None:
        """Signs a tablet's pupil out. One from the teacher's list then needs their code.

        Any other pupil may have no slip, so the tablet still offers their name after a stray tap.
        """
        if (pupil := self.last_pupil_at(token)) and pupil.is_listed:
            self._database.run("DELETE FROM tablets WHERE pupil_id = ?", pupil.id)
        else:
            self.ask_again(token)

    def ask_again(self, token: str) -> None:
        """Makes a tablet ask whether its last pupil is there."""
        self._database.run("UPDATE tablets SET confirmed = 0 WHERE token = ? AND confirmed", token)

    # Time since the last use

    def note_use(self, token: str) -> bool:
        """Notes that somebody has touched a tablet. Returns False if it must first ask who."""
        if self.is_in_doubt(token):
            return False
        if (now := time.time()) - self._last_use(token) >= _USE_NOTED_EVERY_SECONDS:
            try:
                self._database.write_unsynced(
                    "UPDATE tablets SET confirmed = ? WHERE token = ? AND confirmed", now, token
                )
            except StorageError:
                self._unsaved_uses[token] = now
        return True

    def is_in_doubt(self, token: str) -> bool:
        """Tells whether a tablet is signed out, or has lain long enough to have changed hands."""
        return not -CLOCK_SLACK_SECONDS <= time.time() - self._last_use(token) < IDLE_SECONDS

    def may_show_code(self, token: str) -> bool:
        """Tells whether a tablet may show its pupil's personal code.

        Only a pupil who has just joined there may see it, since anybody can tap "Yes, it's me".
        """
        return token in self._newcomers and not self.is_in_doubt(token)

    def may_see_code(self, pupil_id: int) -> bool:
        """Tells whether this pupil is at a tablet that may show their personal code."""
        rows = self._database.run("SELECT token FROM tablets WHERE pupil_id = ?", pupil_id)
        return any(self.may_show_code(row["token"]) for row in rows.fetchall())

    def _last_use(self, token: str) -> float:
        """Returns when a tablet was last used, or 0 if it is signed out."""
        query = "SELECT max(confirmed) FROM tablets WHERE class_id = ? AND token = ?"
        (saved,) = self._database.run(query, self._classes.current().id, token).fetchone()
        return max(float(saved), self._unsaved_uses.get(token, 0)) if saved else 0

    def last_uses(self) -> dict[str, float]:
        """Returns when each tablet that is signed in was last used, by its token."""
        rows = self._database.run("SELECT token, confirmed FROM tablets WHERE confirmed")
        return {token: max(saved, self._unsaved_uses.get(token, 0)) for token, saved in rows}

    # Who is where

    def pupil_at(self, token: str) -> Pupil | None:
        """Finds the pupil who has said, in this lesson, that they are at this tablet."""
        return next(iter(self._select("token = ? AND confirmed", token)), None)

    def last_pupil_at(self, token: str) -> Pupil | None:
        """Finds who in the current class used a tablet last. Somebody else may hold it now."""
        return next(iter(self._select("token = ?", token)), None)

    def earlier_pupils_at(self, token: str) -> list[Pupil]:
        """Lists who may come back to a tablet with no code, starting with its last pupil.

        In a class for one day, those with no slip who handed the tablet on may come back too.
        """
        current = self._classes.current()
        pupils = [] if current.is_kept else self._pupils.of_class(current.id)
        left = [pupil for pupil in pupils if self._left_at.get(pupil.code) == token]
        return [*self._select("token = ?", token), *reversed(left)]

    def present(self) -> list[Pupil]:
        """Lists the pupils who have come to this lesson, in the register's order."""
        return self._select("confirmed ORDER BY id")

    def _select(self, condition: str, *values: object) -> list[Pupil]:
        query, class_id = f"{_AT_TABLETS} AND {condition}", self._classes.current().id
        return [pupil_in(row) for row in self._database.run(query, class_id, *values)]
