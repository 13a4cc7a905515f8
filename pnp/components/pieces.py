"""Draws the kinds that have a front, and perhaps a back, for each row: cards, tokens, boards and so on."""

from collections.abc import Mapping

from pnp.components.board_folds import folded_panels
from pnp.components.model import Component, Design
from pnp.components.slots import missed_slots
from pnp.core.diagnostics import Diagnostic, Report, first_few, note, plural
from pnp.core.face import Face
from pnp.core.file_names import FileNames
from pnp.core.progress import Progress
from pnp.data import Row
from pnp.game.model import ComponentSpec
from pnp.layout import LayoutEngine
from pnp.layout.continuing import overflows

_NAME_COLUMNS = ("name", "title", "card_name", "card", "id")
_MOST_NAMED = 5


def safe_zone(spec: ComponentSpec) -> float:
    return spec.settings.length("safe") if "safe" in spec.settings else spec.traits.safe


def name_of(row: Row, spec: ComponentSpec) -> str:
    """What to call a row's piece: its name column, or else its first two cells, or all of a `product`."""
    chosen = spec.settings.get("name_column") or spec.settings["columns"].get("name")
    cells = row.by_name
    name = row[chosen] if chosen else next((cells[key] for key in _NAME_COLUMNS if key in cells), None)
    if name is not None and name.text:
        return " ".join(name.text.split())
    counted = spec.table.count_column.name if spec.table.count_column else None
    texts = [value.text for key, value in cells.items() if key != counted and value.text]
    enough = max(2, len(spec.settings.get("product", ())))
    return " ".join(" ".join(texts[:enough]).split())[:60] or spec.title


def front_of(spec: ComponentSpec) -> str:
    return str(spec.settings.get("front", spec.traits.template))


def draw_pieces(
    spec: ComponentSpec,
    engine: LayoutEngine,
    drawn: Mapping[str, Component],
    report: Report,
    progress: Progress,
    **variables: object,
) -> Component:
    outline, settings = spec.outline, spec.settings
    assert outline is not None
    folded_panels(spec)  # so that `check` finds a mistake in it
    rows = [row for row in spec.table.rows if row.copies]
    template = front_of(spec)
    report.extend(missed_slots(spec, template, engine.game))
    extra = {"side": "front", "continued": False, **variables}
    fronts = engine.faces(template, outline, spec, rows, extra, progress)
    batch = engine.batches[-1]
    backs = (
        engine.faces(settings["back"], outline, spec, rows, extra | {"side": "back"})
        if settings.get("back")
        else []
    )
    keys, designs, continued = FileNames(), [], []
    names = [name_of(row, spec) for row in rows]
    stems = [keys.stem(name) for name in names]  # first, so that a further card takes no other's
    for index, (row, front, name) in enumerate(zip(rows, fronts, names, strict=True)):
        where, faces = engine.continued(batch, row) if overflows(front) else ("", [])
        first, *further = _sides(faces or [front], where, backs[index] if backs else None)
        designs.append(Design(stems[index], name, row.copies, *first, row))
        for number, sides in enumerate(further, 2):
            own = f"{name} (part {number})"
            designs.append(Design(keys.stem(own), own, row.copies, *sides, row, continues=name))
        if len(faces) > 1:
            continued.append(name)
    engine.further_copies[spec.name] = sum(design.copies for design in designs if design.continues)
    if continued:
        report.add(_continued_note(spec, continued, engine.further_copies[spec.name]))
    return Component(spec, outline, tuple(designs), safe_zone(spec))


def _sides(faces: list[Face], where: str, back: Face | None) -> list[tuple[Face, Face | None]]:
    """The front and back of each piece that these faces make."""
    if where != "back":
        return [(face, back) for face in faces]
    return list(zip(faces[::2], [*faces[1::2], back], strict=False))


def _continued_note(spec: ComponentSpec, names: list[str], further: int) -> Diagnostic:
    message = f"the text of {first_few(names, _MOST_NAMED)} continues "
    if further:
        message += f"and adds {plural(further, spec.traits.noun, spec.traits.plural)} to print"
        return note(
            "continued", message, spec.settings.place(), "keep the further ones out of a shuffled deck"
        )
    return note(
        "continued", message + "on the back", spec.settings.place(), "players can tell these face down"
    )
