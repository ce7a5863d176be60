"""Real encodings, sound and damaged."""

import os
import wave

import mutagen
import numpy as np
import pytest
from mutagen import apev2, flac, id3

from mcm.audio import signal
from mcm.audio.decode import decode
from mcm.audio.files import open_regular
from mcm.audio.probe import probe
from mcm.errors import BadAudio
from tests.helpers import CODECS, run_python, sound, write_audio, write_format, write_song


def decoded(path):
    with open_regular(path) as file:
        return decode(file)


def seconds(path):
    audio = decoded(path)
    return audio.length / audio.rate


@pytest.mark.parametrize("extension", CODECS)
def test_each_format_is_decoded_and_tagged_whatever_its_name(tmp_path, extension):
    tags = {"artist": "Björk", "title": "Jóga", "album": "Homogenic", "genre": "Pop", "date": "1997-09-22"}
    path = write_format(tmp_path / f"song{extension}", **tags).rename(tmp_path / "song.wav.MP3")
    found = probe(path)
    assert found.tags == {
        **{name: tags[name] for name in tags if name != "date"},
        "year": 1997,
        "album_artist": None,
    }
    assert found.duration == pytest.approx(1.5, abs=0.1)
    assert seconds(path) == pytest.approx(1.5, abs=0.1)


def test_files_from_other_encoders(shared_data):
    for path in sorted((shared_data / "formats").glob("full.*")):
        assert (probe(path).tags["artist"], probe(path).tags["title"]) == ("the artist", "full"), path
        if path.suffix != ".wav":  # that one is all zeros
            assert seconds(path) == pytest.approx(1, abs=0.1), path


@pytest.mark.parametrize(
    ("name", "codec", "rate", "channels"),
    [
        ("a.m4a", "alac", 44_100, 2),
        ("a.wav", "pcm_s24le", 96_000, 2),
        ("a.wav", "pcm_s16le", 8000, 1),
        ("a.flac", "flac", 48_000, 6),
        ("a.m4a", "alac", 48_000, 6),
        ("a.wav", "pcm_f32le", 48_000, 8),
    ],
)
def test_lossless_audio_decodes_to_the_mean_of_its_channels(tmp_path, name, codec, rate, channels):
    samples = np.array([sound(seed, rate=rate) for seed in range(channels)])
    audio = decoded(write_audio(tmp_path / name, samples, rate, codec))
    np.testing.assert_allclose(audio.read(), samples.mean(axis=0), atol=1e-4)
    assert audio.at(22_050).length == pytest.approx(1.5 * 22_050, abs=1)


def test_eight_planar_channels(tmp_path):
    path = write_audio(tmp_path / "a.m4a", [sound(seed, rate=48_000) for seed in range(8)], 48_000)
    assert seconds(path) == pytest.approx(1.5, abs=0.1)


@pytest.mark.parametrize("extension", [".flac", ".mp3"])
def test_opposite_phase_does_not_cancel(tmp_path, extension):
    audio = decoded(write_audio(tmp_path / f"a{extension}", [sound(), -sound()]))
    assert audio.read().std() == pytest.approx(sound().std(), rel=0.15)


def test_resampling_keeps_the_pitch_across_blocks_and_the_spool(monkeypatch):
    monkeypatch.setattr(signal, "_IN_MEMORY", 1000)
    tone = signal.Signal([np.sin(2 * np.pi * 440 * np.arange(600_000) / 48_000)], 48_000).at(22_050).read()
    np.testing.assert_allclose(
        tone[500:-500], np.sin(2 * np.pi * 440 * np.arange(len(tone)) / 22_050)[500:-500], atol=1e-3
    )


@pytest.mark.parametrize(
    ("damage", "least"),
    [
        (lambda data, junk: data + junk, 4.9),
        (lambda data, junk: junk + data, 4.9),
        (lambda data, junk: data[:15_000] + junk + data[17_000:], 4.3),
        (lambda data, junk: data[: len(data) // 2 + 7], 2.3),
    ],
    ids=["junk after", "junk before", "damage within", "cut off"],
)
def test_what_decodes_of_a_damaged_mp3_is_analysed(tmp_path, damage, least):
    path = write_audio(tmp_path / "a.mp3", sound(seconds=5))
    path.write_bytes(damage(path.read_bytes(), np.random.default_rng(0).bytes(2000)))
    assert probe(path).problem is None
    assert least < seconds(path) < 5.4


def test_joined_mp3s_of_different_rates_and_layouts(tmp_path):
    path = write_song(tmp_path / "a.mp3")
    path.write_bytes(path.read_bytes() + write_format(tmp_path / "b.mp3").read_bytes())
    assert seconds(path) == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize("extension", CODECS)
def test_random_damage_gives_audio_or_a_reason(tmp_path, extension):
    data = write_format(tmp_path / f"a{extension}", artist="A").read_bytes()
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(25):
        at = int(len(data) * rng.random() ** 4)
        (path := tmp_path / "damaged").write_bytes(
            data[:at] + (rng.bytes(8) + data[at + 8 :]) * int(rng.integers(2))
        )
        assert probe(path).content
        try:
            outcomes.add(bool(np.isfinite(decoded(path).read()).all()))
        except BadAudio:
            outcomes.add("reason")
    assert outcomes == {True, "reason"}


@pytest.mark.parametrize("extension", CODECS)
def test_retagging_keeps_the_content(tmp_path, extension):
    path = write_format(tmp_path / f"a{extension}")
    before = probe(path).content
    file = mutagen.File(path)
    if file.tags is None:
        file.add_tags()
    if isinstance(file.tags, id3.ID3):
        file.tags.add(id3.TPE1(text=["A", "B"]))
        file.tags.add(id3.APIC(mime="image/png", data=bytes(50_000)))
    else:
        file[{".m4a": "©ART", ".wma": "Author"}.get(extension, "artist")] = ["A", "B"]
    if extension == ".flac":
        picture = flac.Picture()
        picture.mime, picture.data = "image/png", bytes(50_000)
        file.add_picture(picture)
    file.save()
    assert probe(path).content == before
    assert probe(path).tags["artist"] in ("A; B", "B; A")
    assert seconds(path) == pytest.approx(1.5, abs=0.1)


@pytest.mark.parametrize("trailers", [["id3v1"], ["ape"], ["ape", "id3v1"]])
def test_tags_at_the_end_of_an_mp3_are_not_content(tmp_path, trailers):
    path = write_song(tmp_path / "a.mp3", title="Old")
    before = probe(path).content
    if "ape" in trailers:
        tag = apev2.APEv2()
        tag["replaygain_track_gain"] = "-3 dB"
        tag.save(path)
    if "id3v1" in trailers:
        id3.ID3(path).save(v1=2)
    assert probe(path).content == before


def test_other_audio_is_other_content(tmp_path):
    paths = [
        write_audio(tmp_path / "a.wav", sound()),
        write_audio(tmp_path / "rate.wav", sound(), 44_100),
        write_audio(tmp_path / "end.wav", np.append(sound()[:-1], 0.9)),
    ]
    assert len({probe(path).content for path in paths}) == 3


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="reads Linux's record of peak memory")
def test_memory_does_not_follow_the_length_of_the_audio(tmp_path):
    minute = (sound(seconds=60, rate=8000) * 32767).astype("<i2")
    script = """if True:
        import re, sys
        from mcm.audio.decode import decode
        from mcm.extractors.mfcc import mfcc
        frames = mfcc(decode(open(sys.argv[1], "rb")).at(22_050))
        print(len(frames), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""
    with wave.open(str(tmp_path / "mix.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        for _ in range(120):
            file.writeframes(minute.tobytes())
    frames, kilobytes = map(int, run_python("-c", script, str(tmp_path / "mix.wav")).split())
    assert frames == pytest.approx(7200 * 22_050 / 512, abs=3)
    assert kilobytes < 350_000  # the samples alone would take 635,000
