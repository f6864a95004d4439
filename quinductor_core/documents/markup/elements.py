"""What an element means to a reader, from its name, its attributes and the page's style sheets."""

import re
from collections.abc import Mapping

from quinductor_core.documents.blocks import BlockKind

Attributes = Mapping[str, str]


def names(listed: str) -> frozenset[str]:
    """Make a set of the words of a string."""
    return frozenset(listed.split())


HEADINGS = {f"h{level}": level for level in range(1, 7)}
BREAKING = names(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre section summary table td th tr ul"
)
VOID = names("area base br col embed hr img input link meta param source track wbr")
ENDED_BY = {
    "li": names("li p"),
    "dt": names("dt dd p"),
    "dd": names("dt dd p"),
    "td": names("td th p"),
    "th": names("td th p"),
    "tr": names("tr td th p"),
    "tbody": names("thead tr td th p"),
    "rt": names("rt rp"),
    "rp": names("rt rp"),
    "body": names("head"),
} | dict.fromkeys(BREAKING - names("li dt dd td th tr body"), names("p"))
"""For an element, those whose end tag may be left out before it."""

_KINDS: dict[str, BlockKind] = {"li": "list_item", "figcaption": "caption", "caption": "caption"}
_BY_TAG = (
    dict.fromkeys(names("aside audio button canvas dialog footer iframe nav noscript object rp rt script"), "hidden")
    | dict.fromkeys(names("select style svg template textarea title video del s strike"), "hidden")
    | {"sup": "raised", "sub": "lowered", "b": "bold", "strong": "bold", "dfn": "term", "dt": "term"}
    | {"math": "formula", "mjx-container": "formula"}
)
_BY_CLASS = (
    dict.fromkeys(names("footnote-ref footnote-reference headerlink mw-editsection mw-cite-backlink"), "hidden")
    | dict.fromkeys(names("screen-reader-text sr-only visually-hidden visuallyhidden mathjax_preview"), "hidden")
    | dict.fromkeys(names("strike strikethrough strikeout line-through text-decoration-line-through"), "hidden")
    | dict.fromkeys(names("katex mathjax mathjax_chtml mathjax_svg mwe-math-element ql-formula"), "formula")
    | dict.fromkeys(names("sup superscript align-super"), "raised")
    | dict.fromkeys(names("subscript align-sub"), "lowered")
    | {"numerator": "numerator", "num": "numerator", "denominator": "denominator", "den": "denominator"}
    | {"glossterm": "term", "firstterm": "term"}
)
_UNREAD_ROLES = names(
    "alertdialog banner complementary contentinfo dialog doc-endnotes doc-footnote doc-noteref doc-pagebreak doc-toc "
    "footnote menu menubar navigation noteref pagebreak search toc tooltip"
)
_HOLDERS = names("html body main article")
_BY_STYLE = re.compile(
    r"(?<![\w-])(?:(?P<hidden>text-decoration(?:-line)?:[^;]*line-through)"
    r"|(?P<unseen>display:none|visibility:hidden|mso-hide:all)"
    r"|(?P<raised>vertical-align:(?:super|\+?[0.]*[1-9])|font-variant-position:super|top:-[\d.]+(?:em|ex|pt))"
    r"|(?P<lowered>vertical-align:(?:sub|-[0.]*[1-9])|font-variant-position:sub|bottom:-[\d.]+(?:em|ex|pt))"
    r"|(?P<symbols>font-family:[\"']?symbol[\"']?(?:;|!|$))"
    r"|(?P<top>vertical-align:(?:text-)?top)"
    r"|(?P<bold>font-weight:(?:bold|[6-9]00))|(?P<plain>font-weight:(?:normal|400)))"
)
_COMMENT_OR_CONDITION = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@[^{};]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}", re.DOTALL)
_SELECTOR = re.compile(r"[a-z]*[.#][\w-]+")
_FORMULA_PICTURE = re.compile(r"latex|\btex\b|math|equation|formula|codecogs")
_CODE = re.compile(r"\b(?:highlight|hljs|sourcecode|prettyprint|programlisting|literal-block|code|lang(?:uage)?-\w)")
_EXERCISE = re.compile(r"(?<![\w-])(?:exercises?|quiz|quiz-question|qtext|multiple-choice|true-?false)(?![\w-])")


def _styled(style: str) -> set[str]:
    style = "".join(style.lower().split())
    found = {one.lastgroup or "" for one in _BY_STYLE.finditer(style)}
    return found | {"raised"} if "top" in found and "font-size" in style else found


class Styles:
    """The rules of a page's style sheets that pick elements by one class or id."""

    def __init__(self) -> None:
        self._rules: dict[str, set[str]] = {}

    def add(self, sheet: str) -> None:
        """Take in a style sheet."""
        for rule in _COMMENT_OR_CONDITION.sub("", sheet).split("}"):
            selectors, _, style = rule.partition("{")
            for selector in selectors.rpartition(";")[2].lower().split(",") if (found := _styled(style)) else ():
                if _SELECTOR.fullmatch(selector := selector.strip()):
                    self._rules.setdefault(selector, set()).update(found)

    def meanings(self, tag: str, attributes: Attributes) -> set[str]:
        """Say what an element is: hidden, formula, raised, lowered, bold, term, symbols, or a half of a fraction."""
        found = {_BY_TAG[tag]} if tag in _BY_TAG else set()
        if not attributes or tag in _HOLDERS:
            return found
        if tag == "script" and attributes.get("type", "").startswith("math/tex"):
            return {"formula"}
        classes = attributes.get("class", "").lower().split()
        found.update(_BY_CLASS[name] for name in classes if name in _BY_CLASS)
        if tag == "img" and _FORMULA_PICTURE.search(" ".join(classes)):
            found.add("formula")
        for name in [*(f".{name}" for name in classes), f"#{attributes.get('id', '').lower()}"] if self._rules else ():
            found.update(self._rules.get(name, ()), self._rules.get(tag + name, ()))
        if tag in BREAKING:
            # A style sheet hides tabs and slides only until they are opened.
            found -= {"unseen"}
        found |= _styled(attributes["style"]) if "style" in attributes else set()
        found |= {"symbols"} if attributes.get("face", "").lower() == "symbol" else set()
        roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}".split()
        if "unseen" in found or attributes.get("hidden", "until-found") != "until-found" or _UNREAD_ROLES & {*roles}:
            found.add("hidden")
        if "plain" in found:
            found.discard("bold")
        return found - {"raised", "lowered"} if tag in BREAKING else found


def block_kind(tag: str, attributes: Attributes) -> BlockKind | None:
    """Give the kind of the blocks in an element, if it sets one."""
    classes = attributes.get("class", "").lower()
    if tag in HEADINGS or attributes.get("role") == "heading":
        return "heading"
    if tag in ("pre", "div", "table") and _CODE.search(classes) and (tag == "pre" or "highlight-" in classes):
        return "code"
    if classes and tag not in _HOLDERS and _EXERCISE.search(classes):
        return "exercise"
    if "caption" in classes and "has-" not in classes and "with-" not in classes:
        return "caption"
    return "note" if attributes.get("role") == "note" else _KINDS.get(tag)
