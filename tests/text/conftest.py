import math
from xml.etree.ElementTree import fromstring

import pytest

from pnp.art import ArtLibrary
from pnp.core.files import GameFiles
from pnp.text import Flow, FontBook, TextStyle, read_flow, read_markup, read_style, set_text


@pytest.fixture(scope="session")
def fonts():
    return FontBook(None)


@pytest.fixture(scope="session")
def art(tmp_path_factory):
    return ArtLibrary(GameFiles(tmp_path_factory.mktemp("game")))


@pytest.fixture(scope="session")
def typeset(fonts, art):
    """Sets inline XML as a layout's <text> would, with attributes as keywords: min_size=6."""

    def typeset(xml, width=math.inf, height=None, book=fonts, **attrs):
        attrs = {name.replace("_", "-"): str(value) for name, value in attrs.items()}
        content = read_markup(fromstring(f"<text>{xml}</text>"), read_style(attrs, TextStyle()), art.icon)
        return set_text(content, book, read_flow(attrs, Flow()), width, height)

    return typeset
