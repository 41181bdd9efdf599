from types import SimpleNamespace

import jinja2
import pytest
from markupsafe import Markup

from c8site.render.markup import QuickEnvironment

SOURCE = """{% macro m(v) %}<i>{{ v }}</i>{% endmacro %}{% set kept %}{{ value }}{% endset %}
{{ value }} {{ m(value) }} {{ kept }} {{ kept ~ value }} {{ value|e }} {{ [value, kept]|join("<") }} {{ value if 0 }}
{% filter upper %}{{ value }}{% endfilter %}{% block b %}{{ value }}{% endblock %}{{ self.b() }}"""


@pytest.mark.parametrize("value", ["plain é", *"&<>'\"", Markup("<b>"), 0, -7, True, 1.5, None, ["<"], {"<": 1}, ""])
def test_it_writes_what_jinja_writes(value):
    ours, theirs = (kind(autoescape=True).from_string(SOURCE) for kind in (QuickEnvironment, jinja2.Environment))
    assert ours.render(value=value) == theirs.render(value=value)


def test_only_in_a_built_in_template_is_a_dot_never_a_key():
    ours = QuickEnvironment(loader=jinja2.FunctionLoader(lambda name: ("{{ value.key }}", name, None)))
    ours.built_in = {"built-in.html"}
    assert ours.get_template("own.html").render(value={"key": 1}) == "1"
    assert ours.get_template("built-in.html").render(value=SimpleNamespace(key=1)) == "1"
    with pytest.raises(AttributeError):
        ours.get_template("built-in.html").render(value={"key": 1})
