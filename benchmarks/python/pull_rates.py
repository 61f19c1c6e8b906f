"""CASE REPORT SECONDS: a pull's rates, from its report and a file of wall, user and system time."""

import json
import sys
from datetime import datetime
from pathlib import Path


def main(case, report_file, seconds_file):
    report = json.loads(Path(report_file).read_text())
    wall, user, system = map(float, Path(seconds_file).read_text().split())
    received = datetime.fromisoformat(report["receivedAt"])
    decided = datetime.fromisoformat(report["decidedAt"])
    rows = report["rows"]

    def rate(seconds):
        return f"{seconds:.1f} s, {rows / seconds:,.0f} rows/s"

    print(f"{case}: {report['status']}, {rows} rows")
    print(f"  first request to decision: {rate((decided - received).total_seconds())}")
    print(f"  whole command: {rate(wall)}, {user + system:.1f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
