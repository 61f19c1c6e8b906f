package dev.ferry.intake.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import dev.ferry.wire.Seal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.avro.Schema;

/** What a batch made of some events, as lines of text. */
final class Polled {
  static final Feed ORDERS = FeedLoader.parse("{name: orders, fields: [{name: id}]}", "orders");
  static final Feed SHOP =
      FeedLoader.parse(
          """
          name: shop
          tables:
            - {name: heads, files: "head*", fields: [{name: id}]}
            - {name: lines, files: "line*", fields: [{name: id}]}
          """,
          "shop");

  final List<Message> messages = new ArrayList<>();
  final List<String> refusals = new ArrayList<>();
  final List<Schema> schemas = new ArrayList<>();
  private int offset;

  private final SchemaRegistry registry =
      new SchemaRegistry() {
        @Override
        public int register(String subject, Schema schema) {
          throw new UnsupportedOperationException();
        }

        @Override
        public Optional<Schema> schema(int id) {
          return id >= 0 && id < schemas.size() ? Optional.of(schemas.get(id)) : Optional.empty();
        }
      };

  private final EventBatch batch =
      new EventBatch(
          new Lookups(FeedVersions.of(ORDERS, SHOP), registry),
          message -> messages.add(MessageCodec.decode(MessageCodec.encode(message))),
          (arrival, attempt, why) -> refusals.add(why.code() + ": " + why.getMessage()));

  /** Single quotes stand for double ones. */
  static Polled of(String... events) {
    Polled polled = new Polled();
    for (String event : events) {
      polled.add(event.replace('\'', '"').getBytes(UTF_8));
    }
    return polled.finish();
  }

  Polled add(byte[] event) {
    batch.add(new Arrival(0, offset, 1000 + offset++), event);
    return this;
  }

  Polled finish() {
    batch.finish();
    return this;
  }

  List<String> lines() {
    return messages.stream().map(Polled::line).toList();
  }

  private static String line(Message message) {
    Attempt attempt = ((Message.OfAttempt) message).envelope().attempt();
    StringBuilder line = new StringBuilder(attempt.run() + "/" + attempt.id());
    if (message instanceof Seal seal) {
      line.append(" seal");
      seal.parts().forEach(p -> line.append(" " + place(p.table(), p.name()) + "=" + p.rows()));
    } else if (message instanceof RawChunk chunk) {
      line.append(" " + place(chunk.table(), chunk.part()));
      for (RawRows rows = new RawRows(chunk.rows()); rows.nextRow(); ) {
        StringJoiner cells = new StringJoiner(",", " " + rows.position() + "{", "}");
        while (rows.nextCell()) {
          String label =
              rows.kind() == CellKind.MALFORMED ? "" : chunk.columns().get(rows.column());
          cells.add(
              label + (rows.kind() == CellKind.TEXT ? "" : ":" + rows.kind()) + "=" + rows.text());
        }
        line.append(cells);
      }
    }
    return line.toString();
  }

  private static String place(String table, String part) {
    return table == null || table.isEmpty() ? part : table + "." + part;
  }
}
