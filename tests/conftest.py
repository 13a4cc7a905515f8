import gc
import os
import signal
import sys

import pytest
from support.browser_kit import browser, open_page  # noqa: F401
from support.reference_images import compare

from pnp.core import workers
from pnp.core.folders import load_spec
from pnp.pipeline import layout_workers
from pnp.uploader import SERVICES

gc.set_threshold(200_000, 50, 100)  # as in the command: Faces are many small tuples with no cycles
# A shell's background jobs ignore Ctrl-C, and so would the commands that tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--renew-images", action="store_true", help="rewrite the reference images")


@pytest.fixture
def matches_reference(request, tmp_path):
    """matches_reference(image, name) fails unless it looks like reference/NAME.png beside the test."""
    folder, renew = request.path.parent / "reference", request.config.getoption("--renew-images")
    return lambda image, name: compare(image, folder / f"{name}.png", tmp_path, renew)


@pytest.fixture(autouse=True, scope="session")
def private_folders(request, tmp_path_factory):
    """Keeps tests away from the user's cache and saved printers. The workers of a run share one cache."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PNP_CACHE_DIR", str(shared / "cache"))
        patch.setenv("PNP_CONFIG_DIR", str(own / "config"))
        if sys.dont_write_bytecode:  # or else each command that a test starts would compile all of pnp
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(shared / "bytecode"))
        yield


@pytest.fixture(autouse=True, scope="module")
def short_history(tmp_path_factory):
    """Every build looks through the history of earlier ones, so each module starts a new one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PNP_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture(autouse=True, scope="session")
def one_core():
    """The other cores are running tests too. The tests of workers ask for two."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (workers, layout_workers):
            patch.setattr(module, "core_count", lambda: 1)
        yield


@pytest.fixture(autouse=True, scope="module")
def garbage_collected():
    """With the threshold above, Python would let gigabytes of it gather."""
    yield
    gc.collect(1)


@pytest.fixture(autouse=True, scope="session")
def no_real_uploads():
    """An address that httpx refuses before it opens a socket. Upload tests put their mock's in its place."""
    for name in SERVICES:
        load_spec(f"upload/{name}")["api"] = "none:"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PNP_TESTS_MAY_NOT_SKIP"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report
