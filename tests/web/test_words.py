"""The page's words, in every pack."""

import re

import pytest

from quinductor_core.packs.words import own_words
from quinductor_core.plugins import registry
from support import ROOT

PACKS = registry().languages()
ENGLISH = own_words(registry().language("en"), "page")


def placeholders(words):
    return {key: sorted(re.findall(r"\{[^}]*\}", text)) for key, text in words.items() if text.strip()}


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.code)
def test_no_pack_lacks_a_key_or_a_placeholder(pack):
    words = own_words(pack, "page")
    assert placeholders(words) == placeholders(ENGLISH)
    assert pack.code == "en" or sum(words[key] == ENGLISH[key] for key in words) < 10


def test_the_scripts_and_the_words_have_the_same_keys():
    files = [*ROOT.glob("quinductor_core/web/**/*.js"), *ROOT.glob("quinductor_core/*/p*.html")]
    source = "".join(path.read_text(encoding="utf-8") for path in files if path.parent.name != "vendor")
    assert set(re.findall(r'\bsay\("(\w+)"', source)) <= ENGLISH.keys()
    put_together = re.compile("(kind|use|format|move|part)_|language_name")
    assert [key for key in ENGLISH if not put_together.match(key) and not re.search(rf"\b{key}\b", source)] == []


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.code)
def test_the_server_gives_the_first_language_that_it_has(server, pack):
    reply = server.call("GET", f"/page/words?language=zu&language={pack.code.upper()}-XX&language=en").json
    words = own_words(pack, "page")
    assert (reply["code"], reply["direction"], reply["words"]) == (pack.code, pack.manifest.direction, words)
    assert reply["spoken"][pack.code] == words["language_name"]
