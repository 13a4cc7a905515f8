"""Sharing a deck among the cores changes nothing but the time."""

import os
from concurrent.futures import wait

import pytest
from support.face_kit import contents, deck_game
from support.paintings import flat_art

import pnp
from pnp.layout.engine import LayoutEngine
from pnp.pipeline import layout_workers

FRONT = """<text x="5" y="5" width="50" height="9" size="14" min-size="6" same-size="true">{{ name }}</text>
<image x="5" y="15" width="20" height="28" src="{{ art }}"/><icon name="{{ icon }}" x="30" y="15" size="9"/>
<text x="{{ left }}" y="50" width="50" height="25" size="8">{{ rules }}</text>"""
BACK = '<face><text x="9" y="9" width="45" height="19" size="7">{{ name }}</text></face>'


@pytest.fixture
def game(tmp_path):
    rows = [f"Card {'m' * (n % 17)} {n},a.png,crown,{n % 7},Draw {n} ♠ cards.\n" for n in range(24)]
    folder = deck_game(tmp_path, FRONT, "Name,Art,Icon,Left,Rules\n" + "".join(rows), back=BACK)
    flat_art().save(folder / "a.png")
    return folder


@pytest.fixture
def with_workers(monkeypatch, tmp_path):
    """Turns them on, waits for each batch, and gives the layouts that this process then makes."""

    def turn_on():
        monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "empty"))
        monkeypatch.setattr(layout_workers, "core_count", lambda: 2)
        monkeypatch.setattr(layout_workers, "WORTH_WORKERS", 0)
        monkeypatch.setattr(layout_workers, "_PER_BATCH", 5000)
        made, share, lay = [], layout_workers.LayoutWorkers._share, LayoutEngine._lay

        def patiently(workers, waiting, sent):
            for _ in range(3):
                share(workers, waiting, sent)
                wait([workers._starting, *sent] if workers._starting else [])

        monkeypatch.setattr(layout_workers.LayoutWorkers, "_share", patiently)
        monkeypatch.setattr(LayoutEngine, "_lay", lambda *given: made.append(1) or lay(*given))
        return made

    return turn_on


def test_workers_give_the_same_files_and_findings(game, tmp_path, with_workers):
    alone = pnp.build(game, tmp_path / "alone")
    made_here = with_workers()
    shared = pnp.build(game, tmp_path / "shared")
    assert len(made_here) < 12  # of 72
    assert contents(alone.folder) == contents(shared.folder)
    assert alone.diagnostics == shared.diagnostics and "safe-zone" in {it.code for it in shared.diagnostics}


def test_what_workers_made_is_made_again_when_its_picture_changes(game, tmp_path, with_workers):
    with_workers()
    before = pnp.build(game, tmp_path / "out").manifest["state"]
    flat_art().rotate(180).save(game / "a.png")
    assert pnp.build(game, tmp_path / "out").manifest["state"] != before


def test_a_bare_spreadsheet_is_shared_too(game, tmp_path, with_workers):
    alone = pnp.build(game / "cards.csv", tmp_path / "alone")
    made_here = with_workers()
    assert contents(pnp.build(game / "cards.csv", tmp_path / "shared").folder) == contents(alone.folder)
    assert len(made_here) < 12


def test_a_worker_that_dies_only_costs_time(game, tmp_path, with_workers, monkeypatch):
    alone = pnp.build(game, tmp_path / "alone")
    made_here = with_workers()
    start = layout_workers.started_pool

    def doomed(*given):
        (pool := start(*given)).submit(os._exit, 1)
        return pool

    monkeypatch.setattr(layout_workers, "started_pool", doomed)
    assert contents(pnp.build(game, tmp_path / "shared").folder) == contents(alone.folder)
    assert len(made_here) == 72
