"""Turns cues into the network's inputs and targets. The layout of tokens must match main/models/minilm/encoder.ts."""
import re
from functools import cache

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from handovers import KINDS, PRIVATE, TOPICS

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
START, PADDING, END = 0, 1, 2
ROW_TOKENS = 128
IGNORED = -100

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()


@cache
def ids_of(word):
    return tokenizer.encode(word, add_special_tokens=False).ids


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


def rows_of(examples):
    """Token ids in rows, and a number for the cue that owns each token: -1 for padding, and far apart between examples."""
    rows = [[]]
    for index, example in enumerate(examples):
        for owner, ids in enumerate(example["ids"], 1000 * index):
            if len(rows[-1]) + len(ids) > ROW_TOKENS:
                rows.append([])
            rows[-1] += [(token, owner) for token in ids]
    table = torch.tensor([row + [(PADDING, -1)] * (ROW_TOKENS - len(row)) for row in rows])
    return table[..., 0], table[..., 1]
