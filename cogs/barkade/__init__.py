"""`/barkade`: what concerns all three games."""
