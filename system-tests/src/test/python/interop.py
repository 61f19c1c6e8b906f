"""Uses a running pipeline through Confluent's Python client alone; .ci/interop runs it.

Arguments: the bootstrap server and the registry's URL.
"""

import json
import random
import subprocess
import sys
import unittest
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from confluent_kafka import OFFSET_BEGINNING, Consumer, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

ROOT = Path(__file__).resolve().parents[4]
EXAMPLE = ROOT / "examples/python-producer"
sys.path.insert(0, str(EXAMPLE))
from send_csv import await_report, watch_reports

BOOTSTRAP, REGISTRY_URL = sys.argv[1:]
KAFKA = {"bootstrap.servers": BOOTSTRAP}
REGISTRY = SchemaRegistryClient({"url": REGISTRY_URL})
EVENTS = "ferry.events"
ROWS = 500

PUBLISHED_SCHEMA = (ROOT / "schemas/src/main/resources/dev/ferry/event.avsc").read_text()
PAYMENT = {
    "type": "record",
    "name": "Payment",
    "fields": [
        {"name": "payment_id", "type": "string"},
        {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
        {"name": "paid_on", "type": {"type": "int", "logicalType": "date"}},
    ],
}


def schema_with_typed_rows():
    schema = json.loads(PUBLISHED_SCHEMA)
    next(field for field in schema["fields"] if field["name"] == "row")["type"] = ["null", PAYMENT]
    return json.dumps(schema)


def avro(schema, subject):
    serializer = AvroSerializer(REGISTRY, schema, conf={"subject.name.strategy": lambda *_: subject})
    return lambda event: serializer(event, SerializationContext(EVENTS, MessageField.VALUE))


def payments(run):
    return [
        {"payment_id": f"{run}-é{n}", "amount": Decimal(n) / 4, "paid_on": date(2026, 1, 1) + timedelta(n)}
        for n in range(1, ROWS + 1)
    ]


def as_text(row):
    return {name: str(value) for name, value in row.items()}


def published(run):
    """The rows of a run, as a plain consumer of the output topic decodes them."""
    topic = "ferry.accepted.payments"
    decode = AvroDeserializer(REGISTRY)
    consumer = Consumer({**KAFKA, "group.id": "interop", "enable.partition.eof": True})
    consumer.assign([TopicPartition(topic, 0, OFFSET_BEGINNING)])
    rows = []
    while not (record := consumer.poll(120)).error():
        if dict(record.headers())["ferry.origin"].decode().startswith(run + ":"):
            rows.append(decode(record.value(), SerializationContext(topic, MessageField.VALUE)))
    consumer.close()
    return rows


class Interop(unittest.TestCase):
    def test_json_events(self):
        self.send_in_disorder("json", json.dumps, as_text)

    def test_avro_events_in_the_published_schema(self):
        self.send_in_disorder("maps", avro(PUBLISHED_SCHEMA, "maps"), as_text)

    def test_avro_events_with_typed_rows(self):
        self.send_in_disorder("typed", avro(schema_with_typed_rows(), "typed"), dict)

    def send_in_disorder(self, run, encode, shape):
        attempt = {"feed": "payments", "run": run, "attempt": "1"}
        rows = payments(run)
        events = [{"seq": n, "row": shape(row)} for n, row in enumerate(rows, 1)]
        shuffle = random.Random(3)
        events += shuffle.sample(events, ROWS // 5)
        shuffle.shuffle(events)
        manifest = {"rows": ROWS, "totals": {"amount": str(sum(row["amount"] for row in rows))}}

        reports = watch_reports(KAFKA, "ferry")
        self.addCleanup(reports.close)
        producer = Producer(KAFKA)
        producer.produce(EVENTS, encode({**attempt, "manifest": manifest}))
        producer.flush()
        for event in events:
            producer.produce(EVENTS, encode({**attempt, **event}), key=str(shuffle.random()))
        self.assertEqual(producer.flush(120), 0)

        report = await_report(reports, attempt, 120)
        self.assertEqual((report["status"], report["rows"]), ("accepted", ROWS), report)
        self.assertEqual(published(run), rows)

    def test_the_example_publishes_its_file_once(self):
        command = [sys.executable, EXAMPLE / "send_csv.py", "payments", EXAMPLE / "payments.csv"]
        first, second = (
            json.loads(subprocess.check_output([*command, "--bootstrap", BOOTSTRAP])) for _ in range(2)
        )
        self.assertEqual((first["status"], second["status"]), ("accepted", "duplicate"))
        self.assertEqual([row["payment_id"] for row in published(first["run"])], ["P-3", "P-4"])


unittest.main(argv=sys.argv[:1], verbosity=2)
