package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "ferry",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Ferry.Version.class,
    usageHelpWidth = 100,
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND",
    description = "Loads feeds through Kafka. Each run is published whole and once, or not at all.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:accepted, duplicate or valid",
      "1:rejected",
      "2:a wrong command or feed file",
      "3:Kafka or a database failed, or the outcome is not yet known"
    },
    footer = {
      "%nThe options that say where the pipeline is, --json, --timeout and those of serve have variables:",
      "FERRY_DATA_DIR for --data-dir, and so on."
    })
public final class Ferry {
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          CheckCommand.class,
          InitCommand.class,
          ServeCommand.class,
          ApplyCommand.class,
          PullCommand.class,
          RunsCommand.class,
          ShowCommand.class,
          ReadCommand.class,
          RejectionsCommand.class,
          RetractCommand.class,
          ReplayCommand.class);

  private final OutputStream stdout;

  private Ferry(OutputStream stdout) {
    this.stdout = stdout;
  }

  public static void main(String[] args) {
    System.exit(execute(args, new FileOutputStream(FileDescriptor.out), System.err));
  }

  /** Runs one command and returns its exit status. */
  public static int execute(String[] args, OutputStream out, OutputStream err) {
    CommandLine ferry = new CommandLine(new Ferry(out));
    // Modelling every command takes longer than checking a small file.
    Optional<Class<?>> named = COMMANDS.stream().filter(type -> isNamedBy(args, type)).findFirst();
    named.map(List::<Class<?>>of).orElse(COMMANDS).forEach(ferry::addSubcommand);
    if (named.isEmpty()) {
      ferry.addSubcommand("completion", completion());
    }
    ErrorHandler errors = new ErrorHandler();
    ferry
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setDefaultValueProvider(new Variables(System.getenv()))
        .setParameterExceptionHandler(errors)
        .setExecutionExceptionHandler(errors);
    try {
      return ferry.execute(args);
    } catch (Error e) {
      // The JVM's own status would be 1, which means "rejected".
      return errors.report(e, ferry.getErr());
    } finally {
      ferry.getOut().flush();
    }
  }

  /** Standard output as bytes, unbuffered, for commands that print rows. */
  OutputStream stdout() {
    return stdout;
  }

  private static boolean isNamedBy(String[] args, Class<?> command) {
    return args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0]);
  }

  private static CommandLine completion() {
    CommandLine completion = new CommandLine(new AutoComplete.GenerateCompletion());
    completion
        .getCommandSpec()
        .usageMessage()
        .description("Prints bash and zsh completion. To use it: source <(ferry completion)");
    return completion;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"ferry " + Ferry.class.getPackage().getImplementationVersion()};
    }
  }
}
