package dev.ferry.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts an attempt into random chunks; events are also shuffled and partly repeated. */
final class Sender {
  private final Plan plan;
  private final Clock clock;
  private final Instant began;
  private final List<Function<Envelope, Message>> pieces = new ArrayList<>();

  Sender(Plan plan, Random random, Clock clock) {
    this.plan = plan;
    this.clock = clock;
    began = clock.instant();
    boolean events = plan.origin() == Origin.EVENTS;
    for (int part = 0; part < plan.parts().size(); part++) {
      cut(part, events, random);
    }
    pieces.add(this::seal);
    if (events) {
      Collections.shuffle(pieces, random);
    }
    if (plan.flaw() == Plan.Flaw.SHORT) {
      if (pieces.size() == 1) {
        pieces.set(
            0, envelope -> chunk(envelope, 0, new TreeMap<>(Map.of(0, new Plan.Row(1, "1")))));
      } else {
        pieces.remove(random.nextInt(pieces.size()));
      }
    }
    // Never all of them, which would be the run sent again.
    for (var piece :
        events
            ? List.copyOf(pieces.subList(1, pieces.size()))
            : List.<Function<Envelope, Message>>of()) {
      if (random.nextInt(4) == 0) {
        pieces.add(random.nextInt(pieces.size() + 1), piece);
      }
    }
    if (plan.flaw() == Plan.Flaw.CONFLICTING) {
      int index = random.nextInt(plan.parts().getFirst().size());
      var other = new TreeMap<>(Map.of(index, new Plan.Row(-1, "1")));
      // With the true row ahead of it, the window cannot close before it has seen both.
      var real = new TreeMap<>(Map.of(index, plan.parts().getFirst().get(index)));
      pieces.add(0, envelope -> chunk(envelope, 0, real));
      pieces.add(random.nextInt(2), envelope -> chunk(envelope, 0, other));
    }
  }

  /** Returns whether there is more to send. */
  boolean sendNext(Log intake) {
    boolean events = plan.origin() == Origin.EVENTS;
    Envelope envelope =
        new Envelope(
            plan.attempt(),
            events ? null : plan.feed().version(),
            plan.origin(),
            events ? clock.instant() : began);
    intake.append(pieces.remove(0).apply(envelope));
    return !pieces.isEmpty();
  }

  private void cut(int part, boolean scatter, Random random) {
    List<Plan.Row> rows = plan.parts().get(part);
    List<Integer> order = new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
    if (scatter && random.nextBoolean()) {
      Collections.shuffle(order, random);
    }
    for (int from = 0; from < rows.size(); ) {
      int to = Math.min(rows.size(), from + 1 + random.nextInt(1 + rows.size() / 2));
      SortedMap<Integer, Plan.Row> some = new TreeMap<>();
      order.subList(from, to).forEach(index -> some.put(index, rows.get(index)));
      pieces.add(envelope -> chunk(envelope, part, some));
      from = to;
    }
  }

  private Message chunk(Envelope envelope, int part, SortedMap<Integer, Plan.Row> rows) {
    List<RawChunk> chunks = new ArrayList<>();
    RawChunker chunker = new RawChunker(envelope, "", plan.partName(part), chunks::add);
    rows.forEach((index, row) -> {
      chunker.beginRow(index + 1L, plan.rowNumber(index), 0);
      chunker.cell(chunker.column("id"), CellKind.TEXT, Long.toString(row.id()));
      chunker.cell(chunker.column("amount"), CellKind.TEXT, row.amount());
      chunker.endRow();
    });
    chunker.flush();
    assertThat(chunks).hasSize(1);
    return chunks.getFirst();
  }

  private Message seal(Envelope envelope) {
    List<Part> parts =
        IntStream.range(0, plan.parts().size())
            .mapToObj(
                i -> new Part(plan.partName(i), null, plan.parts().get(i).size(), null, null, null))
            .toList();
    String digest =
        plan.origin() == Origin.FILE
            ? UUID.nameUUIDFromBytes(Promises.content(plan).toString().getBytes(UTF_8)).toString()
            : null;
    return new Seal(
        envelope, parts, List.of(), digest, Findings.NONE, List.of(), Submission.by(null));
  }
}
