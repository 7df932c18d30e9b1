import shutil
import subprocess
from pathlib import Path

import pytest

import summarizer
from summarizer.settings import options
from tui.commands.arguments import parse
from tui.commands.flags import flag
from tui.commands.parsers import COMMANDS


def test_every_setting_is_a_flag_in_the_help_and_the_manual(gistmap):
    manual = (Path(__file__).parents[3] / "docs" / "command-line.md").read_text("utf-8")
    shown = gistmap("--help").out
    assert [name for name in options() if flag(name) not in shown] == []
    assert [name for name in COMMANDS if f"gistmap {name}" not in manual] == []


def test_a_command_shows_only_the_groups_that_matter(gistmap):
    shown = gistmap("help", "read").out
    assert "--text-column" in shown
    assert "--topics" not in shown and "--ratio" not in shown


def test_flags_and_paths_mix_and_a_list_swallows_no_path():
    request = parse(["fit", "a", "--stop-words", "uh, um", "b", "--stop-words=er", "-", "--", "-c"])
    assert request.paths == ["a", "b", "-", "./-c"]
    assert request.options == {"stop_words": ("uh", "um", "er")}


def test_values_take_their_types():
    request = parse(["summarize", "--demo", "--no-lines", "--weights", "1,0,0,0,2", "--topics=3"])
    assert request.options == {"lines": False, "weights": (1, 0, 0, 0, 2), "topics": 3}
    assert request.sources == [summarizer.DEMO]


@pytest.mark.parametrize(
    ("text", "counts"), [("20:30:5", [20, 25, 30]), ("2:4", [2, 3, 4]), ("9,3", [9, 3])]
)
def test_sweeps(text, counts):
    assert parse(["evaluate", "a", "--sweep", text]).sweep == counts


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("summarise a", "Did you mean summarize?"),
        ("nowhere.txt", "nowhere.txt: no such file"),
        ("--topics 3 fit a", "The command comes first"),
        ("", "needs a terminal"),
        ("fit", "or try --demo"),
        ("fit a --demo", "not both"),
        ("fit a --topcis 3", "Did you mean --topics?"),
        ("fit a --topics many", "--topics must be a whole number from 1 up, not many"),
        ("fit a --topics 0", "--topics must be a whole number from 1 up"),
        ("fit a --topics", "expected one argument"),
        ("fit a --method lda", "default, paper"),
        ("fit a --ratio 0.2", "--ratio is an option of summarize"),
        ("summarize a --ratio nan", "--ratio must be a number from 0 to 1"),
        ("summarize a --ratio 0.2 --sentences 2", "not both"),
        ("summarize a --weights 1,2", "five numbers"),
        ("evaluate a --sweep 70:20:5", "such as 20:70:5"),
        ("evaluate a --sweep 0:9:0", "such as 20:70:5"),
        ("evaluate a --sweep 1:999999999999", "at most 1,000"),
        ("apply", "gistmap fit -o"),
        ("apply a.gistmap", "a file or a folder"),
        ("export a.gistmap", "-o report.html"),
        ("export a.gistmap b -o c.md", "b is one argument too many"),
    ],
)
def test_a_wrong_line_says_what_to_type(gistmap, line, message):
    outcome = gistmap(*line.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_an_unset_shell_variable_does_not_mean_this_folder(gistmap):
    assert "A path is empty" in gistmap("fit", "").err


def test_version(gistmap):
    name, number = gistmap("--version").out.split()
    assert name == "gistmap" and number[0].isdigit()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("words", "expected"),
    [("su", "summarize"), ("fit --stab", "--stability"), ("summarize --measure e", "entropy")],
)
def test_bash_completes(gistmap, words, expected):
    typed = f"COMP_WORDS=(gistmap {words}); COMP_CWORD={len(words.split())}"
    ask = f'{typed}; _shtab_gistmap; echo "${{COMPREPLY[@]}}"'
    script = f"{gistmap('--completion', 'bash').out}\n{ask}"
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True)
    assert done.stdout.split() == [expected]
