"""The pictures of the canvas: the face, and the cut-outs that move during a drag."""

import base64
import io
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from PIL import Image

from pnp.core.face import Face, Group, Op
from pnp.core.geometry import Outline, Rect, bounds
from pnp.editor.design.inspection import Element
from pnp.editor.thumbnails import data_address
from pnp.layout import LayoutEngine
from pnp.layout.painter import paint
from pnp.layout.tree import parse_xml, read_tree
from pnp.render.png import cut_out_image, face_image

LONGEST_SIDE = 2400  # pixels
MASK_SIDE = 96
SAMPLE_SCALE = 7.0  # pixels to the millimetre
MOST_MASKS = 40
_SPARE = 4.0  # round a cut-out, for strokes and shadows


def face_picture(face: Face, width: float) -> str:
    return _address(face_image(face, pixels=_pixels(face.outline.box(), _scale(face.outline, width))))


def cut_outs(face: Face, elements: Sequence[Element], width: float) -> dict[str, Any]:
    """The face without the elements, and they alone."""
    rest = Face(face.outline, _without(face.ops, {id(op) for each in elements for op in each.ops}))
    corners = [point for each in elements if each.box for point in each.box.mapped(each.matrix).corners]
    whole = face.outline.box()
    box = bounds(corners or whole.corners).grown(_SPARE)
    pixels = _pixels(box, min(_scale(face.outline, width), LONGEST_SIDE / max(box[2:])))
    cut = cut_out_image([Group(each.ops, each.outer) for each in elements], box, pixels)
    return {"rest": face_picture(rest, width), "cut": _address(cut), "box": box}


def masks(face: Face, elements: Iterable[Element]) -> dict[str, Any]:
    """Where each picture is solid, so that a click goes through a frame's window to what is seen there."""
    box = face.outline.box()
    pixels = _pixels(box, MASK_SIDE / max(box[2:]))
    pictures = [each for each in elements if each.tag.name == "image" and each.ops][-MOST_MASKS:]
    alphas = {it.id: cut_out_image([Group(it.ops, it.outer)], box, pixels).getchannel("A") for it in pictures}
    return {
        "size": pixels,
        "masks": {name: base64.b64encode(it.tobytes()).decode() for name, it in alphas.items()},
    }


def sample(xml: str, width: float, height: float, engine: LayoutEngine) -> str:
    """A small picture of one element, for choosing from."""
    scene = engine.scene(outline := Outline(width, height))
    scene.fonts = engine.find_fonts()
    ops = paint(read_tree(parse_xml(f"<face>{xml}</face>"), scene.findings), scene, outline.box())
    return _address(cut_out_image(ops, outline.box(), _pixels(outline.box(), SAMPLE_SCALE)))


def _without(ops: Iterable[Op], gone: Collection[int]) -> tuple[Op, ...]:
    kept = (op for op in ops if id(op) not in gone)
    return tuple(op._replace(ops=_without(op.ops, gone)) if isinstance(op, Group) else op for op in kept)


def _scale(outline: Outline, width: float) -> float:
    return min(max(16.0, float(width)) / outline.width, LONGEST_SIDE / max(outline.width, outline.height))


def _pixels(box: Rect, scale: float) -> tuple[int, int]:
    return max(1, round(box.width * scale)), max(1, round(box.height * scale))


def _address(image: Image.Image) -> str:
    """JPEG is several times quicker to write than PNG, and this is waited for after every drag."""
    file, kind = io.BytesIO(), "png" if image.mode == "RGBA" else "jpeg"
    image.save(file, kind, compress_level=1, quality=95, subsampling=0)
    return data_address(kind, file.getvalue())
