"""A Hugging Face audio model as a step, scored beside `sound`. It needs `pip install torch transformers`.

python examples/huggingface.py FOLDER [MODEL]
mcm --plugin examples/huggingface.py field add small embedding model=openai/whisper-small --distance cosine
"""

import functools
import sys
from typing import Annotated, Any

import numpy as np

import mcm

RATE = 16_000


@functools.cache
def load(model: str) -> tuple[Any, Any]:
    """Once in each worker. A row names the model, so it may bring weights, and neither code nor pickles."""
    from transformers import AutoFeatureExtractor, AutoModel

    network = AutoModel.from_pretrained(model, trust_remote_code=False, use_safetensors=True).eval()
    encoder = network.get_encoder() if network.config.is_encoder_decoder else network
    return AutoFeatureExtractor.from_pretrained(model, trust_remote_code=False), encoder


@mcm.extractor(sample_rate=RATE)
def embedding(
    audio: mcm.Audio, *, model: str = "openai/whisper-tiny", layer: Annotated[int, mcm.Range(-99, 99)] = 2
) -> mcm.Frames:
    """A layer's mean over each 3 s, for a model that gives a state for each moment of 16 kHz audio."""
    import torch

    prepare, encoder = load(model)
    rows = []
    for part in np.array_split(audio, -(-len(audio) // (30 * RATE + RATE // 10))):
        with torch.inference_mode():
            inputs = prepare(part, sampling_rate=RATE, return_tensors="pt")
            states = encoder(**inputs, output_hidden_states=True).hidden_states[layer][0].numpy()
        heard = len(part) / max(len(part), getattr(prepare, "n_samples", 0))  # Whisper pads to 30 s
        pieces = np.array_split(states[: max(1, round(heard * len(states)))], max(1, len(part) // (3 * RATE)))
        rows += [piece.mean(axis=0) for piece in pieces]
    return np.array(rows)


if __name__ == "__main__":
    with mcm.open() as db:
        db.scan(sys.argv[1])
        if "learned" not in db.fields:
            db.add_field("learned", "embedding | sections", distance="whitened_cosine")
        db.fields["learned"].edit(model=[*sys.argv, "openai/whisper-tiny"][2])
        db.compute("learned", "sound")
        print(db.leaderboard("learned", "sound"))
