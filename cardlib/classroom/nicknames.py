"""A nickname as a pupil types it, made fit for a list."""

import unicodedata

from cardlib.errors import N_, InputError

MAX_LENGTH = 20
# Controls, and the invisible marks that hide text or turn it round.
_UNSEEN = ("Cc", "Cf", "Cs")


def read_nickname(typed: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    nickname = " ".join(
        "".join(char for char in spaced if unicodedata.category(char) not in _UNSEEN).split()
    )
    if not nickname:
        raise InputError(N_("Type a nickname first."))
    if len(nickname) > MAX_LENGTH:
        raise InputError(N_("That is too long. Use {limit} letters or fewer."), limit=MAX_LENGTH)
    return nickname
