"""The judge: reads all that was said about one matter at once, and gives its class, its topic and what it is about."""
import torch
import torch.nn.functional as F
from torch import nn

from encoder import WIDTH
from handovers import KINDS, TOPICS


class Judge(nn.Module):
    OUTPUTS = ["kind", "topic", "marks", "meaning"]

    def __init__(self):
        super().__init__()
        self.dropout = nn.Dropout(0.15)
        # Where to look for the class, the topic and the meaning. At first that is everywhere, as in the published model.
        self.stress = nn.Linear(2 * WIDTH, 3, bias=False)
        self.kind = nn.Linear(4 * WIDTH, len(KINDS) + 2)
        self.topic = nn.Linear(2 * WIDTH, len(TOPICS))
        self.share_of_middle = nn.Parameter(torch.full([WIDTH], 0.3))
        # The likeness above which a matter is more likely an earlier one than a new one. Only the loss uses it.
        self.novelty = nn.Parameter(torch.tensor(0.6))
        nn.init.zeros_(self.stress.weight)

    def logits(self, states, present):
        """Of a batch of matters. The marks are "put right" and "heard of on an earlier shift"."""
        weights = (self.stress(states) - 1e4 * ~present[..., None]).softmax(1)
        for_kind, for_topic, for_meaning = (weights.transpose(1, 2) @ states).unbind(1)
        kind, marks = self.kind(self.dropout(torch.cat([for_kind, states[:, 0]], 1))).split([len(KINDS), 2], 1)
        middle, last = for_meaning.split(WIDTH, 1)
        return kind, self.topic(self.dropout(for_topic)), marks, F.normalize(last + self.share_of_middle * middle, dim=1)

    def forward(self, states):
        kind, topic, marks, meaning = self.logits(states[None], torch.ones_like(states[None, :, 0], dtype=torch.bool))
        return kind.softmax(1), topic.softmax(1), marks.sigmoid(), meaning
