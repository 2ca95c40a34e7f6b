"""Hints: a good move, and a reason for it."""

from collections.abc import Iterator

from games.rules import Phrase, Seat, phrase
from games.woof import choices, targets
from games.woof.board import after, any_full, lead, totals
from games.woof.model import Move, Play, View
from games.woof.players.levels import hard
from games.woof.players.rated_moves import options


def hint(view: View, seed: int) -> tuple[Move, Phrase]:
    """The `hard` player's move and a reason. It searches, so keep it off the event loop."""
    (move,) = hard(view, seed)
    return move, reason(view, move)


def reason(view: View, move: Move) -> Phrase:
    """The most telling fact in favour of a legal move."""
    seat, effect = choices.seat_of(view), choices.effect(view, move)
    own = effect.totals[seat]
    best = own - lead(effect.totals, seat, view.playing)
    if effect.ends:
        key = "wins" if own > best else "ties" if own == best else "loses"
        return phrase(f"woof.hint.{key}", own=own, best=best)
    if not isinstance(move, Play):
        return _for_not_playing(view)
    return next(_for_play(view, seat, move), phrase("woof.hint.stands", own=own, best=best))


def _for_not_playing(view: View) -> Phrase:
    if not choices.can_draw(view):
        return phrase("woof.hint.only_move")
    plays = [(each, each.move.card) for each in options(view) if isinstance(each.move, Play)]
    if not plays:
        return phrase("woof.hint.nothing_fits")
    gains = [(each.gain, card) for each, card in plays if each.gain > 0 and not each.loses]
    if not gains:
        return phrase("woof.hint.nothing_gains")
    return phrase("woof.hint.keep", card=targets.card_name(max(gains)[1]))


def _for_play(view: View, seat: Seat, play: Play) -> Iterator[Phrase]:
    boards, playing = after(view.boards, seat, play), view.playing
    rest = list(view.hand)
    rest.remove(play.card)
    next_plays = {card: targets.plays(boards, playing, seat, card) for card in dict.fromkeys(rest)}
    for card, plays in next_plays.items():
        ends = (after(boards, seat, each) for each in plays)
        if any(any_full(end) and lead(totals(end), seat, playing) > 0 for end in ends):
            yield phrase("woof.hint.sets_up", card=targets.card_name(card))

    rivals = [other for other in playing if other != seat]
    gaps = [(view.boards[other].count(()), boards[other].count(())) for other in rivals]
    if (1, 2) in gaps:
        yield phrase("woof.hint.reopens")

    effect = choices.effect(view, play)
    gain, loss = effect.changes[seat], -min(effect.changes[other] for other in rivals)
    if gain > 0 and loss > 0:
        yield phrase("woof.hint.swings", gain=gain, loss=loss)
    if gain > 0:
        overtakes = lead(view.totals, seat, playing) <= 0 < lead(effect.totals, seat, playing)
        yield phrase("woof.hint.gains_lead" if overtakes else "woof.hint.gains", count=gain)
    if loss > 0:
        yield phrase("woof.hint.costs", count=loss)

    for card, plays in next_plays.items():
        if plays and not choices.plays(view, card):
            yield phrase("woof.hint.makes_room", card=targets.card_name(card))
    if any(now < then for then, now in gaps):
        yield phrase("woof.hint.blocks")
