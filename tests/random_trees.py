"""Seeded random trees, for property tests."""

from support import tree

RELATIONS = ["nsubj", "obj", "obl", "obl", "amod", "case", "conj", "nmod:poss", "acl:relcl"]


def random_tree(chance, most=10):
    size = chance.randint(3, most)
    order = chance.sample(range(1, size + 1), size)
    heads = {word: chance.choice(order[:place]) if place else 0 for place, word in enumerate(order)}
    words = []
    for word in range(1, size + 1):
        stem = f"w{chance.randint(1, 8)}"
        relation = chance.choice(RELATIONS) if heads[word] else "root"
        words.append(f"{stem}{chance.choice(['', 's'])}/NOUN/{heads[word]}/{relation}/{stem}")
    return tree(" ".join(words))
