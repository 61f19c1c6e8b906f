package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.TargetListing.Line;
import dev.ferry.json.Json;
import dev.ferry.report.TargetStatus;
import dev.ferry.report.TargetStatus.State;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TargetListingTest {
  @Test
  void scriptsSeeThatAStoppedTargetIsBehind() {
    var stale = new TargetStatus("orders", "db", State.CURRENT, 3, 3, null, 0, Instant.EPOCH);

    assertThat(new String(Json.write(Line.of("orders", "db", 5, stale)), UTF_8))
        .isEqualTo(
            """
            {"feed":"orders","target":"db","state":"waiting","sequence":3,"latest":5}\
            """);
  }

  @Test
  void aTargetThatNoStageHasTriedIsWaiting() {
    assertThat(Line.of("orders", "db", 5, null))
        .isEqualTo(new Line("orders", "db", "waiting", 0, 5, null));
  }
}
