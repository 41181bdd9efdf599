import pytest

from c8site.render.prose import to_html

REL = 'rel="noopener noreferrer"'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ('# "Hi"\n*a*  \nb > c', '<h2>"Hi"</h2>\n<p><em>a</em><br>\nb &gt; c</p>'),
        ("[a](b.md#c) ![d](e.png)", f'<p><a href="b.html#c" {REL}>a</a> <img alt="d" src="e.png"></p>'),
        ("[a](javascript:x) ![b](https://example.org/c.png)", f'<p><a {REL}>a</a> <img alt="b"></p>'),
        ("<b onclick=x>R&D 👩‍👧<script>x</script></b><!-- c -->", "<p><b>R&amp;D 👩‍👧</b></p>"),
        ("~~~ {#id}\na\n~~~", "<pre><code>a\n</code></pre>"),
    ],
)
def test_markdown_becomes_harmless_html(text, html):
    assert to_html(text, 2) == html
