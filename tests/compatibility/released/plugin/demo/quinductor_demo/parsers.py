from quinductor_core import Parser, Tree, Word, hookimpl


class Chain(Parser):
    def __init__(self, setup):
        self.segmenter = setup.segmenter

    def parse(self, sentences):
        return [Tree(sentence, tuple(self.words(sentence))) for sentence in sentences]

    def words(self, sentence):
        for head, token in enumerate(self.segmenter.tokens(sentence)):
            form = sentence[token.start : token.end]
            yield Word(head + 1, form, form.lower(), "X", head, "dep" if head else "root", token.start, token.end)


@hookimpl
def register_parsers(register):
    register("chain", Chain)
