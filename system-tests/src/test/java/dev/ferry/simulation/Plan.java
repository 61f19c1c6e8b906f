package dev.ferry.simulation;

import dev.ferry.feeds.Feed;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** One attempt that the simulation will send, and what the model expects of its content. */
record Plan(Feed feed, Attempt attempt, Origin origin, List<List<Row>> parts, Flaw flaw) {

  record Row(long id, String amount) {}

  /** What is wrong with the delivery, as opposed to its rows. */
  enum Flaw {
    NONE,
    /** A piece never arrives. */
    SHORT,
    /** One seq comes with two contents. */
    CONFLICTING
  }

  static Plan random(Random random, Feed feed, String attempt, Collection<Plan> earlier) {
    Origin origin = random.nextBoolean() ? Origin.EVENTS : Origin.FILE;
    List<Plan> same = earlier.stream().filter(plan -> plan.feed.equals(feed)).toList();
    String run = "r" + attempt;
    List<List<Row>> parts = randomParts(random);
    if (!same.isEmpty() && random.nextBoolean()) {
      Plan again = same.get(random.nextInt(same.size()));
      run = again.attempt.run();
      origin = again.origin;
      parts = random.nextInt(3) == 0 ? parts : again.parts;
    }
    int dice = random.nextInt(10);
    boolean canConflict = origin == Origin.EVENTS && !parts.getFirst().isEmpty();
    Flaw flaw = dice == 0 ? Flaw.SHORT : dice == 1 && canConflict ? Flaw.CONFLICTING : Flaw.NONE;
    return new Plan(feed, new Attempt(feed.name(), run, attempt), origin, parts, flaw);
  }

  private static List<List<Row>> randomParts(Random random) {
    boolean bad = random.nextInt(4) == 0;
    long id = random.nextInt(1_000_000);
    List<List<Row>> parts = new ArrayList<>();
    for (int part = random.nextInt(3); part >= 0; part--) {
      List<Row> rows = new ArrayList<>();
      for (int row = random.nextInt(random.nextInt(150) == 0 ? 6000 : 25); row > 0; row--) {
        int dice = bad ? random.nextInt(30) : -1;
        String amount =
            dice == 0 ? "many" : dice == 1 ? "101" : Integer.toString(random.nextInt(100));
        rows.add(new Row(dice == 2 ? id - random.nextInt(5) : ++id, amount));
      }
      parts.add(rows);
    }
    return parts;
  }

  /** The parts are named against their order, so that sorting by name would be noticed. */
  String partName(int index) {
    return "part-" + (9 - index);
  }

  long rowNumber(int index) {
    return index + (origin == Origin.FILE ? 2L : 1L);
  }

  /** The faults of its rows, as {@code part row code}, in a report's order. */
  List<String> faults() {
    List<String> faults = new ArrayList<>();
    Set<Long> ids = new HashSet<>();
    for (int part = 0; part < parts.size(); part++) {
      for (int index = 0; index < parts.get(part).size(); index++) {
        Row row = parts.get(part).get(index);
        String place = partName(part) + " " + rowNumber(index) + " ";
        if (!ids.add(row.id)) {
          faults.add(place + "primaryKey");
        }
        if (row.amount.equals("many") || row.amount.equals("101")) {
          faults.add(place + (row.amount.equals("many") ? "type" : "maximum"));
        }
      }
    }
    return faults;
  }

  boolean isPublishable() {
    return flaw == Flaw.NONE && faults().isEmpty();
  }

  /** What its rows must look like once published. */
  List<String> published() {
    List<String> lines = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      for (int index = 0; index < parts.get(part).size(); index++) {
        Row row = parts.get(part).get(index);
        lines.add(
            String.join(
                " ",
                feed.name(),
                attempt.run(),
                part + ":" + rowNumber(index),
                row.id + "=" + row.amount));
      }
    }
    return lines;
  }
}
