"""Signs in with a provider's ID token, then blocks and reports an account, on the generated Python client.

python examples/sign_in.py SERVER ID_TOKEN ACCOUNT_ID
"""

import sys

from thirty_one_client import AuthenticatedClient, Client
from thirty_one_client.api.blocks import block_account
from thirty_one_client.api.reports import file_report
from thirty_one_client.api.sign_in import sign_in
from thirty_one_client.models import AccountWithToken, FiledReport, NewReport, NewSession

server, id_token, account_id = sys.argv[1:]

session = sign_in.sync(client=Client(server), body=NewSession(id_token=id_token, device="Python"))
if not isinstance(session, AccountWithToken):
    sys.exit(str(session))
me = AuthenticatedClient(server, token=session.token)

if problem := block_account.sync(account_id, client=me):
    sys.exit(str(problem))

report = file_report.sync(client=me, body=NewReport(reason="name", account_id=account_id))
if not isinstance(report, FiledReport):
    sys.exit(str(report))
print(f"{session.account.name} filed report {report.id}")
