"""Puts the error of a notebook's cell into plain words, for `carte check` and `carte grade`."""

import re
import sys
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from cardlib.errors import N_, InputError
from cardlib.locale import _, explain

# Plain words for a syntax error, by the first pattern that fits Python's own message.
_SYNTAX_SLIPS = {
    "non-printable character": N_(
        "There is an invisible character here, such as a no-break space. Type the line again."
    ),
    "invalid character '[“”‘’«»]'": N_('Python takes only straight quotation marks, as in "7D".'),
    "invalid syntax|never closed|unmatched|does not match|unterminated": N_(
        "Python can't read this. Look for a missing comma, bracket or quotation mark. ({error})"
    ),
    "": N_("Python can't read this: {error}."),
}


def in_plain_words(error: BaseException) -> str:
    """Explains an error to somebody who may not know Python."""
    match error:
        case InputError():
            return explain(error)
        case IndentationError():
            return _("The spaces at the start of the line do not fit the lines round it.")
        case SyntaxError():
            slips = (slip for sign, slip in _SYNTAX_SLIPS.items() if re.search(sign, error.msg))
            return _(next(slips), error=error.msg.rstrip("?."))
        case NameError(name=str(name)):
            return _("“{name}” is not defined. Check its spelling, and import it above.", name=name)
        case ModuleNotFoundError(name=str(name)):
            return _("The module “{name}” is not installed.", name=name)
        case ImportError(name=str(module)) if module in sys.modules and (
            found := re.search("name '(.+?)'", str(error))
        ):
            return _lacks(sys.modules[module], found[1])
        case AttributeError(name=str(name), obj=type() | ModuleType() as owner):
            return _lacks(owner, name)
        case TypeError() if found := re.search(
            r"(\w+)(?:.__init__)?\(\).*unexpected.*? '(\w+)'", str(error)
        ):
            return _("{call}(…) takes no “{name}”.", call=found[1], name=found[2])
        case FileNotFoundError(filename=str(name)):
            return _("I can't find the file “{name}”.", name=name)
        case EOFError():
            return _("It waits for input(), and nobody is there to type.")
        case SystemExit():
            return _("It stops Python.")
    said = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return _("Python says: {error}", error=said.rstrip(".") + ".")


def _lacks(owner: Any, name: str) -> str:
    """Says that a module or a class has no such name, and suggests the nearest one."""
    lacking = _("There is no “{name}” in {module}.", name=name, module=owner.__name__)
    names = {one.lower(): one for one in dir(owner) if not one.startswith("_")}
    near = get_close_matches(name.lower(), names, n=1)
    return " ".join([lacking, *(_("Did you mean “{name}”?", name=names[one]) for one in near)])
