from random import Random

from tests.support.accounts import guest
from tests.support.server import Server
from thirty_one.features.word_filter.word_list import WordList, is_allowed
from thirty_one.infra.settings import Settings

REFUSED = """
    Fuck you all|FUCK|motherfucker|f u c k|F.U.C.K.|f-u-c-k off|fu ck|fuuuuck|f*ck|f**k|
    F*cking ace|fvck|xXfuckXx|ｆｕｃｋ|𝐟𝐮𝐜𝐤|fück|f\u200buck|fuсk|ꜰᴜᴄᴋ|ⓕⓤⓒⓚ|sh1t|$hit|$hit!|sh!t|shi7|
    5h1t|shit69|s h 1 t|shiiiit|EatShit|big_shit|sh*t|c*nt|CUNT|a$$hole|@sshole|b1tch|n1gg3r|
    NIGGA|niiigggger|f4gg0t|s1ut|Wh0re|H1tl3r|HeilHitler|sieg-heil|Arschloch|ARSCHLÖCHER|Ar$ch|
    Hurensohn|hur3ns0hn|F0tze|Wichser|Fick dich|FickDich|fickdich|Scheiße|SCHEISSE|Schwuchtel|
    Neger|
    niggerlover|NIGGERKILLER|xniggerx|nig ger|adolfhitler|bigcunt|stupidwhore|dumbbitch|Whitler Hitler
"""
PASSED = """
    Scat|Scat King|Schwimmen|Thirty-One|Blitz|Feuer|Knock Knock|Pik Ass|Ass|Ace of Spades|Spade|
    Big Tonka|Hose runter|Dick|Dick Van Dyke|Scunthorpe|Penistone|Cockburn|Hancock|de Cock|Coon|
    Fick|Kike|Phuc|Phúc Đạt|Wank|Cassandra|Titus|Yamashita|Matsushita|Kshitij|Dikshit|Shittu|
    Shi Te|Niger|Nigar|Nigel|Nazim|Slutsky|Fagan|Fagg|Fukuda|Fukuoka|Marschall|Barsch|Hurrell|
    Schlamp|Spicer|Mose|Negeri|Jeff Uckert|Bich|Analiese|Sexton|Gaylord|Therapist|Shiite|
    who're you|Player 4821|Guest 7175|007|31|A*|J. R. R.|Сорока|Иван|李雷|محمد|Γιώργος|O'Brien|
    Zoë 🃏|!!!|
    Dildora|Ivan Špić|Annika Hurén|Jean Huré|Lee Kam Fuk|Phuc K.|Whitler
"""


def listed(text):
    return [each.strip() for each in text.split("|")]


def test_slurs_and_obscenities_are_refused_in_their_usual_disguises():
    assert [each for each in listed(REFUSED) if is_allowed(Settings(), each)] == []


def test_real_names_and_the_games_own_words_pass():
    assert [each for each in listed(PASSED) if not is_allowed(Settings(), each)] == []


def test_a_listed_word_is_found_through_any_mix_of_disguises_and_only_a_starred_one_inside_others():
    chance, words = Random(25), WordList(["# a comment", "", " Turnips ", "*potato*"])
    disguises = {"t": "tT7+", "u": "uUüｕ", "i": "iI1!í", "o": "oO0о", "a": "aA4@", "s": "sS5$", "p": "pPр"}
    for _ in range(300):
        word = chance.choice(("turnips", "potato"))
        letters = [chance.choice(disguises.get(each, each)) for each in word[:-1]] + [word[-1]]
        if chance.random() < 0.3:
            letters[2] *= chance.randint(3, 5)
            typed = "".join(letters)
        else:
            typed = chance.choice(("", " ", ".", "-", "\u200b")).join(letters)
        assert words.is_in(chance.choice(("{}", "my {}", "{} here", "({})")).format(typed)), typed
    assert words.is_in("couchpotatoes") and not words.is_in("turnipseed") and not words.is_in("a comment")


def test_every_public_name_is_filtered_and_nothing_is_made(server):
    me, host = guest(server, "North"), server.create(opponents=["human"])
    bad = {"name": "Fuck you all"}
    answers = [
        server.post("/v1/games", bad | {"opponents": ["human"], "listed": True}),
        server.post("/v1/seats", bad | {"invite": host.invite}),
        server.post("/v1/accounts", bad),
        me.ask("PATCH", "/v1/me", bad),
        me.ask("PATCH", "/v1/me", {"avatar": "shit"}),
    ]
    assert {each.problem for each in answers} == {(422, "invalid_request")}
    assert {error["reason"] for each in answers for error in each.json["errors"]} == {"not_allowed_word"}
    assert (me.get("/v1/me").ok["name"], host.view()["status"]) == ("North", "waiting")


def test_the_operators_file_replaces_the_list_and_stored_names_stay(server, tmp_path):
    (tmp_path / "words").write_bytes("\ufeffRübe\r\n*笨蛋*\r\n".encode())
    before = guest(server, "Rübe")
    with Server(server.database_url, blocked_words_file=str(tmp_path / "words")) as own:
        statuses = [own.post("/v1/accounts", {"name": name}).status for name in ("RÜBE", "大笨蛋", "shit")]
        assert statuses == [422, 422, 201]
        assert before.through(own).create().view()["seats"][0]["name"] == "Rübe"
    assert is_allowed(Settings(blocked_words=()), "shit")
