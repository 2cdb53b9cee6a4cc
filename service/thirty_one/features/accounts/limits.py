"""The rate limits on accounts."""

from thirty_one.infra.rate_limits import Limit

NEW_GUESTS = Limit("new guests", setting="rate_guests")
NEW_LINK_CODES = Limit("new link codes", setting="rate_guests")
WRONG_LINK_CODES = Limit("wrong link codes", setting="rate_invite_guesses")
SIGN_INS = Limit("sign-ins", "120/minute")
EXPORTS = Limit("exports", "5/minute")

LIMITS = (EXPORTS, NEW_GUESTS, NEW_LINK_CODES, SIGN_INS, WRONG_LINK_CODES)
