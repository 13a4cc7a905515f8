"""People hold print records of the bundled games, so tidying templates must not change what they draw."""

import hashlib

import pytest
from support.bundled_games import laid_out

from pnp.pipeline.reprints.record import entries_of

# The games whose art is painted from SVG files, with a hash of the fingerprints that the first release gave.
RELEASED = {"our-town": "df46fdfabdef8fe8", "dead-runners": "e5a55e077894dbbc"}
# Left out of the hashes: pieces that are newer, or whose rules have changed and so need reprinting.
REVISED = {
    "Six-sided damage dice",
    "Game box",
    "Rulebook",
    "Reference cards",
    "Community mat",
    "Pea-Soup Fog",
    "The Hedge Feud",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_record_still_matches(name):
    entries = entries_of(laid_out(name).components)
    fingerprints = " ".join(sorted(entry.fingerprint for entry, _ in entries if entry.name not in REVISED))
    assert hashlib.sha256(fingerprints.encode()).hexdigest()[:16] == RELEASED[name]
