package dev.ferry.normalizer;

import static dev.ferry.normalizer.TestRows.START;
import static dev.ferry.normalizer.TestRows.chunk;
import static dev.ferry.normalizer.TestRows.events;
import static dev.ferry.normalizer.TestRows.feed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.state.MemoryStore;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Message.Watermark;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NormalizerTest {
  private static final Feed OLD = feed("fields: [{name: a, type: string}]");
  private static final Feed NEW = feed("fields: [{name: a, type: string}, {name: b, type: date}]");
  private static final FeedVersions BEFORE = FeedVersions.of(OLD);
  private static final FeedVersions AFTER = FeedVersions.of(NEW, OLD);
  private static final Duration DEADLINE = OLD.manifest().deadline();

  private final MemoryStore store = new MemoryStore();

  @Test
  void anAttemptKeepsItsVersionAcrossADeploymentAndARestart() {
    assertThat(versionOf(BEFORE, rows("1", START))).isEqualTo(OLD.version());

    Seal seal = Seal.failed(events("1", START), List.of(), Submission.by(null));
    assertThat(versionOf(AFTER, rows("1", START))).isEqualTo(OLD.version());
    assertThat(versionOf(AFTER, seal)).isEqualTo(OLD.version());
    assertThat(versionOf(AFTER, rows("2", START))).isEqualTo(NEW.version());
  }

  @Test
  void aPinLastsADeadlinePastTheLatestMessageAndThenGoes() {
    send(BEFORE, rows("1", START));
    Instant time = START;
    for (int i = 0; i < 3; i++) {
      time = time.plus(DEADLINE).plus(Pins.MARGIN);
      send(AFTER, new Watermark(0, 1, time));
      assertThat(versionOf(AFTER, rows("1", time))).isEqualTo(OLD.version());
    }

    send(AFTER, new Watermark(0, 1, time.plus(DEADLINE.multipliedBy(2))));
    assertThat(store.keys()).noneMatch(key -> key.startsWith("pins"));
  }

  @Test
  void aPinIsNotWrittenAgainForEachChunk() {
    send(BEFORE, rows("1", START));
    Set<String> keys = Set.copyOf(store.keys());
    send(BEFORE, rows("1", START.plus(Pins.MARGIN)));
    assertThat(store.keys()).isEqualTo(keys);
  }

  @Test
  void filesComePinnedAndLeaveNoState() {
    Envelope file = new Envelope(new Attempt("test", "r1", "1"), OLD.version(), Origin.FILE, START);
    assertThat(versionOf(AFTER, chunk(file, "", "a.csv", List.of(List.of()))))
        .isEqualTo(OLD.version());
    assertThat(store.keys()).isEmpty();
  }

  @Test
  void otherMessagesPassThrough() {
    Watermark watermark = new Watermark(0, 1, START);
    assertThat(send(BEFORE, watermark)).isSameAs(watermark);
  }

  @Test
  void eventsOfAFeedThatIsGoneRaiseAnAlert() {
    Verdict alert = (Verdict) send(FeedVersions.of(), rows("1", START));
    assertThat(alert.report().has(Code.UNKNOWN_FEED)).isTrue();
  }

  private static RawChunk rows(String attempt, Instant at) {
    return chunk(events(attempt, at), "", "part", List.of(List.of()));
  }

  private String versionOf(FeedVersions feeds, Message message) {
    return ((Message.OfAttempt) send(feeds, message)).envelope().pinnedVersion();
  }

  /** Each message meets a new normalizer, as after a restart. */
  private Message send(FeedVersions feeds, Message message) {
    List<Message> out = new ArrayList<>();
    new Normalizer(store, feeds).accept(message, out::add);
    assertThat(out).hasSize(1);
    return out.getFirst();
  }
}
