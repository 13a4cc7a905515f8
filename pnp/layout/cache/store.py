"""A run's kept results on disk, so that the next process can reuse them."""

import io
import pickle
from fractions import Fraction
from pathlib import Path
from typing import Any

from markupsafe import Markup

from pnp.core import face, geometry
from pnp.core.cache import mark_used, read_cached, write_cached
from pnp.core.color import Color
from pnp.core.diagnostics import Diagnostic, Place
from pnp.core.stamps import file_key
from pnp.layout.cache.inputs import Results, Trace

MAX_BYTES = 256_000_000  # for all games together
_TUPLES: list[Any] = [
    *(face.Origin, face.FontFile, face.Glyph, face.ImageFile, face.Gradient, face.Stroke, face.Finding),
    *(face.Shape, face.GlyphRun, face.Text, face.Picture, face.Group, face.Symbol, face.Overrun),
    *(face.Shadow, face.Mask, face.Lettering, face.Blend),
    *(geometry.Rect, geometry.Matrix, geometry.Outline, Color, Place),
]
_CLASSES = {
    (kind.__module__, kind.__qualname__): kind
    for kind in (*_TUPLES, face.Word, face.Face, Diagnostic, Trace, Markup, Fraction)
}


def save(name: str, environment: str, results: Results) -> None:
    """`environment` is a hash of what all the results depend on."""
    write_cached("faces", name, environment.encode() + packed(results), MAX_BYTES)


def load(name: str, environment: str) -> Results:
    """Empty if nothing whole was saved on this `environment`."""
    data = read_cached("faces", name) or b""
    return unpacked(data[len(environment) :]) if data.startswith(environment.encode()) else {}


def packed(results: Results) -> bytes:
    traces = {trace for trace, _ in results.values()}
    traced = {question[1] for trace in traces for question in trace.answers if question[0] == "file"}
    images: list[tuple[str, str]] = []  # pictures that no trace covers

    def image(file: face.ImageFile) -> Any:
        if file.path not in traced:
            images.append((file.path, file.key))
        return _by_fields(file)

    data = io.BytesIO()
    pickler = pickle.Pickler(data, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = dict.fromkeys(_TUPLES, _by_fields) | {
        face.ImageFile: image,
        face.Word: _word,
        face.Face: _face,
    }
    pickler.dump((results, images))  # `images` fills as the results are written
    return data.getvalue()


def unpacked(data: bytes) -> Results:
    try:
        results, images = _Unpickler(io.BytesIO(data)).load()
    except Exception:  # whatever is wrong with it, the work can be done again
        return {}
    for path, _ in set(images):
        mark_used(Path(path))
    # Some pictures, such as a tinted icon, are files in the cache themselves, and may be gone.
    return results if all(file_key(path) == key for path, key in images) else {}


def _by_fields(value: tuple[Any, ...]) -> Any:
    """Three times as quick as a named tuple's own way."""
    return type(value), tuple(value)


def _word(word: face.Word) -> Any:
    return face.Word, (word.key, word.text, word.glyphs, word.width)


def _face(kept: face.Face) -> Any:
    return face.Face, (kept.outline, kept.ops, kept.findings, kept.overruns), {"digest": kept.digest}


class _Unpickler(pickle.Unpickler):
    """Makes only our own plain values, so reading the cache cannot run anything."""

    def find_class(self, module: str, name: str) -> Any:
        return _CLASSES[module, name]
