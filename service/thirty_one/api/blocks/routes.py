"""An account's blocks."""

from flask.views import MethodView

from thirty_one.api import examples
from thirty_one.api.blocks.schemas import BlockPageSchema, BlocksQuery
from thirty_one.api.extensions import Account, Blueprint, current_runtime, problems, rate_limited, requires
from thirty_one.api.schemas.account import read_account_id
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.blocks.blocking import NEW_BLOCKS, block, list_blocks, unblock

blp = Blueprint("blocks", __name__, url_prefix="/v1/me/blocks", description="Keep away from another player.")

_PAGE = {"blocks": [{"account_id": examples.ACCOUNT_ID, "name": "South"}]}


@blp.route("")
class Blocks(MethodView):
    @requires(Account())
    @blp.doc(operationId="listBlocks")
    @blp.arguments(BlocksQuery, location="query", as_kwargs=True)
    @blp.response(200, BlockPageSchema, description="A page of them.", example=_PAGE)
    def get(self, caller: SignedIn, limit: int, cursor: str | None = None) -> dict[str, object]:
        """List those whom you have blocked"""
        page = list_blocks(current_runtime(), caller, limit, cursor)
        return {"blocks": page.items, "next": page.next}


@blp.route("/<account_id>")
class OneBlock(MethodView):
    @requires(Account())
    @rate_limited(NEW_BLOCKS)
    @blp.doc(operationId="blockAccount")
    @blp.response(204, description="They are blocked, now or before.")
    @problems("not_found", "limit_reached")
    def put(self, caller: SignedIn, account_id: str) -> None:
        """Block an account

        Quick match never seats the two of you together, neither can see or join a table that the other hosts,
        and invitations and rematch offers between you go nowhere. They are not told. At most 500.
        """
        block(current_runtime(), caller, read_account_id(account_id))

    @requires(Account())
    @blp.doc(operationId="unblockAccount")
    @blp.response(204, description="You have no block on them.")
    @problems("not_found")
    def delete(self, caller: SignedIn, account_id: str) -> None:
        """Lift a block"""
        unblock(current_runtime(), caller, read_account_id(account_id))
