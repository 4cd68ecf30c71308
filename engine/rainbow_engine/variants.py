"""The games, each a row of data that one rules core reads."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    base_index: int
    """Where the base card lies in the shuffled deck, from 0."""
    draw: int
    """Cards turned by one draw."""
    redeals: int | None
    """Times the waste may be turned over; None for no limit."""
    splits_piles: bool
    """Whether part of a tableau pile may move to another, or only the whole of it."""
    stock_fills_spaces: bool
    """Whether the stock fills a space once the reserve has run out."""
    space_takes_tableau: bool
    """Whether a space that nothing fills may take tableau cards, besides the waste's top."""
    builds_on_base_rank: bool


RAINBOW = Variant(
    name="rainbow",
    base_index=13,
    draw=1,
    redeals=2,
    splits_piles=True,
    stock_fills_spaces=False,
    space_takes_tableau=True,
    builds_on_base_rank=True,
)
RAINBOW_FAN = replace(
    RAINBOW,
    name="rainbow-fan",
    base_index=17,
    splits_piles=False,
    stock_fills_spaces=True,
    space_takes_tableau=False,
)
CANFIELD = replace(RAINBOW, name="canfield", draw=3, redeals=None, builds_on_base_rank=False)

VARIANTS: dict[str, Variant] = {v.name: v for v in (RAINBOW, RAINBOW_FAN, CANFIELD)}


def variant_named(name: str | Variant) -> Variant:
    """Look a variant up as people type it ("Rainbow Fan"). Raises ValueError if there is none."""
    if isinstance(name, Variant):
        return name
    variant = VARIANTS.get("-".join(name.lower().replace("_", " ").split()))
    if variant is None:
        raise ValueError(f"There is no variant {name[:32]!r}. Choose {', '.join(VARIANTS)}.")
    return variant
