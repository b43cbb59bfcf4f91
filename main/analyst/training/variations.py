"""Varies a handover each time that it is shown, so that the network learns its meaning and not its wording or order."""
import random
import re
from dataclasses import replace
from itertools import groupby

from handovers import Word

NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(),
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn".split(),
}
SOUNDS = ["aeiouy", "bpv", "dt", "gkc", "mn", "fvw", "sz", "lr"]
FILLERS = {"en": ["um", "uh", "er,", "like,"], "de": ["äh", "ähm,", "halt", "also"]}
MURMURS = {"en": ["Yeah.", "Mm-hmm.", "Okay.", "Right.", "Mm.", "Um"], "de": ["Ja.", "Mhm.", "Okay.", "Gut.", "Hm.", "Äh"]}
PRONOUNS = {"en": {"he", "He", "she", "She"}, "de": {"er", "Er"}}
PLAIN_NAME = re.compile(r"[A-ZÀ-Ž][a-zà-ž]{2,}")
FORMS_OF_ADDRESS = {"Herr", "Herrn", "Frau", "Mrs", "Miss", "Doctor", "Doktor"}


def chance(probability):
    return random.random() < probability


def stretches(cues):
    return [list(run) for _, run in groupby(cues, lambda cue: cue.finding)]


def ends_sentence(word):
    return word.text[-1] in ".?!"


def misheard(text):
    place = random.randrange(len(text))
    alike = next((group for group in SOUNDS if text[place] in group), None)
    return text[:place] + random.choice(alike or [text[place]]) + text[place + 1 :]


def cut_at_sentences(cues):
    """Cues as our own recognition cuts them."""
    result = []
    for stretch in stretches(cues):
        sentence = None
        for cue in stretch:
            for word in cue.words:
                if sentence is None:
                    result.append(sentence := replace(cue, words=[]))
                sentence.words.append(word)
                sentence.key |= cue.key
                if ends_sentence(word) or len(sentence.words) >= 36:
                    sentence = None
    return result


def cut_as_captions(cues):
    """Cues as a caption writer cuts them: where the line is full, or at the end of a sentence near there."""
    result = []
    for stretch in stretches(cues):
        room = 0
        for cue in stretch:
            for word in cue.words:
                if room <= 0:
                    result.append(replace(cue, words=[]))
                    room = random.randint(9, 20)
                result[-1].words.append(word)
                result[-1].key |= cue.key
                room -= 7 if ends_sentence(word) else 1
    return result


def cut_short(cues, language):
    """Cues as a verbatim record has them: broken off, with hesitations and a listener's murmurs."""
    result = []
    for cue in cues:
        words = [part for word in cue.words for part in [Word(random.choice(FILLERS[language]))] * chance(0.05) + [word]]
        place = random.randrange(3, len(words) - 2) if len(words) > 8 and chance(0.5) else 0
        for part in filter(None, [words[:place], words[place:]]):
            result.append(replace(cue, words=part))
            if chance(0.15):
                result.append(replace(cue, words=[Word(random.choice(MURMURS[language]))], key=False))
    return result


class Variations:
    def __init__(self, handovers):
        self.handovers = handovers
        self.notes = {language: [note for note in handovers if note.language == language and len(note.cues) <= 2] for language in NUMBERS}
        names = (word.text for handover in handovers for cue in handover.cues for word in cue.words if word.private == "name")
        self.names = sorted({name for text in names for name in PLAIN_NAME.findall(text)} - FORMS_OF_ADDRESS)

    def of(self, handover):
        return self.reworded(self.rearranged(handover) if chance(0.5) else handover.cues, handover.language)

    def excerpt(self, handover):
        """One or two matters alone, as in a quick voice note. Otherwise a first cue is nearly always a greeting."""
        matters = self.matters(handover)
        start = random.randrange(len(matters))
        return self.reworded([cue for matter in matters[start : start + random.randint(1, 2)] for cue in matter], handover.language)

    def reworded(self, cues, language, renumber=True):
        if chance(0.3):
            cues = cut_at_sentences(cues)
        elif chance(0.25):
            cues = cut_as_captions(cues)
        elif chance(0.15):
            cues = cut_short(cues, language)
        digits, errors, bare = chance(0.4), random.choice([0, 0, 0.04, 0.1]), chance(0.06)

        def varied(word):
            if word.text in PRONOUNS[language] and chance(0.2):
                word = Word(random.choice(self.names), "name")
            text = word.text
            if word.private == "name" and chance(0.7):
                text = PLAIN_NAME.sub(lambda name: name[0] if name[0] in FORMS_OF_ADDRESS else random.choice(self.names), text)
            if digits:
                text = re.sub(r"\w+", lambda part: str(NUMBERS[language].index(part[0])) if part[0] in NUMBERS[language] else part[0], text)
            if renumber and chance(0.5):
                text = re.sub(r"\d", lambda _: random.choice("0123456789"), text)
            if chance(errors):
                text = misheard(text)
            if bare:
                text = text.lower().strip(".,?!:;") or text
            return replace(word, text=text)

        return [replace(cue, words=[varied(word) for word in cue.words]) for cue in cues]

    def rearranged(self, handover):
        """The same matters in another order, a few of them swapped for another handover's. A plain note among them must not pass for small talk."""
        other = random.choice([other for other in self.handovers if other.language == handover.language])
        own, foreign = self.matters(handover), self.matters(other)
        if other is handover or len(own) < 4:
            return handover.cues
        middle = [matter for matter in own[1:-1] if chance(0.8)] + [matter for matter in foreign[1:-1][:12] if chance(0.2)]
        if chance(0.6):
            middle.append(random.choice(self.notes[handover.language]).cues)
        random.shuffle(middle)
        return [cue for matter in [own[0], *middle, own[-1]] for cue in matter]

    @staticmethod
    def matters(handover):
        """Each finding's cues together, and each stretch of other talk."""
        groups = {}
        for index, stretch in enumerate(stretches(handover.cues)):
            groups.setdefault(stretch[0].finding or index, []).extend(stretch)
        return list(groups.values())
