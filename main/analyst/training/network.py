"""MiniLM with low-rank adapters, as main/models/minilm builds it, and the reader that is exported on top of it."""
import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn

from examples import MODEL
from handovers import KINDS, PRIVATE, TOPICS

LAYERS, HEADS, WIDTH = 12, 12, 384
MIDDLE = 6
PRODUCTS = {
    "attend": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "merge": ["attention.output.dense"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
}


def as_converted(weight):
    """Rounded as the conversion rounds it, so that the adapters make up for the loss."""
    scale = weight.abs().amax(1, keepdim=True) / 63
    return (weight / scale).round() * scale


class Encoder(nn.Module):
    def __init__(self, rank, first_adapted, slopes):
        super().__init__()
        self.slopes = slopes
        self.fixed = {name: tensor.bfloat16() for name, tensor in load_file(hf_hub_download(MODEL, "model.safetensors")).items()}
        self.products, self.down, self.up = {}, nn.ParameterDict(), nn.ParameterDict()
        for layer in range(LAYERS):
            for product, parts in PRODUCTS.items():
                weight, bias = (torch.cat([self.fixed[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]) for kind in ("weight", "bias"))
                name = f"{product}{layer}"
                self.products[name] = as_converted(weight.float()).bfloat16(), bias
                if layer >= first_adapted:
                    self.down[name] = torch.randn(weight.shape[1], rank) / weight.shape[1] ** 0.5
                    self.up[name] = torch.zeros(rank, weight.shape[0])

    def product(self, name, states):
        result = F.linear(states, *self.products[name])
        return result.addmm_(states @ self.down[name].bfloat16(), self.up[name].bfloat16()) if name in self.down else result

    def norm(self, name, states):
        return F.layer_norm(states, [WIDTH], self.fixed[f"{name}.LayerNorm.weight"], self.fixed[f"{name}.LayerNorm.bias"], 1e-12)

    def forward(self, ids, owners):
        rows, length = ids.shape
        words, places, types = (self.fixed[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type"))
        words = words[ids] * (torch.rand(rows, length, 1) > 0.05 * self.training)
        states = self.norm("embeddings", words + places[:length] + types[0]).flatten(0, 1)
        distance = (owners[:, None, :, None] - owners[:, None, None, :]).abs()
        padding = (owners[:, None, None, :] < 0) * -1e4
        for layer in range(LAYERS):
            query, key, value = self.product(f"attend{layer}", states).view(rows, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            # In bfloat16 on a CPU, this is three times as fast as scaled_dot_product_attention.
            scores = (query / query.shape[-1] ** 0.5) @ key.mT + (padding - distance * self.slopes[layer]).bfloat16()
            attended = scores.softmax(-1) @ value
            merged = self.product(f"merge{layer}", attended.transpose(1, 2).reshape(-1, WIDTH))
            states = self.norm(f"encoder.layer.{layer}.attention.output", states + merged)
            widened = F.gelu(self.product(f"widen{layer}", states))
            states = self.norm(f"encoder.layer.{layer}.output", states + self.product(f"narrow{layer}", widened))
            if layer + 1 == MIDDLE:
                middle = states
        return torch.cat([middle, states], 1).view(rows, length, -1)

    def adapters(self):
        """Every input of the converted graph that tunes it. A layer that is not adapted gets zeros."""
        tensors = {"slopes": torch.tensor(self.slopes, dtype=torch.float)}
        for name, (weight, _) in self.products.items():
            tensors[f"{name}.down"] = self.down[name] if name in self.down else torch.zeros(weight.shape[1], 1)
            tensors[f"{name}.up"] = self.up[name] if name in self.up else torch.zeros(1, weight.shape[0])
        return {name: tensor.detach().half() for name, tensor in tensors.items()}


class Reader(nn.Module):
    """From the states of a passage's tokens to what each word and cue is, and which cues belong together."""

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
