"""What games played in turns share: moves, computers, reminders, stand-ins and replays."""
