package dev.ferry.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs go nowhere until a command has a data directory, and then to a file in it. */
public final class Logs extends ContextAwareBase implements Configurator {
  private static volatile @Nullable Path file;

  /** Logback calls this, in place of its default of logging to standard output. */
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    context.getStatusManager().add(new NopStatusListener());
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  public static Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Logs to {@code ferry.log} in the folder from now on, unless this process has a log already. */
  public static synchronized void writeTo(Path folder) {
    if (file != null) {
      return;
    }
    Path log = folder.resolve("ferry.log");
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender(context, log));
    if (Boolean.parseBoolean(System.getenv("FERRY_LOG_STDERR"))) {
      ConsoleAppender<ILoggingEvent> stderr = new ConsoleAppender<>();
      stderr.setContext(context);
      stderr.setTarget("System.err");
      stderr.setEncoder(encoder(context));
      stderr.start();
      root.addAppender(stderr);
    }
    // Its warnings are about features of Kafka Streams that Ferry does not use.
    context.getLogger("org.apache.kafka.streams.StreamsConfig").setLevel(Level.ERROR);
    root.setLevel(Level.toLevel(System.getenv("FERRY_LOG_LEVEL"), Level.WARN));
    context.getLogger("dev.ferry").setLevel(Level.INFO);
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> root.error("{} died", thread, e));
    file = log;
  }

  private static PatternLayoutEncoder encoder(LoggerContext context) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setCharset(UTF_8);
    encoder.setPattern(
        "%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} "
            + ProcessHandle.current().pid()
            + " %-5level %logger{0}: %msg%n");
    encoder.start();
    return encoder;
  }

  private static RollingFileAppender<ILoggingEvent> appender(LoggerContext context, Path log) {
    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context);
    appender.setFile(log.toString());
    appender.setEncoder(encoder(context));
    FixedWindowRollingPolicy older = new FixedWindowRollingPolicy();
    older.setContext(context);
    older.setParent(appender);
    older.setFileNamePattern(log.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
    older.setMaxIndex(4);
    older.start();
    SizeBasedTriggeringPolicy<ILoggingEvent> whenFull = new SizeBasedTriggeringPolicy<>();
    whenFull.setContext(context);
    whenFull.setMaxFileSize(new FileSize(20 * FileSize.MB_COEFFICIENT));
    whenFull.start();
    appender.setRollingPolicy(older);
    appender.setTriggeringPolicy(whenFull);
    appender.start();
    return appender;
  }
}
