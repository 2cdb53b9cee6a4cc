"""The bots. Each gets a seat's view and the events that the seat saw, never the state."""
