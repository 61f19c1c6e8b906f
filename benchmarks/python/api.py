"""RECORDS.jsonl COUNT FOLDER: serves the records as a paged API.

The pages are written to the folder first, so that serving one only copies a file.
"""

import json
import math
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path

PAGE_SIZE = 5000


def write_pages(records, count, folder):
    folder.mkdir()
    last = math.ceil(count / PAGE_SIZE)
    for page in range(1, last + 1):
        data = ",".join(line.rstrip() for line in islice(records, PAGE_SIZE))
        link = json.dumps(f"/{page + 1}" if page < last else None)
        body = f'{{"total": {count}, "next": {link}, "data": [{data}]}}'
        (folder / str(page)).write_text(body, encoding="utf-8")


def main(source, count, folder):
    with open(source, encoding="utf-8") as records:
        write_pages(records, int(count), Path(folder))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"ready at http://127.0.0.1:{server.server_port}/1", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
