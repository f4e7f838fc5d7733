"""QR codes for links."""

from markupsafe import Markup

from app.deferred import segno
from app.web.rendering.caching import cache_large_fragment


@cache_large_fragment
def qr_code(url: str) -> Markup:
    code = segno.make(url, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None))
