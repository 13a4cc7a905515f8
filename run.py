#!/usr/bin/env python3
"""Runs pnp from this folder, and sets up its virtual environment on first use.

python run.py build koi-pond    any pnp command
python run.py test              the tests; further arguments go to pytest
python run.py lint              ruff, mypy and the order of the stages
python run.py benchmark         speed, side by side with other tools
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extra: str) -> None:
    """Installs again only when pyproject.toml has changed or the folder has moved."""
    stamp = ENVIRONMENT / f"installed-{extra or 'pnp'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting up pnp in .venv. This takes a minute, once.", file=sys.stderr)
    target = f".[{extra}]" if extra else "."
    try:
        if not any(PROGRAMS.glob("pip*")):
            venv.create(ENVIRONMENT, with_pip=True)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", target], cwd=ROOT, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            "error: pnp could not be set up\n  hint: check the internet connection, delete the .venv folder"
            " and try again; Debian and Ubuntu also need the package python3-venv"
        )
    stamp.write_text(wanted)


def run(arguments: list[str]) -> int:
    task, rest = (arguments[0] if arguments else ""), arguments[1:]
    tasks = {
        "test": [[PYTHON, "-m", "pytest", "--numprocesses=auto", *rest]],
        "lint": [
            [PYTHON, "-m", "ruff", "check", "."],
            [PYTHON, "-m", "ruff", "format", "--check", "."],
            [PYTHON, "-m", "mypy", "--strict"],
            [str(PROGRAMS / "lint-imports")],
        ],
        "benchmark": [[PYTHON, "benchmarks/compare.py", *rest]],
    }
    if task not in tasks:
        install("")
        return subprocess.call([PYTHON, "-P", "-m", "pnp", *arguments])
    install(task)
    return int(any([subprocess.call(command, cwd=ROOT) for command in tasks[task]]))  # noqa: C419


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: pnp needs Python 3.11 or newer, from python.org")
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
