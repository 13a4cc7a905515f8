import pytest

from pnp.art import ArtLibrary
from pnp.core.files import GameFiles


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "cache"))
    for name in ("art", "icons", "fonts"):
        (tmp_path / "game" / name).mkdir(parents=True)
    return tmp_path / "game"


@pytest.fixture
def art(folder):
    return ArtLibrary(GameFiles(folder))
