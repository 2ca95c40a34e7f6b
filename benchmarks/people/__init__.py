"""The people who play on the rig."""
