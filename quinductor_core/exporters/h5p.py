"""An H5P Question Set, without the libraries, which the site must have."""

import json
import re
from collections.abc import Mapping
from typing import Any, BinaryIO
from uuid import UUID

from quinductor_core.exporters.entries import (
    Entry,
    Form,
    as_matching,
    entries,
    note,
    places,
    plain_name,
    stable_name,
    title_of,
    words_for,
)
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import around_gap, asking, coded, inert, paragraph, passage_html, write_zip

# Version 1.21 needs a newer H5P than Moodle 5.0 has. The questions' versions are the only ones that 1.20 takes.
QUESTION_SET = "H5P.QuestionSet 1.20"
LONGEST_TITLE = 255
# These open a blank, and part its wordings, its tip and its feedback.
_RESERVED = "*/:\\"

Words = Mapping[str, str]
Question = tuple[str, dict[str, Any]]


def _choice(item: Entry, words: Words) -> Question:
    def answer(option: str) -> dict[str, Any]:
        said = {"chosenFeedback": paragraph(item.sentence, item)} if option == item.answer else {}
        return {"text": inert(option, item), "correct": option == item.answer, "tipsAndFeedback": said}

    buttons = {"checkAnswerButton": words["check"], "showSolutionButton": words["solution"]}
    return "H5P.MultiChoice 1.16", {
        "question": asking(item),
        "answers": [answer(option) for option in item.options],
        "behaviour": {"type": "single", "singlePoint": True, "randomAnswers": True},
        "UI": buttons | {"tryAgainButton": words["retry"]},
    }


def _truth(item: Entry, words: Words) -> Question:
    buttons = {"checkAnswer": words["check"], "showSolutionButton": words["solution"], "tryAgain": words["retry"]}
    said = coded(item.sentence, "")
    return "H5P.TrueFalse 1.8", {
        "question": asking(item),
        "correct": "true" if item.answer == item.options[0] else "false",
        "behaviour": {"feedbackOnCorrect": said, "feedbackOnWrong": said} if said else {},
        "l10n": buttons | {"trueText": item.options[0], "falseText": item.options[1]},
    }


def _blanks(item: Entry, words: Words) -> Question:
    blank = f"*{'/'.join(coded(one, _RESERVED) for one in item.wordings)}*"
    around = around_gap(item) if item.gap else (f'<p dir="{item.direction}">', "</p>")
    return "H5P.Blanks 1.14", {
        "text": paragraph(words["fill"], item) if item.gap else asking(item),
        "questions": [blank.join(html.replace("*", "&#42;") for html in around)],
        "behaviour": {"caseSensitive": False},
        "checkAnswer": words["check"],
        "showSolutions": words["solution"],
        "tryAgain": words["retry"],
    }


def _dragging(item: Entry, words: Words) -> Question:
    parts = (as_matching(item) if item.form == Form.ORDERING else item).parts
    return "H5P.DragText 1.10", {
        "taskDescription": asking(item),
        "textField": "\n".join(f"{coded(one.text, _RESERVED)} *{coded(one.match, _RESERVED)}*" for one in parts),
        "checkAnswer": words["check"],
        "showSolution": words["solution"],
        "tryAgain": words["retry"],
    }


def _essay(item: Entry, words: Words) -> Question:
    return "H5P.Essay 1.5", {
        "taskDescription": asking(item),
        "solution": {"introduction": "", "sample": paragraph(item.answer, item)},
        # The library insists on a keyword. This one is a wildcard, and nothing is scored.
        "keywords": [{"keyword": "*", "options": {"points": 1, "occurrences": 1, "caseSensitive": False}}],
        "behaviour": {"inputFieldSize": "3", "ignoreScoring": True, "pointsHost": 0},
        "checkAnswer": words["check"],
        "showSolution": words["solution"],
        "tryAgain": words["retry"],
        "solutionTitle": words["key"],
    }


_WRITERS = {
    Form.CHOICE: _choice,
    Form.TRUTH: _truth,
    Form.TYPED: _blanks,
    Form.NUMBER: _blanks,
    Form.OPEN: _essay,
    Form.MATCHING: _dragging,
    Form.ORDERING: _dragging,
}


def _question(item: Entry) -> dict[str, Any]:
    library, params = _WRITERS[item.form](item, words_for(item.language))
    identity = UUID(hex=(item.key + stable_name(item.key))[:32], version=4)
    return {"library": library, "params": params, "metadata": {"title": item.name}, "subContentId": str(identity)}


def _content(quiz: Quiz, questions: list[dict[str, Any]]) -> dict[str, Any]:
    words, passage = words_for(quiz.language), "".join(passage_html(quiz))
    intro = {"title": coded(title_of(quiz), ""), "introduction": passage, "startButtonText": words["start"]}
    return {
        "introPage": {"showIntroPage": bool(passage), **intro},
        "progressType": "dots",
        "passPercentage": 50,
        "questions": questions,
        "texts": {
            "prevButton": words["previous"],
            "nextButton": words["next"],
            "finishButton": words["finish"],
            "textualProgress": words["progress"].replace("{number}", "@current").replace("{total}", "@total"),
        },
        "endGame": {
            "showResultPage": True,
            "showSolutionButton": True,
            "showRetryButton": True,
            "message": words["result"],
            "solutionButtonText": words["solution"],
            "retryButtonText": words["retry"],
            "finishButtonText": words["finish"],
        },
        "override": {"checkButton": True},
    }


def _dependency(library: str) -> dict[str, object]:
    name, major, minor = re.split(r" |\.(?=\d)", library)
    return {"machineName": name, "majorVersion": int(major), "minorVersion": int(minor)}


class H5p(CoreExporter):
    """A package for Moodle's content bank, WordPress, Drupal or Lumi."""

    extensions = (".h5p",)
    media_type = "application/zip"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the questions, with the passage on the page before them."""
        items = entries(quiz)
        note(
            quiz,
            places(items, Form.MATCHING, Form.ORDERING),
            "An H5P Question Set has no matching or ordering type, so {items} became Drag the Words.",
        )
        note(
            quiz,
            places(items, Form.OPEN),
            "In {items} the answer is too long to type, so pupils compare theirs with it, and it gives no points.",
        )
        questions = [_question(item) for item in items]
        libraries = dict.fromkeys([QUESTION_SET, *(one["library"] for one in questions)])
        package = {
            "title": plain_name(title_of(quiz))[:LONGEST_TITLE],
            "language": quiz.language if re.fullmatch("[-a-zA-Z]{1,10}", quiz.language) else "und",
            "mainLibrary": QUESTION_SET.partition(" ")[0],
            "embedTypes": ["iframe"],
            "license": "U",
            "preloadedDependencies": [_dependency(library) for library in libraries],
        }
        files = {"h5p.json": package, "content/content.json": _content(quiz, questions)}
        write_zip(stream, {path: json.dumps(one, ensure_ascii=False).encode() for path, one in files.items()})
