"""Discord: commands, reactions, buttons, message text and publishing."""

import moved

moved.install(__name__)
