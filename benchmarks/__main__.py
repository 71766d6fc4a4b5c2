"""`python -m benchmarks [NAME...]` runs each `bench_NAME.py` and prints a Markdown table."""

import importlib
import sys
from pathlib import Path

import benchmarks.site  # noqa: F401

VERDICTS = {True: "yes", False: "no", None: ""}


def main(names: list[str]) -> None:
    known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark named {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for name in names or known:
        for figure in importlib.import_module(f"benchmarks.bench_{name}").figures():
            cells = [figure.work, figure.measured, figure.target, VERDICTS[figure.met]]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
