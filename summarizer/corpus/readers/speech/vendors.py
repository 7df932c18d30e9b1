"""Where each recognizer's JSON keeps its words, times and speakers. A new vendor is one row."""

from typing import NamedTuple


class Vendor(NamedTuple):
    """Paths, in lower case and without underscores.

    Of several, the first with a value is taken. Segments and their words have the same paths.
    The fields of a row's first alternative count as its own. The defaults are the usual names.
    """

    rows: str = ""
    """How the path to the list of segments or words ends."""
    mark: str = ""
    """A field that tells this vendor's files, in the rows or beside their list."""
    text: str = (
        "punctuatedword word text content transcript displaytext display sentence utterance body"
    )
    start: str = (
        "start starttime startms starttimems startseconds startoffset begin begintime from offset "
        "timestamp.0 timestamp time"
    )
    end: str = "end endtime endms endtimems endseconds endoffset stop to timestamp.1"
    duration: str = "duration durationms dur"
    speaker: str = "speakername speaker.name speaker speakerlabel speakerid"
    channel: str = "channel channellabel channelindex"
    confidence: str = "probability confidence score conf p"
    words: str = "words result"
    per_second: int | None = 1
    """The unit of its times. None leaves that to the pace of the speech."""
    relative: bool = False
    """Whether a word's time counts from the start of its segment."""
    cumulative: bool = False
    """Whether a row with speakers may hold all the earlier words again."""


# fmt: off
VENDORS = {
    "AWS Transcribe, by channel": Vendor("channellabels.channels", "items", words="items"),
    "AWS Transcribe": Vendor("results.items", "transcripts"),
    "AWS Transcribe, text alone": Vendor("results.transcripts", "transcript"),
    "AWS Call Analytics": Vendor(
        "transcript", "beginoffsetmillis", start="beginoffsetmillis", end="endoffsetmillis",
        speaker="participantrole participantid", words="items", per_second=1000,
    ),
    "AssemblyAI": Vendor("words", "audiourl acousticmodel", per_second=1000),
    "Azure, batch": Vendor(
        "recognizedphrases", "offsetinticks combinedrecognizedphrases", start="offsetinticks",
        duration="durationinticks", words="displaywords words", per_second=10_000_000,
    ),
    "Azure, fast": Vendor(
        "phrases", "combinedphrases", start="offsetmilliseconds offset",
        duration="durationmilliseconds duration", per_second=1000,
    ),
    "Azure, real time": Vendor(".", "recognitionstatus", per_second=10_000_000),
    "Deepgram": Vendor("results.channels", "alternatives", channel="#"),
    "ElevenLabs, by channel": Vendor("transcripts", "words.0.logprob", text="text"),
    "IBM Watson": Vendor(
        "results", "timestamps.0.2", "0 transcript", "1 from", "2", words="timestamps"
    ),
    "Google": Vendor(
        "results speechtranscriptions", "alternatives.0.transcript alternatives.0.words",
        end="endtime endoffset resultendtime resultendoffset", speaker="speakerlabel speakertag",
        channel="channeltag", cumulative=True,
    ),
    "Rev.ai, vosk-transcriber": Vendor(
        "monologues", "elements terms", "value text", "ts start", "endts end",
        words="elements terms",
    ),
    "Recall.ai": Vendor(
        ".", "words.0.starttimestamp", start="starttimestamp.relative",
        end="endtimestamp.relative", speaker="participant.name",
    ),
    "Speechmatics": Vendor("results", "alternatives.0.content"),
    "Vosk": Vendor(".", "result.0.word"),
    "whisper.cpp": Vendor(
        "transcription", "offsets systeminfo", start="offsets.from", end="offsets.to",
        words="tokens", per_second=1000,
    ),
    "YouTube json3": Vendor(
        "events", "tstartms", "utf8", "tstartms toffsetms", duration="ddurationms", words="segs",
        per_second=1000, relative=True,
    ),
}
# fmt: on
ANY_OTHER = Vendor(per_second=None)
