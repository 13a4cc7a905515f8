"""Pictures that go to the page inside a reply."""

import base64

from PIL import Image

from pnp.core.face import Face
from pnp.core.units import INCH
from pnp.render.png import face_image


def small_face(face: Face, longest_side: int) -> Image.Image:
    dpi = INCH * longest_side / max(face.outline.width, face.outline.height)
    return face_image(face, dpi=dpi, transparent=True)


def data_address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
