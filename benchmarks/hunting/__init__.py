"""The parts of `benchmarks.hunt`: the bot without Discord, a model, actions and checks."""
