package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a workbook from the XML of its rows. */
final class TestWorkbook {
  private final Map<String, String> entries = new LinkedHashMap<>();
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder links = new StringBuilder();
  private String properties = "";

  static String row(String... cells) {
    return "<row>" + String.join("", cells) + "</row>";
  }

  static String text(String text) {
    return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
  }

  TestWorkbook sheet(String name, String rows) {
    return sheet(name, "visible", rows);
  }

  TestWorkbook sheet(String name, String state, String rows) {
    sheets.append("<sheet name='%s' state='%s' r:id='%s'/>".formatted(name, state, name));
    return entry("worksheet", name, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
  }

  /** Gives style 1 this format: a built-in number, or a code. */
  TestWorkbook format(String format) {
    String id = format.matches("[1-9]\\d") ? format : "164";
    return entry(
        "styles",
        "styles",
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellXfs><xf/><xf numFmtId='%s'/></cellXfs></styleSheet>"
            .formatted(format, id));
  }

  TestWorkbook from1904() {
    properties = "<workbookPr date1904='1'/>";
    return this;
  }

  TestWorkbook entry(String type, String name, String xml) {
    links.append("<Relationship Id='%s' Type='x/%s' Target='%s.xml'/>".formatted(name, type, name));
    entries.put("xl/" + name + ".xml", xml);
    return this;
  }

  byte[] bytes() {
    entries.put("_rels/.rels", "<r><Relationship Type='x/officeDocument' Target='/xl/b.xml'/></r>");
    entries.put("xl/_rels/b.xml.rels", "<r>" + links + "</r>");
    entries.put("xl/b.xml", "<w xmlns:r='r'>" + properties + "<sheets>" + sheets + "</sheets></w>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        ZipEntry dated = new ZipEntry(entry.getKey());
        dated.setTime(0);
        zip.putNextEntry(dated);
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
