package dev.ferry.intake.delivery;

import dev.ferry.intake.readers.PartSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Gives a part's bytes to its reader, and keeps the CRC of what the reader was given. */
final class PartInput implements PartSource {
  private final PlannedPart part;
  private final long maxUnpackedBytes;
  private final AtomicLong progress;
  private final CRC32C crc = new CRC32C();
  private long count;
  private long unpacked;

  PartInput(PlannedPart part, long maxUnpackedBytes, AtomicLong progress) {
    this.part = part;
    this.maxUnpackedBytes = maxUnpackedBytes;
    this.progress = progress;
  }

  @Override
  public String name() {
    return part.name();
  }

  @Override
  public InputStream open() throws IOException {
    return new CheckedInputStream(part.file().open(), crc) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        count += Math.max(read, 0);
        progress.addAndGet(Math.max(read, 0));
        return read;
      }
    };
  }

  @Override
  public Path file() throws IOException {
    return part.file().onDisk();
  }

  @Override
  public long maxUnpackedBytes() {
    return maxUnpackedBytes;
  }

  @Override
  public void unpackedSoFar(long bytes) {
    unpacked = bytes;
  }

  long unpackedSize() {
    return Math.max(unpacked, part.file().size());
  }

  /** The CRC-32C of the bytes that were read, unless the reader stopped early. */
  OptionalLong crcOfAll() {
    return count >= part.file().size() ? OptionalLong.of(crc.getValue()) : OptionalLong.empty();
  }
}
