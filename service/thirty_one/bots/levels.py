"""The bots that a game can be played against."""

from thirty_one.bots.advanced import advanced
from thirty_one.bots.basic import basic
from thirty_one.bots.random_bot import random_bot
from thirty_one.bots.seat import Bot
from thirty_one.engine.words import Player

# Weakest first, as the API lists them.
LEVELS: dict[Player, Bot] = {Player.RANDOM: random_bot, Player.BASIC: basic, Player.ADVANCED: advanced}

# The others play from the view alone, which saves reading the log for them.
REMEMBERING = frozenset({Player.ADVANCED})
