"""The forms by which a pupil joins: "Is this you?", a personal code, or a new nickname."""

import re
import time
from collections import deque
from typing import Any

from tornado.web import HTTPError

from cardlib.errors import N_, InputError
from cardlib.locale import _, explain, speaking
from cardlib.widgets.nicknames import MAX_TYPED, name_key, read_nickname
from cardlib.work.records import Pupil, alphabetical
from carte.classroom.codes import looks_like_a_code, spaced
from carte.classroom.database.connection import StorageError
from carte.classroom.name_lists import friendly_names
from carte.classroom.server.handlers import ClassPageHandler
from carte.classroom.server.limits import WRONG_CODES_A_MINUTE
from carte.classroom.store.pupils import NameTakenError
from carte.classroom.words import cannot_save


class WrongCodes:
    """Counts the wrong codes that each address has typed in the last minute."""

    def __init__(self) -> None:
        self._tries: deque[tuple[float, str]] = deque(maxlen=1000)

    def add(self, address: str) -> None:
        self._tries.append((time.monotonic(), address))

    def are_too_many(self, address: str) -> bool:
        since = time.monotonic() - 60
        tries = sum(when > since and who == address for when, who in self._tries)
        return tries >= WRONG_CODES_A_MINUTE


class FormHandler(ClassPageHandler):
    """The base of the pages that show a form and take what is typed in it."""

    def refuse(self, error: InputError, **typed: str) -> None:
        """Shows the form again with what was typed and why it was refused.

        A pupil is not told the details of a disk's failure, which name the teacher's files.
        """
        is_disk = isinstance(error, StorageError)
        with speaking(self.language()):
            problem = cannot_save() if is_disk else explain(error)
        self.form(503 if is_disk else 400, problem=problem, **typed)

    def form(self, status: int = 200, **context: Any) -> None:
        """Sends the form."""
        raise NotImplementedError


class JoinHandler(FormHandler):
    """Signs a pupil in, or out."""

    def get(self) -> None:
        self.give_pupil_token()
        if self.get_query_argument("with", "") == "other":
            self._sign_out()
        elif self._is_open():
            self.form(problem=self._why_signed_out())

    def _why_signed_out(self) -> str:
        """Explains the form to a pupil whose page closed because their code was used elsewhere."""
        if not self.store.tablets.has_moved(self.pupil_token):
            return ""
        with speaking(self.language()):
            return _(
                "Your code was typed on another tablet, so you are signed out here. "
                "If that wasn't you, tell your teacher."
            )

    def _sign_out(self) -> None:
        """Signs the pupil out, then redirects so that the browser's Back does not repeat it."""
        leaving = self.store.tablets.pupil_at(self.pupil_token)
        try:
            self.store.tablets.sign_out(self.pupil_token)
        except StorageError as error:
            return self.refuse(error)
        self.open_pages.redraw([leaving.id] if leaving else [])
        return self.redirect(f"/join?with=either&lang={self.language()}", status=303)

    def post(self) -> None:
        typed = {name: self.get_body_argument(name, "") for name in ("you", "code", "nickname")}
        if not self._is_open():
            return None
        before = self.store.tablets.pupil_at(self.pupil_token)
        if not before and (earlier := self._earlier_pupil(typed["nickname"])):
            problem = N_("That nickname has been used here. If it isn't yours, pick another.")
            return self.refuse(InputError(problem), you=str(earlier.id))
        try:
            self._admit(**typed)
        except InputError as error:
            return self.refuse(error, **typed)
        now = self.store.tablets.pupil_at(self.pupil_token)
        self.open_pages.redraw([pupil.id for pupil in (before, now) if pupil])
        return self.go_to("/")

    def _earlier_pupil(self, nickname: str) -> Pupil | None:
        """Finds who used this tablet under this nickname, and would lose their answers."""
        for pupil in self.store.tablets.earlier_pupils_at(self.pupil_token):
            unnumbered = re.sub(r" \(\d+\)$", "", pupil.name)  # "Ada (2)" had typed "Ada".
            if name_key(nickname) in (name_key(pupil.name), name_key(unnumbered)):
                return pupil
        return None

    def _is_open(self) -> bool:
        """Whether the pupil can join now. If not, this has sent a page that says why."""
        last = self.store.tablets.last_pupil_at(self.pupil_token)
        if self.store.classes.is_choosing:
            self.show("not_yet.html")
        elif not self.open_pages.can_admit(last.id if last else None):
            self.show("full.html", 503)
        else:
            return True
        return False

    def _admit(self, you: str, code: str, nickname: str) -> None:
        if not (token := self.pupil_token):
            self.give_pupil_token()
            raise InputError(
                N_("This browser must allow cookies to remember you. Allow them, and try again.")
            )
        # The form may have been on the screen since another class was here.
        named = self.get_body_argument("class", "")
        if not (named or you):  # "Is this you?" names a pupil instead
            raise InputError(N_("That page was out of date. Check the class, and join again."))
        if named and named != str(self.store.classes.current().id):
            raise InputError(N_("Another class is here now. Check its name before you join."))
        if you:
            if pupil := self._offered(you):
                self.store.tablets.sign_in(token, pupil)
        elif "code" in self.request.body_arguments or looks_like_a_code(nickname):
            # A code typed as a nickname must not end up on the board.
            self.store.tablets.sign_in(token, self._owner_of(code or nickname))
        else:
            try:
                self.store.tablets.join(token, read_nickname(nickname))
            except NameTakenError as taken:
                words = N_(
                    "“{name}” is already in this class. If that is you, type your code. "
                    "If not, pick another nickname."
                )
                raise InputError(words, **taken.details) from None

    def _offered(self, you: str) -> Pupil | None:
        """Finds the pupil with this id, if this tablet may sign them in with no code."""
        earlier = self.store.tablets.earlier_pupils_at(self.pupil_token)
        return next((pupil for pupil in earlier if str(pupil.id) == you), None)

    def _owner_of(self, typed: str) -> Pupil:
        wrong: WrongCodes = self.settings["wrong_codes"]
        address = str(self.request.remote_ip)
        if wrong.are_too_many(address):
            raise InputError(N_("Too many wrong codes. Wait a minute, then try again."))
        if (pupil := self.store.pupils.with_code(typed)) is None:
            wrong.add(address)
            raise InputError(N_("Nobody has that code. Check it, or ask your teacher."))
        if pupil.class_id != self.store.classes.current().id:
            raise InputError(N_("That code is for another class. Tell your teacher."))
        return pupil

    def form(self, status: int = 200, **context: Any) -> None:
        store, asked = self.store, self.get_query_argument
        context = {"you": "", "code": "", "nickname": "", "problem": ""} | context
        current = store.classes.current()
        last = self._offered(context["you"]) or store.tablets.last_pupil_at(self.pupil_token)
        is_first_sight = self.request.method == "GET" and not asked("with", "")
        if last and (is_first_sight or context["you"]):
            return self.show("is_it_you.html", status, pupil=last, school_class=current, **context)
        pupils = store.pupils.of_class(current.id)
        is_awaited = current.is_kept and len(pupils) > len(store.tablets.present())
        way = asked("with", "")
        if way not in ("code", "nickname", "any-name"):
            is_for_a_code = context["code"] or (is_awaited and not context["nickname"])
            way = "code" if is_for_a_code else "nickname"
        if way == "any-name" and self.request.method == "GET":
            with speaking(self.language()):
                (context["nickname"],) = friendly_names(1, (pupil.name for pupil in pupils))
        return self.show(
            "join.html",
            status,
            school_class=current,
            by_code=current.is_locked or way == "code",
            has_codes=bool(pupils),
            limit=MAX_TYPED,
            **context,
        )


class NicknameHandler(FormHandler):
    """Lets a pupil change nickname, and shows a newcomer their code."""

    def get(self) -> None:
        self.form()

    def post(self) -> None:
        typed, pupil = self.get_body_argument("nickname", ""), self._pupil()
        # The tablet may have changed hands since the form was shown.
        if pupil and str(pupil.id) == self.get_body_argument("you", "") and self._may_rename(pupil):
            try:
                if looks_like_a_code(typed):
                    raise InputError(N_("That looks like a code. Keep your code to yourself!"))
                self.store.pupils.rename(pupil, read_nickname(typed))
            except InputError as error:
                return self.refuse(error, nickname=typed)
            self.open_pages.redraw()
        return self.go_to("/")

    def _pupil(self) -> Pupil | None:
        """Returns the signed-in pupil, or None if the tablet may have changed hands."""
        token = self.pupil_token
        return None if self.store.tablets.is_in_doubt(token) else self.store.tablets.pupil_at(token)

    def _may_rename(self, pupil: Pupil) -> bool:
        return pupil.may_rename(self.store.classes.current())

    def form(self, status: int = 200, **context: Any) -> None:
        if (pupil := self._pupil()) is None:
            return self.go_to("/join")
        return self.show(
            "nickname.html",
            status,
            pupil=pupil,
            code=self.store.tablets.may_show_code(self.pupil_token) and spaced(pupil.code),
            is_free=self._may_rename(pupil),
            limit=MAX_TYPED,
            **{"nickname": pupil.name, "problem": ""} | context,
        )


class SlipsHandler(ClassPageHandler):
    """Shows the teacher the current class's codes, to print and cut out."""

    def get(self) -> None:
        if not self.is_teacher:
            raise HTTPError(403)
        current = self.store.classes.current()
        pupils = alphabetical(self.store.pupils.of_class(current.id))
        self.show("slips.html", school_class=current, pupils=pupils, spaced=spaced)
