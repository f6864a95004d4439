"""Exponents, formulas and struck text keep their meaning in every format, and through to the question."""

import json
import shutil
import subprocess

import pytest

from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.loading import read_bytes
from quinductor_core.documents.notation import UNREADABLE

HALF = "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"
HTML = {
    "10<sup>8</sup> ants in 1790<sup>4</sup>.": "10⁸ ants in 1790.",
    "10<sup>&minus;<i>3</i></sup> g of H<sub>2</sub>O": "10⁻³ g of H₂O",
    "2<sup>2<sup>n</sup></sup> ways": "2^(2ⁿ) ways",
    'lost 40<sup><a href="#n2">2</a></sup> and 50<a href="#n3"><sup>3</sup></a> or 60<a href="#n4">4</a> ships': (
        "lost 40 and 50 or 60 ships"
    ),
    '10<span style="font-size:small; Vertical-Align: super">8</span> CO<span style="vertical-align:sub">2</span>': (
        "10⁸ CO₂"
    ),
    '10<span style="position:relative;top:-0.5em">8</span> ants': "10⁸ ants",
    'cost <span style="text-decoration: underline line-through">9</span> 12 <strike>old</strike> marks': (
        "cost 12 marks"
    ),
    "cost <del>9 <b>old</b></del><ins>12</ins> marks": "cost 12 marks",
    "took 1<sup>3</sup>&frasl;<sub>4</sub> cups": "took 1 3⁄4 cups",
    '2<span class="sr-only">+</span><span class="num">1</span><span class="sr-only">/</span><span class="den">3</span>'
    " cups": "2 1/3 cups",
    f"took 2{HALF} cups": "took 2 1/2 cups",
    "took <math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups": "took 2 1/2 cups",
    "is <math><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>m</mi><msup><mi>v</mi><mn>2</mn></msup></math>.": "is (1/2)mv².",
    "is <math><msqrt><mi>x</mi><mo>+</mo><mn>1</mn></msqrt><mo>=</mo><mn>3</mn></math>.": "is √(x+1) = 3.",
    "is <math><mtable><mtr><mtd><mn>1</mn></mtd></mtr></mtable></math>.": f"is {UNREADABLE}.",
    'is <math><mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac></math>.': f"is {UNREADABLE}.",
    'took <span class="katex"><span class="katex-mathml"><math><semantics><mfrac><mn>1</mn><mn>2</mn></mfrac>'
    '<annotation>\\frac12</annotation></semantics></math></span><span aria-hidden="true">21</span></span> cup': (
        "took 1/2 cup"
    ),
    f"took <mjx-container><svg></svg><mjx-assistive-mml>{HALF}</mjx-assistive-mml></mjx-container> cup": "took 1/2 cup",
    "took <mjx-container><svg></svg></mjx-container> cup": f"took {UNREADABLE} cup",
    f'took <span class="mwe-math-element"><span style="display: none">{HALF}</span><img alt="x"></span> cup': (
        "took 1/2 cup"
    ),
    'took <img class="latex" alt="\\frac{1}{2}"> cup': "took 1/2 cup",
    'took <img src="image7.png"> cup': f"took {UNREADABLE} cup",
    'Ann rowed. <img src="boat.png"> Tom ran to <img src="flag.png"> Oslo.': "Ann rowed. Tom ran to Oslo.",
}
PAGES = {
    "<style>.c3{vertical-align:super}span.c4,.c9{text-decoration:line-through}@media print{.c5{display:none}}</style>"
    '<p>10<span class="c1 c3">8</span> <span class=c4>red</span> <span class=c5>ants</span>': "10⁸ ants",
    '<p>took <span class="MathJax_Preview">12</span><span class="MathJax"><nobr>12</nobr></span>'
    '<script type="math/tex">\\frac{1}{2}</script> cup': "took 1/2 cup",
    "<p>took <m:math><m:msup><m:mn>6</m:mn><m:mn>3</m:mn></m:msup></m:math> cups": "took 6³ cups",
    "<del><p>Ann rowed.</p></del><p>Tom ran.<ul><li style='text-decoration:line-through'>Eva hid.<li>Bo sat.": (
        "Tom ran.\nBo sat."
    ),
    "<p><![if !supportLists]>1.&nbsp;<![endif]>Ann rowed.<o:p></o:p>": "Ann rowed.",
    "<p>10<sup>8<p>Tom ran.": "10⁸\nTom ran.",
    "<p>5 <font face=Symbol>m</font>m and <span style='font-family:Symbol'>W</span>": "5 µm and Ω",
}
TEX = {
    r"a load of $7\,\mathrm{kg}$ fell": "a load of 7 kg fell",
    r"is \(\frac{2}{3}\) full": "is 2/3 full",
    r"has $5*6*7$ cells": "has 5*6*7 cells",
    r"is $3 \times 10^{-8}$ or $a_1 + b_2$.": "is 3 × 10⁻⁸ or a₁ + b₂.",
    r"is $\pi r^2$ at $20^\circ$C": "is πr² at 20°C",
    r"is $\sum_{i=1}^n x_i$ in all": f"is {UNREADABLE} in all",
    "cost $5 or $10, then $20-$30 and US$4": "cost $5 or $10, then $20-$30 and US$4",
    "sold ~~9~~ 12 pots": "sold 12 pots",
}
MARKDOWN = {
    "10^8^ ants and H~2~O": "10⁸ ants and H₂O",
    "sold ~nine~ 12 pots, ~5 to ~10 a day": "sold 12 pots, ~5 to ~10 a day",
    "~~Ann **rowed**\nout.~~ Tom ran.": "Tom ran.",
    "has 2*3*4 cells \\(or so\\) \\[sic\\]": "has 2*3*4 cells (or so) [sic]",
    "$$\n\\int_0^1 x\n$$\n\nTom ran.": f"{UNREADABLE}\nTom ran.",
    "took ![](eq.png) cups": f"took {UNREADABLE} cups",
    "Ann rowed.^[Or so\nshe said.] Tom <span\nclass='x'>ran</span> home.": "Ann rowed. Tom ran home.",
}
RST = {
    r"10\ :sup:`8` ants and H\ :sub:`2`\ O": "10⁸ ants and H₂O",
    r"took :math:`\frac{1}{2}` cup": "took 1/2 cup",
    "sold :strike:`9` 12 pots [1]_ [#a]_.": "sold 12 pots.",
    "lifted |load| up\n\n.. |load| replace:: 10\\ :sup:`3` kg": "lifted 10³ kg up",
    "See `the map <https://a.org>`_, Oslo_ and :ref:`a key <k>` in ``a*b``.": "See the map, Oslo and a key in a*b.",
}
PLAIN = {
    "It rose in 1790⁴ to 10⁸ m³ and 5 metres².¹² It fell.": "It rose in 1790 to 10⁸ m³ and 5 metres². It fell.",
    "sold n\u0336i\u0336n\u0336e\u0336 12 pots": "sold 12 pots",
    "It lies in [2, 3] and x ∈ [1, 2].": "It lies in [2, 3] and x ∈ [1, 2].",
    "Ann sorted [5, 3, 8] and plotted [4, 9].[3, 7]": "Ann sorted [5, 3, 8] and plotted [4, 9].",
    "Ann read x[1] on tides [4] and winds [2, 9].": "Ann read x[1] on tides and winds.",
}


def prose(content, name):
    [document] = read_bytes(content.encode(), name)
    return clean(document).text.strip()


def saved_as(ending, text):
    if ending == "ipynb":
        return json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]})
    if ending == "jsonl":
        return json.dumps({"text": f"<p>{text}</p>"})
    return f"<p>{text}</p>" if ending == "html" else text


CASES = [
    (ending, text, expected)
    for cases, endings in [
        (HTML, "html md mdx ipynb jsonl"),
        (PAGES, "html"),
        (TEX, "txt html md mdx ipynb"),
        (MARKDOWN, "md ipynb"),
        (RST, "rst"),
        (PLAIN, "txt md html"),
    ]
    for text, expected in cases.items()
    for ending in endings.split()
    if not (ending == "mdx" and "</annotation>" in text)
]


@pytest.mark.parametrize(("ending", "text", "expected"), CASES)
def test_text_is_read_as_it_is_seen(ending, text, expected):
    assert prose(saved_as(ending, text), f"a.{ending}") == expected


@pytest.mark.skipif(not shutil.which("pandoc"), reason="Pandoc is not installed")
@pytest.mark.parametrize(
    ("ending", "options"),
    [("html", "html --mathml"), ("html", "html --mathjax"), ("html", "html"), ("md", "gfm"), ("ipynb", "ipynb")],
)
def test_what_pandoc_writes(ending, options):
    source = "# Ants\n\nAnn fed 10^8^ ants ~~nine~~ **ten** grams of H~2~O on $6^2$ days.\n"
    written = subprocess.run(["pandoc", "-t", *options.split()], input=source.encode(), capture_output=True, check=True)
    assert prose(written.stdout.decode(), f"a.{ending}") == "Ants\nAnn fed 10⁸ ants ten grams of H₂O on 6² days."


@pytest.mark.parametrize(
    "phrase",
    ["the interval [2, 7]", "2^(k+1) boxes", "1 3/4 cups", "¾ cup", "3 × 10⁻⁸ grams", "the ion Ca²⁺", "(a+b)/2 bags"],
)
def test_no_question_cuts_an_expression(sample, phrase):
    pairs = sample.generator.generate(f"The chemist tested {phrase} in 1950.")
    notation = phrase.removeprefix("the ").removeprefix("interval ").removeprefix("ion ").rstrip("abcegmoprsux ")
    assert pairs
    assert all(notation in pair.question or notation in pair.answer for pair in pairs)


def test_a_sentence_with_an_unreadable_formula_is_skipped_alone(sample, caplog):
    sample.check(sample.text.replace("The keepers", r"Oskar Lind proved $\oint_C f$ in 1901. The keepers"))
    assert "skipped 1 of 9 sentences for a formula" in caplog.text
