"""How a worker's places for long polls and streams are shared, so that no one client can take them all."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from thirty_one.errors import Refusal
from thirty_one.infra.telemetry import metrics

PLACES_PER_OWNER = 4


class Place(NamedTuple):
    reserved: bool
    holder: Hashable  # the owner of a reserved place, or the address that holds a shared one


class WaiterLimits:
    """An owner's first few waits may take any free place. All other waits share four fifths of the places."""

    def __init__(self, most: int, most_per_address: int | None) -> None:
        self._most = most
        self._most_shared = most - most // 5
        self._most_per_address = most_per_address or max(1, self._most_shared // 2)
        self._held: Counter[Place] = Counter()
        self._total = self._shared = 0

    def take(self, owner: Hashable | None, address: str) -> Place:
        place = Place(True, owner)
        if owner is None or self._held[place] >= PLACES_PER_OWNER:
            place = Place(False, address)
            if self._held[place] >= self._most_per_address:
                detail = (
                    f"Your address has {self._most_per_address} waits and streams open. Close some first."
                )
                raise Refusal("overloaded", detail)
        if self._total >= self._most or (not place.reserved and self._shared >= self._most_shared):
            raise Refusal("overloaded", "This server has all the waiters it can hold. Try again in a moment.")
        self._count(place, 1)
        return place

    def release(self, place: Place) -> None:
        self._count(place, -1)

    def _count(self, place: Place, change: int) -> None:
        self._held[place] += change
        if not self._held[place]:
            del self._held[place]
        self._total += change
        self._shared += 0 if place.reserved else change
        metrics.WAITERS.set(self._total)
