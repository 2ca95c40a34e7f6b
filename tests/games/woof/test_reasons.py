"""Every reason is checked against what the real rules do."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from games import woof
from games.woof.cards import DAYS
from games.woof.reasons import why, why_better
from language import catalog
from tests.games.woof.positions import DE, EN, game_states


class After:
    """The real state after a move."""

    def __init__(self, state, move):
        self.before, self.move, self.seat = state, move, state.turn
        self.state = woof.apply(state, self.seat, move)[0]
        self.rivals = [seat for seat in state.playing if seat != self.seat]
        self.hand = Counter(state.hands[self.seat]) - Counter([getattr(move, "card", None)])
        self.own, self.lead = points(self.state)[self.seat], lead(self.state, self.seat)
        self.changes = [a - b for a, b in zip(points(self.state), points(state), strict=True)]

    def room(self, seat, card):
        return sum(move.at.seat == seat for move in plays(self.state, seat, card))

    def wins(self, seat, card):
        ends = plays(self.state, seat, card).values()
        return any(end.outcome and end.outcome.winners == (seat,) for end in ends)

    def worth(self, seat, card):
        ends = plays(self.state, seat, card).values()
        sound = [end for end in ends if not end.outcome or seat in end.outcome.winners]
        return max([0, *(lead(end, seat) - lead(self.state, seat) for end in sound)])


def points(state):
    return woof.view(state).totals


def lead(state, seat):
    return points(state)[seat] - max(points(state)[s] for s in state.playing if s != seat)


def gaps(state, seat):
    return state.boards[seat].count(())


def plays(state, seat, card):
    state = replace(state, turn=seat, hands=((card,),) * len(state.hands))
    moves = (move for move in woof.legal_moves(state, seat) if isinstance(move, woof.Play))
    return {move: woof.apply(state, seat, move)[0] for move in moves}


def parts(reason):
    card = reason.values.get("card")
    return reason.key.split(".")[-1], card and card.key.split(".")[2], reason.values


def fact_holds(reason, it):
    (key, card, said), seat, before, state = parts(reason), it.seat, it.before, it.state
    count, winners = said.get("count"), state.outcome and state.outcome.winners
    if "own" in said and (said["own"], said["best"]) != (it.own, it.own - it.lead):
        return False
    gain, loss = it.changes[seat], -min(it.changes[rival] for rival in it.rivals)
    days = [(gaps(before, rival), gaps(state, rival)) for rival in it.rivals]
    return {
        "wins": lambda: winners == (seat,),
        "ties": lambda: seat in winners and len(winners) > 1,
        "loses": lambda: seat not in winners,
        "only_move": lambda: woof.legal_moves(before, seat) == [it.move],
        "nothing_fits": lambda: woof.legal_moves(before, seat) == [it.move],
        "nothing_gains": lambda: not any(it.worth(seat, held) for held in it.hand),
        "keep": lambda: it.hand[card] and it.worth(seat, card),
        "sets_up": lambda: it.hand[card] and it.wins(seat, card),
        "reopens": lambda: (1, 2) in days,
        "swings": lambda: (said["gain"], said["loss"]) == (gain, loss),
        "gains": lambda: count == gain,
        "gains_lead": lambda: count == gain and lead(before, seat) <= 0 < it.lead,
        "costs": lambda: count == loss,
        "makes_room": lambda: (
            it.hand[card] and plays(state, seat, card) and not plays(before, seat, card)
        ),
        "blocks": lambda: any(now < then for then, now in days),
        "stands": lambda: not winners,
    }[key]()


def drawback_holds(reason, this, that):
    (key, card, said), seat, before = parts(reason), this.seat, this.before
    count, following = said.get("count"), that.state.turn
    unseen = [*before.deck, *(each for rival in this.rivals for each in before.hands[rival])]
    hidden = card in unseen
    fullest = [min(gaps(it.state, each) for each in before.playing) for it in (this, that)]
    return {
        "same_points": lambda: points(this.state) == points(that.state),
        "ends": lambda: (
            that.state.outcome and (said["own"], said["best"]) == (that.own, that.own - that.lead)
        ),
        "threat": lambda: (
            said["unseen"] == len(unseen)
            and count == sum(bool(that.wins(following, each)) for each in unseen)
            and said["fewer"] == sum(bool(this.wins(following, each)) for each in unseen) < count
        ),
        "no_finish": lambda: (
            this.hand[card]
            and this.wins(seat, card)
            and not any(that.wins(seat, held) for held in that.hand)
        ),
        "fewer_points": lambda: count == this.lead - that.lead > 0,
        "no_room": lambda: that.hand[card] and not that.room(seat, card),
        "weaker_card": lambda: (
            that.hand[card] and count == this.worth(seat, card) - that.worth(seat, card) > 1
        ),
        "hurries": lambda: count == -that.lead > 0 and fullest[1] < fullest[0],
        "spent": lambda: this.hand[card] and not that.hand[card],
        "less_room": lambda: that.hand[card] and that.room(seat, card) < this.room(seat, card),
        "open_to_swap": lambda: (
            hidden and count == that.worth(following, card) - this.worth(following, card) > 1
        ),
        "less_room_for_draws": lambda: hidden and that.room(seat, card) < this.room(seat, card),
        "room_for_rival": lambda: (
            hidden and any(that.room(rival, card) > this.room(rival, card) for rival in this.rivals)
        ),
    }[key]()


def win_holds(reason, it):
    (key, card, said), seat = parts(reason), it.seat
    day = DAYS.index(said["day"].key.split(".")[-1])
    state = replace(it.state, turn=seat)
    for end in (woof.apply(state, seat, play)[0] for play in plays(state, seat, card)):
        owners = [seat] if key == "win_at_home" else it.rivals
        fills = any(all(end.boards[each]) and not state.boards[each][day] for each in owners)
        own = points(end)[seat]
        if fills and (own, own - lead(end, seat)) == (said["own"], said["best"]):
            return end.outcome.winners == (seat,)
    return False


def day_holds(reason, it):
    def day_of(name):
        return DAYS.index(name.key.split(".")[-1])

    move = it.move
    part = "to" if move.to else "at"
    spot = getattr(move, part)
    others = [
        other
        for other in plays(it.before, it.seat, move.card)
        if not move.to or (other.at, other.source) == (move.at, move.source)
    ]
    if reason.key == "woof.reason.only_day":
        days = {other.at.day for other in others if other.at.seat == spot.seat}
        return days == {day_of(reason.values["day"])}
    days = {name: day_of(day) for name, day in reason.values["other"].values.items()}
    return days["day"] == spot.day != days["other"] and any(
        drawback_holds(reason, it, After(it.before, other))
        for other in others
        if getattr(other, part) == woof.Spot(spot.seat, days["other"])
    )


def positions():
    for players, seed in [*((2, seed) for seed in range(10)), (3, 1), (5, 2)]:
        for state in list(game_states(players, seed))[:: players - 1]:
            yield replace(state, setup=woof.Setup(decider=False))


def test_every_reason_is_true_of_its_position():
    stream, said = Random(1), []
    for state in [*positions()] * 3:
        view, moves = woof.view(state, state.turn), woof.legal_moves(state, state.turn)
        this, that = (After(state, stream.choice(moves)) for _ in range(2))
        hinted, better = why(view, this.move), why_better(view, this.move, that.move)
        fact, day = hinted.values.get("fact", hinted), hinted.values.get("day")
        assert fact_holds(fact, this), EN.say(hinted)
        assert not day or day_holds(day, this), EN.say(hinted)
        win = better.values.get("fact", better)
        if win.key.startswith("woof.reason.win_"):
            assert win_holds(win, this), EN.say(better)
            drawback = better.values["day"] if win is not better else None
            assert not drawback or drawback_holds(drawback, this, that), EN.say(better)
            said.append(win)
        elif better.key.startswith("woof.hint."):
            assert fact_holds(better, this), EN.say(better)
        else:
            assert drawback_holds(better, this, that), EN.say(better)
        said += filter(None, (hinted, day, better))
    assert all(EN.say(reason) != DE.say(reason) for reason in said)
    sentences = {key for key in catalog("en") if key.startswith("woof.reason.")}
    unused = sentences - {reason.key for reason in said}
    assert unused == {"woof.reason.instead", "woof.reason.after_yours"}
