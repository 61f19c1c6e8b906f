package dev.ferry.intake.delivery;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** One file of a delivery, on disk or in a zip. */
interface DeliveredFile {

  /** Unique within the delivery. */
  String name();

  FileKind kind();

  long size();

  InputStream open() throws IOException;

  /** The same bytes as a file on disk, until the delivery is closed. */
  Path onDisk() throws IOException;

  /** Whether it has been written, replaced or removed since it was listed. */
  boolean hasChanged();
}
