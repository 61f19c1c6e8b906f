package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.json.Json;
import dev.ferry.wire.Message.Retraction;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Message.Watermark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message as bytes: the format version, its kind, a JSON head and, for a chunk, its rows. */
public final class MessageCodec {
  private static final int VERSION = 1;

  /** The ordinal is stored, so kinds are only ever appended. */
  private enum Kind {
    RAW,
    TYPED,
    STAGED,
    SEAL,
    WATERMARK,
    RETRACTION,
    VERDICT
  }

  private record ChunkHead(
      Envelope envelope,
      long window,
      String table,
      String part,
      List<String> labels,
      int rows,
      StagedChunk.@Nullable Source source) {}

  private MessageCodec() {}

  public static byte[] encode(Message message) {
    return switch (message) {
      case RawChunk chunk -> frame(Kind.RAW, chunk, chunk.columns(), 0, null);
      case TypedChunk chunk -> frame(Kind.TYPED, chunk, chunk.ignoredColumns(), 0, null);
      case StagedChunk chunk ->
          frame(Kind.STAGED, chunk, List.of(), chunk.window(), chunk.source());
      case Seal _ -> head(Kind.SEAL, message).toArray();
      case Watermark _ -> head(Kind.WATERMARK, message).toArray();
      case Retraction _ -> head(Kind.RETRACTION, message).toArray();
      case Message.Verdict _ -> head(Kind.VERDICT, message).toArray();
    };
  }

  /** A chunk's rows are a slice of {@code bytes}, not a copy. */
  public static Message decode(byte[] bytes) {
    ByteReader in = new ByteReader(bytes);
    int version = in.readByte();
    if (version != VERSION) {
      throw new IllegalArgumentException(
          "a message has format " + version + ", but this release reads format " + VERSION);
    }
    Kind kind = Kind.values()[in.readByte()];
    int length = in.readInt();
    int start = in.position();
    return switch (kind) {
      case SEAL -> Json.read(bytes, start, length, Seal.class);
      case WATERMARK -> Json.read(bytes, start, length, Watermark.class);
      case RETRACTION -> Json.read(bytes, start, length, Retraction.class);
      case VERDICT -> Json.read(bytes, start, length, Verdict.class);
      case RAW, TYPED, STAGED -> {
        ChunkHead head = Json.read(bytes, start, length, ChunkHead.class);
        int end = start + length;
        yield chunk(kind, head, new Rows(bytes, end, bytes.length - end, head.rows));
      }
    };
  }

  private static Message chunk(Kind kind, ChunkHead head, Rows rows) {
    return switch (kind) {
      case RAW -> new RawChunk(head.envelope, head.table, head.part, head.labels, rows);
      case TYPED -> new TypedChunk(head.envelope, head.table, head.part, head.labels, rows);
      default ->
          new StagedChunk(head.envelope, head.window, head.table, head.part, rows, head.source);
    };
  }

  private static byte[] frame(
      Kind kind,
      Message.Chunk chunk,
      List<String> labels,
      long window,
      StagedChunk.@Nullable Source source) {
    Rows rows = chunk.rows();
    ByteWriter head =
        head(
            kind,
            new ChunkHead(
                chunk.envelope(),
                window,
                chunk.table(),
                chunk.part(),
                labels,
                rows.count(),
                source));
    byte[] frame = new byte[head.size() + rows.length()];
    System.arraycopy(head.array(), 0, frame, 0, head.size());
    System.arraycopy(rows.bytes(), rows.offset(), frame, head.size(), rows.length());
    return frame;
  }

  private static ByteWriter head(Kind kind, Object head) {
    byte[] json = Json.write(head);
    ByteWriter out = new ByteWriter(json.length + 16);
    out.writeByte(VERSION);
    out.writeByte(kind.ordinal());
    out.writeBytes(json, 0, json.length);
    return out;
  }
}
