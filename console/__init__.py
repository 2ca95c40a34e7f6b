"""The `barkade` command."""

import moved

moved.install(__name__)
