"""Jinja, set up to write large pages quickly.

Jinja makes a `Markup` object of every value that it prints, only to join them into one string. That was a third of a
page's time, so plain text and numbers are escaped to plain text here.
"""

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import escape


def escaped(value: object) -> str:
    """The same text as MarkupSafe's `escape` gives."""
    if type(value) is str:
        if value.isalnum():
            return value
        value = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return value.replace("'", "&#39;").replace('"', "&#34;")
    return str(value) if type(value) is int else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class QuickEnvironment(Environment):
    code_generator_class = _Compiler
