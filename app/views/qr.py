"""Links as QR codes."""

from functools import lru_cache


@lru_cache(maxsize=64)
def qr_image(link: str) -> str:
    """The address of an SVG image, dark on white in either theme, that takes the size it is given."""
    import segno  # It would delay the first page.

    return str(segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True))
