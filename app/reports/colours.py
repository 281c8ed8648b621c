"""Each player's colour, the same on every page and chart, and legible on both light and dark."""

from colorsys import hls_to_rgb

from floorcall.analytics.people.identities import Identities

NEUTRAL = "#8a9491"
_PALETTE = (
    *("#3b82d6", "#e8832a", "#1fa588", "#d9528f", "#8f6fdb", "#c2a01a"),
    *("#2fb3d4", "#96684a", "#7aa832", "#d9483b", "#6f86a8", "#c469d6"),
)
_GOLDEN_TURN = 0.381966


class Colours:
    """Those who have played the most get the colours that differ the most."""

    def __init__(self, identities: Identities) -> None:
        people = sorted(identities.people.values(), key=lambda person: -person.hands)
        self._places = {person.name: place for place, person in enumerate(people)}

    def __call__(self, name: str) -> str:
        place = self._places.get(name)
        return NEUTRAL if place is None else colour_at(place)

    def at_table(self, names: list[str]) -> dict[str, str]:
        """For a hand that is not stored, whose players may be new."""
        taken = {self._places[name] for name in names if name in self._places}
        free = (place for place in range(len(names)) if place not in taken)
        return {name: self(name) if name in self._places else colour_at(next(free)) for name in names}


def colour_at(place: int) -> str:
    if place < len(_PALETTE):
        return _PALETTE[place]
    channels = hls_to_rgb(place * _GOLDEN_TURN % 1, 0.42 + place % 3 * 0.08, 0.5)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)
