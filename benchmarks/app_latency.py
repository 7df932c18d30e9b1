"""How quickly the app answers, and how much it sends, through a real pseudo-terminal.

    python benchmarks/app_latency.py CORPUS [--documents 100000] [--size 200x50]

The corpus is repeated up to that many documents. A time runs from writing a key (or starting the
process) to reading the text that shows its effect.
"""

import argparse
import fcntl
import json
import os
import pty
import re
import select
import signal
import statistics
import struct
import sys
import tempfile
import termios
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import summarizer

_CONTROLS = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")
_CURSOR, _TABLE = "▌", "Purity"


class Terminal:
    def __init__(self, arguments: list[str], size: str, state: Path) -> None:
        columns, rows = map(int, size.split("x"))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment |= {"LC_ALL": "C.UTF-8", "XDG_STATE_HOME": str(state)}
        command = str(Path(sys.executable).with_name("gistmap"))
        self.started, self.received, self._unread = time.perf_counter(), 0, b""
        self._pid, self._pty = pty.fork()
        if not self._pid:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
            os.execve(command, [command, *arguments], environment)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._pty)

    def _read(self, patience: float) -> bool:
        if not select.select([self._pty], [], [], max(0, patience))[0]:
            return False
        data = os.read(self._pty, 1 << 16)
        self.received, self._unread = self.received + len(data), self._unread + data
        return True

    def shows(self, pattern: str) -> bool:
        text = _CONTROLS.sub(b"", self._unread).decode(errors="replace")
        return bool(re.search(pattern, text))

    def wait_for(self, pattern: str, patience: float = 600) -> float:
        """Seconds from the start of the process until the pattern was sent."""
        arrived = time.perf_counter()
        while not self.shows(pattern):
            if not self._read(patience):
                raise TimeoutError(f"the app never showed {pattern!r}")
            arrived = time.perf_counter()
        return arrived - self.started

    def listen(self, seconds: float) -> int:
        """Bytes sent in that time."""
        before, end = self.received, time.perf_counter() + seconds
        while time.perf_counter() < end:
            self._read(end - time.perf_counter())
        return self.received - before

    def settle(self, quiet: float = 0.15) -> None:
        while self._read(quiet):
            pass

    def press(self, keys: str, pattern: str) -> float:
        self._unread, sent = b"", time.perf_counter() - self.started
        os.write(self._pty, keys.encode())
        return self.wait_for(pattern, 60) - sent


def repeated(source: str, documents: int, target: Path) -> list[str]:
    """Write the larger corpus, and return some words to search it for."""
    corpus = summarizer.read(source)
    with target.open("w", encoding="utf-8") as stream:
        for number, row in enumerate(islice(cycle(range(len(corpus))), documents)):
            record = {"id": f"doc-{number}", "text": f"{corpus.texts[row]} {number}"}
            record |= {
                n: corpus.metadata[n][row] for n in ("label", "date") if n in corpus.metadata
            }
            stream.write(json.dumps(record) + "\n")
    totals = Counter(dict(zip(corpus.words, corpus.counts.sum(0).tolist(), strict=True)))
    return [word for word, _ in totals.most_common(1000) if word.isalpha() and len(word) > 4][::20]


def report(name: str, seconds: list[float]) -> None:
    if not seconds:
        print(f"{name:<36} not measured: it was over too soon")
        return
    ordered = sorted(seconds)
    p95 = ordered[min(len(ordered) - 1, int(0.95 * len(ordered)))]
    median = statistics.median(seconds)
    print(f"{name:<36} median {median * 1e3:6.0f} ms   p95 {p95 * 1e3:6.0f} ms   n={len(seconds)}")


def presses(terminal: Terminal, steps: list[tuple[str, str]], rounds: int) -> list[float]:
    times = []
    for keys, pattern in steps * rounds:
        terminal.settle()
        times.append(terminal.press(keys, pattern))
    return times


def starting(size: str, state: Path) -> None:
    paints, tables = [], []
    for _ in range(6):
        with Terminal(["--demo"], size, state) as terminal:
            paints.append(terminal.wait_for("gistmap"))
            tables.append(terminal.wait_for(_TABLE))
    report("first paint", paints[1:])  # the first run may compile
    report("--demo to the table", tables[1:])


def training(corpus: Path, project: Path, size: str, state: Path) -> None:
    with Terminal([str(corpus)], size, state / "watched") as terminal:
        terminal.wait_for("gistmap")
        terminal.listen(0.3)  # the rest of the first paint
        seconds = []
        while not terminal.shows(_TABLE):
            seconds.append(terminal.listen(1))
        rates = [sent / 1e3 for sent in seconds[:-1]] or [0]  # the last second draws the table
        sent = f"mean {statistics.mean(rates):.1f} KB/s, busiest second {max(rates):.1f} KB"
        print(f"{'sent while training':<36} {sent}, over {len(rates)} s")
        terminal.press("\x13", "Save the project")
        terminal.press(f"\x15{project}\r", "Saved")
    with Terminal([str(corpus)], size, state / "pressed") as terminal:
        terminal.wait_for("gistmap")
        terminal.listen(0.1)
        times = []
        while not terminal.shows(_TABLE):
            # The end of training closes the help, so the next key may open it or close it.
            times.append(terminal.press("?", "─ Help|gistmap"))
            terminal.listen(0.1)
        report("help opens or closes, training", times[:-1])


def browsing(project: Path, words: list[str], size: str, state: Path) -> None:
    opens = []
    for _ in range(3):
        with Terminal([str(project)], size, state) as terminal:
            opens.append(terminal.wait_for(_TABLE))
    report("process start to a project's table", opens)
    moves = [("j", _CURSOR)] * 3 + [("k", _CURSOR)] * 3
    with Terminal([str(project)], size, state) as terminal:
        terminal.wait_for(_TABLE)
        terminal.settle(2)
        print(f"{'sent while idle':<36} {terminal.listen(5)} bytes in 5 s")
        terminal.press("G", _CURSOR)
        terminal.press("g", _CURSOR)
        report("table key, idle", presses(terminal, moves, 7))
        there_and_back = [("\r", r"▌ \S*doc-"), ("\x1b", _TABLE)]
        report("Enter or Esc, idle", presses(terminal, there_and_back, 10))
        terminal.press("d", "all documents")
        scrolls = [("j", _CURSOR), ("\x1b[6~", "doc-"), ("G", "doc-"), ("g", "doc-")]
        report("list of all documents key, idle", presses(terminal, scrolls, 10))
        terminal.press("\x1b", _TABLE)
        terminal.press("S", "type to search")
        times = []
        for word in words:
            terminal.settle()
            times.append(terminal.press(f"\x1b[200~{word}\x1b[201~", "doc-"))
            terminal.settle()
            terminal.press("\x15", "Type words")
        report("search", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--size", default="80x24")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpus, project = folder / "corpus.jsonl", folder / "corpus.gistmap"
        words = repeated(arguments.corpus, arguments.documents, corpus)
        megabytes = corpus.stat().st_size / 1e6
        print(f"{arguments.documents:,} documents, {megabytes:.0f} MB, {arguments.size}")
        starting(arguments.size, folder)
        training(corpus, project, arguments.size, folder)
        browsing(project, words, arguments.size, folder)


if __name__ == "__main__":
    main()
