"""Sheets made by Chromium, Typst and Pillow."""

import pytest
import typst
from PIL import Image, ImageDraw
from support.finished_kit import (
    NAVY,
    POKER,
    RULES,
    card_picture,
    close,
    codes,
    drawn,
    edge_colors,
    ground,
    grounds,
    read,
)


def assert_deck(path, count, size, back=None, edges=True):
    found = read(path)
    assert codes(found) == []
    (deck,) = found.decks
    assert (deck.size, [card.count for card in deck.cards]) == (size, [1] * count)
    assert all(map(close, grounds(path, [card.front for card in deck.cards]), map(ground, range(count))))
    if back:
        assert all(close(color, back) for color in grounds(path, [card.back for card in deck.cards]))
    else:
        assert not any(card.back for card in deck.cards)
    if edges:
        assert all(
            close(color, ground(4), 14) for color in edge_colors(drawn(path, deck.cards[4], size).front)
        )


@pytest.fixture(scope="module")
def print_to_pdf(browser):
    with browser.new_page() as page:

        def save(html, path):
            page.set_content(html)
            page.pdf(path=path, format="A4", print_background=True)

        yield save


@pytest.mark.parametrize(
    ("gap", "edge"),
    [
        (0, "border: 1px solid"),
        (0, "border: 1px dashed"),
        (2, "border-radius: 3mm"),
        (3, "outline: 1px dashed #888"),
    ],
)
def test_chromium(tmp_path, print_to_pdf, gap, edge):
    def page(colors, names):
        cards = "".join(f'<p style="background: rgb{c}">{n}</p>' for c, n in zip(colors, names, strict=False))
        return f"<div>{cards}</div>"

    style = f"""<style>@page {{ margin: 10mm 0 }} body {{ margin: 0 }}
      div {{ display: grid; grid: auto / repeat(3, 63mm); gap: {gap}mm; justify-content: center }}
      div {{ break-before: page }}
      p {{ height: 88mm; margin: 0; padding: 9mm; box-sizing: border-box; {edge} }}</style>"""
    rules = (
        f"<h1>Rules</h1>{RULES * 30}<table border=1>{'<tr><td>Two players<td>Five cards each' * 5}</table>"
    )
    backs = page([NAVY] * 9, ["Deck"] * 9)
    fronts = [page(map(ground, numbers), numbers) for numbers in (range(9), range(9, 14))]
    print_to_pdf(style + rules + fronts[0] + backs + fronts[1] + backs, tmp_path / "a.pdf")
    assert_deck(tmp_path / "a.pdf", 14, (63, 88), NAVY)


@pytest.mark.parametrize("grid", ["stroke: 0.5pt", "gutter: 2mm", 'stroke: (dash: "dashed", paint: gray)'])
def test_typst(tmp_path, grid):
    cells = ", ".join(f"grid.cell(fill: rgb{ground(number)})[Card {number}]" for number in range(11))
    source = f"""#set page(paper: "us-letter", flipped: true, margin: 8mm, numbering: "1")
      = Rules
      {RULES * 20}
      #pagebreak()
      #grid(columns: (2.5in,) * 4, rows: 3.5in, inset: 8mm, {grid}, {cells})"""
    (tmp_path / "a.pdf").write_bytes(typst.compile(source.encode(), ignore_system_fonts=True))
    assert_deck(tmp_path / "a.pdf", 11, POKER)


@pytest.mark.parametrize(("dpi", "marks"), [(300, True), (72, False)])
def test_pillow_pages_that_are_one_picture(tmp_path, dpi, marks):
    sheet = Image.new("RGB", (2480, 3508), "white")
    pen = ImageDraw.Draw(sheet)
    for at in range(4 * marks):
        pen.line((115 + 750 * at, 100, 115 + 750 * at, 3408), "black", 2)
        pen.line((50, 179 + 1050 * at, 2430, 179 + 1050 * at), "black", 2)
    for number in range(8):
        sheet.paste(card_picture(ground(number)), (115 + number % 3 * 750, 179 + number // 3 * 1050))
    sheet.save(tmp_path / "a.pdf", resolution=dpi, quality=95)
    assert_deck(tmp_path / "a.pdf", 8, POKER, edges=marks)
