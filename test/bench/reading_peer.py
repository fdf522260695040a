"""Reads a table with pandas, and numbers its subjects and its distinct pairs. It checks nothing."""

import sys

import pandas as pd

path = sys.argv[1]
table = pd.read_stata(path) if path.endswith(".dta") else pd.read_csv(path, dtype={"sid": str})
pair = table.groupby([name for name in table if name.startswith(("prob", "prize"))]).ngroup()
print(pd.factorize(table["sid"])[1].size, pair.max() + 1)
