package dev.ferry.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.writer.core.ChunkLog;
import java.util.ArrayList;
import java.util.List;

/** One partition. It holds bytes, so every message goes through the real codec. */
final class Log implements ChunkLog {
  private final List<byte[]> records = new ArrayList<>();
  private long start;

  void append(Message message) {
    records.add(MessageCodec.encode(message));
  }

  @Override
  public Message at(long offset) {
    assertThat(offset).as("an offset that is read").isGreaterThanOrEqualTo(start);
    return MessageCodec.decode(records.get((int) offset));
  }

  void deleteBelow(long offset) {
    start = Math.max(start, offset);
  }

  long end() {
    return records.size();
  }

  long start() {
    return start;
  }

  @Override
  public boolean spans(long first, long last) {
    return first >= start && last < end();
  }
}
