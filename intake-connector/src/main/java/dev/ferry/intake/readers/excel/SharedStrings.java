package dev.ferry.intake.readers.excel;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A workbook's table of strings. Cells refer to it in any order and it may hold most of the data,
 * so it is kept off the heap, in temporary files that are mapped into memory.
 */
final class SharedStrings {
  static final SharedStrings NONE =
      new SharedStrings(CharBuffer.allocate(0), IntBuffer.allocate(0));

  private final CharBuffer text;
  private final IntBuffer ends;

  private SharedStrings(CharBuffer text, IntBuffer ends) {
    this.text = text;
    this.ends = ends;
  }

  static SharedStrings read(Xml xml) throws IOException {
    try (Spill text = new Spill();
        Spill ends = new Spill()) {
      CellText string = new CellText();
      int end = 0;
      while (xml.nextElement()) {
        if (xml.name().equals("si")) {
          string.truncate(0);
          xml.appendRichText(string);
          string.unescape();
          for (int i = 0; i < string.length(); i++) {
            text.room().putChar(string.chars()[i]);
          }
          end += string.length();
          ends.room().putInt(end);
        }
      }
      return new SharedStrings(text.map().asCharBuffer(), ends.map().asIntBuffer());
    }
  }

  void copy(int index, CellText into) throws WorkbookException {
    if (index < 0 || index >= ends.limit()) {
      throw WorkbookException.damaged("a cell refers to a shared string that does not exist");
    }
    into.set(text, index == 0 ? 0 : ends.get(index - 1), ends.get(index));
  }

  /** A file that is written once, then mapped. The mapping outlives the file's name. */
  private static final class Spill implements Closeable {
    private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
    private final FileChannel file =
        FileChannel.open(
            Files.createTempFile("ferry-strings", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);

    Spill() throws IOException {}

    ByteBuffer room() throws IOException {
      if (!buffer.hasRemaining()) {
        drain();
      }
      return buffer;
    }

    ByteBuffer map() throws IOException {
      drain();
      return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
    }

    @Override
    public void close() throws IOException {
      file.close();
    }

    private void drain() throws IOException {
      buffer.flip();
      while (buffer.hasRemaining()) {
        file.write(buffer);
      }
      buffer.clear();
      if (file.size() > Integer.MAX_VALUE) {
        throw new WorkbookException("the workbook's strings are larger than the limit of 2 GiB");
      }
    }
  }
}
