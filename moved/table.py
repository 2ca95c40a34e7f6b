"""What has moved since a release: the old place, and the new one.

Modules and names go by the module that they were released in:

    "a.old": "a.new b.other"            a module, or a package with its modules; first found wins
    "a.old:X y": "b.new"                names that are now in another module
    "a.old:X": "b.new:Y"                renamed too; ":Y" if it is where the rest of a.old is

Members and constructors go by the class's present module and name:

    "a.new:Class.x y": ".part.*"        a path from the instance; * stands for the old name
    "a.new:Class.x": "b.new:function"   a function that takes the instance first
    "a.new:Class(cog, guide)": ""       the old parameters. Each new one is the old one of its name,
                                        or that attribute of the first, or of the first's `services`
    "a.new:Class(cog)": "now=clock.now" the same, with paths for those that are called otherwise
"""

MOVED: dict[str, str] = {
    "console.simulation.play:CARD_MILLIS": "games.meow.simulation",
    "console.simulation.play:TownRecord": "games.life.simulation",
    "console.simulation.play:Record(seating, outcome, turns, thinking, town)": "extra=town",
    "console.simulation.play:Record.town": ".extra",
    "console.simulation.tables": "console.simulation.report",
    "games.life.arrange": "games.life.arranged_positions",
    "games.life.controls": "games.life.interface.controls",
    "games.life.destinations": "games.life.interface.destinations",
    "games.life.doings": "games.life.effects.actions",
    "games.life.fights": "games.life.effects.fights",
    "games.life.hints": "games.life.interface.hints",
    "games.life.model:Table": ":Position",
    "games.life.narration": "games.life.interface.narration",
    "games.life.offers": "games.life.interface.control_codes",
    "games.life.opening": "games.life.effects.opening",
    "games.life.phrases": "games.life.interface.phrases",
    "games.life.play": "games.life.effects.move_in_progress",
    "games.life.players.danger": "games.life.players.catcher_risk",
    "games.life.players.nightfall": "games.life.players.turn_end_value",
    "games.life.players.odds": "games.life.odds",
    "games.life.players.odds:Odds": ":Chances",
    "games.life.players.odds:bones_held bones_needed": "games.life.players.bones",
    "games.life.players.odds:cards_left": ":unseen_cards",
    "games.life.players.pace": "games.life.players.bone_rate",
    "games.life.players.prospects": "games.life.players.points_to_win",
    "games.life.players.standing": "games.life.players.win_chances",
    "games.life.players.stops": "games.life.players.turn_actions",
    "games.life.players.ways:Ways": "games.life.routes:Pathfinder",
    "games.life.turns": "games.life.effects.turns",
    "games.woof.guessing": "games.woof.players.hidden_cards",
    "games.woof.instinct": "games.woof.players.rollout_policy",
    "games.woof.names": "games.woof.typed_names",
    "games.woof.options": "games.woof.players.rated_moves",
    "games.woof.search": "games.woof.players.search",
    "games.woof.styles": "games.woof.players.styles",
    "games.woof.table": "games.woof.players.rollout_position",
    "games.woof.table:Table": ":RolloutPosition",
    "games.woof.telling": "games.woof.narration",
    "games.woof.typed": "games.woof.typed_plays",
    "rendering.life.frame": "rendering.life.viewport",
    "rendering.life.looks": "rendering.life.artwork",
    "rendering.woof.lookup": "rendering.woof.single_card",
    "rendering.woof.riddles": "rendering.woof.puzzle",
    "rendering.woof.table": "rendering.woof.boards",
}
