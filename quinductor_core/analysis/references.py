"""Settles who or what each reference means. In doubt it settles nothing, since a wrong referent is a false fact."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.entities import Entities, content, values_of
from quinductor_core.analysis.findings import WHOLE_LIST, Referent, Stretch, Utterance
from quinductor_core.analysis.grammar import NOTHING, Grammar
from quinductor_core.analysis.grammar_file import Naming, ReferenceRule
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of, with_kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.mentions import Mention
from quinductor_core.analysis.naming import Namer
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.packs.pack import style_of

NARRATOR = "<narrator>"
# The share of a ruled-out candidate's chance that still counts as doubt, since the grammar may be the one to err.
LASTING_DOUBT = 0.3
KEPT_CHANCES = 8
# A subject that goes on from an earlier one needs less of a chance, if that is so many times its nearest rival's.
ALLOWANCE, LEAST_CHANCE, CLEAR_LEAD = 0.2, 0.56, 4
# If that is a named person, and the only subject just before it, it needs less still, and counts as this sure.
SUBJECT_ALLOWANCE, LEAST_SUBJECT_CHANCE, SUBJECT_LEAD, BY_SUBJECT = 0.4, 0.35, 1.6, 0.8
# How many of an entity's mentions, on either side, are tried for its name.
NEAR_MENTIONS = 12
SHORT_NAME = 4
# "This process" reaches so many sentences back, and "the city" so many.
DEMONSTRATIVE_REACH, DESCRIPTION_REACH = 2, 12
BY_DESCRIPTION, BY_REPEATED_NOUN, UNNAMED_NARRATOR = 0.9, 0.8, 0.95


class _Meant(NamedTuple):
    """A noun phrase that a reference means, perhaps with those that are joined to it."""

    mention: Mention
    whole_list: bool = False


def _chosen(rule: ReferenceRule, mention: Mention) -> str:
    if rule.to != "mention":
        return rule.to
    if is_implied(mention.head):
        return "dropped"
    return "possessive" if mention.head.deprel.startswith(("nmod", "det")) else "pronoun"


def _goes_on(pronoun: Mention, rule: ReferenceRule, options: Sequence[tuple[_Meant, float]]) -> bool:
    """Tell whether a pronoun keeps up a subject that nothing rivals. `options` has the likeliest first."""
    (meant, chance), rival = options[0], max((chance for _, chance in options[1:]), default=0)
    verb = pronoun.sentence.tree.parent(pronoun.head)
    # In "It was a fine day", the pronoun may mean nothing.
    if verb is None or verb.upos == "NOUN" or is_implied(pronoun.head):
        return False
    subjects = base(pronoun.head) == base(meant.mention.head) == "nsubj"
    return subjects and chance >= max(rule.confidence - ALLOWANCE, LEAST_CHANCE, CLEAR_LEAD * rival)


class _Resolver:
    """Goes through one document's mentions in order."""

    def __init__(self, mentions: Sequence[Mention], grammar: Grammar, namer: Namer) -> None:
        self._mentions, self._grammar, self._namer, self._entities = mentions, grammar, namer, Entities(mentions)
        self._chances: dict[Mention, dict[_Meant, float]] = {}
        self._meant: dict[Mention, tuple[_Meant, float]] = {}
        self._genders: dict[str, frozenset[str]] = {}
        self._at = {(one.sentence, one.head.id): one for one in mentions}
        self._subjects: dict[int, list[Mention]] = defaultdict(list)
        for one in mentions:
            if base(one.head) == "nsubj":
                self._subjects[one.place].append(one)
        told = [one for one in mentions if one.head.id not in one.sentence.quoted]
        self._own_name = next((one for one in told if one.sentence.has(one.head, Label.NARRATOR) and one.is_noun), None)
        self._has_narrator = any(one.rule and one.rule.narrator and not one.rule.anyone for one in told)

    def _key(self, meant: _Meant) -> str:
        return self._entities.key[meant.mention] + WHOLE_LIST * meant.whole_list

    def _reached(self, candidate: Mention) -> dict[_Meant, float]:
        """Give the noun phrases that a mention comes down to."""
        if candidate in self._chances or not candidate.is_noun:
            return self._chances.get(candidate, {})
        sentence = candidate.sentence
        subjects = sentence.dependents(candidate.head, "nsubj") if not candidate.is_name else []
        if subjects and (subject := self._at.get((sentence, subjects[0].id))) and subject in self._chances:
            return self._chances[subject]
        return {_Meant(self._entities.same.get(candidate, candidate)): 1}

    def _as_meant(self, pronoun: Mention, rule: ReferenceRule, meant: _Meant) -> _Meant | None:
        """Give the reading of a noun phrase that agrees with a pronoun, if there is one."""
        mention, plural = meant.mention, "Number=Plur" in pronoun.head.features
        kind = kind_of(mention.sentence.labels, mention.head)
        if rule.kinds and kind and kind not in rule.kinds:
            return None
        if mention.listed and (plural or meant.whole_list):
            return _Meant(mention, True) if plural or not values_of(pronoun.head, "Number") else None
        for name in rule.agrees:
            own, theirs = values_of(pronoun.head, name), values_of(mention.head, name)
            if name == "Gender" and mention.is_name and kind in (Kind.PERSON, Kind.NAME, ""):
                # A parser only guesses a name's gender, so its earlier pronouns decide.
                theirs = self._genders.get(self._key(meant), frozenset())
            if own and theirs and not own & theirs:
                return None
        return meant

    def _subject_keys(self, pronoun: Mention, rule: ReferenceRule, place: int) -> set[str | None]:
        """Give what a sentence's subjects before a pronoun mean, if they agree with it. None is for one in doubt."""
        keys: set[str | None] = set()
        for one in self._subjects.get(place, ()):
            if one is pronoun:
                break
            if one.head.id in one.sentence.quoted:
                continue
            meant = self._meant[one][0] if one in self._meant else _Meant(self._entities.same.get(one, one))
            if agreeing := self._as_meant(pronoun, rule, meant):
                keys.add(self._key(agreeing) if agreeing.mention.is_noun else None)
        return keys

    def _keeps_the_subject(
        self, pronoun: Mention, rule: ReferenceRule, options: Sequence[tuple[_Meant, float]]
    ) -> bool:
        """Tell whether a subject's best referent is a named person, and the only subject just before it."""
        (meant, chance), rival = options[0], max((chance for _, chance in options[1:]), default=0)
        if base(pronoun.head) != "nsubj" or is_implied(pronoun.head) or pronoun.head.id in pronoun.sentence.quoted:
            return False
        person = kind_of(meant.mention.sentence.labels, meant.mention.head) == Kind.PERSON
        if not (person and meant.mention.is_name):
            return False
        if chance < max(rule.confidence - SUBJECT_ALLOWANCE, LEAST_SUBJECT_CHANCE, SUBJECT_LEAD * rival):
            return False
        keys = self._subject_keys(pronoun, rule, pronoun.place) or self._subject_keys(pronoun, rule, pronoun.place - 1)
        return keys == {self._key(meant)}

    def _pronoun(self, mention: Mention, rule: ReferenceRule) -> tuple[_Meant, float] | None:
        chances: dict[_Meant, float] = defaultdict(float)
        ruled_out, subjects = 0.0, _subjects_beside(mention)
        for candidate, chance in mention.links:
            for meant, share in self._reached(candidate).items():
                if (agreeing := self._as_meant(mention, rule, meant)) and self._key(agreeing) not in subjects:
                    chances[agreeing] += chance * share
                else:
                    ruled_out += chance * share
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:KEPT_CHANCES]
        scale = 1 - (1 - LASTING_DOUBT) * ruled_out
        self._chances[mention] = {meant: chances[meant] / scale for meant in likeliest}
        alike: dict[str, list[_Meant]] = defaultdict(list)
        for meant in likeliest:
            alike[self._key(meant)].append(meant)
        options = [(same[0], min(1, sum(map(chances.__getitem__, same)) / scale)) for same in alike.values()]
        options.sort(key=lambda option: option[1], reverse=True)
        if not options:
            return None
        best = options[0]
        if best[1] < rule.confidence and not _goes_on(mention, rule, options):
            if not self._keeps_the_subject(mention, rule, options):
                return None
            best = best[0], BY_SUBJECT
        if gender := values_of(mention.head, "Gender"):
            self._genders.setdefault(self._key(best[0]), gender)
        return best

    def _description(self, mention: Mention) -> tuple[_Meant, float] | None:
        """Find the only name that a noun has described, or else the phrase that "this" repeats."""
        entities, head = self._entities, mention.head
        if mention.is_name or mention in entities.same:
            return None
        bearers = entities.described.get(head.lemma.lower(), {}) if "Number=Plur" not in head.features else {}
        if len(bearers) == 1:
            [(key, where)] = bearers.items()
            last = self._before(key, mention)[-1:]
            if where.place < mention.place and last and mention.place - last[0].place <= DESCRIPTION_REACH:
                return _Meant(last[0]), BY_DESCRIPTION
        earlier = [one for one in self._before(entities.key[mention], mention) if not one.rule]
        near = [one for one in earlier if 0 < mention.place - one.place <= DEMONSTRATIVE_REACH]
        if mention.sentence.marked(head, Label.ANAPHOR) and len(set(map(content, near))) == 1:
            return _Meant(near[-1]), BY_REPEATED_NOUN
        return None

    def _before(self, key: str, mention: Mention) -> list[Mention]:
        own = self._entities.mentions[key]
        end = bisect_right(own, mention.place, key=attrgetter("place"))
        return own[max(0, end - NEAR_MENTIONS) : end]

    def _speaker(self, report: Utterance) -> tuple[_Meant, float] | None:
        mention = report.speaker and self._at.get((report.speaker[0], report.speaker[1].id))
        if not mention:
            return None
        plain = (_Meant(self._entities.same.get(mention, mention), mention.listed), 1.0) if mention.is_noun else None
        found = self._meant.get(mention, plain)
        return found and (found[0], found[1] * report.confidence)

    def _stretches(self, meant: _Meant, near: Mention) -> list[Stretch]:
        """Give an entity's mentions, the best name first."""
        mention = meant.mention
        if meant.whole_list:
            return list(filter(None, [mention.phrase(whole_list=True)]))
        key = self._key(meant)
        others = [*reversed(self._before(key, near)), *self._entities.mentions[key][:NEAR_MENTIONS]]
        if key not in self._entities.named:
            own = content(mention)
            others = [mention, *(one for one in others if content(one) == own)]
        found = list(filter(None, (one.phrase() for one in dict.fromkeys(others) if one.head.deprel != "compound")))
        if key not in self._entities.named:
            return found

        def fullness(stretch: Stretch) -> tuple[bool, int, int]:
            names = sum(word.upos == "PROPN" for word in stretch.words)
            wanted = min(len(key.split()), SHORT_NAME)
            return len(stretch.words) > SHORT_NAME, abs(names - wanted), len(stretch.words)

        return sorted(found, key=fullness)

    def _file(
        self, mention: Mention, rule: ReferenceRule, meant: _Meant | None, confidence: float, name: str = ""
    ) -> None:
        """Record a referent: a noun phrase, or else a word of the grammar's."""
        sentence, word, grammar = mention.sentence, mention.head, self._grammar
        stretches = self._stretches(meant, mention) if meant else []
        leaves = grammar.inflect(sentence.tree, word, rule.leaves) if rule.leaves else None
        name = "" if leaves == "" else self._namer.name(stretches, rule) if meant else name
        again = grammar.inflect(sentence.tree, word, rule.again) if rule.again else name * (rule.to == "narrator")
        phrase = mention.phrase() if rule.to == "description" else None
        covers = frozenset(one.id for one in phrase.words) if phrase else frozenset[int]()
        fitting = [one for one in stretches if grammar.fits(rule, one.sentence.tree, one.head)]
        whole = (
            one for one in fitting or stretches if not any(one.sentence.has(own, Label.ANAPHOR) for own in one.words)
        )
        entity = self._key(meant) if meant else f"{NARRATOR} {values_of(word, 'Number')}"
        referent = Referent(
            _chosen(rule, mention), entity, name, next(whole, None), confidence, again, covers,
            "" if leaves == NOTHING else leaves, bool(fitting or not rule.fits),
        )  # fmt: skip
        sentence.referents = {**sentence.referents, word.id: referent}
        if meant:
            self._meant[mention] = meant, confidence
            if (kind := kind_of(meant.mention.sentence.labels, meant.mention.head)) and rule.to != "description":
                sentence.relabel(word, with_kind(sentence.labels[word.id], kind))

    def _narrator(self, mention: Mention, rule: ReferenceRule) -> None:
        """Name a first person: in a quotation its speaker, and elsewhere the one who tells the text."""
        sentence, word = mention.sentence, mention.head
        if word.id in sentence.quoted:
            speaker = None if rule.anyone else self._speaker(sentence.reports[word.id])
            if speaker and speaker[1] >= rule.confidence and not speaker[0].whole_list:
                self._file(mention, rule, *speaker)
        elif self._own_name and not rule.anyone:
            self._file(mention, rule, _Meant(self._own_name), BY_DESCRIPTION)
        elif name := rule.narrator if self._has_narrator else rule.anyone:
            self._file(mention, rule, None, UNNAMED_NARRATOR, name)

    def resolve(self) -> None:
        """Settle every reference. A quotation's "I" comes last, since its speaker may be named after it."""
        for mention, key in self._entities.key.items():
            mention.sentence.entities = {**mention.sentence.entities, mention.head.id: key}
        for mention in sorted(self._mentions, key=_is_quoted_narrator):
            if (rule := mention.rule) is None:
                continue
            if rule.optional:
                mention.sentence.omissible |= {mention.head.id}
            if rule.to == "narrator":
                self._narrator(mention, rule)
            elif found := self._pronoun(mention, rule) if rule.to == "mention" else self._description(mention):
                self._chances.setdefault(mention, {found[0]: found[1]})
                self._file(mention, rule, *found)

    def attribute(self, report: Utterance, naming: Naming, question: str) -> None:
        """Word how a question names a report's speaker."""
        if report.speaker and (speaker := self._speaker(report)):
            near = self._at[report.speaker[0], report.speaker[1].id]
            if name := self._namer.name(self._stretches(speaker[0], near), naming):
                report.entity, report.confidence = self._key(speaker[0]), speaker[1]
                report.question = self._namer.filled(question, "{name}", name)


def _subjects_beside(mention: Mention) -> set[str | None]:
    """Give what the subject of an object's own verb means. For that, a language would use a reflexive."""
    sentence, verb = mention.sentence, mention.sentence.tree.parent(mention.head)
    if verb is None or base(mention.head) not in ("obj", "iobj", "obl") or sentence.dependents(mention.head, "case"):
        return set()
    ids = [one.id for one in sentence.dependents(verb, "nsubj")]
    return {sentence.referents[id_].entity if id_ in sentence.referents else sentence.entities.get(id_) for id_ in ids}


def _is_quoted_narrator(mention: Mention) -> bool:
    return bool(mention.rule and mention.rule.to == "narrator" and mention.head.id in mention.sentence.quoted)


def _reports(sentences: Sequence[Sentence]) -> list[Utterance]:
    return list(dict.fromkeys(report for sentence in sentences for report in sentence.reports.values()))


class References(Annotator):
    """Gives references their `Referent`, and reports their speakers' names."""

    needs = ("antecedents", "kinds", "mentions", "quotations")
    adds = ("references",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Resolve, and let the mentions go."""
        if not (document.understood and (grammar := document.grammar)):
            return
        namer = Namer(grammar, style_of(document.pack))
        resolver = _Resolver(document.annotations.pop("mentions"), grammar, namer)
        resolver.resolve()
        for report in _reports(document.sentences) if grammar.reports else ():
            assert grammar.reports
            resolver.attribute(report, grammar.reports, grammar.reports.question)
