"""What the reader is shown, and how its answers are marked."""
import random
import re

import torch
import torch.nn.functional as F

from encoder import END, START, WIDTH, ids_of, padded
from handovers import KINDS, PRIVATE, TOPICS
from reader import Probabilities, Reader
from variations import Variations

ROW_TOKENS = 128
IGNORED = -100
READERS = 2
HANDOVERS_A_STEP = 3


def stems(text):
    return {part[:5] for part in re.findall(r"\w+", text.lower())}


def tokens_of(cue):
    """(id, tags) of each token. The last tag says that the word is in the finding's title."""
    title = stems(cue.finding.title) if cue.finding else set()
    tokens = [
        (token, [word.private == kind for kind in PRIVATE] + [bool(stems(word.text) & title) and (cue.key or len(word.text) > 4)])
        for word in cue.words
        for token in ids_of(word.text)
    ]
    untagged = [False] * (len(PRIVATE) + 1)
    return [(START, untagged), *tokens[: ROW_TOKENS - 2], (END, untagged)]


def example(cues):
    tokens = [tokens_of(cue) for cue in cues]
    findings = [cue.finding for cue in cues]
    return {
        "ids": [[token for token, _ in cue] for cue in tokens],
        "tags": torch.tensor([tags for cue in tokens for _, tags in cue], dtype=torch.float),
        "kind": torch.tensor([KINDS.index(finding.kind) if finding else 0 for finding in findings]),
        "topic": torch.tensor([TOPICS.index(finding.topic) if finding else IGNORED for finding in findings]),
        "marks": torch.tensor([[cue.key, bool(cue.finding and cue.finding.fixed)] for cue in cues], dtype=torch.float),
        "links": torch.tensor([[one is other for other in findings] for one in findings], dtype=torch.float),
    }


def encode(encoder, examples):
    """(states, owners) of each example's tokens. Neighbouring cues share a row."""
    rows = [[]]
    for index, example in enumerate(examples):
        for owner, ids in enumerate(example["ids"], 1000 * index):
            if len(rows[-1]) + len(ids) > ROW_TOKENS:
                rows.append([])
            rows[-1] += [(token, owner) for token in ids]
    ids, owners = padded(rows, ROW_TOKENS)
    lengths = [len(example["tags"]) for example in examples]
    return zip(encoder(ids, owners)[owners >= 0].float().split(lengths), (owners[owners >= 0] % 1000).split(lengths))


def loss_of(outputs, example, owners):
    """Summed over cues, so that a long handover counts for more than a short one."""
    tags, kind, topic, marks, links, opens = outputs
    binary = lambda logits, targets: F.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    found = (example["kind"] > 0).float()
    is_open = ((example["kind"] == 1) | (example["kind"] == 2)).float()
    gaps = torch.arange(len(found))[None] - torch.arange(len(found))[:, None]
    pairs = (gaps > 0) * found[None] * found[:, None] / gaps.clamp(min=1) ** 0.5
    tag_loss = binary(tags, example["tags"])
    return (
        F.cross_entropy(kind, example["kind"], reduction="sum", label_smoothing=0.03)
        + 0.5 * binary(kind[:, 1:3].logsumexp(1) - kind[:, [0, 3]].logsumexp(1), is_open).sum()
        + 0.3 * F.cross_entropy(topic, example["topic"], ignore_index=IGNORED, reduction="sum", label_smoothing=0.03)
        + 0.4 * (binary(marks, example["marks"]).sum(1) * found).sum()
        + (binary(links, example["links"]) * pairs).sum()
        + binary(opens[1:], 1 - example["links"].diagonal(1)).sum()
        + 0.6 * (tag_loss[:, :-1] * (1 + example["tags"][:, :-1])).sum()
        + 0.12 * (tag_loss[:, -1] * found[owners]).sum()
    )


class ReadingLessons:
    EPOCHS = 7
    INPUTS = {"states": torch.zeros(9, 2 * WIDTH), "owners": torch.arange(9) // 3}

    def __init__(self, handovers):
        self.handovers, self.variations = handovers, Variations(handovers)
        self.network = Probabilities(torch.nn.ModuleList(Reader() for _ in range(READERS)))

    def epoch(self):
        order = random.sample(self.handovers, len(self.handovers))
        return [order[start : start + HANDOVERS_A_STEP] for start in range(0, len(order), HANDOVERS_A_STEP)]

    def loss(self, encoder, handovers):
        batch = [*map(self.variations.of, handovers), self.variations.excerpt(random.choice(self.handovers))]
        examples = [example(cues) for cues in random.sample(batch, len(batch))]
        encoded = zip(examples, encode(encoder, examples))
        return sum(loss_of(reader(*tokens), item, tokens[1]) for item, tokens in encoded for reader in self.network.readers) / (50 * READERS)
