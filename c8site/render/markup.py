"""Jinja, set up to write large pages quickly.

Jinja makes a `Markup` object of every value that it prints, only to join them into one string. That was a third of a
page's time, so plain text and numbers that need no escaping are passed on as they are.
"""

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import escape


def escaped(value: object) -> str:
    """The same text as MarkupSafe's `escape` gives."""
    if type(value) is str:
        if not ("&" in value or "<" in value or ">" in value or "'" in value or '"' in value):
            return value
    elif type(value) is int:
        return str(value)
    return escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class QuickEnvironment(Environment):
    code_generator_class = _Compiler
