package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class VariablesTest {
  @ParameterizedTest
  @CsvSource({
    "run, --bootstrap, FERRY_BOOTSTRAP, set",
    "run, --data-dir, FERRY_DATA_DIR, set",
    "run, --json, FERRY_JSON, set",
    "run, --timeout, FERRY_TIMEOUT, set",
    "serve, --token, FERRY_TOKEN, set",
    "serve, --kafka-port, FERRY_KAFKA_PORT, set",
    "run, --run-id, FERRY_RUN_ID,",
    "run, --supersedes, FERRY_SUPERSEDES,",
    "run, --allow-shrink, FERRY_ALLOW_SHRINK,",
    "pull, --from, FERRY_FROM,",
    "serve, --version, FERRY_VERSION,"
  })
  void onlyOptionsOfTheSetupHaveVariables(
      String command, String option, String variable, String expected) {
    CommandLine ferry =
        new CommandLine(CommandLine.Model.CommandSpec.create())
            .addSubcommand(RunCommand.class)
            .addSubcommand(PullCommand.class)
            .addSubcommand(ServeCommand.class);
    var spec = ferry.getSubcommands().get(command).getCommandSpec().mixinStandardHelpOptions(true);

    assertThat(new Variables(Map.of(variable, "set")).defaultValue(spec.findOption(option)))
        .isEqualTo(expected);
  }
}
