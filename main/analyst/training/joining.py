"""Fits the rule by which ../matter.ts joins a finding to an earlier one."""
import hashlib
import json
import subprocess
from pathlib import Path

import torch

BENCHMARK = Path(__file__).parents[3] / "test/bench/analyst.ts"


def choices_in(folder):
    """For each finding, (evidence, whether it is the same matter) of each earlier one, from the analyst itself."""
    lines = subprocess.run(["node", BENCHMARK, "--evidence", folder], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return list(filter(None, ([pair for pair in json.loads(line) if pair[0]] for line in lines)))


def fit(choices):
    """A finding chooses among the earlier ones and "new", whose log odds are 0."""
    names, most = list(choices[0][0][0]), max(map(len, choices))
    evidence, present, right = torch.zeros(len(choices), most, len(names)), *torch.zeros(2, len(choices), most + 1, dtype=torch.bool)
    for row, pairs in enumerate(choices):
        evidence[row, : len(pairs)] = torch.tensor([[values[name] for name in names] for values, _ in pairs])
        right[row, : len(pairs)] = torch.tensor([is_same for _, is_same in pairs])
        present[row, : len(pairs)], present[row, -1], right[row, -1] = True, True, not right[row].any()
    rule = torch.nn.Linear(len(names), 1)
    optimizer = torch.optim.LBFGS(rule.parameters(), max_iter=500, line_search_fn="strong_wolfe")

    def loss():
        optimizer.zero_grad()
        odds = torch.nn.functional.pad(rule(evidence)[..., 0], (0, 1))
        total = (odds.masked_fill(~present, -1e4).logsumexp(1) - odds.masked_fill(~right, -1e4).logsumexp(1)).sum()
        (total := total + 0.02 * rule.weight.square().sum()).backward()
        return total

    optimizer.step(loss)
    return {"bias": round(rule.bias.item(), 2), "weights": {name: round(weight, 2) for name, weight in zip(names, rule.weight[0].tolist())}}


def write_rule(sets, weights):
    """Fitted to handovers that the judge has not learned, or the rule would trust it too much."""
    # The held-out part is larger, and was written to be thick with look-alikes. The tuning part is more like life.
    choices = choices_in(sets / "held-out") + 10 * choices_in(sets / "tuning")
    edition = hashlib.sha256((weights / "judge.safetensors").read_bytes()).hexdigest()[:8]
    (weights / "joining.json").write_text(json.dumps({"edition": edition, **fit(choices)}, indent=2) + "\n")
