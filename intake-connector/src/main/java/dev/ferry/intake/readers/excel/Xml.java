package dev.ferry.intake.readers.excel;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.sr.StreamScanner;
import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.util.SymbolTable;
import dev.ferry.wire.Limits;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** A cursor over one XML file of a workbook. Names are matched in any namespace. */
final class Xml implements Closeable {
  private static final XMLInputFactory FACTORY = factory();

  // The parser limits the length of text, but not of names, and keeps every name that it meets.
  private static final int MAX_NAMES = 10_000;
  private static final int MAX_HELD_BYTES = 4 << 20;

  private final String entry;
  private final InputStream in;
  private final XMLStreamReader reader;
  private final SymbolTable names;
  private int knownNames;
  private int heldBytes;

  Xml(String entry, InputStream in) throws IOException {
    this.entry = entry;
    this.in = in;
    try {
      reader = FACTORY.createXMLStreamReader(metered(in));
      names = ((StreamScanner) reader).getConfig().getSymbols();
    } catch (XMLStreamException e) {
      throw explain(entry, e);
    }
  }

  /** Moves to the next element at any depth; false at the end of the file. */
  boolean nextElement() throws IOException {
    int event = next();
    while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_DOCUMENT) {
      event = next();
    }
    return event == XMLStreamConstants.START_ELEMENT;
  }

  /** Moves to the next child, given that the last was read to its end; false if there is none. */
  boolean nextChild() throws IOException {
    int event = next();
    while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT) {
      event = next();
    }
    return event == XMLStreamConstants.START_ELEMENT;
  }

  String name() {
    return reader.getLocalName();
  }

  /** The attribute's value, or an empty string. */
  String attribute(String name) {
    for (int i = reader.getAttributeCount() - 1; i >= 0; i--) {
      if (reader.getAttributeLocalName(i).equals(name)) {
        return reader.getAttributeValue(i);
      }
    }
    return "";
  }

  int number(String attribute, int absent) throws WorkbookException {
    String value = attribute(attribute);
    try {
      return value.isEmpty() ? absent : Integer.parseInt(value);
    } catch (NumberFormatException _) {
      throw WorkbookException.damaged("an attribute in " + entry + " is not a number");
    }
  }

  /** Reads the current element to its end. */
  void skip() throws IOException {
    while (nextChild()) {
      skip();
    }
  }

  /** Reads the current element to its end, and appends its own text. */
  void appendText(CellText text) throws IOException {
    for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        skip();
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
      }
    }
  }

  /** Appends the runs of a rich string, without its phonetic guide. */
  void appendRichText(CellText text) throws IOException {
    while (nextChild()) {
      switch (name()) {
        case "t" -> appendText(text);
        case "r" -> appendRichText(text);
        default -> skip();
      }
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int next() throws IOException {
    try {
      int held = heldBytes;
      int event = reader.next();
      if (names.size() == knownNames) {
        heldBytes = held;
      }
      knownNames = names.size();
      if (event == XMLStreamConstants.DTD) {
        throw new WorkbookException("the workbook declares XML entities, which are refused");
      }
      return event;
    } catch (XMLStreamException e) {
      throw explain(entry, e);
    }
  }

  private InputStream metered(InputStream xml) {
    return new FilterInputStream(xml) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        heldBytes += read;
        if (heldBytes > MAX_HELD_BYTES || knownNames > MAX_NAMES) {
          throw notValid(entry);
        }
        return read;
      }
    };
  }

  private static WorkbookException notValid(String entry) {
    return WorkbookException.damaged(entry + " is not valid XML, or is over a limit");
  }

  private static IOException explain(String entry, XMLStreamException fault) {
    // The parser's own messages quote the text.
    return fault.getCause() instanceof IOException cause
            && !(cause instanceof CharConversionException)
        ? cause
        : notValid(entry);
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.NESTING);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, 100);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.ROW_BYTES);
    return factory;
  }
}
