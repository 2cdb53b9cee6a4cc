"""How a worker's places for long polls and streams are shared, so that no one client can take them all."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from thirty_one.errors import Refusal
from thirty_one.infra.telemetry import metrics

PLACES_PER_OWNER = 4


class Place(NamedTuple):
    owner: Hashable | None  # None for a shared place
    address: str


class WaiterLimits:
    """An owner's first few waits may take any free place. All other waits share four fifths of the places.

    One address may hold half of the shared places, and half of all the places: anyone can make more owners.
    """

    def __init__(self, most: int, most_shared_per_address: int | None) -> None:
        shared = most - most // 5
        shared_per_address = most_shared_per_address or max(1, shared // 2)
        per_address = max(most // 2, shared_per_address + most // 10)
        self._most = {"all": most, "shared": shared, "address": per_address, "shared at": shared_per_address}
        self._held: Counter[tuple[str, Hashable]] = Counter()

    def take(self, owner: Hashable | None, address: str) -> Place:
        place = Place(owner if self._held["owner", owner] < PLACES_PER_OWNER else None, address)
        for kind, key in _counts(place):
            if kind != "owner" and self._held[kind, key] >= self._most[kind]:
                ours = f"Your address has {self._most[kind]} waits and streams open. Close some first."
                everyones = "This server has all the waiters it can hold. Try again in a moment."
                raise Refusal("overloaded", ours if key else everyones)
        self._add(place, 1)
        return place

    def release(self, place: Place) -> None:
        self._add(place, -1)

    def _add(self, place: Place, change: int) -> None:
        for count in _counts(place):
            self._held[count] += change
            if not self._held[count]:
                del self._held[count]
        metrics.WAITERS.set(self._held["all", None])


def _counts(place: Place) -> list[tuple[str, Hashable]]:
    """The kind and the key of each count that a place adds to."""
    if place.owner is None:
        return [("shared at", place.address), ("address", place.address), ("shared", None), ("all", None)]
    return [("owner", place.owner), ("address", place.address), ("all", None)]
