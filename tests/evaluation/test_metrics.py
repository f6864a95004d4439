import json
import shutil
from importlib.util import find_spec
from math import exp
from random import Random

import pytest

from quinductor_core.evaluation.answers import exact_match, token_f1
from quinductor_core.evaluation.meteor import running_meteor
from quinductor_core.evaluation.overlap import Segment, bleu, cider, padded, rouge_l

needs_extra = pytest.mark.skipif(not find_spec("pycocoevalcap"), reason="needs the eval extra")
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="needs Java")


def corpus(seed):
    """Few words, so that n-grams recur, with empty hypotheses, doubled spaces and unequal numbers of references."""
    random = Random(seed)

    def text(shortest):
        words = random.choices(["who", "sold", "the", "goats", "goat", "när", ""], k=random.randint(shortest, 12))
        return " ".join(words).strip() or "who" * shortest

    return [Segment(text(0), tuple(text(1) for _ in range(random.randint(1, 3)))) for _ in range(random.randint(1, 30))]


def coco_arguments(segments):
    return dict(enumerate([*one.references] for one in segments)), dict(enumerate([one.hypothesis] for one in segments))


def test_scores_worked_by_hand():
    segments = [Segment("who sold goats", ("who sold the goats",))]
    assert bleu(segments)[:2] == pytest.approx([exp(-1 / 3), exp(-1 / 3) * 0.5**0.5])
    assert rouge_l(segments) == pytest.approx(2.44 * 0.75 / (0.75 + 1.44))
    assert cider([Segment(text, (text,)) for text in ("a b c d", "e f g h")]) == pytest.approx(10)


def test_padding_dilutes_cider_and_can_lift_the_brevity_penalty():
    segments = [Segment("a b", ("a b c d e f",)), Segment("g h", ("g h", "i j"))]
    assert cider(padded(segments)) < cider(segments)
    assert (bleu(segments)[0], bleu(padded(segments))[0]) == pytest.approx((exp(-1), 1))


@needs_extra
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("pad", [list, padded])
def test_scores_equal_those_of_the_scorers_that_nlg_eval_wraps(seed, pad):
    from pycocoevalcap.bleu.bleu import Bleu
    from pycocoevalcap.cider.cider import Cider
    from pycocoevalcap.rouge.rouge import Rouge

    segments = pad(corpus(seed))
    arguments = coco_arguments(segments)
    assert bleu(segments) == pytest.approx(Bleu(4).compute_score(*arguments, verbose=0)[0], abs=1e-8)
    assert rouge_l(segments) == pytest.approx(Rouge().compute_score(*arguments)[0])
    assert cider(segments) == pytest.approx(Cider().compute_score(*arguments)[0])


@needs_extra
@needs_java
def test_english_meteor_equals_the_wrapper_of_the_extra():
    from pycocoevalcap.meteor.meteor import Meteor

    segments = padded([*corpus(0), Segment("who bought a car", ("who purchased an automobile",))])
    expected = Meteor().compute_score(*coco_arguments(segments))[0]
    with running_meteor("en") as meteor:
        assert (meteor.language, meteor.score(segments)) == ("en", pytest.approx(expected))


@needs_extra
@needs_java
def test_other_languages_get_neutral_meteor():
    with running_meteor("ru") as meteor:
        assert meteor.language == "other"
        assert meteor.score([Segment("кто ||| спит", ("кто спит",))]) == 1
        assert meteor.score([Segment("кот", ("кит",)), Segment("", ("кит",))]) == 0


@pytest.mark.parametrize(
    ("answer", "accepted", "expected"),
    [("two goats", ["hay", "two goats"], (1, 1)), ("goats", ["two goats"], (0, 2 / 3)), ("", [""], (0, 0))],
)
def test_answer_scores(answer, accepted, expected):
    assert (exact_match(answer, accepted), token_f1(answer, accepted)) == pytest.approx(expected)


@pytest.mark.parametrize("split", ["dev", "test"])
@pytest.mark.parametrize("meteor", ["off", pytest.param("sv", marks=[needs_extra, needs_java])])
def test_the_authors_swedish_outputs_give_their_table_4(cli, public_data, published, split, meteor):
    folder = public_data / "reference" / "swedish-outputs" / split
    files = ["--hypothesis", *folder.glob("hypothesis*"), *sorted(folder.glob("ground_truth*"))]
    scores = json.loads(cli("evaluate", *files, "--meteor", meteor, "--format", "json").out)["scores"]["papers"]
    expected = published["swedish"][split]["scores"] | ({"meteor": None} if meteor == "off" else {})
    assert {key: value and round(value, 2) for key, value in scores.items()} == expected
