"""Lengths, colours and outlines."""

import pytest

from pnp import PnpError
from pnp.core.color import BLACK, WHITE, contrast, parse_color
from pnp.core.geometry import HEX_RATIO, Outline, flattened, rotation, scaling, translation
from pnp.core.sizes import paper_size, piece_size
from pnp.core.units import parse_length


@pytest.mark.parametrize(
    ("text", "mm"),
    [
        ("3", 3),
        (2.5, 2.5),
        (" -.5 CM ", -5),
        ("0.125in", 3.175),
        ('2"', 50.8),
        ("72pt", 25.4),
        ("25%", 20),
        ("1e-05", 1e-5),
    ],
)
def test_lengths(text, mm):
    assert parse_length(text, whole=80) == pytest.approx(mm)


@pytest.mark.parametrize("text", ["", "mm", "3px", "1,5", "3 4", "50%", "nan", "1e9", "1_0"])
def test_what_is_no_length(text):
    with pytest.raises(PnpError, match="bad-length"):
        parse_length(text)


def test_sizes():
    assert paper_size("A4") == (210, 297)
    assert piece_size("2.5 × 3.5in") == pytest.approx(piece_size("Poker"))
    assert piece_size("1in x 3cm") == (25.4, 30)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" Navy ", "#000080"),
        ("#F80", "#ff8800"),
        ("#0008", "#00000088"),
        ("rgb(192, 57, 43)", "#c0392b"),
        ("rgb(100% 0% 0% / 20%)", "#ff000033"),
        ("rgba(0, 0, 255, .2)", "#0000ff33"),
        ("hsl(120deg, 100%, 25%)", "#008000"),
        ("hsl(480, 100%, 50%)", "#00ff00"),
        ("hsl(-120, 100%, 50%)", "#0000ff"),
        ("cmyk(0, 100, 100, 20)", "#cc0000"),
        ("cmyk(0, 1, 1, 0.2)", "#cc0000"),
        ("none", "#00000000"),
    ],
)
def test_colours(text, expected):
    assert parse_color(text).hex == expected


@pytest.mark.parametrize(
    "text", ["", "c0392b", "#12345", "rgb(256,0,0)", "rgb(-1,0,0)", "rgb(1,2)", "cmyk(1,2,3)"]
)
def test_what_is_no_colour(text):
    with pytest.raises(PnpError, match="bad-color"):
        parse_color(text)


def test_contrast_is_that_of_wcag():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(WHITE, parse_color("#767676")) == pytest.approx(4.54, abs=0.01)


def test_matrices_apply_in_order_and_turn_clockwise():
    assert rotation(90, (1, 1)).then(translation(10, 0)).then(scaling(2, 3)).apply(2, 1) == (22, 6)


@pytest.mark.parametrize(
    "outline",
    [
        Outline(30, 40),
        Outline(30, 30, "circle"),
        Outline(30 * HEX_RATIO, 30, "hex-flat"),
        Outline(30, 30 * HEX_RATIO, "hex-pointy"),
    ],
)
def test_bleed_and_safe_zone_are_even_all_round(outline):
    for grow in (-3, 0, 1.5):
        (ring,) = flattened(outline.path(grow))
        assert [outline.depth(*point) for point in ring] == pytest.approx([-grow] * len(ring), abs=0.01)
