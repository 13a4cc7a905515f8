"""Which picture belongs to which cell of an Excel sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from pnp.data.formats.archive import Archive, attribute

_EMU_PER_POINT = 12700
_POINTS_PER_CHARACTER = 5.25
_FARTHEST = 200  # cells that one picture may cover


@dataclass
class Ruler:
    """Row heights and column widths in points, both counted from 0."""

    heights: dict[int, float] = field(default_factory=dict)
    widths: dict[int, float] = field(default_factory=dict)
    usual_height: float = 15
    usual_width: float = 48

    def measure_columns(self, element: Element) -> None:
        if height := element.get("defaultRowHeight"):
            self.usual_height = float(height)
        if width := element.get("defaultColWidth"):
            self.usual_width = float(width) * _POINTS_PER_CHARACTER
        if width := element.get("width"):
            first, last = max(1, int(element.attrib["min"])), min(1024, int(element.attrib["max"]))
            self.widths |= dict.fromkeys(range(first - 1, last), float(width) * _POINTS_PER_CHARACTER)


def placed_pictures(archive: Archive) -> dict[str, str]:
    """Excel's "Place in Cell": the path of the picture for each value of a cell's `vm` attribute."""
    folder = "xl/richData/"
    links = archive.links(folder + "richValueRel.xml")
    paths = [
        links.get(attribute(link, "id"), ("", ""))[1] for link in archive.tree(folder + "richValueRel.xml")
    ]
    keys = [[key.get("n") for key in kind] for kind in archive.tree(folder + "rdrichvaluestructure.xml")]
    values = list(archive.tree(folder + "rdrichvalue.xml"))
    metadata = archive.tree("xl/metadata.xml")
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
    found = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc") if paths else (), 1):
        value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
        fields = dict(zip(keys[int(value.attrib["s"])], value.iterfind("{*}v"), strict=False))
        if (link := fields.get("_rvRel:LocalImageIdentifier")) is not None:
            found[str(number)] = paths[int(link.text or "")]
    return found


def floating_pictures(archive: Archive, sheet: str, ruler: Ruler) -> Iterator[tuple[int, int, str]]:
    """The row, column and path of each picture that lies over the cells."""
    drawing = archive.linked(sheet, "drawing")
    links = archive.links(drawing) if drawing else {}
    for anchor in archive.tree(drawing):
        image = anchor.find("{*}pic//{*}blip")
        if image is None or anchor.find("{*}from") is None:
            continue
        _, path = links.get(attribute(image, "embed"), ("", ""))
        if path in archive:
            row = _cell_under(anchor, "row", "cy", ruler.heights, ruler.usual_height)
            yield row + 1, _cell_under(anchor, "col", "cx", ruler.widths, ruler.usual_width), path


def _cell_under(anchor: Element, axis: str, extent: str, sizes: dict[int, float], usual: float) -> int:
    """The row or column where the picture starts; or the next, if it was dropped a little too early."""

    def corner(name: str) -> tuple[int, float]:
        path = f"{{*}}{name}/{{*}}{axis}"
        return int(anchor.findtext(path, "0")), int(anchor.findtext(path + "Off", "0")) / _EMU_PER_POINT

    first, start = corner("from")
    if not 0 <= first < (2**20 if axis == "row" else 2**14):
        raise ValueError(first)
    if (size := anchor.find("{*}ext")) is not None:
        end = start + int(size.get(extent, "0")) / _EMU_PER_POINT
    else:
        last, end = corner("to")
        end += sum(sizes.get(index, usual) for index in range(first, min(last, first + _FARTHEST)))
    edge = sizes.get(first, usual)
    return first + 1 if start > edge / 2 and (start + end) / 2 > edge else first
