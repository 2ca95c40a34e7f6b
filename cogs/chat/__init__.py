"""What talks to Discord and knows no game: posts, drawing threads, the request budget, presses."""
