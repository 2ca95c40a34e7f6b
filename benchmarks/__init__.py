"""Measurements of speed, size and resilience: `python -m benchmarks NAME`."""
