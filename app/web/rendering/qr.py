"""QR codes for links."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=64)
def qr_code(url: str) -> Markup:
    code = segno.make(url, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None))
