"""The six dogs: their action points and their cards."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from games.datafiles import DataError, read_toml
from games.own_files import data_file, follows_data

CARDS = 12

DogId: TypeAlias = Literal["bella", "buddy", "charlie", "daisy", "max", "romeo"]
DOG_IDS: tuple[DogId, ...] = get_args(DogId)

#: A bone, or days of food; 0 is nothing.
Reward: TypeAlias = Literal["bone", 0, 1, 2, 3]
_WholeDeck = Meta(min_length=CARDS, max_length=CARDS)


class Breed(Struct, frozen=True, forbid_unknown_fields=True):
    """A dog's card. Each tuple is one section of its action cards, indexed by card."""

    id: DogId
    points: Annotated[int, Meta(ge=2, le=12)]
    trash: Annotated[tuple[Reward, ...], _WholeDeck]
    restaurant: Annotated[tuple[Reward, ...], _WholeDeck]
    delivery: Annotated[tuple[Reward, ...], _WholeDeck]
    fight: Annotated[tuple[Literal[1, 2, 3], ...], _WholeDeck]
    caught: Annotated[tuple[bool, ...], _WholeDeck]
    escape: Annotated[tuple[bool, ...], _WholeDeck]


class _DogsFile(Struct, forbid_unknown_fields=True):
    dogs: tuple[Breed, ...]


@follows_data
@cache
def load_breeds(folder: Path | None = None) -> tuple[Breed, ...]:
    """The dogs in `dogs.toml`, in the order of `DOG_IDS`."""
    path = folder / "dogs.toml" if folder else data_file("life/dogs.toml")
    found: dict[DogId, Breed] = {}
    for index, breed in enumerate(read_toml(path, _DogsFile).dogs):
        if breed.id in found:
            raise DataError(path, f"{breed.id} is listed twice - at `$.dogs[{index}].id`")
        found[breed.id] = breed
    if missing := [name for name in DOG_IDS if name not in found]:
        raise DataError(path, f"there is no [[dogs]] entry for {', '.join(missing)}")
    return tuple(found[name] for name in DOG_IDS)
