"""Turns the API's list of runs, on standard input, into a line for each."""

import json
import sys

for run in json.load(sys.stdin):
    print(run["id"], run["run"], run["status"], run["rows"])
