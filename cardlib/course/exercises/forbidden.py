"""Recognises the functions that would do an exercise for the learner, however they are wrapped."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from inspect import getattr_static
from types import BuiltinFunctionType, CodeType, FunctionType, MethodDescriptorType, MethodType
from typing import Any

from cardlib.errors import N_, InputError

_Cached: Any = type(cache(len))
_BUILT_IN = BuiltinFunctionType | MethodDescriptorType


def _layers(function: Any) -> Iterator[Any]:
    """Yields a function, then each that it wraps as a partial, method, property or decorator."""
    seen = set()
    while function is not None and id(function) not in seen:
        seen.add(id(function))
        yield function
        if isinstance(function, partial | cached_property):
            function = function.func
        elif isinstance(function, MethodType):
            function = function.__func__
        elif isinstance(function, property):
            function = function.fget
        else:
            function = getattr_static(function, "__wrapped__", None)


def innermost(function: object) -> Any:
    """Returns the function that does the work, inside any wrappers."""
    return [function, *_layers(function)][-1]


def is_library(module: object) -> bool:
    """Whether this is the name of one of the library's modules."""
    return str(module).partition(".")[0] == "cardlib"


class ForbiddenCalls:
    """The functions that a learner's may not be or call."""

    def __init__(self, functions: Iterable[object] = ()) -> None:
        self._functions = tuple(functions)
        self.codes: dict[int, str] = {}  # names, by the id of a code object, which is slow to hash
        self._built_in: set[tuple[object, str]] = set()
        for function in map(innermost, self._functions):
            if isinstance(function, FunctionType):
                self._add(function.__code__, _public_name(function))
            elif isinstance(function, _BUILT_IN):
                self._built_in.add(_built_in_key(function))
            else:
                problem = N_("“forbidden” takes functions with no brackets, like {example}.")
                raise InputError(problem, example="[primiera.points, sorted]")

    def _add(self, code: CodeType, name: str) -> None:
        """Adds a function's code, and that of the functions which it makes and may return."""
        self.codes[id(code)] = name
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self._add(constant, name)

    @property
    def has_built_in(self) -> bool:
        return bool(self._built_in)

    def name_of(self, function: object) -> str:
        """Returns the function's name if it is forbidden, and otherwise ""."""
        if isinstance(function, _BUILT_IN):
            return function.__name__ if _built_in_key(function) in self._built_in else ""
        return self.codes.get(id(getattr(function, "__code__", None)), "")

    def empty_caches(self, function: object) -> None:
        """Empties the caches that the function can reach, since a cached result makes no call."""
        waiting, seen = [function, *self._functions] if self._functions else [], set()
        while waiting:
            for layer in _layers(waiting.pop()):
                if id(layer) in seen:
                    break
                seen.add(id(layer))
                if isinstance(layer, _Cached):
                    layer.cache_clear()
                elif isinstance(layer, FunctionType) and not is_library(layer.__module__):
                    waiting += filter(callable, _reached_by(layer))


def _public_name(function: FunctionType) -> str:
    """Names a game's function as a notebook does, since the learner's own may share `score`."""
    game = re.match(r"cardlib\.(primiera|scopa)\b", function.__module__ or "")
    is_top_level = function.__qualname__ == function.__name__
    return f"{game[1]}.{function.__name__}" if game and is_top_level else function.__name__


def _built_in_key(function: Any) -> tuple[object, str]:
    """Identifies a built-in by name, since `cards.sort` is a new object at each use."""
    return getattr(function, "__module__", None), function.__qualname__


def _reached_by(function: FunctionType) -> Iterator[object]:
    """Yields the values that a function names: its globals, closure and defaults."""
    codes = [function.__code__]
    for code in codes:
        codes += (one for one in code.co_consts if isinstance(one, CodeType))
        yield from map(function.__globals__.get, code.co_names)
    yield from function.__defaults__ or ()
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a cell that is not filled yet
            yield cell.cell_contents
