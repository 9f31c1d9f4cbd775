"""Splits a notebook's code into statements, and chooses those to run before it is marked.

Each statement runs by itself, so one that fails costs only what depends on it.
"""

import ast
import builtins
import re
import symtable
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from textwrap import dedent
from typing import Any

from cardlib.course.needs import parsed
from cardlib.course.notebook import Cell

_REPORTS = {"check", "arena", "league", "watch"}
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# These magics run the code that follows them. Any other is left out.
_TIMING = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|(?<![^\n])([ \t]*)%time +")
_UNREADABLE = SyntaxError, ValueError, RecursionError, MemoryError
_STUBS = ("return ...", "...", "pass", "raise NotImplementedError", "raise NotImplementedError()")


@dataclass(frozen=True, eq=False)
class Statement:
    """One top-level statement of a cell, or the rest of a cell that Python can't read."""

    cell: Cell
    tree: ast.stmt
    slip: SyntaxError | None = None

    @property
    def line(self) -> int:
        return self.tree.lineno

    @cached_property
    def digest(self) -> str:
        """Identifies the statement, whatever its comments and spaces, without giving it away."""
        return sha256((self.cell.source if self.slip else ast.dump(self.tree)).encode()).hexdigest()

    @cached_property
    def _scopes(self) -> list[symtable.SymbolTable]:
        scopes = []
        with suppress(SyntaxError, ValueError):  # Running the statement will name the cause.
            scopes.append(symtable.symtable(ast.unparse(self.tree), "", "exec"))
        for scope in scopes:
            scopes += scope.get_children()
        return scopes

    @cached_property
    def gives(self) -> set[str]:
        """The notebook's variables that it sets."""
        symbols = (symbol for scope in self._scopes[:1] for symbol in scope.get_symbols())
        return {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}

    @cached_property
    def uses(self) -> set[str]:
        """The notebook's variables that it, or a function that it defines, may read."""
        symbols = (symbol for scope in self._scopes for symbol in scope.get_symbols())
        read = {one.get_name() for one in symbols if one.is_global() and one.is_referenced()}
        return read | self.gives if isinstance(self.tree, ast.AugAssign) else read

    @cached_property
    def changes(self) -> set[str]:
        """The variables whose values it may change, as `table[7] = 21` and `shuffle(deck)` do."""
        names: set[str] = set()
        for node in ast.walk(self.tree):
            match node:
                case ast.Global(declared):
                    names.update(declared)
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    names |= _roots([node]) & self.uses
                case ast.Expr(ast.Call(function, arguments)):
                    names |= _roots([function, *arguments]) & self.uses
        return names

    @property
    def is_definition(self) -> bool:
        return isinstance(self.tree, _DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.tree, ast.Import | ast.ImportFrom)

    @property
    def is_stub(self) -> bool:
        """Whether it defines a function that has nothing in it yet."""
        body = self.tree.body if isinstance(self.tree, ast.FunctionDef) else []
        return 0 < len(body) <= 2 and all(
            ast.unparse(step) in _STUBS or _is_docstring(step) for step in body
        )

    def calls(self, *names: str) -> list[ast.Call]:
        """Lists the calls of these functions that running the statement makes."""
        nodes = () if self.is_definition else ast.walk(self.tree)
        calls = (node for node in nodes if isinstance(node, ast.Call))
        return [call for call in calls if ast.unparse(call.func).split(".")[-1] in names]

    @property
    def is_report(self) -> bool:
        """Whether it checks a function or shows it playing, which marking has no need of."""
        return bool(self.calls(*_REPORTS))

    def run(self, names: dict[str, Any], compiler: Any) -> None:
        """Runs the statement. `compiler` is a `codeop.Compile`, which remembers `__future__`."""
        if self.slip:
            raise self.slip
        exec(compiler(ast.Module([self.tree], []), file_name(self.cell), "exec"), names)


def file_name(cell: Cell) -> str:
    """Returns the name under which a cell's lines appear in a traceback."""
    return f"cell {cell.number}"


def notebook_names() -> dict[str, Any]:
    """Returns the variables that a kernel starts with. Magics and displays do nothing here."""

    def nothing(*arguments: object, **options: object) -> None:
        return None

    class Shell:
        run_line_magic = run_cell_magic = system = nothing

    return {"__name__": "__main__", "display": nothing, "get_ipython": Shell}


def statements_in(cells: Iterable[Cell]) -> Iterator[Statement]:
    """Yields the statements of the code cells, in order."""
    for cell in (cell for cell in cells if cell.is_code):
        source = dedent(_TIMING.sub(lambda magic: magic[1] or "", cell.source))
        if source.lstrip().startswith("%%"):
            continue
        try:
            yield from _read(cell, source)
        except _UNREADABLE as error:
            slip = error if isinstance(error, SyntaxError) else SyntaxError(str(error))
            with suppress(*_UNREADABLE):  # A slip in `check(…)` must not cost the function above.
                yield from _read(cell, _above(source, slip.lineno or 1))
            yield Statement(cell, ast.Pass(lineno=slip.lineno or 1, col_offset=0), slip)


def _read(cell: Cell, source: str) -> list[Statement]:
    tree = parsed(source) or ast.parse(source)
    ast.unparse(tree)  # What is nested too deeply to read must fail now, as one cell.
    return [Statement(cell, one) for one in tree.body]


def _above(source: str, line: int) -> str:
    """Returns the code above the top-level statement that has this line."""
    lines = source.split("\n")[:line]
    starts = (place for place, text in enumerate(lines) if re.match(r"[^\s#]", text))
    return "\n".join(lines[: max(starts, default=0)])


def to_run(
    statements: Sequence[Statement], wanted: Collection[str], handed_out: Collection[str]
) -> list[Statement]:
    """Chooses what a pupil wrote, and whatever else that or the `wanted` functions depend on.

    `handed_out` has the digests of the teacher's statements. Many are slow demonstrations.
    """
    written = {name for one in statements if not one.is_stub for name in _defined_by(one)}
    # A pupil may write the function in a new cell, and leave the empty one below it.
    statements = [one for one in statements if not (one.is_stub and one.gives <= written)]
    functions = {name: one for one in statements if one.is_definition for name in one.gives}
    imported = (name for one in statements if one.is_import for name in one.gives)
    fixed = {*wanted, *functions, *imported}  # No statement is run just because it calls these.
    fixed |= vars(builtins).keys() - written

    def is_own(one: Statement) -> bool:
        is_star = one.is_import and not one.gives
        return is_star or not (one.digest in handed_out or one.is_report or one.calls("Exercise"))

    def sets(one: Statement) -> set[str]:
        if one.calls("Exercise"):  # `coins = Exercise("coins", …)` must not replace `def coins`.
            return one.gives - set(functions) | {"check"}  # which can't work without it
        if one.is_definition or one.is_report:
            return one.gives
        called = (functions[name] for name in one.uses & functions.keys() - set(wanted))
        return one.gives | one.changes.union(*(each.changes for each in called)) - fixed

    chosen = set(filter(is_own, statements))
    others = {one: sets(one) for one in statements if one not in chosen}
    needed = set(wanted).union(*(one.uses for one in chosen))
    while more := [one for one, names in others.items() if names & needed and one not in chosen]:
        chosen.update(more)
        needed.update(*(one.uses for one in more))
    return [one for one in statements if one in chosen]


def _defined_by(statement: Statement) -> set[str]:
    return set() if statement.calls("Exercise") else statement.gives


def _roots(nodes: Iterable[ast.AST]) -> set[str]:
    """Returns the variable at the start of each expression such as `table.piles[0]`."""
    names = set()
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            names.add(node.id)
    return names


def _is_docstring(step: ast.stmt) -> bool:
    return isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
