"""The reader: what each word and cue of a passage is, and which cues belong together."""
import torch
import torch.nn.functional as F
from torch import nn

from encoder import WIDTH
from handovers import KINDS, PRIVATE, TOPICS


class Reader(nn.Module):
    def __init__(self, width=192, pair_width=48):
        super().__init__()
        self.dropout = nn.Dropout(0.2)
        self.token = nn.Linear(2 * WIDTH, width)
        self.nearby = nn.Conv1d(width, width, 5, padding=2, groups=width)
        self.tags = nn.Linear(2 * width, len(PRIVATE) + 1)
        self.weight = nn.Linear(width, 1)
        self.cue = nn.Linear(2 * WIDTH + width + 4, width)
        self.sequence = nn.GRU(width, width // 2, bidirectional=True)
        self.labels = nn.Linear(2 * width, len(KINDS) + 3)
        self.matter = nn.Linear(2 * WIDTH + 2 * width, len(KINDS) - 1 + len(TOPICS))
        self.earlier, self.later = nn.Linear(2 * width, pair_width), nn.Linear(2 * width, pair_width)
        self.distance = nn.Embedding(16, pair_width)
        self.between = nn.Linear(4, pair_width)
        self.link = nn.Linear(pair_width, 1)
        nn.init.normal_(self.distance.weight, std=0.3)

    def forward(self, states, owners):
        tokens = F.gelu(self.token(states))
        tags = self.tags(torch.cat([tokens, F.gelu(self.nearby(tokens.T[None])[0].T)], 1))

        places = torch.arange(owners[-1] + 1)
        members = (places[:, None] == owners[None]).float()
        means = 3 * members @ states / members.sum(1, keepdim=True)
        stressed = (self.weight(tokens).T + (members - 1) * 1e4).softmax(1) @ tokens
        halves = [F.normalize(half, dim=1) for half in means.split(WIDTH, 1)]
        likeness = torch.stack([half @ half.T for half in halves], 2)
        gaps = places[None] - places[:, None]
        neighbours = [(likeness * (gaps == gap).float()[..., None]).sum(1) * 3 for gap in (-1, 1)]
        cues = F.gelu(self.cue(torch.cat([self.dropout(means), self.dropout(stressed), *neighbours], 1)))
        cues = self.dropout(torch.cat([cues, self.sequence(self.dropout(cues)[:, None])[0][:, 0]], 1))
        kind, marks, opens = self.labels(cues).split([len(KINDS), 2, 1], 1)

        # How many matters were opened between two cues.
        opened = opens[:, 0].sigmoid().cumsum(0)
        breaks = (opened[None] - opened[:, None]).abs()[..., None]
        between = self.between(torch.cat([likeness * 3, breaks.clamp(max=1) * 3, breaks.clamp(max=3)], 2))
        earlier, later = self.earlier(cues)[:, None], self.later(cues)[None]
        links = self.link(F.gelu(earlier + later + earlier * later + between + self.distance(gaps.clamp(0, 15))))[..., 0]

        # Class and topic belong to a whole matter, so each cue is judged with those that it is linked to.
        forward = links.sigmoid() * (gaps > 0)
        company = ((forward + forward.T) * (1 - kind.softmax(1)[:, 0]) + (gaps == 0)).detach() * members.sum(1) ** 0.5
        matter = company / company.sum(1, keepdim=True) @ torch.cat([means, cues], 1)
        refinement, topic = self.matter(self.dropout(matter)).split([len(KINDS) - 1, len(TOPICS)], 1)
        kind = kind + torch.cat([refinement.mean(1, keepdim=True), refinement], 1) / 2
        return tags, kind, topic, marks, links, opens[:, 0]


class Probabilities(nn.Module):
    """What is exported: the mean opinion of several readers."""

    OUTPUTS = ["tags", "kind", "topic", "marks", "links"]

    def __init__(self, readers):
        super().__init__()
        self.readers = readers

    def forward(self, states, owners):
        opinions = zip(*(reader(states, owners) for reader in self.readers))
        tags, kind, topic, marks, links, _ = (torch.stack(logits).mean(0) for logits in opinions)
        return tags.sigmoid(), kind.softmax(1), topic.softmax(1), marks.sigmoid(), links.sigmoid()
