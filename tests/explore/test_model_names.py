import zipfile

import pytest

import summarizer
from summarizer.errors import EditError, SettingsError

KEY = "sk-very-secret"


def test_names_are_marked_saved_and_undone(planted, chat_server, tmp_path, monkeypatch):
    server = chat_server("Boats", "Trains")
    monkeypatch.setenv("GISTMAP_API_KEY", KEY)
    before = planted.rename(1, "Mine").hide(4)
    named = before.name_topics("/home/me/tiny.gguf", server.url)
    assert [topic.name for topic in named.all_topics] == ["Mine", "Boats", "Trains", None]
    assert named.undo().topics == before.topics and not named.rename(2, "Ships").topic(2).named_by
    (path, key, sent), _ = server.requests
    assert (path, key) == ("/v1/chat/completions", f"Bearer {KEY}")
    prompt = sent["messages"][-1]["content"]
    assert planted.topic(2).words[0] in prompt and planted.topic_summary(2)[0].text in prompt
    assert ") wrote the names of 2 topics" in named.overview()

    named.save(tmp_path / "a.gistmap")
    assert summarizer.load(tmp_path / "a.gistmap").topic(2).named_by == "tiny.gguf"
    saved = zipfile.ZipFile(tmp_path / "a.gistmap").read("result.json").decode()
    assert not any(private in saved for private in (KEY, server.url, "/home/me"))


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        (
            '<think>Topic: hm.\n</think>\n\n**Title:** "Boats and Ships".\nAs asked.',
            "Boats and Ships",
        ),
        ("Boats\x1b[2J\u202e\ud800\tsail", "Boats[2J sail"),
        ("「气象预报」", "气象预报"),
        (f"Boats {KEY}", "Boats …"),
        ("word " * 100_000, None),
        ("<think>Never done", None),
        (None, None),
    ],
    ids=range(7),
)
def test_an_answer_is_untrusted(planted, chat_server, monkeypatch, answer, name):
    monkeypatch.setenv("GISTMAP_API_KEY", KEY)
    named = planted.name_topics("tiny", chat_server(answer, "Fine").url)
    assert (named.topic(1).name, named.topic(2).name) == (name, "Fine")


def test_failures_say_why_and_keep_the_key(planted, chat_server, monkeypatch):
    monkeypatch.setenv("GISTMAP_API_KEY", KEY)
    elsewhere = chat_server("Boats")
    for server, reason in [
        (chat_server(b"", status=307, location=f"{elsewhere.url}/chat/completions"), "redirect"),
        (chat_server(f"Wrong key {KEY}".encode(), status=401), "401: Wrong key …"),
        (chat_server(["a list"]), "gave no names"),
        (chat_server(b"[" * 100_000), "gave no names"),
        (chat_server(""), "None of the answers"),
    ]:
        with pytest.raises(EditError, match=reason):
            planted.name_topics("tiny", server.url)
    assert not elsewhere.requests


def test_a_bad_address_or_key_is_refused_and_not_repeated(chat_server, monkeypatch):
    url = chat_server("Boats").url
    for bad in (url.replace("http://", ""), url.replace("//", f"//me:{KEY}@"), f"{url}?key={KEY}"):
        with pytest.raises(SettingsError, match="must look like") as raised:
            summarizer.NameServer("tiny", bad)
        assert KEY not in str(raised.value)
    monkeypatch.setenv("GISTMAP_API_KEY", f"{KEY}\nmore")
    with pytest.raises(SettingsError, match="no key has"):
        summarizer.NameServer("tiny", url)
