"""Trains the built-in analyst on handovers/*.txt and writes its weights."""
import argparse
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from safetensors.torch import save_file

from encoder import Encoder
from handovers import read_all, read_training, write_for_scoring
from joining import write_rule
from judging_lessons import JudgingLessons
from reading_lessons import ReadingLessons

LESSONS = {"reader": ReadingLessons, "judge": JudgingLessons}
WEIGHTS = Path(__file__).parent.parent / "weights"


def train(name, encoder, lessons):
    plan = [lessons.epoch() for _ in range(lessons.EPOCHS)]
    steps = sum(map(len, plan))
    groups = [{"params": lessons.network.parameters(), "lr": 2e-3, "weight_decay": 0.05}, {"params": encoder.parameters(), "lr": 2.5e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / (0.06 * steps), 1 - step / steps))
    for epoch, batches in enumerate(plan, 1):
        total = 0
        for batch in batches:
            loss = lessons.loss(encoder, batch)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *lessons.network.parameters()], 2)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"{name}, epoch {epoch}: loss {total / len(batches):.3f}, {time.process_time():.0f} s of CPU", flush=True)


def export(encoder, lessons, path):
    save_file(encoder.adapters(), path.with_suffix(".safetensors"))
    torch.onnx.export(
        lessons.network.eval(),
        tuple(lessons.INPUTS.values()),
        path.with_suffix(".onnx"),
        input_names=list(lessons.INPUTS),
        output_names=lessons.network.OUTPUTS,
        dynamic_axes={name: {0: "tokens"} for name in lessons.INPUTS},
        opset_version=20,
        dynamo=False,
    )


def train_network(name):
    random.seed(1), torch.manual_seed(1), torch.set_num_threads(1)
    lessons = LESSONS[name](read_training())
    encoder = Encoder(rank=16)
    train(name, encoder, lessons)
    export(encoder, lessons, WEIGHTS / name)


def write_sets(folder):
    for handover in read_all():
        if handover.part != "training":
            write_for_scoring(handover, folder / handover.part)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*LESSONS, "joining"], help="train one network, or none; the joining rule is always fitted anew")
    parser.add_argument("--write-sets", type=Path, metavar="FOLDER", help="do not train: write the parts that are never trained on, for the benchmark")
    options = parser.parse_args()
    if options.write_sets:
        return write_sets(options.write_sets)
    # Two networks on a core each are done sooner than one after the other on both.
    with ProcessPoolExecutor(len(LESSONS)) as pool:
        list(pool.map(train_network, [name for name in LESSONS if options.only in (None, name)]))
    with TemporaryDirectory() as folder:
        write_sets(Path(folder))
        write_rule(Path(folder), WEIGHTS)


if __name__ == "__main__":
    main()
