"""Every kind of picture at its fullest, by the function that makes it."""

from itertools import cycle, islice

from msgspec.structs import replace

from cogs.woof.puzzles.tally import puzzle_tally
from games import life, meow, woof
from games.catalog import GAMES
from games.life.arranged_positions import paper
from games.life.breeds import DOG_IDS
from games.life.lesson import scenes
from games.life.town import Plan, town_of
from games.meow.model import Answer, Deal, TimeUp
from games.rules import Outcome
from games.woof import Draw, Play, Spot
from games.woof.cards import CARDS, DOGS
from games.woof.model import Tied
from games.woof.puzzles import puzzle, solved_view
from games.woof.targets import card_name
from language.words import catalog
from rendering import covers, leaderboards, lobbies, podiums, replay, stats
from rendering import life as life_pictures
from rendering import meow as meow_pictures
from rendering import woof as woof_pictures
from rendering.leagues import night, standings
from rendering.names import Name
from tests.rendering.life.scenes import crowded, path_between, played

LONG = ("Wilhelmina von Wuffhausen", "Maximiliane Mustermann-Mops", "W" * 32)
CROWD = [Name(f"{LONG[seat % 3]} {seat}", "guest", seat == 1) for seat in range(30)]
SIX = CROWD[:6]
LEAGUE = "Wilhelmina von Wuffhausen Winter Cup 2031"[:40]
GALLERY = {}


def shows(function):
    def register(examples):
        GALLERY[f"{function.__module__}.{function.__name__}"] = examples
        return examples

    return register


def races():
    """In both variants: an open card, that card won, and that card missed."""
    for variant in ("basic", "professional"):
        state, _ = meow.apply(meow.start(meow.Setup(variant), len(CROWD), 1), meow.DEALER, Deal())
        answer = Answer((meow.solve(state.layout, state.task).answer,), 11840)
        ends = meow.apply(state, 0, answer)[0], meow.apply(state, meow.DEALER, TimeUp())[0]
        yield [meow.view(each, None) for each in (state, *ends)]


def weeks(players, hand=("labrador",), **fields):
    dogs = cycle(DOGS)
    boards = [[[next(dogs)] * (1 + day % 2) for day in range(5)] + [[], []] for _ in range(players)]
    return woof.position(boards, [hand] * players, **fields)


def just_drawn(players, card):
    return woof.view(woof.apply(weeks(players, CARDS * 2, deck=[card]), 0, Draw())[0], 0)


def towns():
    """Every phase for six, the largest town, and games that were cut short."""
    phases = {}
    for state in played(life.Setup("master"), 6):
        phases[state.phase] = life.view(state, None)
        if state.round > 1:
            break
    full = life.view(crowded(), None)
    views = [full, *phases.values(), life.view(crowded(phase="over"), None)]
    walkover = Outcome((0,), (0,) * 6, (0, 1, 1, 1, 1, 1), "walkover")
    return [*views, replace(phases["dogs"], outcome=walkover), _enlarged(phases["dens"])]


def _enlarged(view):
    town = view.town
    rows = [row + " #" * (17 - town.width) for row in town.plan.rows]
    large = town_of(Plan((*rows, *["# " * 17] * (17 - town.height)), town.plan.signs))
    picks = tuple(replace(pick, den=None) for pick in view.picks)
    return replace(view, plan=large.plan, picks=picks, car=large.shelter.entrances[0])


@shows(covers.cover)
def _covers(words):
    return [covers.cover(game, words) for game in GAMES]


@shows(lobbies.lobby)
def _lobbies(words):
    tables = [lobbies.lobby(game, SIX[:n], 6, words) for game, n in zip(GAMES, cycle((1, 4, 6)))]
    challenge = lobbies.lobby("woof", SIX[:1], 2, words, invited=SIX[2])
    rematch = lobbies.lobby("life", SIX, 6, words, kept=(0, 2, 3, 5))
    signup = lobbies.lobby("woof", SIX[:1], 16, words, folded=True)
    return [*tables, challenge, rematch, signup, lobbies.lobby("meow", CROWD, len(CROWD), words)]


@shows(podiums.podium)
def _podiums(words):
    def podium(names, places, winners=None):
        scores = [words("woof.picture.points", count=28)] * len(names)
        if len(names) == 6:
            scores[4:] = [
                words(f"table.score_{why}", score=scores[0]) for why in ("left", "replaced")
            ]
        ratings = {seat: (1500, 1612 - 47 * seat) for seat in range(len(names))}
        title = words("picture.game.woof")
        return podiums.podium(title, names, places, scores, words, winners, ratings=ratings)

    tied = [0] * len(CROWD)
    return [
        podium(SIX[:2], (0, 1)),
        podium(CROWD, range(30)),
        podium(CROWD, tied),
        podium(SIX, tied[:6], ()),
    ]


@shows(stats.stats_card)
def _stats(words):
    ratings = [1200 + 7 * game - game % 5 * 20 for game in range(200)]
    # The card is laid out for three games.
    records = [stats.GameRecord(game, 1234, 567, ratings) for game in islice(GAMES, 3)]
    records[2] = stats.GameRecord("life", 1234, 567, later_season=True)
    records[1] = stats.GameRecord("woof", 1234, 567, ratings, titles=[LEAGUE] * 12)
    mistakes = [key.split(".")[-1] for key in catalog("en") if key.startswith("meow.mistake.")]
    races = [
        stats.GameRecord("meow", 1234, 567, [1200], 912, 12140, {kind: 345}, time_trials=1234)
        for kind in mistakes
    ]
    races.append(stats.GameRecord("meow", best_millis=912, median_millis=1270, time_trials=2))
    puzzles = [puzzle_tally(words, streak=365, longest=1234, solved=2345, practice=12345)]
    return [stats.stats_card(SIX[0], [race, *records[1:]], words, puzzles) for race in races]


@shows(leaderboards.leaderboard)
def _leaderboards(words):
    rows = [
        leaderboards.Standing(rank, name, 1900 - rank, 1234, 5678, rank > 10)
        for rank, name in zip((*range(1, 11), 1234), CROWD, strict=False)
    ]
    kinds = ((rows, False), ([], False), ([], True))
    return [leaderboards.leaderboard("life", shown, words, None, later) for shown, later in kinds]


@shows(standings.standings)
def _standings(words):
    people = [name for name in CROWD if not name.computer]

    def table(name, size, champions):
        def row(at):
            wins, playing = size - 1 - at, 0 if champions else min(at, 3)
            rank, out = 1 if at < champions else at + 1, at == size - 1
            lost, points = at - playing, 23 * wins
            return standings.Row(rank, people[at], wins, lost, playing, points, out, at < champions)

        return standings.standings("woof", name, [row(at) for at in range(size)], words)

    sizes = ((3, 0), (4, 3), (8, 1), (12, 2), (16, 0), (16, 1))
    return [table(name, *each) for each in sizes for name in (None, LEAGUE)]


@shows(night.night_standings)
def _night_standings(words):
    def table(size, rounds, champions):
        def row(at):
            cells = [100 - 3 * at] * (rounds - 2) + (
                [100, "none"] if champions else ["playing", "to_come"]
            )
            flags = {"out": at == size - 1, "resting": at == size - 2, "champion": at < champions}
            rank = 1 if at < champions else at + 1
            return night.NightRow(
                rank, Name(CROWD[at].display, "guest"), 600 - 9 * at, cells, **flags
            )

        stage = words("night.round", number=rounds - 1, rounds=rounds)
        return night.night_standings(stage, [row(at) for at in range(size)], words)

    sizes = ((3, 3, 0), (8, 6, 3), (15, 6, 1), (16, 3, 0), (30, 3, 0), (30, 6, 2))
    return [table(*each) for each in sizes]


@shows(replay.animate)
def _replays(words):
    def animate(views, draw):
        return replay.animate(views, len(views), lambda view: draw(view, SIX, words), "")

    four = woof.view(weeks(4))
    town = [life.view(state, None) for state in islice(played(life.Setup("master"), 6), 0, 20, 6)]
    return [
        animate(town, life_pictures.board_image),
        animate([four, replace(four, playing=(0, 1, 2))], woof_pictures.board_image),
    ]


def parties():
    """In both variants: an open card, and that card with every answer given many times."""
    for variant in ("basic", "professional"):
        state = meow.start(meow.Setup(variant, party=True), len(CROWD), 1)
        state = dealt = meow.apply(state, meow.DEALER, Deal())[0]
        for seat, word in zip(range(len(CROWD)), cycle(state.layout.words)):
            state, _ = meow.apply(state, seat, Answer((word,), 11840))
        yield meow.view(dealt), meow.view(meow.apply(state, meow.DEALER, TimeUp())[0])


@shows(meow_pictures.card)
def _meow_cards(words):
    return [meow_pictures.card(views[0], CROWD, words) for views in (*races(), *parties())]


@shows(meow_pictures.party_verdict)
def _party_verdicts(words):
    return [meow_pictures.party_verdict(view, CROWD, words) for _, view in parties()]


@shows(meow_pictures.verdict)
def _verdicts(words):
    return [meow_pictures.verdict(view, CROWD, words) for views in races() for view in views[1:]]


@shows(meow_pictures.verdict_strip)
def _strips(words):
    return [meow_pictures.verdict_strip(view, CROWD, words) for view in next(races())[1:]]


@shows(meow_pictures.bare_table)
def _bare_tables(words):
    return [meow_pictures.bare_table(views[0].layout, words) for views in races()]


@shows(meow_pictures.opening)
def _openings(words):
    return [meow_pictures.opening(views[0].layout, words) for views in races()]


@shows(meow_pictures.intro)
def _intros(words):
    return [meow_pictures.intro(views[0], CROWD, words) for views in races()]


@shows(meow_pictures.worked_example)
def _examples(words):
    return [meow_pictures.worked_example(view.layout, view.task, words) for view, *_ in races()]


@shows(meow_pictures.time_trial)
def _time_trials(words):
    return [meow_pictures.time_trial(SIX[0], [912, None, 11840, 3000] * n, words) for n in (2, 8)]


@shows(woof_pictures.board)
def _weeks(words):
    move = Play("labrador", Spot(0, 5))
    views = [woof.view(woof.apply(weeks(players), 0, move)[0]) for players in range(2, 7)]
    views += [replace(views[-1], playing=tuple(range(left))) for left in (2, 3, 5)]
    return [woof_pictures.board(view, SIX[: len(view.boards)], words) for view in views]


@shows(woof_pictures.tied_weeks)
def _woof_ties(words):
    pictures = []
    for players in (2, 3, 6):
        view = woof.view(weeks(players))
        tie = Tied((0, 1), view.playing, (28,) * players, view.boards)
        pictures.append(woof_pictures.tied_weeks(replace(view, ties=(tie,)), SIX[:players], words))
    return pictures


@shows(woof_pictures.hand)
def _hands(words):
    views = [just_drawn(3, "chihuahua"), just_drawn(6, "westie"), woof.view(weeks(2, ()), 0)]
    return [
        woof_pictures.hand(view, words, page, SIX[: len(view.boards)])
        for view in views
        for page in range(woof_pictures.hand_pages(view))
    ]


@shows(woof_pictures.drawn_card)
def _drawn_cards(words):
    return [
        woof_pictures.drawn_card(just_drawn(players, card), card, SIX[:players], words)
        for players, card in ((2, "collie"), (3, "westie"), (6, "french_bulldog"))
    ]


@shows(woof_pictures.board_and_hand)
def _puzzles(words):
    view = woof.view(weeks(2, CARDS[:4]), 0)
    longest = (
        words("woof.puzzle_rules.tried", move=words.say(card_name("enrichment_toys"))),
        words("woof.puzzle_rules.falls_short", own=28, rival=28),
        words("woof.puzzle.tries", count=1),
    )
    end, solved = solved_view(puzzle(1)), words("woof.picture.solved")
    return [
        *(woof_pictures.board_and_hand(view, SIX[:2], words, it) for it in ("", " ".join(longest))),
        woof_pictures.board_and_hand(end, SIX[:2], words, solved, solved=True),
    ]


@shows(woof_pictures.chance_graph)
def _chance_graphs(words):
    duel = [52, 52, 55, 54, 61, 38, 41, 41, 33, 32, 47, 47, 72, 44, 40, 39, 45, 12, 9, 9, 0]
    duel = [(turn, chance / 100) for turn, chance in enumerate(duel, 1)]
    longest = [(turn, turn * 7 % 11 / 10) for turn in range(1000, 1240)]
    return [
        woof_pictures.chance_graph(duel, (5, 13, 17), words),
        woof_pictures.chance_graph([*duel[:4], *duel[10:-1], (21, 1)], (), words, (5, 7, 9)),
        woof_pictures.chance_graph(longest, (1002, 1004, 1238), words),
        woof_pictures.chance_graph([(1, 1), (2, 0)], (1,), words),
    ]


@shows(woof_pictures.card)
def _woof_cards(words):
    woof_pictures.card.cache_clear()
    return [woof_pictures.card(card, words) for card in CARDS]


@shows(woof_pictures.guide)
def _woof_guide(words):
    return [woof_pictures.guide(words, page) for page in range(woof_pictures.GUIDE_PAGES)]


@shows(life_pictures.board)
def _towns(words):
    lessons = [life.view(state, 0) for state, _ in scenes()]
    return [life_pictures.board(view, SIX[: view.players], words) for view in towns() + lessons]


@shows(life_pictures.close_up)
def _close_ups(words):
    view = life.view(crowded(), 0)
    routes = [path_between(view.dog.square, view.town.addresses[n].square) for n in (3, 9, 12)]
    return [life_pictures.close_up(view, SIX, words, route=route) for route in ((), *routes)]


@shows(life_pictures.all_dogs)
def _panels(words):
    packs = next(state for state in played(life.Setup("packs", extended=True), 2) if state.dogs)
    views = [life.view(state, None) for state in (crowded(), packs)]
    return [life_pictures.all_dogs(view, SIX[: view.players], words) for view in views]


@shows(life_pictures.dog_card)
def _dog_cards(words):
    view = life.view(crowded(), 0)
    view = replace(view, dogs=(replace(view.dog, mouth=(paper(11), paper(12))), *view.dogs[1:]))
    return [life_pictures.dog_card(dog, words, view) for dog in DOG_IDS]


@shows(life_pictures.guide)
def _life_guide(words):
    return [life_pictures.guide(words, page) for page in range(life_pictures.GUIDE_PAGES)]
