"""Tells what a site puts around its articles by the names that it gives to its elements."""

import re
from functools import lru_cache

from quinductor_core.documents.markup.elements import names

# The names of classes are English jargon in pages of every language.
_NAVIGATION = names("menu nav navbar navigation pager pagination tags toc toolbar")
_CONSENT = names("cmp consent cookie cookiebot cookies didomi gdpr onetrust usercentrics")
_CLUTTER = _CONSENT | names(
    "ad ads advert advertisement advertising adverts author authors bio breadcrumb breadcrumbs byline catlinks "
    "comment commentlist comments copyright cta disclaimer disqus donate footer footnotes hatnote kommentare login "
    "masthead modal navbox newsletter noprint outbrain paywall popular popup printfooter promo promotion "
    "recirc recirculation recommendations recommended references reflist related relatedposts replies respond share "
    "sharedaddy sharing sidebar signup social sponsor sponsored subscribe subscription taboola teaser teasers "
    "trending upsell widget widgets"
)
_PHRASES = re.compile(
    r"\b(?:most (?:read|viewed)|read (?:more|next|also)|more (?:stories|from|news)|also like|cc window)\b"
)
_FILLERS = names(
    "about area articles banner bar block bottom box buttons container content info inner law left links list main "
    "notice page panel post posts primary right sdk secondary section site stories the thread top wrap wrapper"
)
# These say what an element has or is about, or come with a page builder's every element.
_ABOUT = re.compile(r"(?:^|[-_])(?:has|no|not|with|without|is|tag|category|topic|elementor|enabled|free)(?:$|[-_])")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_BODY = re.compile(r"\b(?:(?:article|entry|post|story) ?(?:body|content|text)|mw parser output)(?: \||$)")


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=4096)
def role_by_class(classes: str) -> str:
    """Give "body" for an article's text, "clutter", "navigation" for what may be a menu, or ""."""
    spelt = " | ".join(" ".join(_words(name)) for name in classes[:500].split() if not _ABOUT.search(name.lower()))
    words = set(spelt.split())
    if words & _CLUTTER or _PHRASES.search(spelt):
        return "clutter"
    return "body" if _BODY.search(spelt) else "navigation" if words & _NAVIGATION else ""


def role_by_id(name: str, in_content: bool) -> str:
    """Do the same for an id. One that is made from a heading, such as `social-history`, says nothing."""
    words = set(_words(name[:100])) - _FILLERS
    if (in_content and words <= _CONSENT) or not (
        words <= _CLUTTER | _NAVIGATION or _PHRASES.fullmatch(" ".join(_words(name[:100])))
    ):
        role = role_by_class(name)
        return role if role == "body" or (not in_content and words & _CONSENT and len(words) > 1) else ""
    return role_by_class(name)
