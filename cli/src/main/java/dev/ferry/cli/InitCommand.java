package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.feeds.ReadOptions;
import dev.ferry.intake.init.Dialogue;
import dev.ferry.intake.init.StarterFeed;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    description = {
      "Prints a starting feed for a sample file, a Table Schema or a datapackage.json.",
      "It reads the whole sample. Where values can be read in two ways it asks, or, with no terminal, leaves them as text and says so."
    })
final class InitCommand implements Callable<Integer>, Dialogue {

  @Parameters(paramLabel = "FILE", description = "Delimited text, .xlsx, JSON or a descriptor.")
  private Path file;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The feed's name. Default: from the file's.")
  private @Nullable String name;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The sample's encoding, such as windows-1252. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook.")
  private @Nullable String sheet;

  @Option(
      names = "--records",
      paramLabel = "POINTER",
      description = "Where the records are in a JSON document, such as /data.")
  private @Nullable String records;

  @Spec private CommandSpec spec;

  private final BufferedReader answers =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  @Override
  public Integer call() {
    if (records != null && !records.startsWith("/")) {
      throw CommandException.usage("--records takes a JSON Pointer, such as /data");
    }
    ReadOptions given =
        new ReadOptions(null, null, encoding, sheet, null, null, true, records, false);
    spec.commandLine().getOut().print(StarterFeed.draft(file, name, given, this));
    return ExitCodes.OK;
  }

  @Override
  public OptionalInt ask(String question, List<String> choices) {
    if (!Terminal.takesAnswers()) {
      return OptionalInt.empty();
    }
    PrintWriter err = spec.commandLine().getErr();
    err.println(Terminal.plain(question));
    for (int i = 0; i < choices.size(); i++) {
      err.println("  " + (i + 1) + ") " + Terminal.plain(choices.get(i)));
    }
    while (true) {
      err.print("A number, or nothing to decide later: ");
      err.flush();
      String answer = readAnswer();
      if (answer.isEmpty()) {
        return OptionalInt.empty();
      } else if (answer.matches("[1-9][0-9]{0,4}") && Integer.parseInt(answer) <= choices.size()) {
        return OptionalInt.of(Integer.parseInt(answer) - 1);
      }
    }
  }

  @Override
  public void warn(String warning) {
    Terminal.warn(spec.commandLine().getErr(), warning);
  }

  private String readAnswer() {
    try {
      return Objects.requireNonNullElse(answers.readLine(), "").strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
