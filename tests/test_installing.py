"""pnp works when it is installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdf
import pytest

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def builds(game, source, folder):
    site, empty = folder / "site", folder / "empty"
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source], check=True)
    empty.mkdir()
    script = "import pnp.cli, pnp.core.folders as f; print(f.GAMES); pnp.cli.main()"
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-c", script, "build", game]
    done = subprocess.run(command, cwd=empty, env=environment, capture_output=True, text=True, check=True)
    assert Path(done.stdout.splitlines()[0]).is_relative_to(site.resolve())
    return len(pypdf.PdfReader(empty / "output" / game / "cards.pdf").pages)


def test_from_a_wheel(tmp_path):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"LICENSE", "NOTICE.md", "game-icons.pack"} <= {Path(name).name for name in archive.namelist()}
    assert builds("koi-pond", wheel, tmp_path) >= 20


def names_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if "__pycache__" not in path.parts}


def not_shipped(folder, names):
    at_the_top = {"output", "tests", "docs"} if Path(folder) == ROOT else set()
    return [name for name in names if name.startswith((".", "__pycache__")) or name in at_the_top]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url(tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=not_shipped)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    git += ["-c", "core.compression=0"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *arguments], check=True)
    assert builds("horseshoe-poker", f"git+{repository.as_uri()}", tmp_path) >= 2
    shipped = tmp_path / "site/pnp/bundled/content"
    assert names_in(shipped / "koi-pond") == names_in(ROOT / "content/koi-pond")
