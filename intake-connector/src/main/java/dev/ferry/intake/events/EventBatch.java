package dev.ferry.intake.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Message;
import dev.ferry.wire.Seal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the events of one poll into chunks and seals.
 *
 * <p>Rows gather by part. A manifest, or a {@code seq} that is already there, ends the gathering,
 * and whatever has gathered is sent in the place of its last event. So runs close in the order in
 * which they would have closed event by event, however the events fall into polls.
 */
final class EventBatch {
  private static final int MAX_HELD_BYTES = 16 << 20;

  /** Hears of each event that cannot be used, with what is known of its attempt. */
  interface Refusals {
    void refuse(Arrival arrival, Attempt attempt, BadEvent why);
  }

  /** Something to send, and the number of the last event that went into it. */
  private record Pending(long lastEvent, Consumer<Consumer<Message>> sendTo) {}

  private final Lookups lookups;
  private final Consumer<Message> out;
  private final Refusals refusals;
  private final Map<Address, Destination> destinations = new HashMap<>();
  private final Map<Attempt, Map<Destination, Segment>> gathering = new HashMap<>();
  private final List<Pending> pending = new ArrayList<>();
  private RowBuffer buffer = new RowBuffer();
  private JsonEvents json = new JsonEvents(buffer);
  private long events;

  EventBatch(Lookups lookups, Consumer<Message> out, Refusals refusals) {
    this.lookups = lookups;
    this.out = out;
    this.refusals = refusals;
  }

  /**
   * Takes all of an event, or refuses all of it.
   *
   * @throws RegistryException if the event needs the registry and that is down; nothing has changed
   */
  void add(Arrival arrival, byte @Nullable [] value) {
    boolean bufferWasUsed = buffer.hasColumns();
    Event event = new Event();
    try {
      RowBuffer.EventRows rows = read(value, event);
      if (buffer.isOutOfColumns() && bufferWasUsed) {
        // The keys of other events must not count against this one.
        finish();
        add(arrival, value);
        return;
      }
      accept(arrival, event, rows);
    } catch (BadEvent e) {
      refusals.refuse(arrival, event.address().reportedAttempt(), e);
    }
    if (buffer.bytes() > MAX_HELD_BYTES || buffer.isOutOfColumns()) {
      finish();
    }
  }

  /** Sends all that is held. */
  void finish() {
    gathering.values().forEach(parts -> parts.values().forEach(this::end));
    pending.sort(Comparator.comparingLong(Pending::lastEvent));
    pending.forEach(each -> each.sendTo.accept(out));
    pending.clear();
    gathering.clear();
    buffer = new RowBuffer();
    json = new JsonEvents(buffer);
  }

  private RowBuffer.EventRows read(byte @Nullable [] value, Event event) {
    if (value == null || value.length == 0) {
      throw new BadEvent("the record has no value");
    }
    if (value.length > Limits.RECORD_BYTES) {
      throw new BadEvent("the event is larger than " + (Limits.RECORD_BYTES >> 20) + " MiB");
    }
    try {
      if (WireFormat.isFramed(value)) {
        AvroEvents.read(value, lookups.schema(WireFormat.schemaId(value)), event, buffer);
      } else {
        json.read(value, event);
      }
      event.checkShape();
    } catch (BadEvent e) {
      var _ = buffer.take();
      throw e;
    }
    return buffer.take();
  }

  private void accept(Arrival arrival, Event event, RowBuffer.EventRows rows) {
    Address address = event.address();
    JsonNode manifest = event.manifest();
    // The manifest is read first, so that a bad one does not leave the event's rows behind.
    Seal seal = manifest == null ? null : seal(arrival, address, manifest);
    if (rows.count() > 0) {
      gather(arrival, destinations.computeIfAbsent(address, this::resolve), event.seq(), rows);
    }
    if (seal != null) {
      Map<Destination, Segment> parts = gathering.remove(seal.envelope().attempt());
      if (parts != null) {
        parts.values().forEach(this::end);
      }
      pending.add(new Pending(++events, sink -> sink.accept(seal)));
    }
  }

  private void gather(Arrival arrival, Destination to, long seq, RowBuffer.EventRows rows) {
    Map<Destination, Segment> parts = gathering.computeIfAbsent(to.attempt(), a -> new HashMap<>());
    Segment segment = parts.get(to);
    if (segment == null || segment.overlaps(seq, rows.count()) || segment.isOver(arrival.time())) {
      if (segment != null) {
        end(segment);
      }
      segment = new Segment(to, arrival.time());
      parts.put(to, segment);
    }
    segment.add(seq, rows, ++events);
  }

  private void end(Segment segment) {
    pending.add(new Pending(segment.lastEvent(), segment::sendTo));
  }

  private Destination resolve(Address address) {
    Attempt attempt = address.checkedAttempt();
    return Destination.of(lookups.feed(attempt.feed()), attempt, address.table(), address.part());
  }

  private Seal seal(Arrival arrival, Address address, JsonNode manifest) {
    Attempt attempt = address.checkedAttempt();
    Envelope envelope = new Envelope(attempt, null, Origin.EVENTS, arrival.time());
    return EventManifests.seal(manifest, lookups.feed(attempt.feed()), envelope, address);
  }
}
