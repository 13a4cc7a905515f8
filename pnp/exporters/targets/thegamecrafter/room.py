"""The room that things take up as The Game Crafter makes them, which is not as they are made at home."""

from pnp.components.box.contents import Item as Content
from pnp.components.model import Component
from pnp.components.tuckbox.contents import SMALL_PIECE
from pnp.exporters.products import Match, Vendor


def thickness(item: Component, vendor: Vendor, is_card: bool = False) -> float:
    """Of one piece, or of a whole booklet."""
    estimates: dict[str, float] = vendor.figures["thickness"]
    if item.traits.paged:
        return estimates["fold"] + estimates["page"] * len(item.designs)
    return estimates["card" if is_card else "piece"]


def content_of(match: Match, vendor: Vendor) -> Content:
    """Folded only where the product folds."""
    item, product, entry = match.component, match.product, vendor.entry(match.product)
    across, down = entry.get("panels", (1, 1))
    width, height = product.outline.width / across, product.outline.height / down
    layers = across * down
    if folds := entry.get("folds"):
        width, layers = width - len(folds) * vendor.mm(folds[0]), 2
    short, long = sorted((width, height))
    each = thickness(item, vendor, product.traits.deck) * layers
    content = Content(item.name, item.spec.title, short, long, each, item.copies, "stacked")
    if item.traits.paged or item.traits.large:
        return content._replace(lies="on top")
    return content._replace(lies="heaped") if long < SMALL_PIECE else content
