"""CPU time and anonymous memory over a run of edits, each with what the app then shows.

gistmap fit CORPUS --topics 500 -o many.gistmap
python benchmarks/edits.py many.gistmap [SEED_WORD ...]
"""

import sys
import time

import psutil

import summarizer

ROUNDS = 4


def timed(name, edit, *arguments):
    began = time.process_time()
    try:
        result = edit(*arguments)
    except summarizer.GistmapError as error:
        result, name = edit.__self__, f"{error}\n{name}"
    result.related(result.topics[0].id)
    result.topic_summary(result.topics[0].id)
    topics, memory = len(result.topics), psutil.Process().memory_info()
    seconds, anonymous = time.process_time() - began, memory.rss - getattr(memory, "shared", 0)
    print(f"{name:6} {seconds:6.2f} s {anonymous / 1e6:6.0f} MB {topics:5} topics", flush=True)
    return result


def main():
    project, *seeds = sys.argv[1:]
    result = timed("open", summarizer.load, project)
    for _ in range(ROUNDS):
        first, second, third = (topic.id for topic in result.topics[:3])
        result = timed("split", result.split, first)
        result = timed("merge", result.merge, second, third)
        result = timed("move", result.move, result.passages_of(second)[0], first)
    for seed in seeds:
        result = timed("seed", result.seed_topic, seed)
    result = timed("undo", result.undo)
    timed("redo", result.redo)


if __name__ == "__main__":
    main()
