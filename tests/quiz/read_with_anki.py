"""Imports packages into a new Anki collection, one after another, and prints its cards as JSON."""

import json
import sys

from anki.collection import Collection, ImportAnkiPackageRequest

collection = Collection("collection.anki2")
for package in sys.argv[1:]:
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=package))
cards = [
    {
        "deck": collection.decks.name(card.did),
        "fields": card.note().fields,
        "front": card.render_output().question_text,
        "back": card.render_output().answer_text,
        "sounds": len(card.question_av_tags() + card.answer_av_tags()),
    }
    for card in map(collection.get_card, collection.find_cards("", order="c.due"))
]
print(json.dumps(cards))
