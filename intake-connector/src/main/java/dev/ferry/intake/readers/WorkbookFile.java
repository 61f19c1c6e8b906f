package dev.ferry.intake.readers;

import dev.ferry.intake.readers.excel.Workbook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A workbook's archive, unpacked within the limits and checked against its own checksums. */
final class WorkbookFile implements Content, Workbook.Entries {
  private final ZipFile zip;
  private final long size;
  private final Unpacking unpacking;

  WorkbookFile(Path file, Unpacking unpacking) throws IOException {
    this.unpacking = unpacking;
    size = Files.size(file);
    // Any bytes are valid in this charset, and the names that matter are ASCII.
    zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
  }

  @Override
  public @Nullable InputStream open(String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      // Names in a workbook are not case-sensitive, and some writers make use of that.
      entry = zip.stream().filter(e -> e.getName().equalsIgnoreCase(name)).findAny().orElse(null);
    }
    if (entry == null) {
      return null;
    }
    unpacking.check(entry.getSize(), size);
    return unpacking.limit(checked(entry), () -> size);
  }

  /** The rows of a sheet. Shared strings count as unpacked each time that a cell uses one. */
  SheetRows rows(Workbook workbook, Workbook.Sheet sheet) throws IOException {
    return new SheetRows(workbook.open(sheet), characters -> unpacking.add(characters, size));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  private InputStream checked(ZipEntry entry) throws IOException {
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        if (read < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("wrong checksum for " + entry.getName());
        }
        return read;
      }
    };
  }
}
