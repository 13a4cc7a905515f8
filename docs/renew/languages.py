"""Renews docs/pictures/languages.jpg: cards of Koi Pond in English, and the same cards in German."""

from contact_sheet import save, side_by_side

import pnp
from pnp.pipeline.prepare import prepare_cached
from pnp.render.png import face_image

decks = [prepare_cached(pnp.load("koi-pond", lang=lang)).components["visitors"] for lang in (None, "de")]
faces = [deck.face(name) for name in ("Red Crane", "Blue Cat") for deck in decks]
save(side_by_side([face_image(face, dpi=190, transparent=True).reduce(2) for face in faces]), "languages.jpg")
