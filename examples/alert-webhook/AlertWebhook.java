// Posts each of Ferry's rejections and alerts to a webhook, at least once.

import module java.net.http;

import dev.ferry.client.RejectionReader;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Topics;
import dev.ferry.json.Json;
import dev.ferry.report.Report;

static final int FAULTS_SHOWN = 5;
static final int TRIES = 6;
static final HttpClient HTTP = HttpClient.newHttpClient();

/** The body that Slack's incoming webhooks take. */
record Alert(String text, boolean mrkdwn) {}

void main() throws InterruptedException {
  // A webhook's URL is its password, so it is neither an argument nor ever printed.
  URI webhook = URI.create(setting("WEBHOOK_URL"));
  Topics topics = new Topics(System.getenv().getOrDefault("FERRY_PREFIX", Topics.DEFAULT_PREFIX));
  Cluster cluster = new Cluster(setting("FERRY_BOOTSTRAP"), Map.of(), topics);

  try (RejectionReader rejections = RejectionReader.inGroup(cluster, topics.name("webhook"))) {
    while (true) {
      for (Report report : rejections.poll(Duration.ofSeconds(1))) {
        post(webhook, new Alert(escape(describe(report)), false));
      }
      rejections.commit();
    }
  }
}

String describe(Report report) {
  StringBuilder text = new StringBuilder("Ferry: " + report.status() + " " + report.feed());
  if (!report.run().isEmpty()) {
    text.append(", run ").append(report.run());
  }
  if (report.owner() != null) {
    text.append(", for ").append(report.owner());
  }
  text.append(", faults: ").append(report.diagnosticCount());
  report.diagnostics().stream()
      .limit(FAULTS_SHOWN)
      .map(fault -> fault.describe(report.feed()).replaceAll("\\p{Cntrl}|\\R", " "))
      .forEach(line -> text.append('\n').append(line));
  return text.toString();
}

/** Reports quote suppliers' text, which must not become a mention or a link. */
String escape(String text) {
  return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
}

/** Gives up by throwing, so that the report is not committed and the next start posts it. */
void post(URI webhook, Alert alert) throws InterruptedException {
  HttpRequest request =
      HttpRequest.newBuilder(webhook)
          .timeout(Duration.ofSeconds(10))
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(alert)))
          .build();
  for (int tries = 1; ; tries++) {
    String failure;
    try {
      int status = HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
      if (status / 100 == 2) {
        return;
      }
      failure = "status " + status;
    } catch (IOException e) {
      failure = e.getClass().getSimpleName();
    }
    if (tries == TRIES) {
      throw new IllegalStateException("the webhook keeps failing: " + failure);
    }
    System.err.println("the webhook failed (" + failure + "); trying again");
    Thread.sleep(500L << tries);
  }
}

String setting(String name) {
  String value = System.getenv(name);
  if (value == null) {
    System.err.println("set " + name);
    System.exit(2);
  }
  return value;
}
