package dev.ferry.intake.readers.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The number format of each cell style. */
final class Styles {
  static final Styles NONE = new Styles(List.of());

  /** Excel's own limit is 65,490. */
  private static final int MAX_STYLES = 1 << 18;

  private final List<NumberStyle> styles;

  private Styles(List<NumberStyle> styles) {
    this.styles = styles;
  }

  static Styles read(Xml xml) throws IOException {
    Map<Integer, NumberStyle> formats = new HashMap<>();
    List<NumberStyle> styles = new ArrayList<>();
    while (xml.nextElement()) {
      String list = xml.name();
      while ((list.equals("numFmts") || list.equals("cellXfs")) && xml.nextChild()) {
        int id = xml.number("numFmtId", 0);
        if (list.equals("numFmts")) {
          formats.put(id, NumberStyle.of(xml.attribute("formatCode")));
        } else {
          styles.add(formats.computeIfAbsent(id, NumberStyle::builtIn));
        }
        if (formats.size() + styles.size() > MAX_STYLES) {
          throw WorkbookException.damaged("it has more styles than Excel allows");
        }
        xml.skip();
      }
    }
    return new Styles(styles);
  }

  NumberStyle get(int index) {
    return index >= 0 && index < styles.size() ? styles.get(index) : NumberStyle.PLAIN;
  }
}
