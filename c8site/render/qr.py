"""An address as a QR code."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(maxsize=1024)
def qr_code(address: str) -> Markup:
    if not address:
        return Markup()
    import segno

    # A fixed mask skips the search for the best one, which takes most of the time.
    code = segno.make(address, error="m", micro=False, mask=2)
    svg = code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code for this event\'s page" ', 1))
