"""Pictures: a view in, image bytes and alt text out."""

import moved

moved.install(__name__)
