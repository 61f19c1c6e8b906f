"""ORDERS.csv OUT ROWS: writes the first orders as .jsonl, .json or .xlsx, by the name of OUT."""

import csv
import json
import sys
from datetime import date
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

NUMBERS = {"customer_id", "quantity", "unit_price"}
BOOLEAN = "gift"
DATE = "order_date"
DAY_ZERO = date(1899, 12, 30)

# No more of a workbook than Ferry reads. Style 1 shows a number as a date.
WORKBOOK = {
    "_rels/.rels": """<Relationships>
        <Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/>
      </Relationships>""",
    "xl/workbook.xml": """<workbook xmlns:r="r">
        <sheets><sheet name="Orders" r:id="a"/></sheets>
      </workbook>""",
    "xl/_rels/workbook.xml.rels": """<Relationships>
        <Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/>
        <Relationship Id="b" Type="x/sharedStrings" Target="strings.xml"/>
        <Relationship Id="c" Type="x/styles" Target="styles.xml"/>
      </Relationships>""",
    "xl/styles.xml": """<styleSheet>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>
      </styleSheet>""",
}


def json_object(header, row):
    def member(name, text):
        bare = name in NUMBERS or name == BOOLEAN
        return f'"{name}":{text if bare else json.dumps(text, ensure_ascii=False)}'

    return "{" + ",".join(map(member, header, row)) + "}"


def write_json_lines(path, header, rows):
    with open(path, "w", encoding="utf-8") as out:
        out.writelines(json_object(header, row) + "\n" for row in rows)


def write_json_array(path, header, rows):
    with open(path, "w", encoding="utf-8") as out:
        out.write("[")
        for n, row in enumerate(rows):
            out.write((",\n" if n else "") + json_object(header, row))
        out.write("]")


def cell(name, text, strings):
    """A cell's attributes and value. Text joins the shared strings, as it does in Excel."""
    if name in NUMBERS:
        return "", text
    if name == BOOLEAN:
        return ' t="b"', int(text == "true")
    if name == DATE:
        return ' s="1"', (date.fromisoformat(text) - DAY_ZERO).days
    return ' t="s"', strings.setdefault(text, len(strings))


def sheet_row(number, cells):
    xml = "".join(
        f'<c r="{chr(ord("A") + column)}{number}"{attributes}><v>{value}</v></c>'
        for column, (attributes, value) in enumerate(cells)
    )
    return f'<row r="{number}">{xml}</row>'.encode()


def write_workbook(path, header, rows):
    strings = {}
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name, xml in WORKBOOK.items():
            book.writestr(name, xml)
        with book.open("xl/sheet.xml", "w") as sheet:
            sheet.write(b"<worksheet><sheetData>")
            sheet.write(sheet_row(1, (cell(None, label, strings) for label in header)))
            for number, row in enumerate(rows, 2):
                cells = (cell(name, text, strings) for name, text in zip(header, row))
                sheet.write(sheet_row(number, cells))
            sheet.write(b"</sheetData></worksheet>")
        items = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
        book.writestr("xl/strings.xml", f"<sst>{items}</sst>")


def main(source, target, count):
    writers = {".jsonl": write_json_lines, ".json": write_json_array, ".xlsx": write_workbook}
    with open(source, encoding="utf-8", newline="") as text:
        rows = csv.reader(text)
        writers[Path(target).suffix](target, next(rows), islice(rows, int(count)))


if __name__ == "__main__":
    main(*sys.argv[1:])
