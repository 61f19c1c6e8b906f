package dev.ferry.client;

import dev.ferry.report.Mode;
import dev.ferry.report.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A feed's runs after all corrections: a correction stands where the run that it supersedes stood,
 * and a retracted run is gone.
 *
 * @param sequence that of the last change taken into account; 0 if there is none
 * @param runs the reports of the runs that still count, in order
 */
public record History(long sequence, List<Report> runs) {

  public History {
    runs = List.copyOf(runs);
  }

  /**
   * The history after these changes, which are a feed's first ones, in order.
   *
   * @throws IllegalArgumentException if one withdraws a run that does not count at that point
   */
  public static History of(List<Change> changes) {
    Map<String, Long> placeOfRun = new HashMap<>();
    Map<Long, Report> byPlace = new TreeMap<>();
    long sequence = 0;
    for (Change change : changes) {
      sequence = change.sequence();
      long place = change.withdrawnRun().map(run -> vacate(run, placeOfRun)).orElse(sequence);
      if (change instanceof Change.Retraction) {
        byPlace.remove(place);
      } else {
        byPlace.put(place, change.report());
        placeOfRun.put(change.report().run(), place);
      }
    }
    return new History(sequence, List.copyOf(byPlace.values()));
  }

  /** The runs that today's data is made from: the last one of a replace feed, else all. */
  public List<Report> current() {
    boolean onlyLast = !runs.isEmpty() && runs.getLast().mode() == Mode.REPLACE;
    return onlyLast ? runs.subList(runs.size() - 1, runs.size()) : runs;
  }

  private static long vacate(String run, Map<String, Long> placeOfRun) {
    Long place = placeOfRun.remove(run);
    if (place == null) {
      throw new IllegalArgumentException("run " + run + " is withdrawn but is not in the history");
    }
    return place;
  }
}
