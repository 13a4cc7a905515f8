"""A soft proof: each page as the screen shows it, beside how the press would print it."""

from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from pnp.core.face import Face, digest_of
from pnp.core.units import pixels_for
from pnp.core.version import __version__
from pnp.exporters.drawing import encode_png, rasterized
from pnp.exporters.pdfx.flatten import as_printed
from pnp.exporters.pdfx.inks import Press, separator

_DPI = 110
_ROOM = 2000, 1800  # the most pixels that the pairs on one image take up
_GAP, _SEAM, _CAPTION = 32, 4, 28
_SURROUND = (119, 119, 119)  # a neutral grey does not sway the eye


def _grid(page: Face) -> tuple[int, int]:
    width, height = pixels_for(page.outline.width, page.outline.height, _DPI)
    return max(1, _ROOM[0] // (2 * width)), max(1, _ROOM[1] // height)


class Proof(NamedTuple):
    pages: tuple[Face, ...]
    press: Press

    @property
    def key(self) -> str:
        return digest_of(
            (__version__, [page.digest for page in self.pages], self.press.key, self.press.max_ink)
        )

    @property
    def _page_size(self) -> tuple[int, int]:
        outline = self.pages[0].outline
        return pixels_for(outline.width, outline.height, _DPI)

    @property
    def _pitch(self) -> tuple[int, int]:
        return 2 * self._page_size[0] + _SEAM + _GAP, self._page_size[1] + _GAP

    @property
    def pixels(self) -> tuple[int, int]:
        columns = min(len(self.pages), _grid(self.pages[0])[0])
        rows = -(-len(self.pages) // columns)
        return columns * self._pitch[0] + _GAP, rows * self._pitch[1] + _GAP + _CAPTION

    def make(self) -> bytes:
        inks, size, columns = separator(self.press), self._page_size, _grid(self.pages[0])[0]
        sheet = Image.new("RGB", self.pixels, _SURROUND)
        pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(20)
        for index, page in enumerate(self.pages):
            row, column = divmod(index, columns)
            x, y = _GAP + column * self._pitch[0], _GAP + _CAPTION + row * self._pitch[1]
            screen = rasterized(Face(page.outline, tuple(as_printed(op, inks) for op in page.ops)), size)
            for caption, image in (
                ("On screen", screen),
                ("In print", inks.to_screen(inks.separate(screen))),
            ):
                sheet.paste(image, (x, y))
                if row == 0:
                    pen.text((x, y - _CAPTION), caption, "white", font)
                x += size[0] + _SEAM
        return encode_png(sheet, _DPI)


def proofs(pages: list[Face], press: Press) -> list[Proof]:
    distinct = tuple({page.digest: page for page in pages}.values())
    columns, rows = _grid(distinct[0])
    return [
        Proof(distinct[start : start + columns * rows], press)
        for start in range(0, len(distinct), columns * rows)
    ]
