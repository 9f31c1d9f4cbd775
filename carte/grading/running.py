"""Has a pupil's notebook run in a child process, and starts it again past whatever ends it."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from cardlib.course.exercises.outcomes import MOST_SHOWN
from cardlib.pages.child import ChildLimits, run_child
from carte.grading.runner import MOST_VERSIONS, Batch, PupilTask

LIMITS = ChildLimits(seconds=20, megabytes=1000, seconds_in_all=300, megabytes_written=50)
MOST_STOPPED_STATEMENTS = 5

# Other variables may hold the teacher's passwords.
_PASSED_ON = (
    *("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX", "HOME"),
    *("LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "APPDATA", "USERPROFILE", "CONDA_PREFIX"),
)
_SET = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


@dataclass
class BatchRecord:
    """What became of one batch of calls, with one version of the pupil's function."""

    function: str = ""  # its name in the notebook, or "" if there is none
    cell: int = 0  # where it is defined, if it has other versions or that cell can't be read
    is_written: bool = False  # whether it is more than the empty function that was handed out
    outcomes: list[Any] = field(default_factory=list)  # as JSON, unchecked
    stopped: str = ""  # why the process ended before the batch did


@dataclass
class NotebookRecord:
    """What a pupil's process said. None of it is trusted to be more than data."""

    batches: list[list[BatchRecord]]  # for each batch, each version of its function
    broken: dict[tuple[int, int], str] = field(default_factory=dict)  # causes, by cell and line
    gave_up: str = ""  # why no function was reached


def run_notebook(task: PupilTask, limits: ChildLimits, cancelled: Event) -> NotebookRecord:
    """Runs the task. A statement or a function that ends the process is passed over next time."""
    record = NotebookRecord([[BatchRecord()] for _batch in task.batches])
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | _SET
    while task.first_batch < len(task.batches) and not cancelled.is_set():
        lines, ended = run_child("carte.grading.runner", task, limits, environment, None, cancelled)
        match _read(lines, task.batches, task.first_batch, record):
            case ["done"]:
                break
            case ["function" | "outcome", int(batch), *_rest]:
                record.batches[batch][-1].stopped = ended
                before = task.first_version if batch == task.first_batch else 0
                done = max(before + 1, len(record.batches[batch]))
                task = replace(task, first_batch=batch, first_version=done)
                if done >= MOST_VERSIONS:
                    task = replace(task, first_batch=batch + 1, first_version=0)
            case ["statement", int(place), int(cell), int(line)] if (
                place not in task.skipped and len(task.skipped) < MOST_STOPPED_STATEMENTS
            ):
                record.broken[cell, line] = ended
                task = replace(task, skipped=task.skipped | {place})
            case _:
                record.gave_up = ended
                break
    return record


def _read(lines: bytes, batches: Sequence[Batch], first: int, record: NotebookRecord) -> Any:
    """Adds a process's lines to the record, and returns the last that made sense."""
    last, to_do = None, range(first, len(batches))
    for text in lines.splitlines():
        with suppress(ValueError, RecursionError):
            match line := json.loads(text):
                case ["broken", int(cell), int(number), str(cause)]:
                    record.broken[cell, number] = " ".join(cause[: 2 * MOST_SHOWN].split())
                case ["function", int(batch), str(name), int(cell), written] if batch in to_do:
                    earlier = [one for one in record.batches[batch] if one.function]
                    version = BatchRecord(name[:MOST_SHOWN], cell, bool(written))
                    record.batches[batch] = [*earlier[: MOST_VERSIONS - 1], version]
                case ["outcome", int(batch), Mapping() as outcome] if batch in to_do:
                    if len(outcomes := record.batches[batch][-1].outcomes) < batches[batch].size:
                        outcomes.append(outcome)
                case ["statement", _, _, _] | ["done"]:
                    pass
                case _:
                    continue
            last = line
    return last
