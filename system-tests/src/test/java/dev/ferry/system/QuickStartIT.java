package dev.ferry.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs the commands of the README's first console block, and expects the output that it shows. */
class QuickStartIT {

  @Test
  void theQuickStartPrintsWhatTheReadmeShows() throws IOException {
    String block =
        Files.readString(Workspace.ROOT.resolve("README.md"))
            .split("```console\n")[1]
            .split("```")[0];
    Map<String, String> dataDirectory =
        Map.of("FERRY_DATA_DIR", Workspace.folder("quick-start").toString());
    List<String> steps =
        Arrays.stream(block.split("(?m)^\\$ ")).filter(step -> !step.isEmpty()).toList();

    assertThat(steps).isNotEmpty();
    for (String step : steps) {
      String[] words = step.lines().findFirst().orElseThrow().split(" ");
      assertThat(words[0]).isEqualTo("./ferry");
      Object[] arguments = Arrays.copyOfRange(words, 1, words.length);
      try (FerryProcess ferry = FerryProcess.start(Workspace.ROOT, dataDirectory, arguments)) {
        Result result = ferry.result();
        assertThat(result.out()).isEqualTo(step.substring(step.indexOf('\n') + 1));
        assertThat(result.err()).isEmpty();
      }
    }
  }
}
