"""The boards of a game played in turns: whom they call, and the buttons for absent players."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.chat.budget import Priority
from cogs.chat.posts import Board, Button, Post, SidePost
from cogs.chat.text import shorten
from cogs.tables.boards import podium_post
from cogs.tables.controls import REMATCH_REACTION, control, describe_button
from cogs.tables.seats import message_names, owner_message_names
from cogs.turns.declaration import HINT, TurnAction, TurnDeclaration
from games.rules import MoveT, Seat, StateT, ViewT
from language import Words
from sessions import overdue, turns
from sessions.clocks import FORFEIT, OVERDUE
from sessions.round_limit import ROUND_OVER
from sessions.session import Session

#: Leaves room in a message for the lines that call a player.
_ROOM_FOR_NEWS = 1600
#: Ends the key of a board that has called the others about an overdue mover.
_CALLED = "called/"


def hint_buttons(session: Session, words: Words) -> list[Button]:
    button = Button(control(HINT, session), words("turns.hint"), "💡")
    return [button] if session.table.allows_hints else []


def room_for_news(session: Session, words: Words) -> int:
    """How long the text of a game's `turn_post` may be before its end is cut off."""
    return _ROOM_FOR_NEWS - sum(map(len, _absences(session, words)))


def waits_for(session: Session, seat: Seat | None) -> bool:
    if session.table.paused:
        return session.table.present == [seat]
    return seat in session.to_move and not turns.moves_itself(session)


def playing_status(session: Session, words: Words) -> str:
    names = message_names(session.table, words)
    if session.table.paused:
        return words("turns.waiting_for_choice", name=names[session.table.present[0]])
    return words("turns.whose", name=names[turns.mover(session)])


def playing_board(
    game: TurnDeclaration[StateT, MoveT, ViewT],
    session: Session[StateT, MoveT, ViewT],
    words: Words,
) -> Board:
    table, post = session.table, game.turn_post(session, words)
    extra = _seat_buttons(session, words)
    if table.paused:
        last = table.players[table.present[0]].person
        assert last is not None
        key = "last_person_no_win" if table.players[table.present[0]].forfeited else "last_person"
        line = words(f"turns.{key}", mention=f"<@{last.id}>")
        return Board(Post(line, post.picture, [extra]), "play/alone/", called=(last.id,))
    seat, notices = turns.mover(session), _absences(session, words)
    # Above the news, because the position and the call belong next to the controls.
    room = room_for_news(session, words)
    post = replace(post, text="\n".join([*notices, shorten(post.text, room)]))
    person, name = table.players[seat].person, message_names(table, words)[seat]
    if person is None or turns.moves_itself(session):
        line = words("turns.whose", name=game.mover_name(session, name, words))
        post = replace(post, text=f"{post.text}\n{line}", rows=[*post.rows, extra])
        return Board(post, "play/", fleeting=session.is_due(turns.AUTOPLAY))
    key, mention = f"play/{session.turn}/", f"<@{person.id}>"
    lines = [post.text, words("turns.your_turn", mention=mention)]
    # Someone alone with computers has just moved, and needs no call.
    calls: tuple[int, ...] = (person.id,) if len(table.present) > 1 else ()
    if table.reminded:
        key += f"reminded/{table.calls}/" if table.calls > 1 else "reminded/"
        lines[-1] = words("turns.reminder", mention=mention)
        calls = () if session.shown.key.startswith(key) else (person.id,)
    if FORFEIT in table.deadlines:
        lines[-1] = words("league.game.last_call", mention=mention)
        lines.append(words("league.game.forfeits", when=f"<t:{int(table.deadlines[FORFEIT])}:f>"))
    elif table.overdue:
        key += "overdue/"
        calls = calls if table.reminded else ()
        called = _called_to_decide(session)
        # Above the mover's line, since theirs is the last mention on any board.
        lines.insert(-1, _overdue_line(session, name, called, words))
        lines[-1:-1] = _votes_to_end(session, words)
        key += _CALLED * bool(table.deciders)
        if called and not session.shown.key.endswith(_CALLED):
            calls = (*called, *calls)
    elif table.pace.name == "days" and len(table.present) > 1 and OVERDUE in table.deadlines:
        lines[-1] += " " + words("turns.deadline", when=f"<t:{int(table.deadlines[OVERDUE])}:f>")
    elif table.reminded and (table.round or len(table.present) > 1) and OVERDUE in table.deadlines:
        then = "night.table.stand_in_comes" if table.round else "turns.time_runs_out"
        lines[-1] += " " + words(then, when=f"<t:{int(table.deadlines[OVERDUE])}:R>")
    if table.more_time_from is not None:
        giver = owner_message_names(table, words)[table.more_time_from]
        lines.insert(-1, words("turns.gave_time", giver=giver, name=name))
    post = replace(post, text="\n".join(lines), rows=[*post.rows, extra])
    priority = Priority.REMINDER if table.reminded or table.overdue else Priority.BOARD
    return Board(post, key, game.turn_reactions(session), calls, priority)


def finished_board(
    game: TurnDeclaration[StateT, MoveT, ViewT],
    session: Session[StateT, MoveT, ViewT],
    words: Words,
) -> Board:
    result = session.table.result
    assert result is not None
    walkover = session.outcome is None
    why = words(f"turns.{result.reason}") if walkover else game.ending(session, words)
    if result.reason == "claimed" and result.winners:
        name = owner_message_names(session.table, words)[result.winners[0]]
        why = words("turns.claimed_by", name=name)
    replay = Button(control(TurnAction.REPLAY, session), words("replay.watch"), "🎞️")
    buttons = [*game.finished_buttons(session, words), replay, describe_button(session, words)]
    post = podium_post(game, session, words, why, *buttons)
    last = replace(game.turn_post(session, words), rows=())
    ends_on_a_move = not walkover or result.reason == ROUND_OVER
    return Board(post, "finished/", REMATCH_REACTION, prelude=last if ends_on_a_move else None)


def side_posts(session: Session, words: Words) -> dict[str, SidePost]:
    """A notice for each person whose seat was given to a computer."""
    limit = session.table.round
    key = "night.table.replaced" if limit else "turns.replaced"
    way_back = words("night.table.if_no_move", channel=f"<#{session.table.parent_id}>")
    after = f" {way_back}" if limit and not limit.is_last else ""
    return {
        f"replaced/{seat}": SidePost(
            Post(
                words(key, mention=f"<@{person.id}>") + after,
                rows=[[_take_back(session, words)]],
            ),
            calls=person.id,
        )
        for seat, player in enumerate(session.table.players)
        if (person := player.person) and player.level and not player.left
    }


def _called_to_decide(session: Session) -> list[int]:
    table = session.table
    seats = [seat for seat in overdue.may_decide(session) if seat in table.deciders]
    return [person.id for seat in seats if (person := table.players[seat].person)]


def _overdue_line(session: Session, name: str, called: list[int], words: Words) -> str:
    offered = ["more_time", *["claim"] * overdue.may_claim(session), "stand_in"]
    # Somebody who walked out may be called, and has no vote.
    offered += ["end"] * (0 < len(overdue.may_vote(session)) == len(overdue.may_decide(session)))
    choices = words.either([words(f"turns.choice.{each}") for each in offered])
    if not called:
        return words("turns.overdue" + "_duel" * session.table.is_duel, name=name, choices=choices)
    mentions = words.join([f"<@{each}>" for each in called])
    return words("turns.overdue_call", name=name, mentions=mentions, choices=choices)


def _votes_to_end(session: Session, words: Words) -> list[str]:
    names = owner_message_names(session.table, words)
    voters = [f"**{names[s]}**" for s in overdue.may_vote(session) if s in session.table.ended_by]
    missing = max(1, overdue.votes_missing(session))
    return [words("turns.votes_to_end", names=words.join(voters), count=missing)] if voters else []


def _absences(session: Session, words: Words) -> list[str]:
    table, lines = session.table, []
    names = owner_message_names(table, words)
    for seat, (player, name) in enumerate(zip(table.players, names, strict=True)):
        if player.level and player.replaced_by is not None and not player.left:
            lines.append(words("turns.was_replaced", name=name, by=names[player.replaced_by]))
        elif player.level and not player.is_computer:
            lines.append(words("turns.has_left" if player.left else "turns.is_replaced", name=name))
        elif player.forfeited:
            lines.append(words("turns.is_back", name=name))
        elif back := player.away_until(session.now):
            late = table.overdue and seat in session.to_move
            key = "turns.is_away_overdue" if late else "turns.is_away"
            lines.append(words(key, name=name, when=f"<t:{int(back)}:f>"))
    return [f"-# {line}" for line in lines]


def _take_back(session: Session, words: Words) -> Button:
    return Button(control(TurnAction.TAKE_BACK, session), words("turns.take_back"), "🪑")


def _seat_buttons(session: Session, words: Words) -> list[Button]:
    table, buttons = session.table, []
    if table.paused:
        on, win = (
            control(TurnAction.ALONE, session, "on"),
            control(TurnAction.ALONE, session, "win"),
        )
        buttons.append(Button(on, words("turns.play_on"), "🤖", ButtonStyle.primary))
        if table.players[table.present[0]].forfeited:
            buttons.append(Button(win, words("turns.end_game"), "🛑"))
        else:
            buttons.append(Button(win, words("turns.take_win"), "🏆", ButtonStyle.success))
    if table.overdue and not table.league_id:
        stand_in, end = control(TurnAction.STAND_IN, session), control(TurnAction.GIVE_UP, session)
        buttons.append(
            Button(control(TurnAction.MORE_TIME, session), words("turns.more_time"), "⏳")
        )
        if overdue.may_claim(session):
            claim = control(TurnAction.CLAIM, session)
            buttons.append(Button(claim, words("turns.claim"), "🏆", ButtonStyle.success))
        buttons.append(Button(stand_in, words("turns.hand_over"), "🤖", ButtonStyle.primary))
        if overdue.may_vote(session):
            buttons.append(Button(end, words("turns.end_game"), "🛑", ButtonStyle.danger))
    stood_in = [player for player in table.players if player.person and player.level]
    if any(not (player.left and table.round) for player in stood_in):
        buttons.append(_take_back(session, words))
    return buttons
