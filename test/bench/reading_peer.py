"""Reads a table, or a folder of them, with pandas, and numbers its subjects and its distinct pairs. It checks nothing."""

import sys
from pathlib import Path

import pandas as pd


def read(path):
    return pd.read_stata(path) if path.suffix == ".dta" else pd.read_csv(path, dtype={"sid": str})


given = Path(sys.argv[1])
table = pd.concat(map(read, given.iterdir())) if given.is_dir() else read(given)
pair = table.groupby([name for name in table if name.startswith(("prob", "prize"))]).ngroup()
print(pd.factorize(table["sid"])[1].size, pair.max() + 1)
