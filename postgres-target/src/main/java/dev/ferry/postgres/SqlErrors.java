package dev.ferry.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Reads PostgreSQL's errors. Their text can hold cell values and parts of a secret URL, so it goes
 * to a report or a log only by way of {@link #describe}.
 */
final class SqlErrors {
  /** Connection, rollback, resources, operator, system; a standby, an idle timeout, a lock. */
  private static final List<String> PASSING =
      List.of("08", "40", "53", "57", "58", "25006", "25P03", "55P03");

  /** Classes whose first line names tables, columns and constraints, but no values. */
  private static final List<String> WITHOUT_VALUES =
      Stream.concat(PASSING.stream(), Stream.of("0A", "21", "22001", "23", "42", "54")).toList();

  /** A bad value, a broken constraint, a trigger's exception, an entry too long for an index. */
  private static final List<String> OF_A_ROW = List.of("22", "23", "P0", "54");

  private static final String REJECTED_BY_DRIVER = "08004";

  /** Where in its input a {@code COPY} failed; the first line is 1. */
  record CopyLine(long number, @Nullable String column) {}

  private SqlErrors() {}

  /** Whether the same statement may well succeed later, with nobody doing anything. */
  static boolean willPass(SQLException error) {
    return isAny(error, PASSING) && !stateOf(error).equals(REJECTED_BY_DRIVER);
  }

  /** Whether a number was too great for its column. */
  static boolean isOverflow(SQLException error) {
    return stateOf(error).equals("22003");
  }

  static boolean isOfARow(SQLException error) {
    return isAny(error, OF_A_ROW);
  }

  /** What went wrong; if the feed has sensitive fields, in words that can hold no value. */
  static String describe(SQLException error, Feed feed) {
    boolean sensitive =
        feed.tables().stream()
            .flatMap(table -> table.outputFields().stream())
            .anyMatch(Field::sensitive);
    String state = stateOf(error);
    ServerErrorMessage server = serverMessage(error);
    String text;
    if (state.startsWith("28")) {
      text = "the database did not accept the user or the password";
    } else if (state.equals("3D000")) {
      text = "the database that the URL names does not exist";
    } else if (state.equals(REJECTED_BY_DRIVER)) {
      text =
          "the database asks for a password that is not given, or lacks the TLS that is asked for";
    } else if (server == null) {
      Throwable cause = error.getCause();
      text =
          "no connection to the database"
              + (cause == null ? "" : ": " + cause.getClass().getSimpleName());
    } else if ("FATAL".equals(server.getSeverity())) {
      // What ends a session quotes its user or database, which may come from the environment.
      text = String.valueOf(server.getMessage()).replaceAll("\".*\"", "…");
    } else if (!sensitive) {
      text = server.getMessage() + (server.getDetail() == null ? "" : ". " + server.getDetail());
    } else if (isAny(error, WITHOUT_VALUES) && !"exec_stmt_raise".equals(server.getRoutine())) {
      text = server.getMessage();
    } else {
      text = "the database's message may show a sensitive value, so see its own log";
    }
    return text + " (SQLSTATE " + state + ")";
  }

  static Optional<CopyLine> copyLine(SQLException error, String table) {
    ServerErrorMessage server = serverMessage(error);
    if (server == null || server.getWhere() == null) {
      return Optional.empty();
    }
    Matcher context =
        Pattern.compile("(?m)^COPY " + Pattern.quote(table) + ", line (\\d+)(?:, column (.*?): )?")
            .matcher(server.getWhere());
    return context.find()
        ? Optional.of(new CopyLine(Long.parseLong(context.group(1)), context.group(2)))
        : Optional.empty();
  }

  /** The column that the error names, as that of a null value does. */
  static @Nullable String column(SQLException error) {
    ServerErrorMessage server = serverMessage(error);
    return server == null ? null : server.getColumn();
  }

  private static boolean isAny(SQLException error, List<String> states) {
    return states.stream().anyMatch(stateOf(error)::startsWith);
  }

  private static String stateOf(SQLException error) {
    return requireNonNullElse(error.getSQLState(), "unknown");
  }

  private static @Nullable ServerErrorMessage serverMessage(SQLException error) {
    return error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
  }
}
