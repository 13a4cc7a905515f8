"""The covers, and the credits that go on the back one or else end the text."""

from pnp.components.booklet.inline import literal
from pnp.components.booklet.setter import Setter
from pnp.components.booklet.strips import Strip, rule
from pnp.core.face import Face, Stroke
from pnp.game.model import ComponentSpec
from pnp.layout import Studio

_TEMPLATES = {"cover": "booklet-cover.xml.j2", "back_cover": "booklet-back.xml.j2"}


def credit_lines(studio: Studio) -> list[str]:
    credit = studio.game.settings.get("credit")
    return [*([credit] if credit else []), *sorted(studio.art.credits)]


def draw_cover(key: str, spec: ComponentSpec, setter: Setter, title: str) -> Face:
    """`key` is the setting that names its template."""
    studio, theme = setter.studio, setter.theme
    template = spec.settings.get(key)
    look = {name: getattr(theme, name).hex for name in ("color", "strong", "accent", "paper", "ink")}
    look |= {"font": theme.font, "title_font": theme.title_font}
    while True:  # the cover's own icons may add to the credits that it prints
        credits = credit_lines(studio)
        booklet = {"title": title, "credits": credits, **look}
        name = template if isinstance(template, str) else _TEMPLATES[key]
        face = studio.face(name, theme.outline, spec, extra={"booklet": booklet})
        if credits == credit_lines(studio):
            return face


def colophon(setter: Setter) -> list[Strip]:
    theme, lines = setter.theme, credit_lines(setter.studio)
    if not lines:
        return []
    style = setter.body._replace(size=theme.points(0.75), color=theme.quiet)
    block = setter.set("<br/>".join(map(literal, lines)), style, theme.area.width, line_height=1.2)
    top = theme.em * 0.5
    ops = rule(0, 0, theme.area.width, Stroke(theme.accent, 0.2)), setter.draw(block, 0, top)
    return [Strip(top + block.height, ops, before=theme.leading, wide=True, sinks=True, place=setter.home)]
