"""The rate limits on games."""

from thirty_one.infra.rate_limits import Limit

NEW_GAMES = Limit("new games", setting="rate_games")
JOINS = Limit("joins", setting="rate_games")
WRONG_INVITES = Limit("wrong invites", setting="rate_invite_guesses")
HINTS = Limit("hints", setting="rate_hints")
REVIEWS_AND_RECORDS = Limit("reviews and records", setting="rate_reviews")

LIMITS = (NEW_GAMES, JOINS, WRONG_INVITES, HINTS, REVIEWS_AND_RECORDS)
