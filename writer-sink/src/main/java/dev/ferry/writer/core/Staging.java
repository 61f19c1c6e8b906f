package dev.ferry.writer.core;

import dev.ferry.wire.Attempt;
import dev.ferry.wire.Message;
import dev.ferry.wire.Rows;
import dev.ferry.wire.StagedChunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Remembers where the chunks of unanswered runs lie, and keeps a few in memory. */
final class Staging {

  /** A chunk in the log; {@code cached} spares reading it again. */
  record Entry(
      long offset,
      String table,
      int rows,
      int bytes,
      StagedChunk.@Nullable Source source,
      @Nullable StagedChunk cached) {}

  private record Window(Attempt attempt, long id) {}

  private record Run(long firstOffset, Map<String, List<Entry>> parts) {}

  // In order of their first offsets.
  private final Map<Window, Run> runs = new LinkedHashMap<>();
  private final Semaphore cacheRoom;

  /** {@code cacheRoom} has a permit for each byte that may be cached. */
  Staging(Semaphore cacheRoom) {
    this.cacheRoom = cacheRoom;
  }

  void add(long offset, StagedChunk chunk) {
    Rows rows = chunk.rows();
    boolean cache = cacheRoom.tryAcquire(rows.length());
    runs.computeIfAbsent(
            new Window(chunk.envelope().attempt(), chunk.window()),
            _ -> new Run(offset, new HashMap<>()))
        .parts
        .computeIfAbsent(chunk.part(), _ -> new ArrayList<>())
        .add(
            new Entry(
                offset,
                chunk.table(),
                rows.count(),
                rows.length(),
                chunk.source(),
                cache ? chunk : null));
  }

  /** The chunks of each part of the verdict's run, in the order of its report. */
  List<List<Entry>> partsOf(Message.Verdict verdict) {
    Run run = runs.get(new Window(verdict.attempt(), verdict.window()));
    Map<String, List<Entry>> parts = run == null ? Map.of() : run.parts;
    return verdict.report().parts().stream()
        .map(part -> parts.getOrDefault(part.name(), List.of()))
        .toList();
  }

  void release(Message.Verdict verdict) {
    Run run = runs.remove(new Window(verdict.attempt(), verdict.window()));
    if (run != null) {
      uncache(run);
    }
  }

  void releaseAll() {
    runs.values().forEach(this::uncache);
    runs.clear();
  }

  private void uncache(Run run) {
    cacheRoom.release(
        run.parts.values().stream()
            .flatMap(List::stream)
            .filter(entry -> entry.cached != null)
            .mapToInt(Entry::bytes)
            .sum());
  }

  OptionalLong oldestOffset() {
    return runs.values().stream().mapToLong(Run::firstOffset).findFirst();
  }
}
