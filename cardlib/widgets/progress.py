"""A learner's progress: small versioned records in the browser. `docs/formats.md` lists them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from cardlib.quiz import Difficulty, Rule, Ticket
from cardlib.widgets.live import page

VERSION = 1
RECENT = 5  # mastery looks at this many answers
MAX_MISTAKES = 50
_MAX_NUMBER = 10**12

_TICKET = {
    "rule": frozenset(rule.name for rule in Rule),
    "seed": int,
    "difficulty": frozenset(map(int, Difficulty)),
}
# A shape is a type, a set of allowed values, [the shape of each item] or {key: shape}.
SHAPES: Mapping[str, Mapping[str, Any]] = {
    "lesson": {"done": int, "total": int, "parts": [str]},
    "quiz": {"seed": int, "at": int, "answers": [{"answer": str, "right": bool}]},
    "mastery": {
        "streak": int,
        "best_streak": int,
        "rules": [{"rule": _TICKET["rule"], "asked": int, "right": int, "recent": [bool]}],
        "mistakes": [_TICKET],
    },
    "trainer": {"mode": str, "clock": bool, "ticket": _TICKET, "answers": [str]},
}


class Observer(Protocol):
    """Hears of progress as it is made, before the learner sees it."""

    def ticked(self, lesson: int, part: str) -> None: ...

    def answered(self, ticket: Ticket, right: bool) -> None: ...


observers: list[Observer] = []


def fits(value: object, shape: object) -> bool:
    """Whether a value read from JSON has this shape."""
    if isinstance(shape, Mapping):
        return isinstance(value, dict) and all(fits(value.get(k), s) for k, s in shape.items())
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, frozenset):
        return type(value) in (str, int) and value in shape
    return type(value) is shape and not (isinstance(value, int) and not 0 <= value < _MAX_NUMBER)


def is_sound(key: str, record: object) -> bool:
    """Whether this is a whole record of the kind that its key names, as in "lesson:03"."""
    shape = SHAPES.get(key.partition(":")[0])
    return shape is not None and fits(record, {"version": frozenset({VERSION}), **shape})


def load(key: str) -> dict[str, Any]:
    """The record, or an empty one if it is missing or damaged."""
    record = page().load(key)
    return record if is_sound(key, record) else {}


def save(key: str, **fields: object) -> None:
    page().save(key, {"version": VERSION, **fields})


def ticket_record(ticket: Ticket) -> dict[str, object]:
    return {"rule": ticket.rule.name, "seed": ticket.seed, "difficulty": int(ticket.difficulty)}


def read_ticket(record: Mapping[str, Any]) -> Ticket:
    return Ticket(Rule[record["rule"]], record["seed"], Difficulty(record["difficulty"]))


@dataclass(frozen=True)
class Checklist:
    """The parts of one lesson (its levels, its quiz), and which of them are done."""

    lesson: int
    parts: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"lesson:{self.lesson:02}"

    def done(self) -> set[str]:
        return set(load(self.key).get("parts", []))

    def tick(self, part: str) -> None:
        for observer in observers:
            observer.ticked(self.lesson, part)
        done = self.done() | {part}
        save(self.key, done=len(done & {*self.parts}), total=len(self.parts), parts=sorted(done))


def mastery() -> dict[str, Any]:
    return load("mastery") or {"streak": 0, "best_streak": 0, "rules": [], "mistakes": []}


def record_answer(ticket: Ticket, right: bool) -> None:
    """Count an answer toward its rule and the streak. A mistake is kept until it is put right."""
    for observer in observers:
        observer.answered(ticket, right)
    record = mastery()
    tally = next((tally for tally in record["rules"] if tally["rule"] == ticket.rule.name), None)
    if tally is None:
        tally = {"rule": ticket.rule.name, "asked": 0, "right": 0, "recent": []}
        record["rules"].append(tally)
    tally["asked"] += 1
    tally["right"] += right
    tally["recent"] = [*tally["recent"], right][-RECENT:]
    record["streak"] = record["streak"] + 1 if right else 0
    record["best_streak"] = max(record["best_streak"], record["streak"])
    this = ticket_record(ticket)
    others = [mistake for mistake in record["mistakes"] if mistake != this]
    record["mistakes"] = others if right else [*others, this][-MAX_MISTAKES:]
    save("mastery", **record)
