import pytest

from quinductor_core import QuinductorError
from quinductor_core.documents.decoding import decode
from quinductor_core.documents.paragraphs import paragraph_spans

TEXT = "Åsa bodde på ön – och sålde ”färsk” fisk.\r\n"
WRAPPED = "The keepers rowed out to the wreck and brought\nMargaret back to the island before the tide\nturned."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding):
    plain = TEXT.replace("Å", "A") if encoding == "utf-16-le" else TEXT
    assert decode(plain.encode(encoding), "f") == plain


@pytest.mark.parametrize(("data", "kind"), [(b"%PDF-1.7", "a PDF"), (b"PK\3\4", "Word"), (bytes(range(256)), "binary")])
def test_what_is_not_text(data, kind):
    with pytest.raises(QuinductorError, match=f"{kind}.*plain UTF-8"):
        decode(data, "f")


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("One.\r\n \r\nTwo.\n", ["One.", "Two."]),
        (WRAPPED, [WRAPPED]),
        (f"The wreck\n{WRAPPED}", ["The wreck", WRAPPED]),
        ("Bring:\n- a rope\n2) a lamp", ["Bring:", "a rope", "a lamp"]),
        ("long " * 40 + "\nanother item", ["long " * 40, "another item"]),
        ("long " * 40 + "\nan item\nthe last.", ["long " * 40, "an item", "the last."]),
        (" \n\n", []),
    ],
)
def test_paragraphs(text, paragraphs):
    assert [text[start:end] for start, end in paragraph_spans(text)] == paragraphs


def test_an_ordinal_that_opens_a_line_is_no_bullet():
    text = "9. Mai war kalt.\n\n1. Seil\n2. Lampe"
    assert [text[start:end] for start, end in paragraph_spans(text, True)] == ["9. Mai war kalt.", "Seil", "Lampe"]
