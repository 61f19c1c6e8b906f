package dev.ferry.soak;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One run, as its sender knows it.
 *
 * @param bad its last row breaks a rule
 * @param attempts those that are known to be wholly in Kafka
 */
record Sent(String feed, String run, int rows, boolean bad, Set<String> attempts) {

  /** The value of row {@code n}, from 1, in the feed's one field. */
  String value(int n) {
    return bad && n == rows ? "!" : run + "/" + n;
  }

  List<String> values() {
    return IntStream.rangeClosed(1, rows).mapToObj(this::value).toList();
  }

  String csv() {
    return "id\n" + String.join("\n", values()) + "\n";
  }
}
