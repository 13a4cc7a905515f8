"""Type: from marked-up text to positioned glyphs.

markup -> Content -> chunks (shaped and unbreakable) -> lines (wrapped and fitted) -> Block -> Text
"""

from pnp.text.block import Block
from pnp.text.content import Artwork, Content, IconSource, plain
from pnp.text.fitting import set_text
from pnp.text.fonts import FontBook
from pnp.text.labels import label_ops
from pnp.text.lines import Line
from pnp.text.markup import INLINE_ELEMENTS, read_markup
from pnp.text.style import FLOW_ATTRIBUTES, STYLE_ATTRIBUTES, Flow, Measure, TextStyle, read_flow, read_style

__all__ = [
    "FLOW_ATTRIBUTES",
    "INLINE_ELEMENTS",
    "STYLE_ATTRIBUTES",
    "Artwork",
    "Block",
    "Content",
    "Flow",
    "FontBook",
    "IconSource",
    "Line",
    "Measure",
    "TextStyle",
    "label_ops",
    "plain",
    "read_flow",
    "read_markup",
    "read_style",
    "set_text",
]
