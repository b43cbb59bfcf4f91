"""Prints test/fixtures/whisper-reference.json: what the `transformers` library computes, in 32 bits.

Run from the project's root. Needs torch, transformers and ffmpeg.
"""
import json
import subprocess

import numpy as np
import torch
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration, WhisperTokenizer

NAME = "openai/whisper-tiny"
OPENING = [50258, 50259, 50359, 50363]


def features(samples, bins):
    return WhisperFeatureExtractor(feature_size=bins)(samples, sampling_rate=16000, return_tensors="pt").input_features


chirp = 0.5 * np.sin(np.arange(480000) ** 2 / 320000) + 0.01 * np.sin(np.arange(480000))
mel = {bins: [round(x, 3) for x in features(chirp, bins).flatten()[::2999].tolist()] for bins in (80, 128)}

command = "ffmpeg -v error -i test/fixtures/handover.ogg -ar 16000 -ac 1 -f f32le -"
clip = np.frombuffer(subprocess.check_output(command.split()), np.float32)
model = WhisperForConditionalGeneration.from_pretrained(NAME).eval()
layers = model.model.encoder.layers
# Our one change to the model: frames are averaged in pairs halfway through the encoder.
layers[len(layers) // 2].register_forward_pre_hook(lambda _, given: (given[0].unflatten(1, (-1, 2)).mean(2), *given[1:]))
tokens, log_probabilities = [], []
with torch.no_grad():
    heard = model.model.encoder(features(np.resize(clip, 480000), 80))
    while len(tokens) < 40:
        logits = model(encoder_outputs=heard, decoder_input_ids=torch.tensor([OPENING + tokens])).logits[0, -1]
        logits[model.generation_config.suppress_tokens] = -torch.inf
        best = logits[:50258].log_softmax(0).max(0)
        tokens.append(best.indices.item())
        log_probabilities.append(round(best.values.item(), 3))

text = WhisperTokenizer.from_pretrained(NAME).decode(tokens)
print(json.dumps({"mel": mel, "opening": OPENING, "tokens": tokens, "logProbabilities": log_probabilities, "text": text}))
