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
}
