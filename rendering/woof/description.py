"""The position in words: the board's captions, its alt text, and all of it for a blind player."""

from collections import Counter
from collections.abc import Sequence

from games.rules import Seat
from games.woof import choices
from games.woof.cards import DAYS, POINTS, Card
from games.woof.model import Ended, Event, Stack, View
from games.woof.narration import since_last_move, tell
from language.words import Words
from rendering.names import Name, marked, mover_names, spoken_names
from rendering.picture import ALT_LIMIT

#: The turn limit is mentioned once it is this near.
_FEW_TURNS = 12


def card_name(card: Card, words: Words) -> str:
    return words(f"woof.card.{card}.name")


def card_rule(card: Card, words: Words) -> str:
    return words(f"woof.card.{card}.rule")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def last_event(view: View) -> Event | None:
    """The latest move, or the tie that began this deal."""
    return next((event for event in reversed(view.recent) if not isinstance(event, Ended)), None)


def last_move(view: View, names: Sequence[Name], words: Words) -> str:
    event, spoken = last_event(view), spoken_names(names, words)
    return (
        words.say(tell(event, spoken, mover_names(names, words)))
        if event
        else words("woof.picture.goal")
    )


def headline(view: View, names: Sequence[str], words: Words) -> str:
    if view.outcome is None and view.turn is not None:
        return words("woof.picture.turn_of", name=names[view.turn])
    winners = [names[seat] for seat in view.outcome.winners] if view.outcome else []
    if not winners:
        return words("picture.podium.nobody")
    return words("woof.picture.won", names=words.join(winners), count=len(winners))


def stage(view: View, words: Words) -> str:
    """How far the game has come, or why it ended."""
    parts = [words("woof.picture.decider")] if view.ties else []
    if view.outcome:
        parts.append(words(f"woof.picture.ended.{view.outcome.reason}"))
    elif view.turns_left <= _FEW_TURNS:
        parts.append(words("woof.picture.turns_left", count=view.turns_left))
    else:
        parts.append(words("woof.picture.turn_number", number=view.turn_number))
    return " · ".join(parts)


def sitting_out(view: View, names: Sequence[str], words: Words) -> str:
    out = [name for seat, name in enumerate(names) if seat not in view.playing]
    return words("woof.picture.sitting_out", names=", ".join(out)) if out else ""


def summary(view: View, names: Sequence[Name], words: Words) -> str:
    """The board's alt text. It names the top dogs if there is room for them."""
    spoken = spoken_names(names, words)

    def text(with_dogs: bool) -> str:
        parts = [_status(view, spoken, words)]
        for seat in view.playing:
            parts.append(_standing(view, seat, spoken[seat], words))
            parts.append(_top_dogs(view, seat, words) if with_dogs else "")
        parts += [last_move(view, names, words), _piles(view, words)]
        parts.append(sitting_out(view, spoken, words))
        return " ".join(sentence(part) for part in parts if part)

    full = text(with_dogs=True)
    return full if len(full) <= ALT_LIMIT else text(with_dogs=False)


def weeks_in_words(view: View, title: str, names: Sequence[str], words: Words) -> str:
    """Each total, and the top dogs if there is room for them."""

    def text(with_dogs: bool) -> str:
        parts = [title]
        for seat in view.playing:
            parts.append(f"{names[seat]}: {words('woof.picture.points', count=view.totals[seat])}")
            parts.append(_top_dogs(view, seat, words) if with_dogs else "")
        return " ".join(sentence(part) for part in parts if part)

    full = text(with_dogs=True)
    return full if len(full) <= ALT_LIMIT else text(with_dogs=False)


def _top_dogs(view: View, seat: Seat, words: Words) -> str:
    return ", ".join(
        f"{words(f'woof.day.{day}')} {card_name(stack[-1], words)}"
        for day, stack in zip(DAYS, view.boards[seat], strict=True)
        if stack
    )


def describe(view: View, names: Sequence[Name], words: Words) -> str:
    """Everything that the board and the viewer's hand show, and the covered dogs, line by line."""
    spoken = spoken_names(names, words)
    opening = [_status(view, spoken, words), sitting_out(view, spoken, words)]
    events = since_last_move(view) or view.recent[-1:]
    opening += [words.say(tell(event, spoken, mover_names(names, words))) for event in events]
    sections = [[*opening, _piles(view, words)]]
    for seat in view.playing:
        name = spoken[seat]
        if seat == view.seat:
            name = words("woof.picture.say.you", name=name)
        sections.append([_standing(view, seat, name, words), *_week(view, seat, words)])
    if view.seat in view.playing:
        held = Counter(view.hand).items()
        cards = [held_card(view, card, copies, words) for card, copies in held]
        sections.append([hand_title(view, words), *cards])
    return "\n\n".join("\n".join(sentence(line) for line in part if line) for part in sections)


def hand_title(view: View, words: Words) -> str:
    return words("woof.picture.hand", count=len(view.hand))


def card_in_words(card: Card, words: Words) -> str:
    name, rule = card_name(card, words), sentence(card_rule(card, words))
    if card in POINTS:
        return words("woof.picture.say.dog_card", name=name, count=POINTS[card], rule=rule)
    return words("woof.picture.say.action_card", name=name, rule=rule)


def obstacle(view: View, card: Card, words: Words) -> str:
    """Why a card cannot be played, or nothing if it can."""
    reason = choices.why_unplayable(view, card)
    return words.say(reason) if reason else ""


def held_card(view: View, card: Card, copies: int, words: Words) -> str:
    text = card_in_words(card, words)
    if copies > 1:
        text = words("woof.picture.say.copies", count=copies, card=text)
    if view.outcome:
        return text
    if card == view.drawn:
        text = words("woof.picture.say.drawn", card=text)
    if reason := obstacle(view, card, words):
        text = words("woof.picture.say.unplayable", card=text, reason=sentence(reason))
    return text


def _status(view: View, names: Sequence[str], words: Words) -> str:
    where = words("woof.picture.say.status", stage=stage(view, words).replace(" · ", ", "))
    return f"{where} {sentence(headline(view, names, words))}"


def _piles(view: View, words: Words) -> str:
    return words("woof.picture.say.piles", count=view.deck_size, discards=len(view.discards))


def _standing(view: View, seat: Seat, name: str, words: Words) -> str:
    return words(
        "woof.picture.say.standing",
        name=name,
        points=marked(
            words("woof.picture.points", count=view.totals[seat]), seat in view.last, words
        ),
        filled=sum(map(bool, view.boards[seat])),
        count=view.hand_sizes[seat],
    )


def _week(view: View, seat: Seat, words: Words) -> list[str]:
    days = [words(f"woof.day.{day}") for day in DAYS]
    week = list(zip(days, view.boards[seat], strict=True))
    lines = [f"{day}: {_stack(stack, words)}" for day, stack in week if stack]
    if empty := [day for day, stack in week if not stack]:
        key = "woof.picture.say.empty_days" if lines else "woof.picture.say.empty_week"
        lines.append(words(key, days=words.join(empty)))
    return lines


def _stack(stack: Stack, words: Words) -> str:
    top, *below = (f"{card_name(dog, words)} ({POINTS[dog]})" for dog in reversed(stack))
    return words("woof.picture.say.stack", top=top, below=", ".join(below)) if below else top
