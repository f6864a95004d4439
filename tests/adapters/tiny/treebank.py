"""A treebank of pattern sentences, small enough for each library to learn by heart in seconds."""

from itertools import cycle, islice

from support import conllu

NOUNS = ("keeper", "sailor", "baker", "pilot", "farmer")
THINGS = ("lamp", "boat", "gate", "wall", "roof", "door", "fence")
VERBS = ("paint", "clean", "mend")

# `obl:tmod` is the old name of `obl:unmarked`. "doesn't" is spelt by its words, and "gonna" is not.
PATTERNS = (
    "The/DET/2/det {noun}/NOUN/3/nsubj//Number=Sing {verb}ed/VERB/0/root/{verb}/Tense=Past|VerbForm=Fin "
    "the/DET/5/det {thing}/NOUN/3/obj//Number=Sing yesterday/NOUN/3/obl:tmod//Number=Sing +./PUNCT/3/punct",
    "The/DET/2/det {noun}/NOUN/5/nsubj//Number=Sing does/AUX/5/aux/do n't/PART/5/advmod/not "
    "{verb}/VERB/0/root//VerbForm=Inf the/DET/7/det {thing}/NOUN/5/obj//Number=Sing +./PUNCT/5/punct",
    "The/DET/2/det {noun}/NOUN/4/nsubj//Number=Sing is/AUX/4/aux/be going/VERB/0/root/go to/PART/6/mark "
    "{verb}/VERB/4/xcomp//VerbForm=Inf the/DET/8/det {thing}/NOUN/6/obj//Number=Sing +./PUNCT/4/punct",
    "Who/PRON/2/nsubj//PronType=Int {verb}ed/VERB/0/root/{verb}/Tense=Past|VerbForm=Fin the/DET/4/det "
    "{thing}/NOUN/2/obj//Number=Sing yesterday/NOUN/2/obl:tmod//Number=Sing +?/PUNCT/2/punct",
)
CONTRACTIONS = {("does", "n't"): "doesn't", ("going", "to"): "gonna"}


def _sentence(compact, expanded):
    rows = [line.split("\t") for line in conllu(compact).strip().splitlines()]
    lines, text = [], ""
    while rows:
        token = CONTRACTIONS.get(tuple(row[1] for row in rows[:2]))
        words, rows = (rows[:2], rows[2:]) if token else (rows[:1], rows[1:])
        text += (token or words[0][1]) + " " * (words[-1][9] == "_")
        if not expanded:
            lines.append([str(len(lines) + 1), token or words[0][1], *"____", str(len(lines)), "_", "_", "_"])
            lines[-1][9] = "MWT=Yes" if token else "_"
            continue
        if token:
            lines.append([f"{words[0][0]}-{words[1][0]}", token, *"________"])
        lines += [[*word[:4], word[3], *word[5:]] for word in words]
    return text.strip(), "".join("\t".join(line) + "\n" for line in lines)


def write(folder, count=40):
    """Write the trees, the raw text, and the tokens before their expansion into words. Give the three paths."""
    choices = islice(zip(*map(cycle, (PATTERNS, NOUNS, THINGS, VERBS)), strict=False), count)
    compacts = [pattern.format(noun=noun, thing=thing, verb=verb) for pattern, noun, thing, verb in choices]
    # Some models lower-case what the parser reads.
    compacts[count // 2 :] = [compact[0].lower() + compact[1:] for compact in compacts[count // 2 :]]
    trees, text, tokens = (folder / name for name in ("trees.conllu", "text.txt", "tokens.conllu"))
    for path, expanded in ((tokens, False), (trees, True)):
        sentences = [_sentence(compact, expanded) for compact in compacts]
        blocks = (f"# sent_id = {n}\n# text = {line}\n{rows}\n" for n, (line, rows) in enumerate(sentences, 1))
        path.write_text("".join(blocks), encoding="utf-8")
    lines = [line for line, _ in sentences]
    text.write_text("".join(" ".join(lines[at : at + 3]) + "\n\n" for at in range(0, count, 3)), encoding="utf-8")
    return str(trees), str(text), str(tokens)
