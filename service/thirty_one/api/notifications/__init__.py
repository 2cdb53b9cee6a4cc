"""An account's notifications."""
