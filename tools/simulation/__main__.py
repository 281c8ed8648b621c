"""``python -m tools.simulation FOLDER`` writes the simulated samples again."""

from pathlib import Path

import typer

from tools.simulation.season import sample_files


def write_samples(folder: Path) -> None:
    """Write the simulated sample histories into FOLDER."""
    for name, text in sample_files().items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    typer.run(write_samples)
