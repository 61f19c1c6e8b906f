package dev.ferry.intake.pulls;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.wire.RawChunk;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;

/** Passes chunks on, and keeps what the seal must say of them. */
final class SentRows implements Consumer<RawChunk> {
  private final Consumer<RawChunk> out;
  private final HashStream128 content = Hashing.xxh3_128().hashStream();
  private List<String> columns = List.of();
  private long rows;

  SentRows(Consumer<RawChunk> out) {
    this.out = out;
  }

  @Override
  public void accept(RawChunk chunk) {
    out.accept(chunk);
    content.putBytes(chunk.rows().bytes(), chunk.rows().offset(), chunk.rows().length());
    columns = chunk.columns();
    rows += chunk.rows().count();
  }

  long rows() {
    return rows;
  }

  /** The same for the same rows in the same order, however they were paged or chunked. */
  String digest() {
    HashStream128 whole = content.copy();
    columns.forEach(whole::putString);
    return HexFormat.of().formatHex(whole.get().toByteArray());
  }
}
