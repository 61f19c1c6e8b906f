package dev.ferry.intake.pulls;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A scratch file of blocks. It has no name once it is open, so a crash leaves nothing behind. */
final class Spool implements AutoCloseable {
  private final FileChannel file;
  private long size;

  record Block(long start, int length) {}

  Spool(Path directory) {
    try {
      Path path = Files.createTempFile(Files.createDirectories(directory), "pull-", ".spool");
      file =
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Block append(byte[] bytes, int length) {
    Block block = new Block(size, length);
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
        size += file.write(rest, size);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return block;
  }

  byte[] read(Block block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.length());
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, block.start() + bytes.position()) < 0) {
          throw new EOFException("the spool is shorter than what was written to it");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.array();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
