package dev.ferry.console.api;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A temporary file under a name of our own, removed when it is closed. */
record Spool(Path file) implements AutoCloseable {
  /** The embedded broker shares the disk, and stops if that fills. */
  private static final long DISK_RESERVE = 256L << 20;

  /** Makes the folder, and removes what a killed process left there. */
  static void prepare(Path folder) throws IOException {
    try (Stream<Path> leftovers = Files.list(Files.createDirectories(folder))) {
      for (Path file : leftovers.toList()) {
        Files.delete(file);
      }
    }
  }

  static Spool in(Path folder) throws IOException {
    return new Spool(Files.createTempFile(folder, "upload-", ""));
  }

  /** Takes the request's whole body, so that no row of a cut-off upload is ever read. */
  static Spool receive(Context request, Path folder, long maxBytes) throws IOException {
    if (request.isMultipart()) {
      throw new HttpResponseException(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "send the file itself as the body, not a form: curl --data-binary @FILE",
          Map.of());
    }
    long room = Files.getFileStore(folder).getUsableSpace() - DISK_RESERVE;
    checkSize(request.req().getContentLengthLong(), maxBytes, room);
    Spool spool = in(folder);
    try (OutputStream out = Files.newOutputStream(spool.file)) {
      InputStream body = request.bodyInputStream();
      byte[] buffer = new byte[128 << 10];
      long size = 0;
      for (int count = read(body, buffer); count > 0; count = read(body, buffer)) {
        size += count;
        checkSize(size, maxBytes, room);
        out.write(buffer, 0, count);
      }
      return spool;
    } catch (IOException | RuntimeException e) {
      spool.close();
      throw e;
    }
  }

  private static int read(InputStream body, byte[] buffer) {
    try {
      return body.readNBytes(buffer, 0, buffer.length);
    } catch (IOException _) {
      throw new BadRequestResponse("the upload was cut off, so nothing was sent");
    }
  }

  private static void checkSize(long size, long maxBytes, long room) {
    if (size > maxBytes) {
      throw new HttpResponseException(
          HttpStatus.CONTENT_TOO_LARGE,
          "the file is larger than the feed's capacity.maxBytes, " + maxBytes,
          Map.of());
    } else if (size > room) {
      throw new HttpResponseException(
          HttpStatus.INSUFFICIENT_STORAGE,
          "the disk of the data directory has no room for this file",
          Map.of());
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(file);
  }
}
