"""CoNLL-U in and out."""

import re
from collections.abc import Callable, Iterator, Sequence

import conllu
from conllu.exceptions import ParseException

from quinductor_core.errors import QuinductorError
from quinductor_core.trees.spans import token_spans, word_spans
from quinductor_core.trees.tree import Tree, Word, source_text

MakeTree = Callable[[str, Sequence[Word], tuple[tuple[int, int], ...], int], Tree]

_BLOCK = re.compile(r"(?:^[ \t]*\S.*(?:\n|\Z))+", re.MULTILINE)
_AS_WRITTEN = {name: lambda line, i: "" if line[i] == "_" else line[i] for name in ("xpos", "feats")}


def _one_line(text: str) -> str:
    """Turn line breaks and tabs into spaces, one for one, so that offsets hold."""
    return re.sub(r"[\t\n-\r\x1c-\x1e\x85\u2028\u2029]", " ", text)


def write_tree(tree: Tree) -> str:
    """Print one block, with its closing blank line."""
    lasts = dict(tree.multiword)
    lines = [f"# text = {_one_line(tree.text)}"]
    place = 1
    while place <= len(tree.words):
        last = lasts.get(place, place)
        words = tree.words[place - 1 : last]
        start, end = words[0].start, words[-1].end
        glued = last < len(tree.words) and tree.words[last].start == end
        misc = f"{'SpaceAfter=No|' if glued else ''}TokenRange={start}:{end}"
        if last > place:
            lines.append("\t".join([f"{place}-{last}", _one_line(source_text(tree, start, end)), *"_______", misc]))
        for w in words:
            fields = [
                w.id,
                w.form,
                w.lemma,
                w.upos,
                w.xpos,
                w.feats,
                w.head,
                w.deprel,
                "",
                "" if last > place else misc,
            ]
            lines.append("\t".join(" ".join(str(value).split()) or "_" for value in fields))
        place = last + 1
    return "\n".join(lines) + "\n\n"


def _tokens(sentence: conllu.TokenList) -> Iterator[tuple[conllu.Token, list[conllu.Token]]]:
    """Pair each surface token with its words, leaving out empty nodes."""
    words = {row["id"]: row for row in sentence if isinstance(row["id"], int)}
    covered = 0
    for row in sentence:
        if isinstance(row["id"], int):
            if row["id"] > covered:
                yield row, [row]
        elif row["id"] is None:
            raise ValueError("a word has no id")
        elif row["id"][1] == "-":
            first, _, covered = row["id"]
            if any(number not in words for number in range(first, covered + 1)):
                raise ValueError(f"the token {first}-{covered} names a word that is not there")
            yield row, [words[number] for number in range(first, covered + 1)]


def _read_block(block: str, default_start: int, make: MakeTree) -> Tree | None:
    for line in block.splitlines():
        if not line.startswith("#") and line.count("\t") != 9:
            raise ValueError(f"a word's line needs ten tab-separated columns, and '{line[:40]}' has not")
    parsed = conllu.parse(block, field_parsers=_AS_WRITTEN)
    tokens = list(_tokens(parsed[0])) if parsed else []
    if not tokens:
        return None
    miscs = [token["misc"] or {} for token, _ in tokens]
    spaced = (t["form"] + " " * (misc.get("SpaceAfter") != "No") for (t, _), misc in zip(tokens, miscs, strict=True))
    text = "".join(spaced).rstrip()
    stated = parsed[0].metadata.get("text") or ""
    if "".join(stated.split()) == "".join(text.split()):
        text = stated
    recorded = re.fullmatch(r"(\d+):\d+", miscs[0].get("TokenRange") or "")
    start = int(recorded[1]) if recorded else default_start
    words = []
    for (_, rows), span in zip(tokens, token_spans(text, [token["form"] for token, _ in tokens]), strict=True):
        for row, (begin, end) in zip(rows, word_spans(text, span, [row["form"] for row in rows]), strict=True):
            if row["head"] is None:
                raise ValueError(f"word {row['id']} has no head, so the text is not parsed yet")
            lemma = row["form"] if row["lemma"] == "_" else row["lemma"]
            annotation = row["upos"], row["head"], row["deprel"], start + begin, start + end, row["feats"], row["xpos"]
            words.append(Word(row["id"], row["form"], lemma, *annotation))
    multiword = tuple((rows[0]["id"], rows[-1]["id"]) for _, rows in tokens if len(rows) > 1)
    return make(text, words, multiword, start)


def read_trees(text: str, make: MakeTree = Tree) -> list[Tree]:  # type: ignore[assignment]
    """Read every sentence.

    Offsets come from `TokenRange`. Without it, they count in the sentences' texts joined by line breaks.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    trees: list[Tree] = []
    for block in _BLOCK.finditer(text):
        try:
            tree = _read_block(block[0], trees[-1].start + len(trees[-1].text) + 1 if trees else 0, make)
        except (ValueError, ParseException) as error:
            line = text.count("\n", 0, block.start()) + 1
            raise QuinductorError(f"The sentence at line {line} is not valid CoNLL-U: {error}. Correct it.") from None
        if tree:
            trees.append(tree)
    return trees
