"""The files that go to a machine's software: outlines as DXF and SVG, and perhaps pictures."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.core.geometry import (
    Path,
    Rect,
    enclosing,
    path_bounds,
    rect_path,
    svg_data,
    transformed,
    translation,
)
from pnp.core.sheet import Sheet
from pnp.impose.cutter.dxf import Layer, dxf_file
from pnp.impose.cutter.machines import Cutter
from pnp.impose.model import CutPicture

FOLDER = "cut-files"


class MachineSheet(NamedTuple):
    number: int
    front: Sheet
    cuts: tuple[Path, ...]
    folds: tuple[Path, ...]


def extent(paths: Sequence[Path]) -> Rect:
    return enclosing(path_bounds(path) for path in paths)


def machine_files(name: str, sheets: Sequence[MachineSheet], cutter: Cutter) -> dict[str, str | CutPicture]:
    """Sheets in a row that are cut alike share their outlines, which then need setting up only once."""
    files: dict[str, str | CutPicture] = {}
    in_rows = groupby(enumerate(sheets), lambda each: (each[1].number - each[0], each[1].cuts, each[1].folds))
    for (_, cuts, folds), alike in in_rows:
        run = [sheet for _, sheet in alike]
        first, last = run[0], run[-1]
        # Software that prints for itself crops a picture to what shows, so the outlines are cropped to match.
        box = Rect(0, 0, first.front.width, first.front.height) if cutter.marks else extent(cuts)
        move = translation(-box.x, -box.y)
        layers = [
            Layer("CUT", "#ff0000", 1, [transformed(path, move) for path in cuts]),
            Layer("FOLD", "#0000ff", 5, [transformed(path, move) for path in folds]),
            # Importing forgets where lines lay. Centring them with the paper's edge puts them back.
            Layer("PAGE", "#00ff00", 3, [rect_path(box)] if cutter.marks else []),
        ]
        layers = [layer for layer in layers if layer.paths]
        stem = f"{FOLDER}/{name}-{first.number}" + (f"-to-{last.number}" if last is not first else "")
        files[f"{stem}.dxf"] = dxf_file(layers, box.width, box.height)
        files[f"{stem}.svg"] = _svg_file(layers, box.width, box.height)
        if not cutter.marks:
            files |= {f"{FOLDER}/{name}-{each.number}.png": CutPicture(each.front, cuts, box) for each in run}
    return files


def _svg_file(layers: Sequence[Layer], width: float, height: float) -> str:
    """Each layer is one path, since Design Space makes a layer of every path."""
    size = f'width="{width:.3f}mm" height="{height:.3f}mm" viewBox="0 0 {width:.3f} {height:.3f}"'
    paths = [
        f'<path id="{layer.name.lower()}" fill="none" stroke="{layer.color}" stroke-width="0.1" d="{data}"/>'
        for layer in layers
        for data in [" ".join(svg_data(path, 3) for path in layer.paths)]
    ]
    head = ['<?xml version="1.0" encoding="UTF-8"?>', f'<svg xmlns="http://www.w3.org/2000/svg" {size}>']
    return "\n".join([*head, *paths, "</svg>"]) + "\n"
