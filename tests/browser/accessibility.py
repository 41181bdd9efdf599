"""axe-core's checks, in a page's two colour schemes."""

from axe_playwright_python.base import AXE_SCRIPT

_RUN = """async (only) => (await axe.run({ resultTypes: ["violations"], ...(only && { runOnly: only }) }))
  .violations.map((each) => `${each.id}: ${each.nodes[0].html}`)"""
_OF_COLOUR = ["color-contrast", "link-in-text-block"]


def faults_of(page, *widths):
    """What is wrong at each width, by default the present one. The schemes take turns, and both are seen."""
    page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="light")
    faults = []
    for width in widths or [page.viewport_size["width"]]:
        page.set_viewport_size({**page.viewport_size, "width": width})
        faults += page.evaluate(_RUN)
        faults += ["too wide"] if page.evaluate("document.documentElement.scrollWidth") > width else []
        page.emulate_media(color_scheme="dark")
    return faults + (page.evaluate(_RUN, _OF_COLOUR) if len(widths) < 2 else [])
