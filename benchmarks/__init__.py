"""Measurements of speed, size and resilience: `python -m benchmarks NAME`."""

import moved

moved.install(__name__)
