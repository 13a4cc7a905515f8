"""Draws one SVG in a process of its own, since the renderer cannot be interrupted or told to stop.

It runs as a script and imports nothing of pnp, so that it starts quickly.
"""

import contextlib
import faulthandler
import json
import sys


def _main() -> None:
    seconds, memory, options = json.load(sys.stdin.buffer)
    faulthandler.dump_traceback_later(seconds, exit=True)  # even if whoever started it was killed
    import resvg_py

    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**options)))


if __name__ == "__main__":
    _main()
