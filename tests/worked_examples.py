"""The sentences that the papers explain their method on, with trees written for these tests."""

from quinductor_core.methods.examples import Parsed, answer_words
from support import tree

PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
PAST = "Mood=Ind|Tense=Past|VerbForm=Fin"

TIM = tree(
    f"Tim/PROPN/2/nsubj plays/VERB/0/root/play/{PRESENT} basketball/NOUN/2/obj with/ADP/5/case "
    "friends/NOUN/2/obl/friend and/CCONJ/7/cc family/NOUN/5/conj every/DET/9/det Tuesday/PROPN/2/obl:tmod"
)
ERICSSON = tree(
    f"Ericsson/PROPN/2/nsubj pays/VERB/0/root/pay/{PRESENT} dividends/NOUN/2/obj to/ADP/6/case the/DET/6/det "
    "shareholders/NOUN/2/obl every/DET/9/det first/ADJ/9/amod quarter/NOUN/2/obl:unmarked of/ADP/12/case "
    "the/DET/12/det year/NOUN/9/nmod"
)
AMAZON = tree(
    "The/DET/3/det longest/ADJ/3/amod river/NOUN/9/nsubj in/ADP/5/case Brazil/PROPN/3/nmod is/AUX/9/cop/be "
    "the/DET/9/det Amazon/PROPN/9/compound river/NOUN/0/root"
)
JOHN = tree(f"John/PROPN/2/nsubj graduated/VERB/0/root/graduate/{PAST} in/ADP/4/case 2010/NUM/2/obl")
STOCKS = tree(
    f"Stocks/NOUN/2/nsubj/stock crashed/VERB/0/root/crash/{PAST} during/ADP/6/case previous/ADJ/6/amod "
    "summer/NOUN/6/compound months/NOUN/2/obl"
)


def question(text):
    """A flat tree: the paper's method reads only a question's words and tags."""
    tags = {"?": "PUNCT", "does": "AUX", "did": "AUX", "is": "AUX", "has": "AUX"}
    words = text.replace("?", " ?").split()
    return tree(" ".join(f"{w}/{tags.get(w, 'X')}/{'1/dep' if i else '0/root'}" for i, w in enumerate(words)))


def example(sentence, asked, answer):
    start = sentence.text.index(answer)
    return Parsed(sentence, question(asked), answer_words(sentence, (start, start + len(answer))))
