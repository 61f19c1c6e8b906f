package dev.ferry.intake.readers;

import dev.ferry.report.Code;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import java.util.zip.GZIPInputStream;

/** Keeps count of what one file unpacks to, and stops a bomb long before it fills anything. */
public final class Unpacking {
  /** Tables pack to a tenth or a fiftieth; deflate at best to a thousandth. */
  public static final int MAX_RATIO = 200;

  /** Up to this size any ratio is harmless. */
  static final int ANY_RATIO_BYTES = 16 << 20;

  private static final int BUFFER_BYTES = 64 << 10;

  private final PartSource source;
  private final long maxBytes;
  private long unpacked;

  Unpacking(PartSource source) {
    this.source = source;
    maxBytes = source.maxUnpackedBytes();
  }

  /** Whether this is more than any table unpacks to. */
  public static boolean isBomb(long unpackedBytes, long packedBytes) {
    return unpackedBytes > ANY_RATIO_BYTES && unpackedBytes / MAX_RATIO > packedBytes;
  }

  InputStream gunzip(InputStream in) throws IOException {
    Counted packed = new Counted(in);
    return limit(new GZIPInputStream(packed, BUFFER_BYTES), () -> packed.count);
  }

  InputStream limit(InputStream unpacking, LongSupplier packedBytes) {
    return new Counted(unpacking) {
      @Override
      void add(int bytes) throws ReadFault {
        Unpacking.this.add(bytes, packedBytes.getAsLong());
      }
    };
  }

  void add(int bytes, long packedBytes) throws ReadFault {
    unpacked += bytes;
    source.unpackedSoFar(unpacked);
    check(unpacked, packedBytes);
  }

  void check(long unpackedBytes, long packedBytes) throws ReadFault {
    if (unpackedBytes > maxBytes) {
      throw new ReadFault(
          Code.CAPACITY,
          "the file unpacks to more than the limit of " + maxBytes + " bytes (capacity.maxBytes)");
    } else if (isBomb(unpackedBytes, packedBytes)) {
      throw new ReadFault(
          Code.CAPACITY,
          "the file unpacks to more than the limit of "
              + MAX_RATIO
              + " times its size; if that is right, send it unpacked");
    }
  }

  private static class Counted extends FilterInputStream {
    private long count;

    Counted(InputStream in) {
      super(in);
    }

    void add(int bytes) throws ReadFault {
      count += bytes;
    }

    @Override
    public int read() throws IOException {
      int value = in.read();
      add(value < 0 ? 0 : 1);
      return value;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = in.read(bytes, offset, length);
      add(Math.max(read, 0));
      return read;
    }

    /** Never 0, which GZIPInputStream takes to mean that no further member follows. */
    @Override
    public int available() {
      return 1;
    }
  }
}
