import numpy as np
import pytest

import mcm
from mcm.audio import decode as decoding
from tests.helpers import CODECS, failures, sound, write_audio


@pytest.mark.parametrize("suffix", CODECS)
@pytest.mark.parametrize("start", [0, 0.5, 7.3])
def test_an_excerpt_is_that_part_of_the_whole(tmp_path, suffix, start):
    path = write_audio(tmp_path / f"song{suffix}", [sound(seconds=12, rate=48_000)] * 2, 48_000)
    with open(path, "rb") as file:
        whole, part = decoding.decode(file).read(), decoding.decode(file, start, 2).read()
    assert len(part) == 96_000
    at = round(start * 48_000)
    if suffix == ".wma":  # its time stamps are off by up to 0.1 s
        at += np.correlate(np.pad(whole, 4800)[at : at + 13_600], part[:4000]).argmax() - 4800
    expected = whole[at : at + 96_000]
    assert np.std(part - expected) <= (0 if suffix in (".flac", ".wav", ".aiff") else 0.2) * np.std(expected)


@pytest.mark.parametrize("suffix", [".mp3", ".flac", ".m4a", ".ogg"])
def test_only_the_excerpt_is_decoded(tmp_path, suffix, monkeypatch):
    path = write_audio(tmp_path / f"song{suffix}", [sound(seconds=60)] * 2)
    read, original = [], decoding.packets
    monkeypatch.setattr(decoding, "packets", lambda c: (read.append(1) or each for each in original(c)))
    with open(path, "rb") as file:
        decoding.decode(file, 40, 1)
        part = len(read)
        decoding.decode(file)
    assert part < 0.1 * len(read)


def test_excerpts_apply_to_any_chain():
    @mcm.extractor(sample_rate=8000)
    def ends(audio):
        return [round(float(audio[at]) * 20, 2) for at in (0, -1)]

    write_audio("music/ramp.wav", np.arange(80_000) / 160_000, 8000)  # each sample tells its time
    with mcm.open("test.db") as db:
        db.scan("music")
        cases = [
            ({"excerpt": 2}, [4, 6]),
            ({"excerpt": 2, "excerpt_start": 1}, [1, 3]),
            ({"excerpt": 2, "excerpt_start": 60}, [8, 10]),
            ({"excerpt": 30}, [0, 10]),
            ({"excerpt_start": 7}, [7, 10]),
        ]
        fields = [db.add_field(f"f{at}", "ends", **arguments) for at, (arguments, _) in enumerate(cases)]
        db.compute(*fields, db.add_field("late", "ends", excerpt_start=60))
        assert [field.value(1) for field in fields] == [expected for _, expected in cases]
        assert failures(db, "late") == {"ramp.wav": "the audio ends before 60 s"}
