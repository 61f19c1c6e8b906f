package peers;

import dev.ferry.client.FeedProducer;
import dev.ferry.client.OpenRun;
import dev.ferry.client.PartWriter;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** BOOTSTRAP CSV RUNS: the file as many runs over the feeds from small0 on, then one at a time. */
public final class SmallRuns {
  private static final int FEEDS = Integer.getInteger("feeds", 40);
  private static final int SENDERS = 8;
  private static final int SINGLES = 500;

  private SmallRuns() {}

  public static void main(String[] args) throws Exception {
    Cluster cluster = Cluster.at(args[0]);
    List<String[]> rows = new ArrayList<>();
    try (var in = Peer.rows(Files.newInputStream(Path.of(args[1])))) {
      in.forEachRemaining(rows::add);
    }
    int runs = Integer.parseInt(args[2]);
    try (FeedProducer producer = new FeedProducer(cluster);
        TopicReader ledger = TopicReader.of(cluster, cluster.topics().runs())) {
      ledger.skipToEnd();
      System.out.printf("first burst: %.0f runs/s%n", burst(producer, rows, runs));
      System.out.printf("second burst: %.0f runs/s%n", burst(producer, rows, runs));
      double[] millis = new double[SINGLES];
      for (int i = 0; i < SINGLES; i++) {
        Thread.sleep(20 + i % 30); // out of step with any timer
        OpenRun run = filled(producer, i, rows);
        long start = System.nanoTime();
        requireAccepted(run.finish());
        millis[i] = (System.nanoTime() - start) / 1e6;
      }
      Arrays.sort(millis);
      System.out.printf(
          "manifest to report: median %.1f ms, p99 %.1f ms%n",
          millis[SINGLES / 2], millis[SINGLES * 99 / 100 - 1]);
      List<String> reported = new ArrayList<>();
      ledger.readToEnd(record -> reported.add(Report.parse(record.value()).run()));
      if (reported.size() != 2 * runs + SINGLES
          || reported.stream().distinct().count() != reported.size()) {
        throw new IllegalStateException("not one report for each run: " + reported.size());
      }
    }
  }

  private static double burst(FeedProducer producer, List<String[]> rows, int runs)
      throws Exception {
    ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
    List<Future<CompletableFuture<Report>>> sent = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < runs; i++) {
      int n = i;
      sent.add(senders.submit(() -> filled(producer, n, rows).finish()));
    }
    senders.shutdown();
    for (Future<CompletableFuture<Report>> run : sent) {
      requireAccepted(run.get());
    }
    return runs / ((System.nanoTime() - start) / 1e9);
  }

  private static OpenRun filled(FeedProducer producer, int n, List<String[]> rows) {
    OpenRun run = producer.open("small" + n % FEEDS, UUID.randomUUID().toString());
    PartWriter part = run.columns(Order.HEADER.split(",", -1));
    rows.forEach(row -> part.sendValues((Object[]) row));
    return run;
  }

  private static void requireAccepted(Future<Report> report) throws Exception {
    if (report.get().status() != Status.ACCEPTED) {
      throw new IllegalStateException(report.get().toString());
    }
  }
}
