"""The words that go with an export: its checklist, and lists of what is in it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from pnp.exporters.model import Bundle, Request

CHECKLIST = "checklist.md"


def plain(text: object) -> str:
    """Text from the game, made safe to stand in Markdown."""
    return re.sub(r"([\\`*\[\]<|])", r"\\\1", " ".join(str(text).split()))


def section(title: str, *steps: str) -> str:
    return "\n".join(
        [f"## {plain(title[:1].upper() + title[1:])}", "", *(f"- [ ] {step}" for step in steps if step)]
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Padded, so that it also reads well as plain text."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(header))]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells)


def write_checklist(title: str, caution: str, bundle: Bundle, request: Request) -> bytes:
    blocks = [f"# {plain(request.game.title)}: {title}", caution, *bundle.checklist]
    if bundle.left_out:
        blocks.append(
            "\n".join(["## Not in this folder", "", *(f"- {plain(line)}" for line in bundle.left_out)])
        )
    if credits := request.credits():
        blocks += ["## Credits", "Wherever you share or sell the game, include this:", *map(plain, credits)]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a mark that tells Excel the encoding, and no cell that it would run as a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(header)
    for row in rows:
        writer.writerow(
            f"'{cell}" if str(cell).lstrip().startswith(("=", "+", "-", "@")) else cell for cell in row
        )
    return file.getvalue().encode("utf-8-sig")
