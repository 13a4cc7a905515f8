"""What the Python API gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnp.core.diagnostics import Diagnostic


@dataclass(frozen=True)
class CheckResult:
    ok: bool
    diagnostics: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "diagnostics": [found.as_json() for found in self.diagnostics]}


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    files: tuple[Path, ...]
    manifest: dict[str, Any]
    diagnostics: tuple[Diagnostic, ...]
