"""Turns cues into the network's inputs and targets. The layout of tokens must match main/models/minilm/encoder.ts."""
import random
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
        (token, [word.private == kind for kind in PRIVATE] + [bool(stems(word.text) & title)])
        for word in cue.words
        for token in ids_of(word.text)
    ]
    untagged = [False] * (len(PRIVATE) + 1)
    return [(START, untagged), *tokens[: ROW_TOKENS - 2], (END, untagged)]


def example(cues, shifted=False):
    """Neighbouring cues share a row, and so see each other. `shifted` moves the breaks between rows."""
    rows, tags, room = [[]], [], random.randint(32, ROW_TOKENS) if shifted else ROW_TOKENS
    for index, cue in enumerate(cues):
        tokens = tokens_of(cue)
        if len(tokens) > room and rows[-1]:
            rows.append([])
            room = ROW_TOKENS
        rows[-1] += [(token, index) for token, _ in tokens]
        tags += [tag for _, tag in tokens]
        room -= len(tokens)
    findings = [cue.finding for cue in cues]
    return {
        "rows": rows,
        "tags": torch.tensor(tags, dtype=torch.float),
        "kind": torch.tensor([KINDS.index(finding.kind) if finding else 0 for finding in findings]),
        "topic": torch.tensor([TOPICS.index(finding.topic) if finding else IGNORED for finding in findings]),
        "marks": torch.tensor([[cue.key, bool(cue.finding and cue.finding.fixed)] for cue in cues], dtype=torch.float),
        "links": torch.tensor([[one is other for other in findings] for one in findings], dtype=torch.float),
    }


def padded(rows):
    """Token ids, and the cue that owns each token (-1 for padding)."""
    table = torch.tensor([row + [(PADDING, -1)] * (ROW_TOKENS - len(row)) for row in rows])
    return table[..., 0], table[..., 1]
