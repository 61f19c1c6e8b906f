package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Report;
import java.util.List;

/** What a command did. */
public record Result(int status, String out, String err) {

  /** The reports that it printed with {@code --json}. */
  public List<Report> reports() {
    return out.lines().map(line -> Report.parse(line.getBytes(UTF_8))).toList();
  }

  public Report report() {
    assertThat(out.lines()).as("one report from %s", this).hasSize(1);
    return reports().getFirst();
  }

  public Result succeeded() {
    assertThat(status).as("the exit status of %s", this).isZero();
    return this;
  }
}
