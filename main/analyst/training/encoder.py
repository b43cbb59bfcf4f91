"""MiniLM with low-rank adapters. Its arithmetic and its layout of tokens must match main/models/minilm."""
from functools import cache

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
START, PADDING, END = 0, 1, 2
LAYERS, HEADS, WIDTH = 12, 12, 384
MIDDLE = 6
# How much attention fades for each cue of distance: entirely. Letting cues see each other (0.5 to 2) scored no better.
SLOPE = 30.0
PRODUCTS = {
    "attend": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "merge": ["attention.output.dense"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
}

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()


@cache
def ids_of(word):
    return tokenizer.encode(word, add_special_tokens=False).ids


def padded(rows, length):
    """From rows of (token id, owner), the encoder's inputs. Padding is owned by -1."""
    table = torch.tensor([row + [(PADDING, -1)] * (length - len(row)) for row in rows])
    return table[..., 0], table[..., 1]


def as_converted(weight):
    """Rounded as the conversion rounds it, so that the adapters make up for the loss."""
    scale = weight.abs().amax(1, keepdim=True) / 63
    return (weight / scale).round() * scale


class Encoder(nn.Module):
    def __init__(self, rank):
        super().__init__()
        self.fixed = {name: tensor.bfloat16() for name, tensor in load_file(hf_hub_download(MODEL, "model.safetensors")).items()}
        self.products, self.down, self.up = {}, nn.ParameterDict(), nn.ParameterDict()
        for layer in range(LAYERS):
            for product, parts in PRODUCTS.items():
                weight, bias = (torch.cat([self.fixed[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]) for kind in ("weight", "bias"))
                name = f"{product}{layer}"
                self.products[name] = as_converted(weight.float()).bfloat16(), bias
                self.down[name] = torch.randn(weight.shape[1], rank) / weight.shape[1] ** 0.5
                self.up[name] = torch.zeros(rank, weight.shape[0])

    def product(self, name, states):
        return F.linear(states, *self.products[name]).addmm_(states @ self.down[name].bfloat16(), self.up[name].bfloat16())

    def norm(self, name, states):
        return F.layer_norm(states, [WIDTH], self.fixed[f"{name}.LayerNorm.weight"], self.fixed[f"{name}.LayerNorm.bias"], 1e-12)

    def forward(self, ids, owners):
        rows, length = ids.shape
        words, places, types = (self.fixed[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type"))
        words = words[ids] * (torch.rand(rows, length, 1) > 0.05 * self.training)
        states = self.norm("embeddings", words + places[:length] + types[0]).flatten(0, 1)
        blindness = ((owners[:, None, :, None] - owners[:, None, None, :]).abs() * -SLOPE).bfloat16()
        for layer in range(LAYERS):
            query, key, value = self.product(f"attend{layer}", states).view(rows, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            # In bfloat16 on a CPU, this is three times as fast as scaled_dot_product_attention.
            scores = (query / query.shape[-1] ** 0.5) @ key.mT + blindness
            attended = scores.softmax(-1) @ value
            merged = self.product(f"merge{layer}", attended.transpose(1, 2).reshape(-1, WIDTH))
            states = self.norm(f"encoder.layer.{layer}.attention.output", states + merged)
            widened = F.gelu(self.product(f"widen{layer}", states))
            states = self.norm(f"encoder.layer.{layer}.output", states + self.product(f"narrow{layer}", widened))
            if layer + 1 == MIDDLE:
                middle = states
        return torch.cat([middle, states], 1).view(rows, length, -1)

    def adapters(self):
        """Every input of the converted graph that tunes it."""
        tensors = {f"{name}.{side}": getattr(self, side)[name] for name in self.products for side in ("down", "up")}
        return {name: tensor.detach().half() for name, tensor in {**tensors, "slopes": torch.full([LAYERS], SLOPE)}.items()}
