import re

import pytest

from tests.support.readme import play_the_readmes_game
from tests.support.server import ROOT
from thirty_one.api.extensions.problems import CODES
from thirty_one.bootstrap import FEATURES
from thirty_one.engine.words import MoveReason
from thirty_one.errors import FieldReason

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_curl_lines_play_a_whole_game(server):
    play_the_readmes_game(server)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert page in PAGES[:2] or f"(docs/{page.name})" in PAGES[0].read_text()
    for path, _, anchor in (
        link.partition("#") for link in re.findall(r"]\((?!http)(\S+?)\)", page.read_text())
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], anchor


def test_client_authors_are_told_of_every_error():
    rows = re.findall(r"^\| (\d{3}) \|(.*?)\|", (ROOT / "docs/api.md").read_text(), re.MULTILINE)
    told = {code: int(status) for status, cell in rows for code in re.findall(r"\w+", cell)}
    assert told == {code: status for code, (status, _) in CODES.items()}


def test_client_authors_are_told_of_every_reason():
    page = (ROOT / "docs/api.md").read_text()
    assert [word for word in (*FieldReason, *MoveReason) if f"`{word}`" not in page] == []


def test_operators_are_told_of_every_rate_limit():
    page = (ROOT / "docs/operations.md").read_text().lower()
    assert [each.words for feature in FEATURES for each in feature.limits if each.words not in page] == []
