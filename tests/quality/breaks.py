"""Ways to make a ranker or a pack worse."""

import re
import shutil

from quality.labelled_pairs import rankers
from quinductor_core import Generator

WHO_AND_WHAT = {
    "ar": ("من", "ماذا"), "de": ("wer", "was"), "en": ("who", "what"), "es": ("quién", "qué"), "fi": ("kuka", "mikä"),
    "fr": ("qui", "quand"), "id": ("siapa", "apa"), "ja": ("誰", "何"), "ko": ("누구", "무엇"), "ru": ("кто", "что"),
    "sv": ("vem", "vad"), "te": ("ఎవరు", "ఏమి"),
}  # fmt: skip


def rescore(monkeypatch, change):
    """Pass each score that a loaded ranker gives through `change`."""
    for kind in [kind for kind in rankers() if "score" in vars(kind)]:

        def score(self, candidate, own=kind.score):
            given = own(self, candidate)
            return None if given is None else change(given)

        monkeypatch.setattr(kind, "score", score)


def copied_model(code, folder):
    return shutil.copytree(Generator(code, parser="conllu").pack.models["clause"], folder / code)


def _edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert count, f"{pattern} is not in {path}"
    path.write_text(text, encoding="utf-8")


def half_the_templates(code, model):
    names = re.findall(r"^\w+", (model / "templates.txt").read_text(encoding="utf-8"), re.MULTILINE)
    kept = set(names[::2])

    def guard(found):
        left = [name for name in found[2].split(",") if name in kept]
        return f"{found[1]} -> {','.join(left)}" if left else ""

    _edit(model / "guards.txt", r"^(.*) -> (\S+)$", guard)
    _edit(model / "templates.txt", r"^(\w+).*", lambda found: found[0] if found[1] in kept else "")


def swapped_question_words(code, model):
    who, what = WHO_AND_WHAT[code]
    _edit(model / "templates.txt", f"(?<= )(?:{who}|{what})", lambda found: what if found[0] == who else who)


def persons_taken_for_things(code, model):
    _edit(model / "grammar.toml", '^name = "Person"', 'name = "Thing"')


def no_rules_against_bad_questions(code, model):
    labels = "Negation|Supposition|Condition|Fixed|Unasked"
    _edit(model / "grammar.toml", rf"^({labels}) = \[(?:\n(?s:.*?)^\]|.*\])$", r"\1 = []")


OF_A_PACK = (half_the_templates, swapped_question_words, persons_taken_for_things, no_rules_against_bad_questions)
