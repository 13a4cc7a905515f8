"""Lays out a bundled game, or copies it so that a test can break it."""

import csv
import shutil
from dataclasses import replace
from unittest.mock import patch

import openpyxl

import pnp
from pnp.components.drawing import _ComponentDrawer
from pnp.core.diagnostics import Report
from pnp.core.face import texts_in
from pnp.core.folders import GAMES
from pnp.core.sizes import paper_size
from pnp.impose.model import PrintOptions
from pnp.pipeline.build import print_jobs
from pnp.pipeline.prepare import prepare_cached
from pnp.rules.runner import run_rules


def laid_out(name, **options):
    """A bundled game as it is. Its faces come from the cache if any test of this run has drawn them."""
    return prepare_cached(pnp.load(name, **options))


def drawing_only(*names):
    """Inside this, a game's other components are not drawn. Its rules still see them all."""
    draw = _ComponentDrawer.draw
    return patch.object(_ComponentDrawer, "draw", lambda self, spec: spec.name in names and draw(self, spec))


def _with_own_report(prepared):
    return replace(prepared, report=Report(prepared.report))


def exporting(prepared):
    """Inside this, an export starts from `prepared`, and does not lay the game out again."""
    return patch("pnp.pipeline.export.prepare_cached", lambda *_: _with_own_report(prepared))


def assert_fit_to_print(prepared, in_one_box):
    """On both papers, and with no warning."""
    prepared = _with_own_report(prepared)
    components = list(prepared.components.values())
    for paper in ("letter", "a4"):
        assert print_jobs(prepared, components, PrintOptions(paper=paper_size(paper)))
    assert _printed(prepared.report) == "", _printed(prepared.report)
    if in_one_box:  # tuckboxes and all
        packed = {each.pile.item.name for each in prepared.components["game-box"].packing.places}
        tuckboxes = {each.name for each in components if each.kind == "tuckbox"}
        assert tuckboxes and {*tuckboxes, "rulebook"} <= packed
        assert "no-box" not in {found.code for found in prepared.report}


def copy_game(name, tmp_path):
    return shutil.copytree(GAMES / name, tmp_path / name)


def edit_rows(folder, source, match, limit=1, **changes):
    """Sets cells in the first `limit` rows (None for all) of "cards.csv" or "book.xlsx#Sheet" that `match`.

    Columns are named in lower case, with _ for a space.
    """
    file, _, sheet = source.partition("#")
    if sheet:
        book = openpyxl.load_workbook(folder / file)
        for row, column, value in _edits(list(book[sheet].values), match, limit, changes):
            book[sheet].cell(row + 1, column + 1).value = value
        book.save(folder / file)
        return
    with (folder / file).open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.reader(stream))
    for row, column, value in _edits(rows, match, limit, changes):
        rows[row][column] = value
    with (folder / file).open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def _edits(rows, match, limit, changes):
    names = [str(header).lower().replace(" ", "_") for header in rows[0]]
    chosen = [
        number
        for number, row in enumerate(rows[1:], 1)
        if all(str(row[names.index(name)] or "").lower() == str(want).lower() for name, want in match.items())
    ]
    assert chosen, f"no row matches {match}"
    return [(row, names.index(name), value) for row in chosen[:limit] for name, value in changes.items()]


def edit_text(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def words_on(component):
    """All the text of a drawn component, with single spaces."""
    faces = (face for design in component.designs for face in design.faces)
    return " ".join(word for face in faces for text in texts_in(face.ops) for word in text.split())


def rule_faults(folder, **options):
    """The errors and warnings of loading and rules, as printed. Nothing is drawn."""
    try:
        report = Report()
        run_rules(pnp.load(folder, **options), report)
    except pnp.PnpError as problem:
        report = problem.diagnostics
    return _printed(report)


def all_faults(folder, **options):
    """The errors and warnings of a whole check, as printed."""
    return _printed(pnp.check(folder, **options).diagnostics)


def _printed(diagnostics):
    return "\n".join(str(found) for found in diagnostics if found.severity != "note")
