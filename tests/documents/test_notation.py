import pytest

from quinductor_core.documents.building import Builder, Run, written
from quinductor_core.documents.notation import fraction, root


def line(pattern):
    """Write a paragraph in which ^…^ is raised and ~…~ is lowered."""
    runs = []
    for place, part in enumerate(pattern.split("^")):
        pieces = enumerate(part.split("~"))
        runs += [Run(text, shift="raised" if place % 2 else "lowered" if low % 2 else "") for low, text in pieces]
    return written(runs)[0]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("10^6^ cells", "10⁶ cells"),
        ("3 × 10^−4^ g", "3 × 10⁻⁴ g"),
        ("2^k+1^ ways", "2^(k+1) ways"),
        ("2^n^ ways", "2ⁿ ways"),
        ("40 km^2^.", "40 km²."),
        ("40 км^2^.", "40 км²."),
        ("(a + b)^2^", "(a + b)²"),
        ("Ca^2+^ and Cl^-^", "Ca²⁺ and Cl⁻"),
        ("dated by ^14^C in", "dated by ¹⁴C in"),
        ("in 1874^2^.", "in 1874."),
        ("the mill.^12^ It", "the mill. It"),
        ("the mill.^12^It", "the mill. It"),
        ("the mill^3,4^ and", "the mill and"),
        ("the mill^a^ and", "the mill and"),
        ("the UK^2^ and", "the UK and"),
        ("a mill (1901-1910)^2^ and", "a mill (1901-1910) and"),
        ("50^*^ eels", "50 eels"),
        ("^7^And he went", "And he went"),
        ("the 19^th^ day", "the 19th day"),
        ("le XIX^e^ siècle, le 2^e^ jour", "le XIXe siècle, le 2e jour"),
        ("el 1.^o^ de mayo", "el 1.º de mayo"),
        ("20^o^C", "20°C"),
        ("Velcro^®^ and Lycra^TM^", "Velcro® and Lycra™"),
        ("1^3^/~4~ cups", "1 3/4 cups"),
        ("1011~2~ and H~2~O", "1011₂ and H₂O"),
        ("k~B~ is", "k_B is"),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(pattern, expected):
    assert line(pattern) == expected


def test_fractions_and_roots_keep_their_parts_together():
    assert [fraction("3", "4", "add 1"), fraction("a+b", "2"), root("x+1"), root("8", "3")] == [
        " 3/4",
        "(a+b)/2",
        "√(x+1)",
        "³√8",
    ]


def test_a_builder_gives_spans_in_its_text():
    builder = Builder("notes")
    builder.add("heading", "Gases", 1)
    builder.add("prose", " ")
    builder.add("prose", [Run("CO", True), Run("2", True, "lowered"), Run(" is heavy.")])
    builder.add_row(["Argon", [Run("inert", True)]])
    document = builder.document()
    _, prose, row = document.blocks
    assert document.text == "Gases\n\nCO₂ is heavy.\n\nArgon\tinert"
    assert [document.text[slice(*span)] for span in (*prose.bold, *row.cells, *row.bold)] == [
        "CO₂",
        "Argon",
        "inert",
        "inert",
    ]
