"""A Griffe extension that fits the docstrings to the reference."""

import re
from importlib import import_module
from typing import Any

import griffe

EXAMPLE = re.compile(r"^( *)>>> .*(?:\n.+)*", re.M)


class FitDocstrings(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        is_top_level = obj.is_module or (obj.is_function and obj.parent.is_module)
        if is_top_level and obj.filepath.suffix == ".pyi":
            # A stub has the types, but only the built module has the docstrings.
            module = import_module(obj.module.path)
            built = module if obj.is_module else getattr(module, obj.name)
            obj.docstring = griffe.Docstring(built.__doc__ or "", parent=obj)
        if obj.docstring:
            # Markdown would take a bare `>>>` for a quotation.
            obj.docstring.value = EXAMPLE.sub(r"\1```pycon\n\g<0>\n\1```", obj.docstring.value)
