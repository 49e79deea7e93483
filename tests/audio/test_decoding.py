import os
from fractions import Fraction

import av
import numpy as np
import pytest
import soundfile
import soxr

from jarvis_fsm.audio.recording import LONGEST_HOURS, Recording
from jarvis_fsm.model.errors import ErrorCode
from jarvis_fsm.model.text import JarvisError
from jarvis_fsm.system.held_file import HeldFile
from jarvis_fsm.transcripts.files import is_audio
from tests.support.install import DATA
from tests.support.room import tokyo_settings

VOICE = tokyo_settings().config.voice
CALL = np.pad(soundfile.read(DATA / "speech/call.ogg", dtype="float32")[0], 16_000)
TALK = np.tile(CALL, 3)
CALL_SECONDS, TALK_SECONDS = len(CALL) / 16_000, len(TALK) / 16_000


def encode(path, codec, *, sound=TALK, rate=48_000, video=False, starts=(0,), **options):
    """Write `sound` once at each of `starts`, which are in seconds."""
    with av.open(str(path), "w", options=options) as file:
        picture = video and file.add_stream("mpeg4", rate=1, width=16, height=16)
        track = codec and file.add_stream(codec, rate=rate, layout="mono")
        if picture:
            file.mux(picture.encode(av.VideoFrame(16, 16, "yuv420p")) + picture.encode())
        if track:
            samples = soxr.resample(sound, 16_000, rate)
            for start in starts:
                for at in range(0, len(samples), 960):
                    frame = av.AudioFrame.from_ndarray(samples[None, at : at + 960], "flt", "mono")
                    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), start * rate + at
                    file.mux(track.encode(frame))
            file.mux(track.encode())
    return path


def held(path):
    file = HeldFile(path.name, 0)
    file.append(path.read_bytes())
    return file


def sound_of(file):
    recording = Recording(file)
    return np.concatenate(list(recording.blocks())).tobytes(), bool(recording.damage)


def starts(recording):
    return [speech.start_seconds for speech in recording.speech(VOICE)]


def assert_whole(path):
    recording = Recording(path)
    (first,) = starts(Recording(DATA / "speech/call.ogg"))
    assert starts(recording) == pytest.approx([1 + first + n * CALL_SECONDS for n in range(3)], abs=0.25)
    assert recording.seconds == pytest.approx(TALK_SECONDS, abs=0.2)
    assert sum(map(len, recording.blocks())) / 16_000 == pytest.approx(recording.seconds, abs=0.001)
    assert recording.damage is None


def refusal(path):
    with pytest.raises(JarvisError) as caught:
        Recording(path)
    assert path.name in str(caught.value)
    with pytest.raises(JarvisError) as in_memory:
        Recording(held(path))
    assert str(in_memory.value) == str(caught.value).replace(str(path), path.name)
    return caught.value


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("phone.m4a", "aac", {"rate": 44_100}),
        ("lossless.m4a", "alac", {}),
        ("zoom.mp4", "aac", {"video": True}),
        ("fragments.mp4", "aac", {"movflags": "empty_moov", "frag_duration": "1000000"}),
        ("screen.mov", "pcm_s16le", {"video": True}),
        ("browser.webm", "libopus", {"live": "1"}),
        ("saved.webm", "libopus", {}),
        ("no-length.mp3", "libmp3lame", {"write_xing": "0", "id3v2_version": "0"}),
        ("length.mp3", "libmp3lame", {}),
        ("plain.wav", "pcm_s24le", {}),
    ],
)
def test_a_recording_is_heard_whole_with_or_without_its_suffix(tmp_path, name, codec, options):
    path = encode(tmp_path / name, codec, **options)
    assert_whole(path)
    assert sound_of(held(path)) == sound_of(path)
    assert is_audio(path)
    assert is_audio(path.rename(tmp_path / "download"))


def test_an_mp3_with_no_length_is_not_measured_by_its_first_bit_rate(tmp_path):
    parts = [
        encode(
            tmp_path / f"{rate}.mp3", "libmp3lame", sound=sound, rate=rate, write_xing="0", id3v2_version="0"
        )
        for sound, rate in ((CALL, 48_000), (np.tile(CALL, 2), 32_000))
    ]
    (path := tmp_path / "joined.mp3").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert_whole(path)


@pytest.mark.parametrize(("riff", "data"), [(0, 0), (36, 0), (32_036, 32_000), (2**32 - 1, 2**32 - 1)])
def test_a_wav_whose_header_was_never_finished_is_read_to_its_end(tmp_path, riff, data):
    soundfile.write(path := tmp_path / "crash.wav", TALK, 16_000)
    wav = bytearray(path.read_bytes())
    wav[4:8], wav[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    path.write_bytes(wav)
    assert_whole(path)


@pytest.mark.parametrize("gains", [(1, -1), (-0.9, 1), (0, 1), (0, 1, -1), (1, -1) * 4])
def test_channels_do_not_cancel(tmp_path, gains):
    soundfile.write(path := tmp_path / "channels.flac", np.outer(TALK, gains), 16_000)
    assert_whole(path)


def test_a_pause_in_the_timestamps_is_kept_as_silence(tmp_path):
    recording = Recording(encode(tmp_path / "muted.webm", "libopus", sound=CALL, starts=(0, 20)))
    first, second = starts(recording)
    assert (second - first, recording.seconds) == pytest.approx((20, 20 + CALL_SECONDS), abs=0.2)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("cut.m4a", "aac", {"movflags": "faststart"}),
        ("cut.webm", "libopus", {}),
        ("cut.mp3", "libmp3lame", {}),
        ("cut.flac", "flac", {}),
        ("cut.wav", "pcm_s16le", {}),
    ],
)
def test_a_file_that_breaks_off_keeps_what_came_before_and_says_so(tmp_path, name, codec, options):
    path = encode(tmp_path / name, codec, **options)
    os.truncate(path, path.stat().st_size * 2 // 3)
    recording = Recording(path)
    assert len(starts(recording)) == 2
    assert 1.5 * CALL_SECONDS < recording.seconds < 2.5 * CALL_SECONDS
    assert f"{name} is damaged or breaks off" in recording.damage.en
    assert sound_of(held(path)) == sound_of(path)


def test_tags_in_shift_jis_and_a_name_like_a_url_do_no_harm(tmp_path, monkeypatch):
    with soundfile.SoundFile(path := tmp_path / "pipe:会議 %d.wav", "w", 16_000, 1) as file:
        file.title = "XXXX"
        file.write(TALK)
    path.write_bytes(path.read_bytes().replace(b"XXXX", "会議".encode("shift_jis"), 1))
    monkeypatch.chdir(tmp_path)
    assert_whole(path.relative_to(tmp_path))


@pytest.mark.parametrize("name", ["list.mp3", "list.m3u8"])
@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:20\n#EXTINF:20,\nother.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_opened_through(tmp_path, name, playlist):
    encode(tmp_path / "other.mp3", "libmp3lame", sound=CALL)
    (tmp_path / name).write_text(playlist)
    assert refusal(tmp_path / name).code is ErrorCode.BAD_RECORDING


def test_a_video_with_no_sound_is_refused(tmp_path):
    assert "no sound" in str(refusal(encode(tmp_path / "silent.mp4", None, video=True)))


def test_a_recording_with_its_index_missing_is_refused(tmp_path):
    path = encode(tmp_path / "crash.m4a", "aac", sound=CALL)
    os.truncate(path, path.stat().st_size // 2)
    assert "damaged" in str(refusal(path))


@pytest.mark.parametrize("finished", [True, False])
def test_a_recording_past_the_limit_is_refused(tmp_path, finished):
    soundfile.write(path := tmp_path / "long.wav", np.zeros((LONGEST_HOURS * 3600 + 60) * 10), 10)
    if not finished:
        path.write_bytes(b"RIFF\0\0\0\0" + path.read_bytes()[8:])
    assert refusal(path).code is ErrorCode.TOO_LARGE
