package dev.ferry.cli;

import static java.util.stream.Collectors.joining;

import dev.ferry.catalog.SetupException;
import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.Logs;
import dev.ferry.cluster.Failures;
import dev.ferry.feeds.FeedException;
import dev.ferry.intake.delivery.DeliveryException;
import dev.ferry.registry.RegistryException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.apache.kafka.common.KafkaException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** Turns whatever ends a command into one message and an exit status; the rest goes to the log. */
final class ErrorHandler
    implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {

  @Override
  public int handleParseException(CommandLine.ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
      return ExitCodes.USAGE;
    }
    Terminal.warn(err, String.valueOf(e.getMessage()));
    CommandLine.UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    return ExitCodes.USAGE;
  }

  @Override
  public int handleExecutionException(
      Exception e, CommandLine command, CommandLine.ParseResult parsed) {
    return report(e, command.getErr());
  }

  int report(Throwable e, PrintWriter err) {
    boolean usage =
        e instanceof FeedException
            || e instanceof SetupException
            || e instanceof DeliveryException
            || (e instanceof CommandException known && known.isUsage());
    if (!usage) {
      LoggerFactory.getLogger(ErrorHandler.class).error("The command failed", e);
    }
    String message = usage ? String.valueOf(e.getMessage()) : describe(e);
    err.println("ferry: " + message.lines().map(Terminal::plain).collect(joining("\n")));
    return usage ? ExitCodes.USAGE : ExitCodes.UNAVAILABLE;
  }

  private static String describe(Throwable e) {
    return switch (e) {
      case CommandException _, RegistryException _ -> String.valueOf(e.getMessage());
      case KafkaException _ -> "Kafka failed: " + Failures.rootMessage(e);
      case OutOfMemoryError _ -> "out of memory; give Java more with FERRY_JAVA_OPTS=-Xmx2g";
      default -> {
        Throwable cause = e instanceof UncheckedIOException wrapper ? wrapper.getCause() : e;
        yield cause + Logs.file().map(file -> " (details are in " + file + ")").orElse("");
      }
    };
  }
}
