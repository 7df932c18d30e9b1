import stat
import sys
from types import ModuleType, SimpleNamespace

import pytest

from summarizer.corpus.readers.speech import audio
from summarizer.errors import InputError, MissingExtraError, SettingsError, StoppedError


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(audio, "user_cache_path", lambda name: folder)
    return folder / "transcripts"


@pytest.fixture
def heard(monkeypatch):
    """A fake faster-whisper, whose audio is text at a word a second. Lists the words it hears."""
    heard = []

    def decode_audio(file, sampling_rate):
        return [word for word in file.read().decode().split() for _ in range(sampling_rate)]

    class WhisperModel:
        supported_languages = ("en",)

        def __init__(self, name, **options):
            if name == "absent":
                raise ValueError("Invalid model size")

        def transcribe(self, samples, **options):
            return self.segments(samples), SimpleNamespace(language="en")

        def segments(self, samples):
            for second, word in enumerate(samples[:: audio.SAMPLES_PER_SECOND]):
                heard.append(word)
                times = {"start": second, "end": second + 1}
                words = [SimpleNamespace(word=f" {word}", probability=0.5, **times)]
                yield SimpleNamespace(text=f" {word}", words=words, **times)

    library = ModuleType("faster_whisper")
    vars(library).update(decode_audio=decode_audio, WhisperModel=WhisperModel)
    monkeypatch.setitem(sys.modules, "faster_whisper", library)
    return heard


def test_a_stopped_run_resumes_where_it_was(read, heard):
    def stop(step):
        return step.stage.startswith("Transcribing") and (step.done, step.total) == (2, 3)

    with pytest.raises(StoppedError):
        read({"a.wav": "one two three"}, progress=stop)
    assert heard == ["one", "two"]
    document = read({"a.wav": "one two three"}).first
    assert heard == ["one", "two", "three"]
    assert (document.text, document.cues.seconds) == ("one two three", [0, 1, 2])
    assert document.expected_counts == {"one": 0.5, "two": 0.5, "three": 0.5}


def test_the_cache_goes_by_content_and_model(read, heard):
    read({"a.wav": "one"})
    assert read({"renamed.mp3": "one"}).first.text == "one"
    assert heard == ["one"]
    read({"a.wav": "two"})
    read({"a.wav": "two"}, speech_model="tiny")
    assert heard == ["one", "two", "two"]


def test_the_cache_is_private_and_may_be_damaged(read, heard, cache):
    read({"a.wav": "one"})
    [saved] = cache.iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (cache, saved)] == [0o700, 0o600]
    saved.write_text('{"segm')
    assert read({"a.wav": "one"}).first.text == "one"


def test_bad_sound_and_a_bad_model_are_named(read, heard):
    with pytest.raises(InputError, match=r"a\.wav: no sound"):
        read({"a.wav": b"\xff\xfe"})
    with pytest.raises(SettingsError, match="speech_model 'absent'"):
        read({"a.wav": "one"}, speech_model="absent")


def test_without_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[audio\]"):
        read({"a.wav": "one"})
