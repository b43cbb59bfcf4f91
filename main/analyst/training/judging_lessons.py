"""What the judge is shown, and how its answers are marked."""
import random
from dataclasses import dataclass
from functools import partial

import torch
import torch.nn.functional as F

from encoder import END, START, WIDTH, ids_of, padded
from handovers import KINDS, TOPICS, Cue, Finding, words_of
from judge import Judge
from variations import Variations, chance

MOST_TOKENS = 190
MENTIONS_A_STEP = 40
ROWS_A_RUN = 10
SHARPNESS = 16


@dataclass
class Mention:
    """The cues of one finding, or a stretch of other talk."""

    cues: list[Cue]
    finding: Finding | None
    language: str
    matter: object
    returns: bool


def mentions_by_site(handovers):
    sites = {}
    for handover in handovers:
        mentions = sites.setdefault(handover.site, [])
        # Two contrasting handovers are two versions of one shift.
        earlier = set() if "contrasts" in handover.file else {mention.matter for mention in mentions}
        for cues in Variations.matters(handover):
            finding = cues[0].finding
            matter = finding and finding.matter and (handover.site, finding.matter)
            mentions.append(Mention(cues, finding, handover.language, matter or finding, bool(matter) and matter in earlier))
    return list(sites.values())


def may_join(finding):
    """A fix that is labelled with no matter leaves open which one it closes."""
    return bool(finding and (finding.matter or finding.kind != "info"))


def encode(encoder, judge, texts):
    """The judge's logits for each list of words. Texts of like length are run together, to save padding."""
    rows = [[(token, 0) for token in [START, *[token for word in words for token in ids_of(word.text)][:MOST_TOKENS], END]] for words in texts]
    order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
    parts = []
    for start in range(0, len(order), ROWS_A_RUN):
        run = [rows[index] for index in order[start : start + ROWS_A_RUN]]
        ids, owners = padded(run, -(-len(run[-1]) // 8) * 8)
        parts.append(judge.logits(encoder(ids, owners).float(), owners >= 0))
    return [torch.cat(outputs)[torch.tensor(order).argsort()] for outputs in zip(*parts)]


def sameness(mentions, candidates, itself):
    """1 for a candidate that is the same matter, 0 for one that is not, and -1 for one to pass over."""
    table = [[itself if one is other else int(one.matter == other.matter) for other in candidates] for one in mentions]
    return torch.tensor(table).view(len(mentions), len(candidates))


def joining_loss(novelty, likeness, same):
    """Each row must choose a candidate of its own matter, or "new" if there is none."""
    likeness = (SHARPNESS * likeness).masked_fill(same < 0, -1e4)
    new = (SHARPNESS * novelty).expand(len(likeness))
    rivals = torch.logaddexp(likeness.masked_fill(same > 0, -1e4).logsumexp(1), new)
    own = F.softplus(rivals[:, None] - likeness) * (same > 0) / (same > 0).sum(1, keepdim=True).clamp(min=1)
    return own.sum() + 0.5 * (rivals - new).sum()


class JudgingLessons:
    EPOCHS = 6
    INPUTS = {"states": torch.zeros(9, 2 * WIDTH)}

    def __init__(self, handovers):
        self.sites, self.variations, self.network = mentions_by_site(handovers), Variations(handovers), Judge()

    def epoch(self):
        """A site's mentions stay together: they are each other's hardest rivals."""
        batches = [[]]
        for site in random.sample(self.sites, len(self.sites)):
            if len(batches[-1]) >= MENTIONS_A_STEP:
                batches.append([])
            batches[-1] += [mention for mention in site if mention.finding or chance(0.4)]
        return [batch for batch in batches if any(may_join(mention.finding) for mention in batch)]

    def words(self, cues, language):
        """Figures stay as they are: they tell one matter from another."""
        return [word for cue in self.variations.reworded(cues, language, renumber=False) for word in cue.words]

    def halves(self, mention):
        """None unless each half has something to say."""
        middle = random.randint(1, max(len(mention.cues) - 1, 1))
        halves = [self.words(cues, mention.language) for cues in (mention.cues[:middle], mention.cues[middle:])]
        return halves if min(map(len, halves)) >= 9 else None

    def loss(self, encoder, mentions):
        joinable = [mention for mention in mentions if may_join(mention.finding)]
        titled = [mention for mention in joinable if chance(0.3)]
        halved = [(mention, halves) for mention in joinable if chance(0.45) and (halves := self.halves(mention))]
        parts = [
            [self.words(mention.cues, mention.language) for mention in mentions],
            [words_of(mention.finding.title) for mention in titled],
            *([halves[side] for _, halves in halved] for side in (0, 1)),
        ]
        kind, topic, marks, meaning = encode(encoder, self.network, sum(parts, []))
        wholes, titles, starts, ends = meaning.split([len(part) for part in parts])
        reports, halved = wholes[[may_join(mention.finding) for mention in mentions]], [mention for mention, _ in halved]

        findings = [mention.finding for mention in mentions]
        found = [index for index, finding in enumerate(findings) if finding]
        kinds = torch.tensor([KINDS.index(finding.kind) if finding else 0 for finding in findings])
        topics = torch.tensor([TOPICS.index(findings[index].topic) for index in found])
        marked = torch.tensor([[findings[index].fixed, mentions[index].returns] for index in found], dtype=torch.float)
        joining = partial(joining_loss, self.network.novelty)
        return (
            F.cross_entropy(kind[: len(mentions)], kinds, reduction="sum", label_smoothing=0.03)
            + 0.6 * F.cross_entropy(topic[found], topics, reduction="sum", label_smoothing=0.03)
            + 0.5 * F.binary_cross_entropy_with_logits(marks[found], marked, reduction="sum")
            + joining(reports @ reports.T, sameness(joinable, joinable, itself=-1))
            # A title, or the rest of what was said, stands in for another mention, so a matter that never recurs teaches too.
            + 0.3 * joining(titles @ reports.T, sameness(titled, joinable, itself=1))
            + 0.4 * joining(ends @ torch.cat([starts, reports]).T, torch.cat([sameness(halved, halved, itself=1), sameness(halved, joinable, itself=-1)], 1))
        ) / MENTIONS_A_STEP
