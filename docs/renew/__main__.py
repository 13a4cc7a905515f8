"""Renews all of the manual's pictures: `python docs/renew`, with the Python in .venv.

Name scripts to run only those, as in `python docs/renew looks tutorial`. They use the tests' packages, and
those that picture a web page need chromium on PATH or in PNP_CHROMIUM.
"""

import subprocess
import sys
from pathlib import Path

scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}
names = sys.argv[1:] or list(scripts)
if unknown := [name for name in names if name not in scripts]:
    sys.exit(f"error: there is no script {', '.join(unknown)}\n  hint: choose from {', '.join(scripts)}")
failed = []
for name in names:
    print(name, flush=True)
    if subprocess.call([sys.executable, scripts[name]]):
        failed.append(name)
if failed:
    sys.exit(f"error: these scripts failed: {', '.join(failed)}")
