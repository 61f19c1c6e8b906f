package example;

import dev.ferry.client.FeedProducer;
import dev.ferry.client.History;
import dev.ferry.client.OpenRun;
import dev.ferry.client.PartWriter;
import dev.ferry.client.Row;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Cluster;
import dev.ferry.registry.HttpSchemaRegistry;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.math.BigDecimal;
import java.net.URI;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Sends a day's payments as one run, then prints every payment that the feed has accepted. */
public final class SendAndRead {
  private static final String FEED = "payments";

  public static void main(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("usage: java -jar java-client-1.jar BOOTSTRAP REGISTRY_URL");
      System.exit(2);
    }
    Cluster cluster = Cluster.at(args[0]);

    Report report = send(cluster, LocalDate.of(2026, 2, 11));
    System.out.println("run " + report.run() + " " + report.status());
    report.diagnostics().forEach(fault -> System.out.println(fault.describe(FEED)));
    if (report.status() != Status.ACCEPTED && report.status() != Status.DUPLICATE) {
      System.exit(1);
    }

    var registry = new HttpSchemaRegistry(URI.create(args[1]), Map.of());
    try (RunReader reader = new RunReader(cluster, registry, FEED)) {
      for (Report run : History.of(reader.available()).current()) {
        for (Row row : reader.rows(run)) {
          System.out.println(row.values().get("payment_id") + " " + row.values().get("amount"));
        }
      }
    }
  }

  /** The day is the run ID, so running this again, even after a crash, publishes nothing twice. */
  private static Report send(Cluster cluster, LocalDate day) throws Exception {
    try (FeedProducer producer = new FeedProducer(cluster);
        OpenRun run = producer.open(FEED, day.toString())) {
      PartWriter payments = run.columns("payment_id", "amount", "paid_on");
      payments.sendValues("P-1", new BigDecimal("19.90"), day);
      payments.sendValues("P-2", new BigDecimal("250.00"), day);
      run.total("amount", new BigDecimal("269.90"));
      return run.finish().get(2, TimeUnit.MINUTES);
    }
  }
}
