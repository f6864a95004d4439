"""Finds tokens and words in the text that they came from."""

from collections.abc import Sequence

Span = tuple[int, int]


def _match(text: str, at: int, form: str) -> int | None:
    """Give where `form` ends if it stands at `at`, however either is spaced."""
    if text.startswith(form, at):
        return at + len(form)
    for character in "".join(form.split()):
        while at < len(text) and text[at].isspace():
            at += 1
        if text[at : at + 1] != character:
            return None
        at += 1
    return at


def token_spans(text: str, forms: Sequence[str]) -> list[Span]:
    """Locate tokens in order. One that the parser rewrote takes the text up to the next that is found."""
    spans: list[Span] = []
    at = 0
    for place, form in enumerate(forms):
        while at < len(text) and text[at].isspace():
            at += 1
        end = _match(text, at, form)
        if end is None:
            end = at
            while end < len(text) and not text[end].isspace():
                end += 1
            following = forms[place + 1] if place + 1 < len(forms) else None
            skipped = text.find(form, at, end + len(form) + 8)
            if skipped >= 0 and not any(character.isalnum() for character in text[at:skipped]):
                at, end = skipped, skipped + len(form)
            elif following and _match(text, end, following) is None and text.find(following, at + 1, end) >= 0:
                end = text.find(following, at + 1, end)
        spans.append((at, end))
        at = end
    return spans


def word_spans(text: str, token: Span, forms: Sequence[str]) -> list[Span]:
    """Divide a token among its words if they spell it; otherwise each has the whole span."""
    start, end = token
    spelt = "".join(forms)
    if len(forms) == 1 or len(spelt) != end - start or spelt.lower() != text[start:end].lower():
        return [token] * len(forms)
    spans = []
    for form in forms:
        spans.append((start, start + len(form)))
        start += len(form)
    return spans
