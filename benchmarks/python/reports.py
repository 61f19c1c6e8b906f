"""COUNT: prints made-up reports of 40 feeds, a tenth of them rejected, as FEED<tab>REPORT."""

import hashlib
import json
import sys
from datetime import datetime, timedelta


def report(n):
    received = datetime(2026, 1, 1) + timedelta(minutes=n)
    digest = hashlib.sha256(str(n).encode()).hexdigest()
    rejected = n % 10 == 3
    counts = [{"code": "required", "field": "title", "count": 1}] if rejected else []
    return {
        "feed": f"feed{n % 40}",
        "feedVersion": "9c1f04ab",
        "run": f"run-{n}",
        "attempt": digest[:16],
        "status": "rejected" if rejected else "accepted",
        "rows": 2000 + n % 97,
        "parts": [{"name": f"export-{n}.csv", "rows": 2000, "bytes": 181022, "sha256": digest}],
        "diagnosticCount": len(counts),
        "counts": counts,
        "diagnostics": [],
        "notes": [],
        "origin": "file",
        "digest": digest,
        "receivedAt": received.isoformat() + "Z",
        "decidedAt": (received + timedelta(seconds=1)).isoformat() + "Z",
    }


if __name__ == "__main__":
    for each in map(report, range(int(sys.argv[1]))):
        print(each["feed"], json.dumps(each), sep="\t")
