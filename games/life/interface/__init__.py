"""What a person is offered and told: controls, destinations, hints and narration."""
