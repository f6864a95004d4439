import re

from quinductor_core import Segmenter, Token, hookimpl


class Spaces(Segmenter):
    def sentences(self, paragraph):
        return [found.span() for found in re.finditer(r"\S[^.!?]*[.!?]*", paragraph)]

    def tokens(self, sentence):
        return [Token(*found.span(), (found[0],)) for found in re.finditer(r"\w+|\S", sentence)]


@hookimpl
def register_segmenters(register):
    register("spaces", lambda pack: Spaces())
