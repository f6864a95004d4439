"""Which files Stanza fetches, from a server with its makers' paths and a part of their index.

`stanza_index.json` has three languages' entries from `resources_1.15.0.json` in stanfordnlp/stanza-resources, by the
Stanford NLP Group, less the checksums and the models that are not used here. The files are tiny stand-ins.
"""

import hashlib
import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from quinductor_core import LanguagePack
from quinductor_core.config import Settings
from quinductor_core.errors import UsageError
from quinductor_core.parsing.text_parser import TextParser
from support import ROOT

stanza = pytest.importorskip("stanza", reason="needs stanza: run `tox -e stanza`")
VERSION = stanza.resources.common.DEFAULT_RESOURCES_VERSION
KOREAN = LanguagePack(ROOT / "langpacks" / "ko" / "quinductor_ko")


@pytest.fixture
def makers(server, tiny_model, monkeypatch):
    index = json.loads(Path(__file__).with_name("stanza_index.json").read_text(encoding="utf-8"))
    path = urlsplit(index.pop("url")).path
    for code, entry in index.items():
        for step in entry.keys() - {"lang_name", "packages"}:
            tiny = tiny_model("stanza") / "en" / step / "tiny.pt"
            content = tiny.read_bytes() if tiny.exists() else b"the tiny models do not read this"
            for name, model in entry[step].items():
                file = server.folder / path[1:].format(
                    lang=code, resources_version=VERSION, filename=f"{step}/{name}.pt"
                )
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
                model["md5"] = hashlib.md5(content).hexdigest()
    (server.folder / f"resources_{VERSION}.json").write_text(json.dumps(index | {"url": server.url + path}))
    monkeypatch.setattr(stanza.resources.common, "DEFAULT_RESOURCES_URL", server.url)
    return server


def parser_of(pack, **settings):
    return TextParser(pack, Settings(parser="stanza", cache_dir=Path("cache"), **settings))


def bare_pack(code):
    Path(code).mkdir()
    Path(code, "manifest.toml").write_text(f'format = 1\ncode = "{code}"\nname = "{code}"')
    return LanguagePack(Path(code))


@pytest.mark.parametrize(("code", "treebank"), [("te", "mtg"), ("th", "tud")])
def test_a_language_without_a_lemmatiser_is_fetched_and_parsed(makers, code, treebank):
    pack = bare_pack(code)
    [tree] = parser_of(pack).parse("The keeper painted the lamp yesterday.")
    assert [word.lemma for word in tree.words] == [word.form for word in tree.words]
    assert f"/stanfordnlp/stanza-{code}/resolve/v{VERSION}/models/depparse/{treebank}_charlm.pt" in makers.requests
    makers.requests.clear()
    parser_of(pack)
    assert makers.requests == []


@pytest.mark.parametrize(("setting", "used", "unused"), [(None, "gsd", "kaist"), ("default", "kaist", "gsd")])
def test_korean_gets_the_package_of_its_manifest_unless_a_setting_names_another(makers, setting, used, unused):
    assert parser_of(KOREAN, parser_package=setting).signature.endswith(f" {used}_nocharlm")
    assert [sum(name in path for path in makers.requests) for name in (used, unused)] == [4, 0]


def test_a_package_that_is_unknown_or_cannot_parse_is_refused_with_those_that_can(makers):
    with pytest.raises(UsageError, match=r"no package 'kaiste' for Korean.*Did you mean 'kaist'"):
        parser_of(KOREAN, parser_package="kaiste")
    with pytest.raises(UsageError, match=r"Choose from: default\.$"):
        parser_of(bare_pack("th"), parser_package="orchid")
    assert not any(path.endswith(".pt") for path in makers.requests)


def test_a_folder_with_only_the_default_still_works_and_the_advice_mends_it(makers, caplog):
    parser_of(KOREAN, parser_package="default")
    folder = Path("cache", "stanza", VERSION)
    assert parser_of(KOREAN, parser_model=folder).signature.endswith(" kaist_nocharlm")
    assert "`stanza.Pipeline('ko', 'DIR', 'gsd', 'tokenize,pos,lemma,depparse')`" in caplog.text
    stanza.Pipeline("ko", str(folder), "gsd", "tokenize,pos,lemma,depparse", resources_url=makers.url)
    assert parser_of(KOREAN, parser_model=folder).signature.endswith(" gsd_nocharlm")
