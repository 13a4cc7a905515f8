"""The arithmetic of sharing out a length. It knows nothing of elements."""

from bisect import bisect_right
from collections.abc import Sequence

from pnp.core.geometry import Rect
from pnp.layout.values import Length, Sides, Track


def inset(box: Rect, sides: Sides | None) -> Rect:
    if sides is None:
        return box
    top, right, bottom, left = sides
    return Rect(
        box.x + left, box.y + top, max(0.0, box.width - left - right), max(0.0, box.height - top - bottom)
    )


def grown(needs: Sequence[float], weights: Sequence[float], room: float) -> list[float]:
    """Those with a weight share what the others leave, and none gets less than it needs."""
    sizes = list(needs)
    growing = {index for index, weight in enumerate(weights) if weight}
    while growing:
        left = room - sum(size for index, size in enumerate(sizes) if index not in growing)
        unit = left / sum(weights[index] for index in growing)
        if needy := {index for index in growing if needs[index] > unit * weights[index]}:
            growing -= needy
            continue
        for index in growing:
            sizes[index] = unit * weights[index]
        break
    return sizes


def levelled(needs: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Takes the excess from the longest, down to their `least`, so that a short label keeps its width."""

    def cut_to(level: float) -> list[float]:
        return [max(low, min(need, level)) for need, low in zip(needs, least, strict=True)]

    levels = sorted({*needs, *least})
    above = bisect_right(levels, room, key=lambda level: sum(cut_to(level)))
    if above in (0, len(levels)):
        return list(needs if above else least)
    low, high = cut_to(levels[above - 1]), cut_to(levels[above])
    return squeezed(high, low, room)


def squeezed(needs: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Each gives up the same share of what it can spare."""
    spare = sum(needs) - sum(least)
    share = min(1.0, (sum(needs) - room) / spare) if spare > 0 else 0.0
    return [need - (need - low) * share for need, low in zip(needs, least, strict=True)]


def offsets(sizes: Sequence[float], gap: float, room: float, justify: str = "start") -> list[float]:
    """Where each of `sizes` starts."""
    count, start = len(sizes), 0.0
    if justify != "start" and count:
        free = max(0.0, room - sum(sizes) - gap * (count - 1))
        start, extra = {
            "center": (free / 2, 0.0),
            "end": (free, 0.0),
            "space-between": (0.0, free / max(1, count - 1)),
            "space-around": (free / count / 2, free / count),
            "space-evenly": (free / (count + 1), free / (count + 1)),
        }[justify]
        gap += extra
    found = []
    for size in sizes:
        found.append(start)
        start += size + gap
    return found


def track_sizes(tracks: Sequence[Track], gap: float, room: float) -> list[float]:
    needs = [track.of(room) if isinstance(track, Length) else 0.0 for track in tracks]
    weights = [0.0 if isinstance(track, Length) else track for track in tracks]
    return grown(needs, weights, room - gap * (len(tracks) - 1))
