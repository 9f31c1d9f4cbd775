"""Works out whose each file is, from the names that Moodle, Classroom and pupils give to files.

Files are taken as one pupil's only if Moodle or a folder says so. Two files that merely have
the same name in them get a row each, since a class may have two Annas.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from unicodedata import normalize

from carte.grading.files import HandedFile

# Moodle writes this as a folder, or before the file's own name. Since 4.1 it has no last "_" as a
# folder, and a group that has no number is the default one.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_+(?P<id>\d+))?_+assignsubmission_[a-z]+(?:_(?P<rest>.*))?")
_NO_NAME = (
    r"(?:copy of|copia di)|cop(?:y|ia) ?\d*|untitled\d*|senza titolo|finale?|new|v\d+"
    r"|(?:lab|laboratorio|lesson|lezione|notebook|homework|compit[oi])[ _.-]*\d*"
)
_COURSE_FOLDERS = {"en", "it", "apps", "notebooks", "ti-vitti-notebooks"}
_MOST_LETTERS = 100


@dataclass(frozen=True)
class PupilFiles:
    """All that one pupil handed in."""

    name: str
    files: tuple[HandedFile, ...]
    has_namesake: bool = False


def by_pupil(files: Sequence[HandedFile], titles: Iterable[str]) -> list[PupilFiles]:
    """Groups the files, in the order of the pupils' names. `titles` are what the lab is called."""
    from_moodle: dict[tuple[str, str], list[HandedFile]] = defaultdict(list)
    others = []
    for file in files:
        if match := next(filter(None, map(_MOODLE.fullmatch, file.place)), None):
            own_name = match["rest"] if match.string == file.name and match["rest"] else file.name
            from_moodle[match["name"], match["id"] or ""].append(replace(file, place=(own_name,)))
        elif not file.name.lower().endswith(".csv"):  # It may be the last run's marks.
            others.append(file)
    found = [PupilFiles(name, tuple(own)) for (name, _id), own in sorted(from_moodle.items())]
    others.sort(key=lambda file: (file.place[:-1], file.stem))  # "Bo" before "Bo (1)"
    found += _by_folder_or_name(others, titles)
    tidy = [replace(pupil, name=_tidy(pupil.name)) for pupil in found]
    return list(_told_apart(sorted(tidy, key=lambda pupil: _for_sorting(pupil.name))))


def _by_folder_or_name(files: list[HandedFile], titles: Iterable[str]) -> Iterator[PupilFiles]:
    names = _names_in(files, titles)
    levels = zip(*(file.place[:-1] for file in files), strict=False)
    shared = len([*takewhile(lambda level: len(set(level)) == 1, levels)])  # folders round them all
    folders: dict[str, list[HandedFile]] = defaultdict(list)
    for file in files:
        own = (name for name in file.place[shared:-1] if name not in _COURSE_FOLDERS)
        folders["/".join(dict.fromkeys(own))].append(file)
    is_by_folder = len(folders.get("", ())) < len(folders.keys() - {""})
    is_alone = len(files) == 1
    for folder, inside in folders.items():
        written = {names[file] for file in inside if file.is_notebook} - {""}
        if folder and len(written) <= 1:
            yield PupilFiles(folder if is_by_folder else min(written, default=folder), (*inside,))
            continue
        for file in inside:
            if file.is_notebook or names[file] not in written:  # A PDF of a notebook is no pupil.
                name = names[file] or (file.place[shared - 1] if shared and is_alone else file.stem)
                yield PupilFiles("/".join(filter(None, [folder, name])), (file,))


def _names_in(files: list[HandedFile], titles: Iterable[str]) -> dict[HandedFile, str]:
    """Returns what is left of each file's name without the lab's, which may be nothing.

    Classroom puts " - " between the pupil and the teacher's title, which most files then share.
    """
    longest_first = sorted(titles, key=len, reverse=True)
    phrases = (r"[\W_]*".join(re.findall(r"[^\W_]+", title)) for title in longest_first)
    words = "|".join([*filter(None, phrases), _NO_NAME])
    no_name = re.compile(rf"(?<![^\W_])(?:{words})(?![^\W_])|\(\d*\)", re.IGNORECASE)
    pieces = {file: re.sub(r" ?\(\d+\)$", "", file.stem).split(" - ") for file in files}
    counts = Counter(piece for some in pieces.values() for piece in set(some))

    def name_in(file: HandedFile) -> str:
        left = [piece for piece in pieces[file] if no_name.sub("", piece).strip(" _-.")]
        rare = [piece for piece in left if counts[piece] <= max(1, len(files) / 2)]
        name = no_name.sub(" ", " ".join(rare or left)).replace("_", " ")
        return " ".join(name.split()).strip(" -.")

    return {file: name_in(file) for file in files}


def _tidy(name: str) -> str:
    """Takes out what would move a terminal's cursor, or turn the text round."""
    plain = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(plain.split())[:_MOST_LETTERS] or "?"


def _for_sorting(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFKD", name)).casefold()


def _told_apart(pupils: list[PupilFiles]) -> Iterator[PupilFiles]:
    """Numbers the second and later pupils of one name."""
    counts, taken = Counter(pupil.name.casefold() for pupil in pupils), set()
    for pupil in pupils:
        name, number = pupil.name, 1
        while name.casefold() in taken:
            name = f"{pupil.name} ({(number := number + 1)})"
        taken.add(name.casefold())
        yield PupilFiles(name, pupil.files, counts[pupil.name.casefold()] > 1)
