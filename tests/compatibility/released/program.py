"""A user's program. It uses each public name as the manual and the docstrings of 0.2.0 describe it."""

import csv
import dataclasses
import io
import pickle
from pathlib import Path

import quinductor_core
from quinductor_core import (
    Candidate, Document, Exporter, Generator, Guard, LanguagePack, Pair, Parser, ParserSetup, QuinductorError, Quiz,
    Ranker, Reader, Segmenter, Template, Token, Tree, Word, export, hookimpl, induce, multiple_choice, read_documents,
)

TEXT = "Margaret Dunn designed the tower in 1862. The keepers rescued eleven sailors."
WHEN = "When did Margaret Dunn design the tower?"
FIELDS = {
    "question": "Who rang?", "answer": "Bo", "sentence": "Bo rang.", "score": 1.0, "language": "en", "template": "",
    "source": None, "answer_start": 0, "answer_end": 2,
}


def raises(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind:
        return True
    return False


def generating():
    generator, steps = Generator("en"), []
    pairs = generator.generate(TEXT, max_questions=10, min_score=0, source="notes", progress=lambda *step: steps.append(step))
    assert type(pairs) is list and len(pairs) >= 2 and steps[-1] == (2, 2)
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    for pair in pairs:
        assert isinstance(pair, Pair) and TEXT[pair.answer_start : pair.answer_end] == pair.answer
        assert (pair.language, pair.source, pair.page, pair.distractors) == ("en", "notes", None, ())
        assert 0 <= pair.score <= 1 and pair.sentence in TEXT and isinstance(pair.template, str)
    for answer in ("1862", (36, 40)):
        [when] = generator.generate(text=TEXT, answer=answer, max_questions=1)
        assert (when.question, when.answer) == (WHEN, "in 1862")
    [paged] = generator.generate(Document(f"It rained.\f{TEXT}", "book", paged=True), answer="1862", max_questions=1)
    assert (paged.source, paged.page) == ("book", 2)


def choosing_the_parts():
    pack = Generator().pack
    assert isinstance(pack, LanguagePack) and (pack.code, pack.name) == ("en", "English")
    assert {"clause", "paper"} <= set(pack.models) and (pack.folder / "manifest.toml").is_file()
    generator = Generator(
        language=LanguagePack(str(pack.folder)), parser="builtin", parser_model=None, device="cpu",
        model=pack.models["paper"], method="paper", ranker="paper",
    )
    assert generator.generate(TEXT)
    Path("trees.conllu").write_text("".join(tree.to_conllu() for tree in Generator("en").parse(TEXT)))
    assert Generator("en", parser="conllu", parser_model="trees.conllu").generate(TEXT, answer="1862")[0].question == WHEN


def errors():
    assert issubclass(QuinductorError, Exception)
    assert raises(QuinductorError, Generator, "no-such-language")
    assert raises(QuinductorError, Generator("en").generate, TEXT, answer="not in it")
    assert raises(QuinductorError, Generator("en").generate, TEXT, max_questions=0)
    assert raises(QuinductorError, LanguagePack, "nowhere")
    assert raises(QuinductorError, Template.parse, "[r.")
    assert raises(QuinductorError, Guard.parse, "n.pos was")
    assert raises(QuinductorError, export, [], "empty.csv")
    assert raises(ValueError, Tree, "Go", (Word(1, "Go", "go", "VERB", 1, "root", 0, 2),))


def pairs_as_data():
    pair = Pair(**FIELDS)
    record = dataclasses.asdict(pair)
    assert list(record.items())[:11] == [*FIELDS.items(), ("page", None), ("distractors", ())]
    assert Pair(**record) == pair == pickle.loads(pickle.dumps(pair)) and len({pair, Pair(**FIELDS)}) == 1
    edited = dataclasses.replace(pair, question="Who called?", page=3, distractors=("Al",))
    assert (edited.question, edited.answer, edited.page, edited.distractors) == ("Who called?", "Bo", 3, ("Al",))
    assert raises(dataclasses.FrozenInstanceError, setattr, pair, "answer", "Al")
    for made in Generator("en").generate(TEXT):
        assert Pair(**dataclasses.asdict(made)) == made == pickle.loads(pickle.dumps(made))
        assert made in {made}


def reading():
    assert Document("Text.") == Document("Text.", None, paged=False)
    assert dataclasses.replace(Document("Text.", "a"), text="More.") == Document(text="More.", source="a")
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(TEXT)
    Path("texts/b.md").write_text(f"# The tower\n\n{TEXT}\n")
    Path("texts/c.pdf").write_text("not a PDF")
    failures = []
    documents = list(read_documents(Path("texts"), on_error=failures.append))
    assert [(Path(one.source).name, one.paged) for one in documents] == [("a.txt", False), ("b.md", False)]
    assert [isinstance(failure, QuinductorError) for failure in failures] == [True]
    for document in documents:
        [pair] = Generator("en").generate(document, answer="1862", max_questions=1)
        assert isinstance(document, Document) and pair.source == document.source
        assert document.text[pair.answer_start : pair.answer_end] == "in 1862"
    assert next(read_documents("texts/a.txt")).text == TEXT
    assert raises(QuinductorError, lambda: list(read_documents(path="texts/c.pdf")))


def quizzes():
    generator, text = Generator("en"), "The lamp was lit on 3 May 1867."
    pairs = multiple_choice(generator, text, choices=4, seed=1, max_questions=5, min_score=0)
    assert pairs == multiple_choice(generator=generator, text=Document(text), seed=1, min_score=0)
    assert any(len(pair.distractors) == 3 for pair in pairs)
    endings = {"csv": "csv", "gift": "gift", "moodle": "xml", "qti": "zip", "anki": "apkg", "html": "html"}
    for name, ending in endings.items():
        assert export(iter(pairs), f"lamp.{ending}") is None
        export(pairs=[*pairs, Pair(**FIELDS)], path=Path(name), format=name, title="The lamp", seed=2)
        assert Path(name).read_bytes()[:2] == Path(f"lamp.{ending}").read_bytes()[:2]
    assert "The lamp" in Path("html").read_text(encoding="utf-8")
    with open("csv", encoding="utf-8-sig", newline="") as file:
        assert [row["question"] for row in csv.DictReader(file)] == [*(pair.question for pair in pairs), "Who rang?"]


def inducing():
    Path("data.csv").write_text(f"context,question,answer\nMargaret Dunn designed the tower in 1862.,{WHEN},in 1862\n")
    Path("other.csv").write_text("context,question,answer\nNora Blake founded the school.,Who founded the school?,Nora Blake\n")
    Path("bank.conllu").write_text(Generator("en").parse(TEXT)[0].to_conllu())
    steps = []
    report = induce(
        ["data.csv", Path("other.csv")], "en", "model", method="clause", parser="builtin", parser_model=None,
        device="cpu", seeds=(), exclude="other.csv", min_support=1, overwrite=False, jobs=1,
        progress=lambda done, total: steps.append(done <= total),
    )
    assert (report.examples, report.used, sum(report.lost.values())) == (2, 1, 1) and all(steps)
    assert report.templates >= 1 and report.guards >= 1 and "1 of 2" in str(report)
    pairs = Generator(model="model").generate("Omar Reed painted the gate in 1931.", min_score=0)
    assert "When did Omar Reed paint the gate?" in [pair.question for pair in pairs]
    assert induce(data="data.csv", language="en", output="model", seeds="other.csv", overwrite=True).templates >= 2
    assert induce("data.csv", Generator().pack, Path("paper"), method="paper", treebanks=["bank.conllu"]).examples == 1


def trees():
    first, tree = Generator("en").parse("It rained. Tim plays basketball.")
    tim, plays, basketball, stop = tree.words
    assert (tree.text, tree.start, tree.multiword, tree.root) == ("Tim plays basketball.", 11, (), plays)
    assert (tim.id, tim.form, tim.lemma, tim.upos, tim.head, tim.deprel) == (1, "Tim", "Tim", "PROPN", 2, "nsubj")
    assert (tim.start, tim.end) == (11, 14) and "Tense=Pres" in plays.features and "Tense=Pres" in plays.feats
    assert (tree.parent(tim), tree.parent(plays), tree.children(plays, "obj")) == (plays, None, (basketball,))
    assert tree.children(plays) == (tim, basketball, stop) and tree.subtree(plays) == list(tree.words)
    assert Tree.from_conllu(first.to_conllu() + tree.to_conllu())[1].words == tree.words
    word = Word(1, "Go", "go", "VERB", 0, "root", 5, 7, "Mood=Imp", "VB")
    assert (word.feats, word.xpos) == ("Mood=Imp", "VB") and dataclasses.replace(word, lemma="be").lemma == "be"
    assert Tree("Go", (word,), (), 5) == Tree(text="Go", words=[word], start=5)


def rules():
    [tree] = Generator("en").parse("Tim plays basketball.")
    written = "what does [r.nsubj#1] [r.lemma] => <r.obj#2>"
    template, guard = Template.parse(written), Guard.parse("n.pos is VERB, n.obj exists -> t1")
    assert (str(template), template.name, template.support) == (written, "", 1) and template == Template.parse(written)
    assert str(guard) == "n.pos is VERB, n.obj exists -> t1"
    assert guard.holds(tree) and not guard.holds(tree, anchor=tree.words[0])
    [candidate] = template.apply(tree)
    assert not list(template.apply(tree, anchor=tree.words[0]))
    assert [piece.text for piece in candidate.question] == ["what", "does", "Tim", "play"]
    assert candidate.question[0].word is None and candidate.question[3].is_lemma
    assert candidate.answer[0].word.start == 10 and candidate.answer[0].inflection == ""
    assert (candidate.tree, candidate.anchor, candidate.template) == (tree, tree.root, template)
    assert (candidate.nodes[1].form, dict(candidate.labels)) == ("Tim", {})
    parts = tree, tree.root, template, candidate.question, candidate.answer, candidate.nodes
    assert Candidate(*parts).answer == candidate.answer and Candidate(*parts, {1: frozenset("x")}).labels[1] == {"x"}
    assert dataclasses.replace(candidate, question=candidate.question[:1]).question[0].text == "what"


def parts_of_a_plugin():
    class Whole(Segmenter):
        def sentences(self, paragraph):
            return [(0, len(paragraph))]

        def tokens(self, sentence):
            return [Token(0, len(sentence), (sentence,))]

    class Idle(Parser):
        def parse(self, sentences):
            return []

    class Even(Ranker):
        def score(self, candidate):
            return 0.5

    class Plain(Reader):
        def read(self, stream, source):
            yield Document(stream.read().decode(), source)

    class Title(Exporter):
        def write(self, quiz, stream):
            stream.write(quiz.title.encode())

    pack, segmenter = Generator("en").pack, Whole()
    setup = ParserSetup(pack, segmenter, None, "cpu", Path("cache"))
    assert (setup.pack, setup.segmenter, setup.model, setup.device, setup.cache_dir) == (pack, segmenter, None, "cpu", Path("cache"))
    assert segmenter.tokens("du") == [Token(start=0, end=2, words=("du",))]
    assert (Idle().version, Idle().read("Text.")) == ("", None)
    assert Even().explain(None) == {} and Even().select([("a", 0.1), ("b", 0.9)]) == [("b", 0.9), ("a", 0.1)]
    assert (Plain().extensions, Plain().recognises(b"")) == ((), False)
    assert (Title().extensions, Title().media_type) == ((), "application/octet-stream")
    pairs, stream = [Pair(**FIELDS)], io.BytesIO()
    assert Quiz("Bells", pairs) == Quiz("Bells", pairs, "ltr", 0) == Quiz(title="Bells", pairs=pairs, direction="ltr", seed=0)
    Title().write(Quiz("Bells", pairs, "rtl", 3), stream)
    assert stream.getvalue() == b"Bells"
    assert hookimpl(lambda register: 1)(None) == hookimpl(tryfirst=True)(lambda register: 1)(None) == 1
    assert isinstance(quinductor_core.__version__, str)


STEPS = [generating, choosing_the_parts, errors, pairs_as_data, reading, quizzes, inducing, trees, rules, parts_of_a_plugin]

if __name__ == "__main__":
    for step in STEPS:
        step()
