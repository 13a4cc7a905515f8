import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock
from support.common import png, save
from support.export_games import component, export, many_cards, write_game
from support.export_work import pid_once_shared, refuse
from support.face_kit import contents

from pnp.core import workers
from pnp.core.diagnostics import PnpError
from pnp.core.progress import quiet

TWO_CORES = f"""import sys
sys.path[:0] = {[str(folder) for folder in Path(__file__).parents[1:3]]!r}
from pnp.core import workers
workers.core_count = lambda: 2
"""


def run_all(work, *others):
    results = workers.spool_all(lambda task: pickle.dumps(work(task)), *others)
    return [pickle.loads(bytes(result)) for result in results]


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    yield
    assert not multiprocessing.active_children()


def test_work_is_shared_and_comes_back_in_order(tmp_path):
    before = dict(os.environ)
    results = run_all(pid_once_shared, [(tmp_path, n) for n in range(20)], 1e9, "", quiet)
    assert [number for number, _ in results] == list(range(20))
    assert len({pid for _, pid in results}) == 2
    assert os.environ == before


@pytest.mark.parametrize(("target", "options"), [("drivethrucards", {}), ("showcase", {"dpi": 10})])
def test_workers_make_the_same_files_as_one_process(tmp_path, monkeypatch, target, options):
    front = '<face fill="{{ ink }}"><image src="a.png" x="9" y="9" width="9" height="9"/>'
    front += '<image src="b.png" x="9" y="30" width="9" height="9"/>'
    front += '<rect y="20" height="40" fill="red" opacity="0.5"/></face>'
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    made = []
    for pixels_each in (1, 1e12):
        monkeypatch.setattr(workers, "PIXELS_PER_WORKER", pixels_each)
        monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / f"{len(made)}/cache"))
        game = write_game(tmp_path / str(len(made)), front=front)
        save(game, {"a.png": png("teal"), "b.png": png("gold")})
        made.append(contents(export(game, target, **options).folder))
    assert made[0] == made[1]


def test_a_tiny_job_starts_no_worker():
    assert run_all(lambda _: os.getpid(), [1, 2], 3e6, "", quiet) == [os.getpid()] * 2


def test_where_no_worker_can_start_the_work_is_done_here(monkeypatch):
    def refused(*arguments, **options):
        raise OSError

    monkeypatch.setattr("loky.ProcessPoolExecutor", refused)
    assert run_all(lambda _: os.getpid(), [1, 2], 1e9, "", quiet) == [os.getpid()] * 2


def test_an_error_in_a_worker_is_raised_here():
    with pytest.raises(PnpError, match="first"):
        run_all(refuse, ["first", "second"], 1e9, "", quiet)


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(PnpError, match="drawing stopped") as raised:
        run_all(os._exit, [1, 1, 1], 1e9, "Drawing", quiet)
    assert raised.value.diagnostics[0].code == "worker-stopped"


def test_an_interruption_leaves_no_worker():
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_all(time.sleep, [0, *[1000] * 50], 1e9, "", interrupt)


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = f"""{TWO_CORES}
from pathlib import Path
from support.export_work import hold_lock
workers.spool_all(hold_lock, [Path("a").resolve(), Path("b").resolve()], 1e9, "", lambda *_: None)"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.PIPE) as parent:
        while len(list(tmp_path.glob("*.held"))) < 2:
            assert parent.poll() is None
            time.sleep(0.02)
        parent.kill()
        for name in "ab":
            with FileLock(tmp_path / name, timeout=30):
                pass
        assert parent.stderr.read() == b""


def test_workers_import_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("loky", "random", "signal"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path)
    assert run_all(abs, [-1, -2], 1e9, "", quiet) == [1, 2]
    assert not (tmp_path / "imported").exists()


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    game = write_game(tmp_path, component(back="same"), cards=many_cards(30))
    script = tmp_path / "script.py"
    script.write_text(
        f"{TWO_CORES}workers.PIXELS_PER_WORKER = 1\n"
        f"import pnp\nopen('runs', 'a').write('x')\npnp.export({str(game)!r}, to='png', out='out')\n"
    )
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True, timeout=120)
    assert (tmp_path / "runs").read_text() == "x"
    assert len(list((tmp_path / "out/cards").iterdir())) == 31
