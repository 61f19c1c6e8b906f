package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** The expected keys and values of a CSV, length-prefixed in a temporary file. */
final class Encoded {
  private static final Path FILE = Path.of(System.getProperty("java.io.tmpdir"), "encoded.bin");

  static void write(Path csv) throws IOException {
    Order order = new Order();
    Codec codec = new Codec();
    try (var rows = Peer.rows(Files.newInputStream(csv));
        var out =
            new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(FILE), 1 << 16))) {
      while (rows.hasNext()) {
        byte[] value = codec.encode(order.parse(rows.next()));
        for (byte[] part : new byte[][] {order.id.getBytes(UTF_8), value}) {
          out.writeInt(part.length);
          out.write(part);
        }
      }
    }
  }

  static void forEach(BiConsumer<byte[], byte[]> action) throws IOException {
    try (FileChannel file = FileChannel.open(FILE)) {
      ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20).limit(0);
      while (fill(file, buffer, 1)) action.accept(next(file, buffer), next(file, buffer));
    }
  }

  private static byte[] next(FileChannel file, ByteBuffer buffer) throws IOException {
    fill(file, buffer, Integer.BYTES);
    byte[] bytes = new byte[buffer.getInt()];
    fill(file, buffer, bytes.length);
    buffer.get(bytes);
    return bytes;
  }

  private static boolean fill(FileChannel file, ByteBuffer buffer, int needed) throws IOException {
    if (buffer.remaining() < needed) {
      file.read(buffer.compact());
      buffer.flip();
    }
    return buffer.remaining() >= needed;
  }
}
