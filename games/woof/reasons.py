"""Why a move is good, in one line that is true of the position. Hints and reviews share these."""

from collections.abc import Iterator

from games.rules import Phrase, phrase
from games.woof import choices, targets
from games.woof.board import lead, totals
from games.woof.cards import SWAP_DAYS, WEEK, Day
from games.woof.contrasts import contrast
from games.woof.model import Move, Play, View
from games.woof.outlook import Outlook
from games.woof.players.rated_moves import options


def why(view: View, move: Move) -> Phrase:
    """The most telling fact in favour of a legal move, and why on this day."""
    outlook = Outlook(view, move)
    fact = _in_favour(outlook)
    day = _why_this_day(outlook, move) if isinstance(move, Play) else None
    return phrase("woof.reason.both", fact=fact, day=day) if day else fact


def why_better(view: View, better: Move, made: Move) -> Phrase:
    """What one legal move has over the one that the player made."""
    outlook, found = Outlook(view, better), what_it_misses(view, made, better)
    win = _win_set_up(outlook)
    if win and found and found.key != "woof.reason.no_finish":
        return phrase("woof.reason.both", fact=win, day=found)
    return win or found or _in_favour(outlook)


def what_it_misses(view: View, made: Move, better: Move) -> Phrase | None:
    """A sentence about the move that the player made."""
    theirs = (Outlook(view, made), phrase("woof.reason.after_yours"))
    return contrast(Outlook(view, better), [theirs])


def _win_set_up(outlook: Outlook) -> Phrase | None:
    """The card that wins on the next turn, the day that it fills, and the score."""
    if outlook.effect.ends or not outlook.contested or not outlook.finishers:
        return None
    seat, card, rivals = outlook.seat, outlook.finishers[0], outlook.rivals
    end = max(outlook.wins(seat, card), key=lambda boards: lead(totals(boards), seat, rivals))
    full = next(owner for owner in outlook.view.playing if all(end[owner]))
    day = next(day for day in WEEK if not outlook.boards[full][day])
    return phrase(
        "woof.reason.win_at_home" if full == seat else "woof.reason.win_away",
        card=targets.card_name(card),
        day=targets.day_name(day),
        own=totals(end)[seat],
        best=max(totals(end)[rival] for rival in rivals),
    )


def _in_favour(outlook: Outlook) -> Phrase:
    own, best = outlook.own, outlook.own - outlook.lead
    if outlook.effect.ends:
        return phrase(f"woof.hint.{_ending(outlook)}", own=own, best=best)
    if not outlook.card:
        return _for_not_playing(outlook.view)
    return next(_for_play(outlook), phrase("woof.hint.stands", own=own, best=best))


def _ending(outlook: Outlook) -> str:
    winners = outlook.effect.winners
    if outlook.seat in outlook.view.last:
        return "ends_last"
    if winners == (outlook.seat,):
        return "wins" if outlook.contested else "wins_alone"
    return "ties" if outlook.seat in winners else "loses"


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


def _for_play(outlook: Outlook) -> Iterator[Phrase]:
    view, seat, effect = outlook.view, outlook.seat, outlook.effect
    for card in outlook.finishers:
        yield phrase("woof.hint.sets_up", card=targets.card_name(card))

    rivals = outlook.rivals
    gaps = [(view.boards[other].count(()), outlook.boards[other].count(())) for other in rivals]
    if (1, 2) in gaps:
        yield phrase("woof.hint.reopens")

    gain, loss = effect.changes[seat], -min(effect.changes[other] for other in rivals)
    if gain > 0 and loss > 0:
        yield phrase("woof.hint.swings", gain=gain, loss=loss)
    if gain > 0:
        overtakes = outlook.contested and lead(view.totals, seat, rivals) <= 0 < outlook.lead
        yield phrase("woof.hint.gains_lead" if overtakes else "woof.hint.gains", count=gain)
    if loss > 0:
        yield phrase("woof.hint.costs", count=loss)

    for card in outlook.kept:
        if outlook.results(seat, card) and not choices.plays(view, card):
            yield phrase("woof.hint.makes_room", card=targets.card_name(card))
    if any(now < then for then, now in gaps):
        yield phrase("woof.hint.blocks")


def _why_this_day(outlook: Outlook, play: Play) -> Phrase | None:
    if outlook.effect.ends or len(SWAP_DAYS.get(play.card, ())) == 1:
        return None
    view, day = outlook.view, targets.day_name((play.to or play.at).day)
    others = [
        (Outlook(view, other), phrase("woof.reason.instead", other=targets.day_name(on), day=day))
        for on, other in _on_other_days(view, play).items()
    ]
    if not others:
        return None if play.to else phrase("woof.reason.only_day", day=day)
    level = (
        phrase("woof.reason.same_points", other=name)
        for other, name in others
        if other.effect.totals == outlook.effect.totals
    )
    return contrast(outlook, others) or next(level, None)


def _on_other_days(view: View, play: Play) -> dict[Day, Play]:
    """The same play on the board's other days. If it moves a dog, that dog's day is meant."""
    plays = choices.plays(view, play.card)
    if play.to:
        same = (each for each in plays if (each.at, each.source) == (play.at, play.source))
        spots = {each.to: each for each in same if each.to}
    else:
        # A Yorkshire Terrier may have many plays on one day: the most gainful stands for it.
        plays.sort(key=lambda each: Outlook(view, each).lead)
        spots = {each.at: each for each in plays}
    own = play.to or play.at
    return {at.day: spots[at] for at in sorted(spots) if at.seat == own.seat and at != own}
