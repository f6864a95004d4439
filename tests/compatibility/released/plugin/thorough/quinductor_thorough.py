"""Overrides every optional method that the manual offers a plugin, and reads all that it is given."""

from pathlib import Path

from quinductor_core import Candidate, Document, Exporter, Parser, QuinductorError, Ranker, Reader, Tree, hookimpl

TREE = (
    "1\tOwls\towl\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2\thunt\thunt\tVERB\t_\tMood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin\t0\troot\t_\t_\n"
    "3\tmice\tmouse\tNOUN\t_\tNumber=Plur\t2\tobj\t_\tSpaceAfter=No\n"
    "4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n"
)


class Last(Ranker):
    """Rejects subjects, and keeps the one candidate whose answer stands last."""

    def __init__(self, pack, folder):
        assert pack.code == "en" and (folder / "model.json").is_file()

    def score(self, candidate):
        assert isinstance(candidate, Candidate) and candidate.anchor in candidate.tree.words
        assert "=>" in str(candidate.template) and candidate.template.support >= 0
        assert all(word in candidate.tree.words for word in candidate.nodes.values())
        assert all(isinstance(labels, frozenset) for labels in candidate.labels.values())
        return None if any(piece.word and piece.word.deprel == "nsubj" for piece in candidate.answer) else 0.25

    def explain(self, candidate):
        return {"stubbornness": 0.25}

    def select(self, scored):
        return sorted(scored, key=lambda one: one[0].answer[-1].word.end)[-1:]


class Annotated(Parser):
    def __init__(self, setup):
        assert setup.pack.code == "en" and setup.device == "cpu" and setup.model is None
        assert isinstance(setup.cache_dir, Path) and setup.segmenter.sentences("Go. Stay.") == [(0, 3), (4, 9)]

    @property
    def version(self):
        return "7"

    def parse(self, sentences):
        raise QuinductorError("Only owls are known here.")

    def read(self, document):
        return Tree.from_conllu(TREE) if document.startswith("Owls") else None


class Slides(Reader):
    extensions = (".slides",)

    def recognises(self, head):
        return head.startswith(b"SLIDES\n")

    def read(self, stream, source):
        yield QuinductorError("The title slide is empty.")
        yield Document(stream.read().decode().removeprefix("SLIDES\n").replace("---", "\f"), source, paged=True)


class Summary(Exporter):
    extensions = (".summary",)

    def write(self, quiz, stream):
        stream.write(f"{quiz.title} {quiz.direction} {quiz.seed} {[pair.answer for pair in quiz.pairs]}".encode())


@hookimpl
def register_rankers(register):
    register("last", Last)


@hookimpl
def register_parsers(register):
    register("annotated", Annotated)


@hookimpl
def register_readers(register):
    register("slides", Slides())


@hookimpl
def register_exporters(register):
    register("summary", Summary())
