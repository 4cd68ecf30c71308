"""Which moves a position allows, and the position each leads to.

Every refusal is worked out from face-up cards alone, so it gives no hidden card away.
"""

from collections.abc import Iterator

from .cards import RANK, RED, SUIT, Card, builds_on, card_name, rank_name
from .moves import DRAW, FINISH, PILES, IllegalMove, Move
from .position import Pile, Position

_PILE_INDEX = {name: index for index, name in enumerate(PILES)}


def goes_up(position: Position, card: Card) -> bool:
    """Whether `card` is the next one its foundation needs."""
    return (RANK[card] - RANK[position.base]) % 13 == position.foundations[SUIT[card]]


def legal_moves(position: Position) -> Iterator[Move]:
    """Every legal card move and draw. `undo`, `restart` and `finish` are left out."""
    variant = position.variant
    for source in ("r", "w", *PILES):
        pile = _pile(position, source)
        if not pile:
            continue
        if goes_up(position, pile[-1]):
            yield Move(source, "f")
        from_tableau = source in _PILE_INDEX
        for target, under in zip(PILES, position.tableau, strict=True):
            if target == source:
                continue
            if not from_tableau:
                if not under or fits(position, pile[-1], under[-1]):
                    yield Move(source, target)
            elif not under:
                if variant.space_takes_tableau:
                    yield from (Move(source, target, n + 1) for n in range(len(pile)))
            else:
                # A pile is one unbroken run, so only every 13th card has the rank that fits.
                first = (RANK[under[-1]] - RANK[pile[-1]] - 1) % 13 + 1
                for cards in range(first, len(pile) + 1, 13):
                    if (variant.splits_piles or cards == len(pile)) and fits(
                        position, pile[-cards], under[-1]
                    ):
                        yield Move(source, target, cards)
    if can_draw(position):
        yield DRAW


def can_draw(position: Position) -> bool:
    return bool(position.stock or (position.waste and position.redeals != 0))


def play(position: Position, move: Move) -> Position:
    """The position after a card move, a draw or `finish`. Raises IllegalMove, saying why."""
    if move.target:
        return _fill_spaces(_move_cards(position, move))
    if move == DRAW:
        return _fill_spaces(_draw(position))
    if move == FINISH:
        if not can_finish(position):
            raise IllegalMove(
                "The board plays itself out only when the reserve and stock are empty "
                "and every card can go straight up."
            )
        return position._replace(foundations=(13,) * 4, tableau=((),) * 4, waste=())
    raise IllegalMove(f"A position has no history to {move.source}.")


def can_finish(position: Position) -> bool:
    if position.reserve or position.stock or position.won:
        return False
    # With nothing left to refill a space, playing a card up never blocks another.
    piles = [list(pile) for pile in (*position.tableau, position.waste)]
    built = list(position.foundations)
    base = RANK[position.base]
    moved = True
    while moved:
        moved = False
        for pile in piles:
            while pile and (RANK[pile[-1]] - base) % 13 == built[SUIT[pile[-1]]]:
                built[SUIT[pile.pop()]] += 1
                moved = True
    return not any(piles)


def _pile(position: Position, name: str) -> Pile:
    if name == "r":
        return position.reserve
    return position.waste if name == "w" else position.tableau[_PILE_INDEX[name]]


def fits(position: Position, card: Card, under: Card) -> bool:
    return builds_on(card, under) and (
        position.variant.builds_on_base_rank or RANK[under] != RANK[position.base]
    )


def _draw(position: Position) -> Position:
    variant, base, foundations, tableau, reserve, stock, waste, redeals = position
    if stock:
        stock, waste = stock[variant.draw :], waste + stock[: variant.draw]
    elif not waste:
        raise IllegalMove("The stock and the waste are both empty.")
    elif redeals == 0:
        raise IllegalMove("That was the last pass through the stock.")
    else:
        stock, waste, redeals = waste, (), None if redeals is None else redeals - 1
    return Position(variant, base, foundations, tableau, reserve, stock, waste, redeals)


def _move_cards(position: Position, move: Move) -> Position:
    variant, base, foundations, tableau, reserve, stock, waste, redeals = position
    source = _pile(position, move.source)
    if len(source) < move.cards:
        name = {"r": "The reserve", "w": "The waste"}.get(move.source, f"Pile {move.source[-1]}")
        raise IllegalMove(
            f"{name} has fewer than {move.cards} cards." if source else f"{name} is empty."
        )
    rest, moved = source[: -move.cards], source[-move.cards :]
    piles = list(tableau)
    if move.target == "f":
        suit = SUIT[moved[0]]
        if not goes_up(position, moved[0]):
            needed = card_name(RANK[base] + foundations[suit], suit)
            verb = "needs" if foundations[suit] else "starts with"
            raise IllegalMove(f"That foundation {verb} the {needed}.")
        foundations = (*foundations[:suit], foundations[suit] + 1, *foundations[suit + 1 :])
    else:
        _check_build(position, move, moved[0], splits=bool(rest))
        piles[_PILE_INDEX[move.target]] += moved
    if move.source == "r":
        reserve = rest
    elif move.source == "w":
        waste = rest
    else:
        piles[_PILE_INDEX[move.source]] = rest
    return Position(variant, base, foundations, tuple(piles), reserve, stock, waste, redeals)


def _check_build(position: Position, move: Move, card: Card, *, splits: bool) -> None:
    variant, under = position.variant, _pile(position, move.target)
    from_tableau = move.source in _PILE_INDEX
    if move.source == move.target:
        raise IllegalMove("Those cards are already on that pile.")
    if from_tableau and splits and not variant.splits_piles:
        raise IllegalMove("In this game a pile moves only as a whole.")
    if not under:
        if from_tableau and not variant.space_takes_tableau:
            raise IllegalMove("In this game a space takes only the waste's top card.")
    elif not builds_on(card, under[-1]):
        colour, other = ("red", "black") if card in RED else ("black", "red")
        rank = RANK[card]
        raise IllegalMove(f"A {colour} {rank_name(rank)} goes on a {other} {rank_name(rank + 1)}.")
    elif not fits(position, card, under[-1]):
        raise IllegalMove("In this game nothing is built on a card of the base rank.")


def _fill_spaces(position: Position) -> Position:
    if all(position.tableau):
        return position
    variant, base, foundations, tableau, reserve, stock, waste, redeals = position
    piles = list(tableau)
    for index, pile in enumerate(piles):
        if pile:
            continue
        if reserve:
            reserve, piles[index] = reserve[:-1], reserve[-1:]
        elif stock and variant.stock_fills_spaces:
            piles[index], stock = stock[:1], stock[1:]
    return Position(variant, base, foundations, tuple(piles), reserve, stock, waste, redeals)
