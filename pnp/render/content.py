"""Drawing operations as PDF content streams."""

import math
from collections.abc import Iterable
from functools import lru_cache

from pnp.core.color import BLACK, WHITE, Color
from pnp.core.extent import extent_of, extent_of_all
from pnp.core.face import (
    Blend,
    Effect,
    GlyphRun,
    Gradient,
    Group,
    ImageFile,
    Lettering,
    Mask,
    Op,
    Picture,
    Shape,
    Symbol,
    Text,
)
from pnp.core.geometry import IDENTITY, Matrix, Path, Rect, inverse, path_bounds, rect_path
from pnp.core.units import POINT
from pnp.render import syntax
from pnp.render.fonts import EmbeddedFont
from pnp.render.gradients import alpha_shading, color_shading
from pnp.render.lettering import as_shapes, letter_shapes, see_through
from pnp.render.resources import Form, Shared, resource_dictionary
from pnp.render.shadows import shadow_picture
from pnp.render.syntax import number

_EVERYWHERE = Rect(-30000, -30000, 60000, 60000)
_AS_ONE = "/Group<</S/Transparency/I true>>"


@lru_cache(maxsize=1024)
def _stretch(matrix: Matrix) -> float:
    return max(math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d))


@lru_cache(maxsize=4096)
def _text_place(size: float, slant: float, x: float, y: float) -> str:
    em = number(size, 5)
    return f"{em} 0 {number(size * slant)} -{em} {x + 0.0:.3f} {y + 0.0:.3f} Tm"


class Content:
    """One content stream. Each operation leaves all but the fill colour as it found it."""

    def __init__(self, shared: Shared) -> None:
        self.image_scales: dict[ImageFile, float] = {}  # millimetres to a pixel, where each is largest
        self.is_transparent = False
        self._shared = shared
        self._objects = shared.objects
        self._parts: list[str] = []
        self._names: set[str] = set()
        self._scale = 1.0
        self._lettering: Lettering | None = None
        self._to_lettering = IDENTITY  # from the current coordinates to its gradient's

    def data(self) -> bytes:
        return "\n".join(self._parts).encode("ascii")

    def resources(self) -> int:
        return self._objects.share(resource_dictionary(frozenset(self._names)))

    def draw(self, ops: Iterable[Op]) -> None:
        for op in ops:
            if isinstance(op, GlyphRun):
                self._run(op)
            elif isinstance(op, Shape):
                self._shape(op)
            elif isinstance(op, Text):
                self._text(op)
            elif isinstance(op, Group):
                self._group(op)
            elif isinstance(op, Symbol):
                self._symbol(op)
            else:
                self._picture(op)

    def _use(self, letter: str, object_number: int) -> str:
        name = f"{letter}{object_number}"
        self._names.add(name)
        return "/" + name

    def _fade(self, alpha: float) -> str:
        self.is_transparent = True
        state = self._objects.share(f"<</Type/ExtGState/ca {number(alpha)}/CA {number(alpha)}>>")
        return f"{self._use('G', state)} gs"

    def _fill(self, color: Color, painting: str) -> None:
        if color.alpha >= 1:
            self._parts.append(f"{syntax.fill_color(color)} {painting}")
        elif color.alpha > 0:
            self._parts.append(f"q {self._fade(color.alpha)} {syntax.fill_color(color)} {painting} Q")

    def _shape(self, shape: Shape) -> None:
        path, fill, stroke, even_odd = shape
        if not path:
            return
        if self._lettering and fill == self._lettering.color and self._to_lettering == IDENTITY:
            fill = self._lettering.gradient  # an underline
        outline, rule = syntax.filled_outline(path) if fill else "", "*" if even_odd else ""
        if outline and isinstance(fill, Gradient):
            shading = self._use("S", self._objects.share(color_shading(fill)))
            self._parts.append(f"q {outline} W{rule} n {self._gradient_mask(fill, path)} {shading} sh Q")
        elif outline and isinstance(fill, Color):
            self._fill(fill, f"{outline} f{rule}")
        outline = syntax.stroked_outline(path, stroke.cap) if stroke else ""
        if outline and stroke and stroke.width > 0 and stroke.color.alpha > 0:
            fade = self._fade(stroke.color.alpha) if stroke.color.alpha < 1 else ""
            self._parts.append(f"q {fade} {syntax.pen(stroke)} {outline} S Q")

    def _gradient_mask(self, gradient: Gradient, path: Path) -> str:
        if all(color.alpha >= 1 for _, color in gradient.stops):
            return ""
        self.is_transparent = True
        box = path_bounds(path, 12).grown(1)
        shading = self._objects.share(alpha_shading(gradient))
        mask = self._objects.share(
            f"<</Type/XObject/Subtype/Form/BBox{syntax.rectangle(box)}/Group<</S/Transparency/CS/DeviceGray>>"
            f"/Resources<</Shading<</S {shading} 0 R>> >>/Length 5>>\nstream\n/S sh\nendstream"
        )
        state = self._objects.share(f"<</Type/ExtGState/SMask<</Type/Mask/S/Luminosity/G {mask} 0 R>> >>")
        return f"{self._use('G', state)} gs"

    def _text(self, text: Text) -> None:
        """An outline is solid under its letters, so it is cut away where they would show it."""
        ops = text.ops
        if ops and isinstance(first := ops[0], GlyphRun) and first.decoration and (holes := see_through(ops)):
            beneath = next(i for i, op in enumerate(ops) if isinstance(op, GlyphRun) and not op.decoration)
            shapes: list[Op] = [Shape(rect_path(_EVERYWHERE), WHITE), *holes]
            self._masked(ops[:beneath], Mask(tuple(shapes), True), _EVERYWHERE)
            ops = ops[beneath:]
        self.draw(ops)

    def _masked(self, ops: Iterable[Op], mask: Mask, box: Rect) -> None:
        form = self._new_form(mask.ops, box, "/Group<</S/Transparency/CS/DeviceRGB>>")
        kind = "Luminosity" if mask.by_lightness else "Alpha"
        state = self._objects.share(f"<</Type/ExtGState/SMask<</Type/Mask/S/{kind}/G {form.number} 0 R>> >>")
        for image, scale in form.image_scales.items():
            self._note_image(image, scale)
        self.is_transparent = True
        self._parts.append(f"q {self._use('G', state)} gs")
        self._show(self._new_form(ops, box, _AS_ONE))
        self._parts.append("Q")

    def _run(self, run: GlyphRun) -> None:
        lettering = self._lettering
        wash = None
        if lettering and run.fill == lettering.color and not run.decoration:
            area = rect_path(extent_of(run).grown(run.size * POINT).mapped(self._to_lettering))
            wash = Group((Shape(area, lettering.gradient),), inverse(self._to_lettering))
        if run.stroke and run.stroke.width > 0:
            if wash:
                thickening = letter_shapes(run, run.stroke._replace(color=BLACK))
                self._masked([wash], Mask((thickening,), False), extent_of(wash))
            else:
                self._group(letter_shapes(run, run.stroke))
        if run.decoration:
            self._group(letter_shapes(run, run.fill))
            return
        if not run.words or run.size <= 0:
            return
        font = self._shared.fonts.get(run.font)
        if font is None:
            font = self._shared.fonts[run.font] = EmbeddedFont(run.font, self._objects)
        size = run.size * POINT
        if run.word_gap:
            gap = f" {number(-1000 * run.word_gap / size, 1)} "
            shown = "".join([font[word] + gap if word.text == " " else font[word] for word in run.words])
        else:
            shown = "".join(map(font.__getitem__, run.words))
        place = _text_place(size, run.slant, run.x, run.y)
        text = f"BT {self._use('F', font.number)} 1 Tf {place}[{shown.replace('><', '')}]TJ ET"
        if wash:  # the letters clip it, and are still text
            self._parts.append(f"q 7 Tr {text}")
            self._group(wash)
            self._parts.append("Q")
        elif run.fill.alpha > 0:
            self._fill(run.fill, text)
        else:  # hollow letters can still be searched for
            self._parts.append(f"q 3 Tr {text} Q")

    def _picture(self, picture: Picture) -> None:
        image, (x, y, width, height), _ = picture
        if not (width and height):
            return
        images = self._shared.images
        if image.key not in images:
            images[image.key] = self._objects.reserve()
        scale, own = max(abs(width) / image.width, abs(height) / image.height), self._shared.own_scales
        own[image.key] = max(scale, own.get(image.key, 0.0))
        self._note_image(image, scale)
        place = syntax.transform(Matrix(width, 0.0, 0.0, -height, x, y + height))
        self._parts.append(f"q {place} {self._use('X', images[image.key])} Do Q")

    def _note_image(self, image: ImageFile, scale: float) -> None:
        self.image_scales[image] = max(scale * self._scale, self.image_scales.get(image, 0.0))

    def _group(self, group: Group) -> None:
        ops, matrix, clip, opacity, effect = group
        if not (ops or effect) or opacity <= 0 or clip == () or not matrix.scale:
            return
        outer = self._scale, self._to_lettering
        self._parts.append("q")
        if matrix != IDENTITY:
            self._parts.append(syntax.transform(matrix))
            self._scale *= _stretch(matrix)
            if self._lettering:
                self._to_lettering = matrix.then(self._to_lettering)
        if clip:
            self._parts.append(f"{syntax.outline(clip)} W n")
        if opacity < 1:
            self._parts.append(self._fade(opacity))
        if effect:
            self._effect(ops, effect)
        elif opacity < 1:
            self._show(self._new_form(ops, _EVERYWHERE, _AS_ONE))
        else:
            self.draw(ops)
        self._parts.append("Q")
        self._scale, self._to_lettering = outer

    def _effect(self, ops: tuple[Op, ...], effect: Effect) -> None:
        if isinstance(effect, Lettering):
            self._lettering, self._to_lettering = effect, IDENTITY
            self.draw(ops)
            self._lettering = None
        elif isinstance(effect, Mask):
            self._masked(ops, effect, extent_of_all(ops).grown(1))
        elif isinstance(effect, Blend):
            mode = effect.mode.title().replace("-", "")
            self._parts.append(f"{self._use('G', self._objects.share(f'<</Type/ExtGState/BM/{mode}>>'))} gs")
            self.is_transparent = True
            self._show(self._new_form(ops, _EVERYWHERE, _AS_ONE))
        elif effect.blur:
            self.is_transparent = True
            self._picture(shadow_picture(effect))
        else:
            self._masked(
                [Shape(rect_path(effect.area), effect.color)], Mask(as_shapes(effect.ops), False), effect.area
            )

    def _symbol(self, symbol: Symbol) -> None:
        symbols = self._shared.symbols
        if symbol.key not in symbols:
            symbols[symbol.key] = self._new_form(symbol.ops, symbol.bounds)
        self._show(symbols[symbol.key])

    def _new_form(self, ops: Iterable[Op], box: Rect, entries: str = "") -> Form:
        inner = Content(self._shared)
        inner.draw(ops)
        entries += f"/Type/XObject/Subtype/Form/BBox{syntax.rectangle(box)}/Resources {inner.resources()} 0 R"
        return Form(self._objects.add_stream(entries, inner.data()), inner.image_scales, inner.is_transparent)

    def _show(self, form: Form) -> None:
        self._parts.append(f"{self._use('X', form.number)} Do")
        self.is_transparent |= form.is_transparent
        for image, scale in form.image_scales.items():
            self._note_image(image, scale)
