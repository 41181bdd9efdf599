"""Jinja, set up to write large pages quickly.

Jinja makes a `Markup` object of every value that it prints, only to join them into one string. That was a third of a
page's time, so plain text and numbers that need no escaping are passed on as they are. Another third went on `a.b`,
which Jinja also tries as `a["b"]`. The built-in templates are given typed views, so in them it is only an attribute.
"""

from collections.abc import Collection, MutableMapping
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape


def escaped(value: object) -> str:
    """The same text as MarkupSafe's `escape` gives."""
    if type(value) is str:
        if not ("&" in value or "<" in value or ">" in value or "'" in value or '"' in value):
            return value
    elif type(value) is int:
        return str(value)
    elif type(value) is Markup:
        return value
    return escape(value)


class _Compiler(CodeGenerator):
    environment: "QuickEnvironment"

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if self.filename in self.environment.built_in:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)


class QuickEnvironment(Environment):
    code_generator_class = _Compiler
    built_in: Collection[str] = ()  # the files of the built-in templates

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every page copies them, which is slow from Jinja's ChainMap. So set them before the first is loaded."""
        return {**self.globals, **(d or {})}
