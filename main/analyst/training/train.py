"""Trains the built-in analyst on handovers/*.txt and writes its weights."""
import argparse
import random
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import save_file

from examples import IGNORED, example, rows_of
from handovers import read_all, write_for_scoring
from network import WIDTH, Encoder, Probabilities, Reader
from variations import Variations

# How much each layer's attention fades for each cue of distance. Letting cues see each other (0.5 to 2) scored no better.
SLOPES = [30.0] * 12
READERS = 2
# Files of these kinds show what is common in life but scarce in the set, so they are shown twice an epoch.
SCARCE = ("wordy", "settled", "meetings")
HANDOVERS_A_STEP = 2


def encode(encoder, examples):
    """(states, owners) of each example's tokens."""
    ids, owners = rows_of(examples)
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
        + 0.5 * F.cross_entropy(topic, example["topic"], ignore_index=IGNORED, reduction="sum", label_smoothing=0.03)
        + 0.4 * (binary(marks, example["marks"]).sum(1) * found).sum()
        + 0.7 * (binary(links, example["links"]) * pairs).sum()
        + 0.7 * binary(opens[1:], 1 - example["links"].diagonal(1)).sum()
        + 0.6 * (tag_loss[:, :-1] * (1 + example["tags"][:, :-1])).sum()
        + 0.12 * (tag_loss[:, -1] * found[owners]).sum()
    )


def train(encoder, readers, handovers, epochs, rate):
    handovers = handovers + [handover for handover in handovers if any(kind in handover.file for kind in SCARCE)]
    variations, steps = Variations(handovers), -(-len(handovers) // HANDOVERS_A_STEP) * epochs
    groups = [{"params": readers.parameters(), "lr": 2e-3, "weight_decay": 0.05}, {"params": encoder.parameters(), "lr": rate}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / (0.06 * steps), 1 - step / steps))
    for epoch in range(epochs):
        encoder.train(), readers.train()
        order, total = random.sample(handovers, len(handovers)), 0
        for start in range(0, len(order), HANDOVERS_A_STEP):
            batch = [variations.of(handover) for handover in order[start : start + HANDOVERS_A_STEP]]
            batch += [variations.excerpt(random.choice(handovers)) for _ in range(HANDOVERS_A_STEP)]
            examples = [example(cues) for cues in random.sample(batch, len(batch))]
            encoded = zip(examples, encode(encoder, examples))
            loss = sum(loss_of(reader(*tokens), item, tokens[1]) for item, tokens in encoded for reader in readers) / len(readers)
            optimizer.zero_grad()
            (loss / 50).backward()
            torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *readers.parameters()], 2)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(order):.1f} a handover, {time.process_time():.0f} s of CPU", flush=True)


def export(encoder, readers, folder):
    folder.mkdir(parents=True, exist_ok=True)
    save_file(encoder.adapters(), folder / "adapters.safetensors")
    torch.onnx.export(
        Probabilities(readers).eval(),
        (torch.zeros(9, 2 * WIDTH), torch.arange(9) // 3),
        folder / "reader.onnx",
        input_names=["states", "owners"],
        output_names=Probabilities.OUTPUTS,
        dynamic_axes={"states": {0: "tokens"}, "owners": {0: "tokens"}},
        opset_version=20,
        dynamo=False,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--hold-out", action="store_true", help="leave a sixth of the sites out, to choose designs and thresholds on")
    parser.add_argument("--write-sets", type=Path, metavar="FOLDER", help="do not train: write each part of the set for the benchmark")
    options = parser.parse_args()
    handovers = read_all()
    if options.write_sets:
        for handover in handovers:
            write_for_scoring(handover, options.write_sets / handover.part)
        return
    random.seed(1), torch.manual_seed(1), torch.set_num_threads(options.threads)
    parts = ["training"] if options.hold_out else ["training", "held-out"]
    encoder, readers = Encoder(rank=16, first_adapted=4, slopes=SLOPES), torch.nn.ModuleList(Reader() for _ in range(READERS))
    train(encoder, readers, [handover for handover in handovers if handover.part in parts], options.epochs, rate=1e-3)
    export(encoder, readers, Path(__file__).parent.parent / "weights")


if __name__ == "__main__":
    main()
