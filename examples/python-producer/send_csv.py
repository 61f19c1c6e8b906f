#!/usr/bin/env python3
"""Sends a CSV file to Ferry as one run of events, and prints the run's report.

The run ID comes from the file's content unless one is given, so this can be killed at any point
and started again: the run is published once. Exits with 0 if the run is accepted or a duplicate,
1 if it is not, and 3 if its outcome is not yet known.
"""

import argparse
import csv
import hashlib
import io
import itertools
import json
import sys
import time
from pathlib import Path

from confluent_kafka import Consumer, KafkaException, Producer, TopicPartition

ROWS_PER_EVENT = 200


def events(content):
    """The rows as text, many to an event, and then the manifest that counts them."""
    rows = filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), strict=True))
    columns = next(rows, [])
    sent = 0
    while batch := list(itertools.islice(rows, ROWS_PER_EVENT)):
        yield {"seq": sent + 1, "columns": columns, "rows": batch}
        sent += len(batch)
    yield {"manifest": {"rows": sent}}


def send(config, topic, attempt, content):
    failures = []
    producer = Producer({**config, "enable.idempotence": True, "compression.type": "lz4"})
    for event in events(content):
        while len(producer) > 100:
            producer.poll(0.1)
        producer.produce(
            topic,
            key=attempt["feed"],  # Any key works; this one keeps the feed's runs in order.
            value=json.dumps({**attempt, **event}),
            on_delivery=lambda failure, _: failure and failures.append(failure),
        )
    producer.flush()
    if failures:
        raise KafkaException(failures[0])


def watch_reports(config, prefix):
    """A consumer of the reports that are written from now on."""
    consumer = Consumer({**config, "group.id": f"{prefix}.unused", "enable.auto.commit": False})
    ends = []
    for topic in (f"{prefix}.runs", f"{prefix}.rejected"):
        for partition in consumer.list_topics(topic, timeout=30).topics[topic].partitions:
            _, end = consumer.get_watermark_offsets(TopicPartition(topic, partition), timeout=30)
            ends.append(TopicPartition(topic, partition, end))
    consumer.assign(ends)
    return consumer


def await_report(consumer, attempt, seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        record = consumer.poll(0.5)
        if record is None or record.error():
            continue
        report = json.loads(record.value())
        # The ledger's copy of a rejection has no diagnostics; the rejection topic's has.
        abridged = report["status"] == "rejected" and record.topic().endswith(".runs")
        if not abridged and all(report[key] == value for key, value in attempt.items()):
            return report
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feed")
    parser.add_argument("file", type=Path)
    parser.add_argument("--bootstrap", default="127.0.0.1:9092")
    parser.add_argument("--prefix", default="ferry")
    parser.add_argument("--run-id", help="from the data, such as its date; never from the clock")
    parser.add_argument("--attempt", default="1", help="raise it to send a rejected run again")
    parser.add_argument("--timeout", type=float, default=300, help="seconds to wait for the report")
    args = parser.parse_args()

    content = args.file.read_bytes()
    run = args.run_id or hashlib.sha256(content).hexdigest()[:32]
    attempt = {"feed": args.feed, "run": run, "attempt": args.attempt}
    config = {"bootstrap.servers": args.bootstrap}

    reports = watch_reports(config, args.prefix)
    try:
        send(config, f"{args.prefix}.events", attempt, content)
        report = await_report(reports, attempt, args.timeout)
    finally:
        reports.close()
    if report is None:
        print(f"run {run} is sent, but has no report; if it was rejected before, raise --attempt", file=sys.stderr)
        return 3
    print(json.dumps(report))
    return 0 if report["status"] in ("accepted", "duplicate") else 1


if __name__ == "__main__":
    sys.exit(main())
