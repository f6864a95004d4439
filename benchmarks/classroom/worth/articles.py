"""More texts to fit `worth` on, cut from the question-answer sets' training passages and from FairytaleQA's stories."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from quinductor_core.documents.decoding import read_text

from ..data import PublicData, Text

ARTICLES = "articles"
SETS = {
    "ar": "arcd-train",
    "de": "xquad-test",
    "en": "squad-dev",
    "es": "xquad-test",
    "fi": "tydiqa-trainsample",
    "fr": "piaf-train",
    "id": "tydiqa-trainsample",
    "ja": "jaquad-train",
    "ko": "tydiqa-train",
    "ru": "xquad-test",
    "sv": "swequadmc-train",
    "te": "tydiqa-trainsample",
}
STORIES = "data/teaching/en_fairytaleqa-train.jsonl.gz"
TEXTS, STORY_TEXTS = 40, 60
# XQuAD's later articles are held out.
XQUAD_ARTICLES = 40
# In bytes, which say about as much in one script as in another.
SHORTEST, LONGEST = 1200, 2400
# A text is left out if it has so many characters in a row of a classroom text.
SHARED = 50


def _opening(paragraphs: Iterable[str]) -> str:
    text = ""
    for paragraph in paragraphs:
        if len(text.encode()) < LONGEST:
            text += paragraph.strip().removeprefix("\ufeff") + "\n\n"
    return text


def _articles(data: PublicData, language: str) -> Iterator[str]:
    name, found = SETS[language], defaultdict[object, dict[str, None]](dict)
    every = json.loads(read_text(data.folder / "data" / "qa" / language / f"{name}.json.gz"))["data"]
    for number, article in enumerate(every[:XQUAD_ARTICLES] if "xquad" in name else every):
        found[article.get("title") or number] |= dict.fromkeys(one["context"] for one in article["paragraphs"])
    # A set without articles has a whole text in each passage.
    return map(_opening, found.values() if len(found) > 1 else ([one] for own in found.values() for one in own))


def _stories(data: PublicData) -> Iterator[str]:
    lines = read_text(data.folder / STORIES).splitlines()
    return (_opening(" ".join(one.split()) for one in json.loads(line)["sections"]) for line in lines[::2])


def articles(data: PublicData, language: str) -> list[Text]:
    """Give a language's texts, which may be none. None has words of a `tune` or `test` text."""
    if language not in SETS:
        return []
    known = " ".join(" ".join(one.content for split in ("tune", "test") for one in data.texts(language, split)).split())

    def usable(text: str) -> bool:
        line = " ".join(text.split())
        stretches = (line[at : at + SHARED] for at in range(0, len(line) - SHARED, SHARED))
        return SHORTEST <= len(text.encode()) <= 3 * LONGEST and not any(one in known for one in stretches)

    genres = [
        ("school", _articles(data, language), TEXTS),
        *[("story", _stories(data), STORY_TEXTS)] * (language == "en"),
    ]
    return [
        Text(f"{language}/{ARTICLES}/{genre}-{number:02}.txt", text)
        for genre, texts, count in genres
        for number, text in enumerate(islice(filter(usable, texts), count), 1)
    ]
