from pathlib import Path

import pytest


@pytest.fixture
def launched(monkeypatch, tmp_path):
    """What the editor asked the system to open. The test has saved printers of its own."""
    paths = []
    monkeypatch.setenv("PNP_CONFIG_DIR", str(tmp_path / "settings"))
    monkeypatch.setattr("click.launch", lambda path, **how: paths.append(Path(path)))
    return paths
