"""What a computer player cares for besides the lead, all in points."""

from collections.abc import Mapping
from typing import NamedTuple

from games.woof.cards import Card


class Style(NamedTuple):
    #: A card is played only for more than this ...
    keep: Mapping[Card, float]
    #: ... plus this for each empty day on the fuller of the two boards.
    patience: Mapping[Card, float]
    #: The worth of filling one's own day, and of a rival's being filled.
    fill: float = 0
    crowd: float = 0
    #: How much more both are worth for each point of lead.
    hurry: float = 0


#: Each card's `keep` and `patience`, fitted against a rival who plays whatever gains most.
#: In short: play choosy dogs while they fit, and save the flexible cards and the tricks.
_FITTED = {
    "great_dane": (-1.8, 0.1),
    "st_bernard": (12.1, -1.3),
    "westie": (-4.7, 0.1),
    "chihuahua": (-0.1, -0.2),
    "dachshund": (2.5, -0.8),
    "dalmatian": (2.5, -0.8),
    "mixed_breed": (-2.2, 1.2),
    "staffie": (-5.8, -0.0),
    "collie": (-2.2, -1.1),
    "poodle": (-2.2, -1.1),
    "yorkshire_terrier": (0.1, 1.6),
    "french_bulldog": (0.0, 1.1),
    "labrador": (5.0, -0.5),
    "german_shepherd": (1.1, 1.0),
    "dog_treats": (4.0, -0.4),
    "walkies": (1.0, 0.6),
    "cosy_rugs": (3.8, -0.0),
    "zoomies": (2.7, -0.5),
    "muddy_paws": (2.7, -0.5),
    "enrichment_toys": (2.7, -0.5),
    "groomers": (2.7, -0.5),
    "stuffed_toys": (5.5, -0.7),
}
SHREWD = Style(
    keep={card: keep for card, (keep, _) in _FITTED.items()},
    patience={card: patience for card, (_, patience) in _FITTED.items()},
    fill=0.3,
    crowd=-4.6,
    hurry=0.05,
)
