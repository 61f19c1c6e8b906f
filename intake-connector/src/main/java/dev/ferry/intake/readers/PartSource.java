package dev.ferry.intake.readers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The bytes of one part of a delivery. */
public interface PartSource {

  /** The name that diagnostics give. Its extension is a hint at the format. */
  String name();

  /** The bytes as delivered. A reader calls this once, may stop early, and closes the stream. */
  InputStream open() throws IOException;

  /** The same bytes as a file on disk. Only workbooks need it, as they are not read in order. */
  Path file() throws IOException;

  /** How many bytes a gzip file or a workbook may unpack to. */
  long maxUnpackedBytes();

  /** Is told how much has been unpacked, for a limit that spans several parts. */
  default void unpackedSoFar(long bytes) {}
}
