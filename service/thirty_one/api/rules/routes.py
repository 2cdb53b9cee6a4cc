"""The variants, and the score of a hand."""

from flask.views import MethodView

from thirty_one.api.extensions import Anyone, Blueprint, requires
from thirty_one.api.rules.schemas import HandScoreSchema, ScoreQuery, VariantListSchema
from thirty_one.bots.levels import LEVELS
from thirty_one.engine.cards import Cards
from thirty_one.engine.rules import Score
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.variants.base import Variant
from thirty_one.engine.words import Player

blp = Blueprint("rules", __name__, url_prefix="/v1", description="The variants, and what a hand is worth.")


@blp.route("/variants")
class Variants(MethodView):
    @requires(Anyone())
    @blp.doc(operationId="listVariants")
    @blp.response(
        200,
        VariantListSchema,
        description="The variants and the bots' levels.",
        example=VariantListSchema().dump({"variants": [VARIANTS["scat"]], "bots": list(LEVELS)}),
    )
    def get(self) -> dict[str, list[Variant] | list[Player]]:
        """List the variants, with their house rules, and the bots' levels"""
        return {"variants": list(VARIANTS.values()), "bots": list(LEVELS)}


@blp.route("/score")
class HandScore(MethodView):
    @requires(Anyone())
    @blp.doc(operationId="scoreHand")
    @blp.arguments(ScoreQuery, location="query", as_kwargs=True)
    @blp.response(200, HandScoreSchema, description="Its score.", example={"score": 31})
    def get(self, cards: Cards, variant: str, **house_rules: str | float) -> dict[str, Score]:
        """Score a hand"""
        chosen = VARIANTS[variant]
        for card in cards:
            chosen.check_card(card, "cards")
        return {"score": chosen.score(cards, chosen.rules(house_rules, field=""))}
