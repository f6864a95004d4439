import pytest

from quinductor_adapters.builtin import network
from quinductor_adapters.builtin.edits import Edit, casing_of, recase
from quinductor_adapters.builtin.network import WEIGHTS, Tagger, Weights, load_weights
from quinductor_core.plugins import CATALOGUE
from quinductor_core.storage.schemas import read_table

LANGUAGES = ["ar", "de", "en", "es", "fi", "fr", "id", "ja", "ko", "ru", "sv", "te"]


def annotate(language, sentence):
    return Tagger(load_weights(WEIGHTS), language).annotate(sentence.split())


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("Ponies", "pony"), ("was", "be"), ("gemacht", "machen"), ("NGOs", "NGO"), ("HÄUSER", "Haus"), ("책을", "책+을")],
)
def test_an_edit_gives_its_lemma_back(form, lemma):
    assert recase(form, Edit.between(form, lemma).apply(form), casing_of(form, lemma)) == lemma


def test_an_edit_that_does_not_fit():
    assert Edit.between("ponies", "pony").apply("cats") is None


def test_the_weights_cover_the_packs_languages_within_55_mb():
    assert read_table(CATALOGUE)["parsed"] == LANGUAGES
    assert set(LANGUAGES) <= set(load_weights(WEIGHTS).labels.languages)
    assert sum(path.stat().st_size for path in WEIGHTS.rglob("*")) <= 55_000_000


def test_english_has_subtypes_features_and_lemmas():
    words = annotate("en", "The bridges were demolished by soldiers .")
    assert [word.deprel for word in words] == ["det", "nsubj:pass", "aux:pass", "root", "case", "obl:agent", "punct"]
    assert [word.lemma for word in words] == ["the", "bridge", "be", "demolish", "by", "soldier", "."]
    assert (words[1].feats, words[1].xpos) == ("Number=Plur", None)


@pytest.mark.parametrize(
    ("language", "sentence", "subject"),
    [
        ("sv", "Igår köpte läraren en ny cykel .", "läraren"),
        ("fi", "Opettaja osti uuden pyörän .", "Opettaja"),
        ("ru", "Вчера учитель купил новый велосипед .", "учитель"),
        ("de", "Gestern kaufte der Lehrer ein Fahrrad .", "Lehrer"),
        ("es", "El maestro compró una bicicleta .", "maestro"),
        ("fr", "Le professeur a acheté un vélo .", "professeur"),
        ("id", "Guru itu membeli sepeda baru .", "Guru"),
        ("ar", "اشترى المعلم دراجة جديدة .", "المعلم"),
        ("ja", "先生 が 自転車 を 買っ た 。", "先生"),
        ("ko", "선생님이 자전거를 샀다 .", "선생님이"),
        ("te", "రాము పుస్తకం చదివాడు .", "రాము"),
    ],
)
def test_each_language_finds_a_plain_subject(language, sentence, subject):
    words = annotate(language, sentence)
    assert [word.form for word in words if word.deprel == "nsubj"] == [subject]
    assert all(word.xpos for word in words) == (language in ("ja", "ko"))


@pytest.mark.parametrize(
    ("value", "threads"), [("1", 1), (" 2,1", 2), ("64", 4), ("0", 4), ("-1", 4), ("many", 4), ("", 4)]
)
def test_omp_num_threads_limits_the_threads(monkeypatch, value, threads):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert network.thread_count() == threads


@pytest.mark.parametrize(("cores", "threads"), [(8, 4), (3, 3), (1, 1), (None, 1)])
def test_the_cores_are_counted_on_macos_and_windows_too(monkeypatch, cores, threads):
    monkeypatch.delattr("os.sched_getaffinity", raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    assert network.thread_count() == threads


def test_the_scores_do_not_depend_on_the_threads(monkeypatch):
    forms = ("The keepers , who had lit the lamp at dusk , rescued eleven sailors in 1903 ; " * 4).split()
    outputs = []
    for threads in (1, 3):
        monkeypatch.setattr(network, "thread_count", lambda threads=threads: threads)
        weights = Weights(WEIGHTS)
        assert weights.encoder.get_session_options().intra_op_num_threads == threads
        inputs = Tagger(weights, "en").inputs(forms)
        outputs.append([scores.tobytes() for scores in weights.encoder.run(None, inputs)])
    assert outputs[0] == outputs[1]
