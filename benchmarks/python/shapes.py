"""SHAPE ROWS: writes feeds/SHAPE.yaml and the files of the folder SHAPE, and prints their rows."""

import json
import random
import sys

shape, size = sys.argv[1], int(sys.argv[2])
pick = random.Random(42)


def write(name, fields, rows):
    with open(f"{shape}/{name}.csv", "w", encoding="utf-8") as out:
        out.write(",".join(field["name"] for field in fields) + "\n")
        return sum(out.write(row + "\n") > 0 for row in rows)


def field(name, kind="string", **more):
    return {"name": name, "type": kind, **more}


def wide():
    """200 columns of four types, a fifth of them empty."""
    kinds = {
        "integer": lambda: str(pick.randrange(100_000)),
        "number": lambda: f"{pick.random() * 100:.3f}",
        "string": lambda: pick.choice(["north", "south", "unknown", "n/a"]),
        "date": lambda: f"2026-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}",
    }
    columns = (list(kinds) * 50)[1:]
    fields = [field("id", "integer")] + [field(f"c{i}", kind) for i, kind in enumerate(columns)]
    tails = [
        ",".join("" if pick.random() < 0.2 else kinds[kind]() for kind in columns)
        for _ in range(2_000)
    ]
    rows = (f"{i},{pick.choice(tails)}" for i in range(size // 10))
    return {"fields": fields, "primaryKey": "id"}, write("wide", fields, rows)


def text():
    """A paragraph in one of five scripts in each row."""
    scripts = [
        "Größe für Küche Straße déjà côté niño",
        "качество доставка размер цвет заказ склад",
        "品質 配送 サイズ 注文 倉庫 ありがとう",
        "गुणवत्ता वितरण आकार रंग आदेश गोदाम",
        "คุณภาพ จัดส่ง ขนาด สี คำสั่งซื้อ คลังสินค้า",
    ]
    fields = [field("id", "integer"), field("review", constraints={"maxLength": 1000})]
    rows = (
        f'{i},"{" ".join(pick.choices(scripts[i % 5].split(), k=100))}"' for i in range(size // 10)
    )
    return {"fields": fields, "primaryKey": "id"}, write("text", fields, rows)


def keys():
    """Orders and four lines of each, with composite primary and foreign keys."""
    key = [field("shop"), field("day", "date"), field("number", "integer")]
    names = [each["name"] for each in key]
    orders = key + [field("customer")]
    lines = key + [field("line", "integer"), field("amount", "decimal", precision=9, scale=2)]

    def order(i):
        return f"shop-{i % 97},2026-03-{1 + i % 28:02},{i}"

    rows = write("orders", orders, (f"{order(i)},C{i % 5003}" for i in range(size // 2)))
    rows += write("lines", lines, (f"{order(i // 4)},{i % 4},9.95" for i in range(size * 2)))
    reference = {"fields": names, "reference": {"resource": "orders", "fields": names}}
    return {
        "tables": [
            {"name": "orders", "files": "orders*", "fields": orders, "primaryKey": names},
            {
                "name": "lines",
                "files": "lines*",
                "fields": lines,
                "primaryKey": names + ["line"],
                "foreignKeys": [reference],
            },
        ]
    }, rows


def bad():
    """Every row has a wrong type, a missing value, a broken constraint and a repeated key."""
    fields = [
        field("id", "integer"),
        field("day", "date"),
        field("title", constraints={"required": True}),
        field("quantity", "integer", constraints={"maximum": 100}),
        field("remark"),
    ]
    rows = (f"{i % 1000},03/04/{2000 + i % 26},,{101 + i},{'so on ' * 18}" for i in range(size))
    return {"fields": fields, "primaryKey": "id"}, write("bad", fields, rows)


feed, written = {"wide": wide, "text": text, "keys": keys, "bad": bad}[shape]()
with open(f"feeds/{shape}.yaml", "w", encoding="utf-8") as definition:
    json.dump({"name": shape, **feed}, definition)
print(written)
