"""Takes a class's hand-ins to their marks: reads them, has each run, judges, and writes."""

import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event
from zlib import crc32

from cardlib.course.exercises.contest import league_page
from cardlib.errors import N_, InputError
from cardlib.locale import _, explain, language, listed, ngettext, number, speaking
from cardlib.pages.child import ChildLimits
from carte.grading.files import OUR_PAGE, HandedFile, handed_files
from carte.grading.key import MarkingKey, course_key, lab_of, named_key, titles
from carte.grading.marking import SEATS, Examiner, PupilMarks
from carte.grading.pupils import PupilFiles, by_pupil
from carte.grading.results import ResultFiles, feedback_pages, marks_csv
from carte.grading.runner import MOST_LOOPS, PupilTask
from carte.grading.running import LIMITS, NotebookRecord, run_notebook

MOST_FILES_MARKED = 4  # for one pupil
_AT_ONCE = 4


def grade(
    source: Path,
    csv: Path,
    key_file: Path | None,
    report: Callable[[str], object],
    limits: ChildLimits = LIMITS,
) -> None:
    """Marks a folder or a ZIP, and writes the results. `report` is given each line of progress."""
    among_them = key_file if key_file and key_file.is_file() else None
    pupils = by_pupil(handed_files(source, among_them), titles(among_them))
    if not pupils:
        raise InputError(N_("There are no hand-ins in {path}."), path=source)
    if key_file:
        key = named_key(key_file, language())
    else:
        key = course_key((pupil.files for pupil in pupils), language())
    files = ResultFiles(csv)
    # The league's deals come from the hand-ins, so that no pupil can know them in advance.
    code = "".join(file.code for pupil in pupils for file in pupil.files)
    examiner = Examiner(key, league_seed=crc32(code.encode()))
    report(
        ngettext(
            "Marking “{title}” for {n} pupil…",
            "Marking “{title}” for {n} pupils…",
            len(pupils),
            title=key.title,
        )
    )
    marked: list[PupilMarks] = []
    with closing(_mark_all(pupils, examiner, limits)) as results:
        for marks in results:
            marked.append(marks)
            score = f"{number(marks.right)}/{number(marks.total)}"
            see = _("(see the notes)") if marks.all_notes else ""
            report(f"[{len(marked)}/{len(pupils)}] {marks.name}: {score} {see}".rstrip())
    league, left_out = None, sum(not marks.strategy for marks in marked)
    if examiner.has_league:
        league = league_page(examiner.league(marked), SEATS, OUR_PAGE, left_out)
    for line in files.write(marks_csv(marked), feedback_pages(marked, key.title), league):
        report(line)
    report(_("The marks are in {path}.", path=files.csv))
    report(_("Each pupil has a page in {path}.", path=files.feedback))
    if league:
        report(_("The league is in {path}.", path=files.league))


def _mark_all(
    pupils: Sequence[PupilFiles], examiner: Examiner, limits: ChildLimits
) -> Generator[PupilMarks, None, None]:
    """Yields each pupil's marks in turn, while the next notebooks run."""
    key, code, cancelled = examiner.key, language(), Event()
    slowest = max(batch.seconds or 0 for batch in examiner.batches)
    limits = replace(
        limits,
        seconds=limits.seconds + slowest,
        seconds_in_all=limits.seconds_in_all + MOST_LOOPS * slowest,
    )
    task = PupilTask((), {}, key.handed_out, examiner.batches, code, limits.seconds_in_all)

    def run(pupil: PupilFiles) -> dict[HandedFile, NotebookRecord]:
        scripts = (file for file in pupil.files if file.is_script and file.stem.isidentifier())
        own = replace(task, modules={f"{file.stem}.py": file.code for file in scripts})
        with speaking(code):
            return {
                file: run_notebook(replace(own, cells=file.cells), limits, cancelled)
                for file in _to_mark(pupil, key)
            }

    pool = ThreadPoolExecutor(min(_AT_ONCE, os.cpu_count() or 1))
    try:
        for pupil, records in zip(pupils, pool.map(run, pupils), strict=True):
            yield _best_marks(pupil, records, examiner)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _to_mark(pupil: PupilFiles, key: MarkingKey) -> list[HandedFile]:
    """Chooses the files that may be this lab. A script counts only if there is no notebook."""
    distinct = {file.code: file for file in pupil.files if file.cells}.values()
    ranked = sorted(distinct, key=lambda file: -key.functions_in(file))
    fitting = [file for file in ranked if key.functions_in(file)]
    if not fitting:  # Its functions may all have other names.
        fitting = [file for file in ranked if lab_of(file) == key.lab or not lab_of(file)]
    return ([file for file in fitting if not file.is_script] or fitting)[:MOST_FILES_MARKED]


def _best_marks(
    pupil: PupilFiles, records: dict[HandedFile, NotebookRecord], examiner: Examiner
) -> PupilMarks:
    """Judges each version that a pupil handed in, and keeps the one with most cases right."""
    versions = {file: examiner.marks(file, record) for file, record in records.items()}
    best = max(versions, key=lambda file: versions[file].right, default=None)
    marks, notes = versions[best] if best else examiner.no_marks(), []
    if pupil.has_namesake:
        named = listed(file.name for file in pupil.files[:MOST_FILES_MARKED])
        notes.append(_("Another row has the same name. This one is for {files}.", files=named))
    if best and len(versions) > 1:
        said = _(
            "Of {count} notebooks, I marked the best: {name}.", count=len(versions), name=best.name
        )
        notes.append(said)
    # A file that is meant to be a notebook may be the later version, so it is always named.
    unused = [file for file in pupil.files if not best or (file.problem and file.is_notebook)]
    notes += [f"{file.name}: {_why_unused(file)}" for file in unused[:MOST_FILES_MARKED]]
    marks.name, marks.notes = pupil.name, [*notes, *marks.notes]
    if examiner.has_league and not marks.strategy:
        marks.notes.append(_("With no strategy that plays every hand, it is not in the league."))
    return marks


def _why_unused(file: HandedFile) -> str:
    if file.problem:
        return explain(file.problem)
    return _("This is lab {lab}, which is not the one being marked.", lab=lab_of(file))
