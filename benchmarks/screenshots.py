"""Make docs/images/*.svg by running the app on the demo.

python benchmarks/screenshots.py
"""

import asyncio
import os
import re
from pathlib import Path

import summarizer
from tui.app import Gistmap

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WIDTH = 110
PICTURES = {
    # The demo, the terminal's height, and the keys that lead to the screen.
    "topics": (summarizer.DEMO_INTERVIEWS, 20, "j j j"),
    "passages": (summarizer.DEMO_INTERVIEWS, 20, "j j j enter"),
    "chapters": (summarizer.DEMO_INTERVIEWS, 22, "j j j enter j enter tab k"),
    "compare": (summarizer.DEMO, 24, "c ["),
}


def save(app: Gistmap, name: str) -> None:
    svg = app.export_screenshot(title="gistmap")
    # The pictures must not fetch a font, and their spaces must survive any viewer.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "Fira Code, DejaVu Sans Mono, Menlo, monospace")
    (IMAGES / f"{name}.svg").write_text(
        svg.replace("<svg ", '<svg xml:space="preserve" ', 1), "utf-8"
    )


async def take(name: str, demo: Path, height: int, keys: str) -> None:
    app = Gistmap([str(demo)], summarizer.Settings())
    app.theme = "dark"
    async with app.run_test(size=(WIDTH, height)) as pilot:
        await app.at_rest()
        for key in keys.split():
            await pilot.press(key)
            await app.at_rest()
        save(app, name)
    if app.faults:
        raise app.faults[0]


async def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name, picture in PICTURES.items():
        await take(name, *picture)


if __name__ == "__main__":
    asyncio.run(main())
