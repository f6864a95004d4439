import json
import pickle
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from quinductor_core.packs.model import Model

dill = pytest.importorskip("dill", reason="needs dill, from the test group")

FOLDER = "theirs/en/farm/1600"
NGRAMS = """0,<END>
1,<START>
2,NUM/NumType=Card|Number=Sing
3,PRON/PronType=Int,Rel

1,3,5
3,2,4
2,0,4

1,3,2,4
3,2,0,4
"""


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def tables(protocol=4):
    # dill stores a script's lambda as bytecode, and so it does with this one.
    roots = defaultdict(eval("lambda: defaultdict(int)", {"defaultdict": defaultdict, "__name__": "__main__"}))
    roots["who"]["PROPN"] += 3
    roots["when"]["NUM/NumType=Card|Number=Sing"] += 2
    roots["why"]["NOUN"] += 0
    answers = defaultdict(int, {"PROPN": 3, "DET NOUN": 1, "ADV": 0})
    write("theirs/en/farm/qwstats.dill", dill.dumps(roots, protocol))
    write("theirs/en/farm/atmpl.dill", dill.dumps(answers, protocol))


@pytest.fixture(autouse=True)
def _theirs(_own_settings):
    write(f"{FOLDER}/templates.txt", "when [w] => [w.obl#1]\nwho [w] <w.obj#1> => [w.nsubj#2]\n")
    write(f"{FOLDER}/guards.txt", "n.obl exists -> templates1\nn.pos is VERB, n.obj exists -> templates2\n")
    write(f"{FOLDER}/sentences.txt", "id: templates1\na | b | c\n\nid: templates2\na | b | c\nd | e | f\n\n")
    write("theirs/en/pos_ngrams/one.txt", NGRAMS)
    write("theirs/en/pos_ngrams/two.txt", "0,PRON/PronType=Int,Rel\r\n1,<START>\r\n\r\n1,0,2\r\n\r\n")
    write("theirs/en/idf_en.csv", "a,0.5\r\n")
    tables()


def run(cli, folder=FOLDER, lang="en"):
    return cli("import", folder, "--lang", lang, "--output", "ours")


def table(name):
    return json.loads(Path("ours", name).read_text(encoding="utf-8"))


def test_an_imported_model_generates(cli, farm):
    status, out, err = run(cli)
    assert (status, err) == (0, "")
    assert out.startswith("Imported 2 templates and 2 guards")
    assert Path("ours/templates.txt").read_text().splitlines()[1] == "templates2 (2): who [r] <r.obj#1> => [r.nsubj#2]"
    assert table("model.json")["preprocessing"] == ["lowercase"]
    write("text.txt", "Bo sold two goats.")
    assert cli("generate", "text.txt", "--model", "ours", *farm[3:]).out == "1. Who sold two goats?\n   Bo\n\n"


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_dill_tables_lose_only_their_factories_zeros_and_sequences(cli, protocol):
    tables(protocol)
    assert b"_create_code" in Path("theirs/en/farm/qwstats.dill").read_bytes()
    assert run(cli).status == 0
    assert table("question_words.json") == {
        "format": 1,
        "answer_roots": {"when": {"NUM/Number=Sing|NumType=Card": 2}, "who": {"PROPN": 3}},
        "single_words": {"PROPN": 3},
    }


def test_ngram_files_are_summed_though_their_ids_differ(cli):
    run(cli)
    ngrams = table("ngrams.json")
    pronoun, number = "PRON/PronType=Int,Rel", "NUM/Number=Sing|NumType=Card"
    assert {tuple(ngrams["tags"][int(at)] for at in key.split()): n for key, n in ngrams["trigrams"].items()} == {
        ("<START>", "<START>", pronoun): 7,
        ("<START>", pronoun, number): 4,
        (pronoun, number, "<END>"): 4,
    }
    assert ngrams["constants"]["who"].startswith("PRON")


class Touch:
    def __reduce__(self):
        return open, ("touched", "w")


@pytest.mark.parametrize("content", [Touch(), {"PROPN": Touch()}])
def test_nothing_in_a_pickle_is_run(cli, content):
    write("theirs/en/farm/atmpl.dill", pickle.dumps(content))
    assert (run(cli).status, Path("touched").exists()) == (1, False)
    pickle.loads(pickle.dumps(Touch())).close()
    assert Path("touched").exists()


@pytest.mark.parametrize("folder", ["theirs", "theirs/en", "theirs/en/farm", f"{FOLDER}/templates.txt"])
def test_any_folder_above_a_single_model_will_do(cli, folder):
    write("theirs/fi/farm/1700/templates.txt", "")
    assert run(cli, folder)[::2] == (0, "")


@pytest.mark.parametrize(("tables_in", "templates_in"), [("theirs/en", "theirs/en/1600"), ("theirs/en", "theirs/en")])
def test_older_and_flat_layouts(cli, tables_in, templates_in):
    for pattern, target in (("*.dill", tables_in), ("1600/*", templates_in)):
        Path(target).mkdir(exist_ok=True)
        for path in list(Path("theirs/en/farm").glob(pattern)):
            shutil.move(path, target)
    assert run(cli, templates_in)[::2] == (0, "")


def test_missing_tables_are_named_and_the_model_still_runs(cli, farm):
    shutil.copytree(FOLDER, "far/away/alone")
    status, _, err = run(cli, "far/away/alone")
    assert status == 0
    assert all(f"No {name}" in err for name in ("qwstats.dill", "atmpl.dill", "pos_ngrams"))
    assert cli("evaluate", "farm.jsonl", "--model", "ours", *farm[3:], "--meteor", "off").status == 0


def test_a_language_without_a_pack_or_unlike_the_models_gets_warnings(cli):
    assert run(cli, lang="english").status == run(cli, lang="Old Norse").status == 2
    status, _, err = run(cli, lang="qaa")
    assert status == 0
    assert "No 'qaa' pack is installed" in err
    assert "idf_en.csv" in err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (f"{FOLDER}/templates.txt", None, "has no templates.txt"),
        (f"{FOLDER}/guards.txt", None, "has no guards.txt"),
        (f"{FOLDER}/guards.txt", "", "can ask nothing"),
        (f"{FOLDER}/templates.txt", "who [w => x", "templates.txt, line 1"),
        (f"{FOLDER}/model.json", "{}", "already a model"),
        ("theirs/en/farm/1700/templates.txt", "", "holds 2 models"),
        ("theirs/en/farm/qwstats.dill", "404: Not Found", "failed download"),
        ("theirs/en/farm/qwstats.dill", pickle.dumps({"who": 1}), "does not hold the table"),
        ("theirs/en/farm/atmpl.dill", pickle.dumps({"NOUN": 1})[:-4], "not a dill file"),
        ("theirs/en/pos_ngrams/one.txt", NGRAMS + "1,9,2,4", "one.txt, line 12"),
    ],
)
def test_bad_input_writes_nothing(cli, name, content, message):
    Path(name).unlink() if content is None else write(name, content)
    status, out, err = run(cli, "theirs")
    assert (status, out, Path("ours").exists()) == (1, "", False)
    assert message in err


def test_a_model_is_replaced_only_on_request_and_theirs_never(cli):
    assert [run(cli).status, run(cli).status] == [0, 1]
    statuses = [cli("import", FOLDER, "--lang", "en", "-o", to, "--overwrite").status for to in ("ours", FOLDER)]
    assert statuses == [0, 1]


def test_every_line_of_the_released_models_survives(cli, public_data):
    folders = [path.parent for path in public_data.glob("reference/models/*/*/*/templates.txt")]
    assert len(folders) == 10
    for folder in folders:
        assert cli("import", folder, "--lang", folder.parts[-3], "-o", "ours", "--overwrite").status == 0
        rules = Model(Path("ours")).rules
        templates, guards = ((folder / name).read_text("utf-8") for name in ("templates.txt", "guards.txt"))
        assert "".join(f"{one}\n" for one in rules.guards) == guards
        ours = [str(one).replace("[r", "[w").replace("<r", "<w") for one in rules.templates.values()]
        assert ours == templates.splitlines()
