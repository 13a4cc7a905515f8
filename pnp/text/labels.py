"""Single lines of plain text on a sheet."""

import math

from pnp.core.face import Group, Op
from pnp.core.geometry import rotation
from pnp.core.sheet import Label
from pnp.text.content import plain
from pnp.text.fitting import set_text
from pnp.text.fonts import FontBook
from pnp.text.style import Flow, TextStyle

_FLOW = Flow(align="left", direction="ltr")


def label_ops(label: Label, fonts: FontBook) -> Op:
    style = TextStyle(size=label.size, weight=700 if label.bold else 400, color=label.color)
    block = set_text(plain(" ".join(label.text.splitlines()), style), fonts, _FLOW, math.inf)
    x = label.x - block.width * {"left": 0.0, "center": 0.5, "right": 1.0}[label.align]
    text = block.draw(x, label.y - (block.lines[0].baseline if block.lines else 0.0))
    return Group((text,), rotation(label.rotate, (label.x, label.y))) if label.rotate else text
