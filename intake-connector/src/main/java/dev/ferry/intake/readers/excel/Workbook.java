package dev.ferry.intake.readers.excel;

import dev.ferry.report.Diagnostic;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An .xlsx file: its sheets, and the strings and styles that their cells refer to. */
public final class Workbook {
  private static final int MAX_LINKS = 10_000;

  /** The files in the workbook's archive. */
  public interface Entries {
    /** The entry's bytes, or null if there is no such entry. */
    @Nullable InputStream open(String name) throws IOException;
  }

  public record Sheet(String name, boolean hidden, String entry) {}

  private record Link(String id, String type, String entry) {}

  private final Entries entries;
  private final List<Sheet> sheets = new ArrayList<>();
  private SharedStrings strings = SharedStrings.NONE;
  private Styles styles = Styles.NONE;
  private boolean from1904;

  public Workbook(Entries entries) throws IOException {
    this.entries = entries;
    String main =
        linksOf("").stream()
            .filter(link -> link.type().equals("officeDocument") && link.entry().endsWith(".xml"))
            .map(Link::entry)
            .findFirst()
            .orElseThrow(Workbook::notXlsx);
    List<Link> links = linksOf(main);
    readSheets(main, links);
    for (Link link : links) {
      if (link.type().equals("sharedStrings") && strings == SharedStrings.NONE) {
        readStrings(link.entry());
      } else if (link.type().equals("styles") && styles == Styles.NONE) {
        try (Xml xml = open(link.entry())) {
          styles = Styles.read(xml);
        }
      }
    }
  }

  /** The worksheets, in the order of their tabs. */
  public List<Sheet> sheets() {
    return sheets;
  }

  public SheetCursor open(Sheet sheet) throws IOException {
    return new SheetCursor(open(sheet.entry()), strings, styles, new NumberCells(from1904));
  }

  private Xml open(String entry) throws IOException {
    InputStream in = entries.open(entry);
    if (in == null) {
      throw WorkbookException.damaged("it lacks " + entry);
    }
    return new Xml(entry, in);
  }

  private void readStrings(String entry) throws IOException {
    // Writers of inline strings may link to a table that they never write.
    InputStream in = entries.open(entry);
    if (in != null) {
      try (Xml xml = new Xml(entry, in)) {
        strings = SharedStrings.read(xml);
      }
    }
  }

  private void readSheets(String main, List<Link> links) throws IOException {
    Map<String, String> worksheets = new HashMap<>();
    links.stream()
        .filter(link -> link.type().equals("worksheet"))
        .forEach(link -> worksheets.put(link.id(), link.entry()));
    try (Xml xml = open(main)) {
      while (xml.nextElement()) {
        if (xml.name().equals("workbookPr")) {
          from1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
        }
        String entry = xml.name().equals("sheet") ? worksheets.remove(xml.attribute("id")) : null;
        if (entry != null) {
          boolean hidden = Set.of("hidden", "veryHidden").contains(xml.attribute("state"));
          sheets.add(new Sheet(brief(xml.attribute("name")), hidden, entry));
        }
      }
    }
    if (sheets.isEmpty()) {
      throw notXlsx();
    }
  }

  /** What an entry, or with an empty name the archive, refers to. */
  private List<Link> linksOf(String entry) throws IOException {
    String folder = entry.substring(0, entry.lastIndexOf('/') + 1);
    String list = folder + "_rels/" + entry.substring(folder.length()) + ".rels";
    InputStream in = entries.open(list);
    if (in == null) {
      throw notXlsx();
    }
    List<Link> links = new ArrayList<>();
    try (Xml xml = new Xml(list, in)) {
      while (xml.nextElement()) {
        String type = brief(xml.attribute("Type"));
        String target = brief(xml.attribute("Target")).replaceFirst("^\\./", "");
        links.add(
            new Link(
                brief(xml.attribute("Id")),
                type.substring(type.lastIndexOf('/') + 1),
                target.startsWith("/") ? target.substring(1) : folder + target));
        if (links.size() > MAX_LINKS) {
          throw new WorkbookException("the workbook has more than " + MAX_LINKS + " parts");
        }
      }
    }
    return links;
  }

  private static String brief(String name) {
    return Diagnostic.cut(name, Limits.NAME_LENGTH);
  }

  private static WorkbookException notXlsx() {
    return new WorkbookException(
        "the file is a zip archive, but no .xlsx workbook; save an .ods or .xlsb file as .xlsx,"
            + " and name an archive of parts .zip, with no archive inside it");
  }
}
